// The file browser: the tree, uploads, a file's preview, and the import of company records.

import { showCheck } from "./checking.js";
import { canRedact, clientSafeButton } from "./client_safe.js";
import { button, callout, field, fill, h, icon, rendered, reporting, select, toast } from "./dom.js";
import { setDraft, showDraftForm } from "./draft.js";
import { withCitations } from "./evidence.js";
import { openPanel, refreshPanel, section } from "./panel.js";
import { address, api, client, download } from "./server.js";

const FORMATS = { docx: "Word", pdf: "PDF", pptx: "Slides", xlsx: "Excel" };
const OPEN_FOLDER_ENTRIES = 30;

export const isTable = (path) => /\.(csv|tsv|jsonl?|xlsx?)$/i.test(path);
export const isEditable = (path) => /\.(md|markdown|txt)$/i.test(path);

export function exportButtons(route, query) {
  const one = ([format, label]) =>
    button(label, () => download(route, { ...query, to: format }), {
      symbol: "download",
      title: `Export as ${format.toUpperCase()}`,
    });
  return Object.entries(FORMATS).map(one);
}

/** `where` is { run } for a run's file, and empty for one of this tab's client. */
export function fileChip(path, where = {}) {
  return h(
    "span.br-file",
    h("button", { onclick: () => showFile(path, where), title: "Preview" }, icon("file"), h("span", path)),
    h(
      "a",
      { href: address("file", { ...where, path }), download: "", title: "Download", "aria-label": `Download ${path}` },
      icon("download"),
    ),
  );
}

export function showFiles() {
  const draw = async () => {
    const { files, more } = await api("files");
    const picker = h("input", {
      type: "file",
      multiple: true,
      hidden: true,
      onchange: () => upload([...picker.files]),
    });
    const tree = h("div.br-tree", branches(files));
    const narrow = ({ target }) =>
      fill(tree, branches(files.filter(({ path }) => path.toLowerCase().includes(target.value.toLowerCase()))));
    return [
      h(
        "div.br-actions",
        button("Upload", () => picker.click(), { symbol: "upload" }),
        button("Paste a draft", showDraftForm, { symbol: "pen" }),
        picker,
      ),
      files.length > 12 &&
        h("input", { type: "search", placeholder: "Filter by name", "aria-label": "Filter by name", oninput: narrow }),
      files.length
        ? tree
        : h("p.br-empty", "No files yet. Briefings are saved here, and what you upload is searchable at once."),
      more > 0 && callout("note", `${more} more files are not listed.`),
    ];
  };
  return openPanel(client ? `Files of ${client}` : "Files", draw, { live: true });
}

async function upload(files) {
  for (const file of files) {
    await reporting(async () => {
      const { max_megabytes: limit } = await api("status");
      if (file.size > limit * 1e6)
        throw new Error(`${file.name} is over the limit of ${limit} MB (files.max_megabytes).`);
      toast(`Saved ${(await api("upload", { name: file.name }, "POST", file)).path}`);
    });
  }
  await refreshPanel();
}

function branches(files, depth = 0) {
  const folderOf = ({ path }) => path.split("/").slice(0, -1)[depth];
  return [...Map.groupBy(files, folderOf)].map(([folder, inside]) => {
    if (folder === undefined) return inside.map(leaf);
    const open = inside.length <= OPEN_FOLDER_ENTRIES;
    return h(
      "details",
      { open },
      h("summary.br-row", icon("chevron"), icon("folder"), h("span", folder)),
      h("div", branches(inside, depth + 1)),
    );
  });
}

function leaf({ path, size }) {
  const shownSize = size >= 1e6 ? `${(size / 1e6).toFixed(1)} MB` : `${Math.ceil(size / 1e3)} KB`;
  return h(
    "button.br-row",
    { onclick: () => showFile(path) },
    icon("file"),
    h("span", path.split("/").pop()),
    h("small", shownSize),
  );
}

function showFile(path, where = {}) {
  const query = { ...where, path };
  const draw = async () => {
    const preview = await api("preview", query).catch((error) => ({ error }));
    const page = previewOf(preview, query);
    const useAsDraft = async () => {
      const selection = getSelection();
      const selected = page.contains(selection.anchorNode) ? selection.toString().trim() : "";
      const { text } = selected ? await api("selection", query, "POST", { text: selected }) : preview;
      setDraft(text, path, Boolean(selected) || preview.cut);
    };
    const remove = async () => {
      if (!confirm(`Delete ${path} for good? Chats that quoted it keep what they read.`)) return;
      await api("file", query, "DELETE");
      toast(`Deleted ${path}`);
      await showFiles();
    };
    return [
      h(
        "div.br-actions",
        h("a.br-button.br-plain", { href: address("file", query), download: "" }, icon("download"), "Download"),
        /\.(md|markdown)$/i.test(path) && exportButtons("export", query),
        isTable(path) && button("Import as company records", () => showImport(path, where)),
        preview.text && button("Check against sources", () => showCheck(path, where), { symbol: "check" }),
        preview.text &&
          button("Use as draft", useAsDraft, { symbol: "pen", title: "The selected passage, or else the whole text" }),
        canRedact(path) && clientSafeButton(path, where),
        button("Delete", remove, { kind: "quiet", symbol: "close" }),
      ),
      page,
      preview.cut && callout("note", "Only the beginning is shown. Questions search the whole file."),
    ];
  };
  return openPanel(path.split("/").pop(), draw, { back: showFiles });
}

window.addEventListener("briefroom-open-file", ({ detail }) => showFile(detail.path, detail.where));

function previewOf({ error, picture, html, text, run }, query) {
  if (error) return callout("warning", error.message);
  if (picture) return h("img", { src: address("file", query), alt: query.path });
  if (!html) return h("pre.br-preview", text);
  const page = rendered("div.br-prose.br-preview", html);
  return run ? withCitations(page, run, () => showFile(query.path, query)) : page;
}

export function showImport(path, where = {}) {
  const update = h("input", { type: "checkbox" });
  const mapping = h("textarea", { rows: 2, placeholder: "name=Account\nrevenue=Turnover" });
  const decimal = select(
    [
      ["", "Work it out"],
      [".", "Point: 1,234.5"],
      [",", "Comma: 1.234,5"],
    ],
    "",
  );
  const outcome = h("div");
  const run = async (dry_run) => {
    const pairs = mapping.value
      .split("\n")
      .filter((line) => line.trim())
      .map((line) => line.split(/=(.*)/, 2).map((part) => part.trim()));
    const columns = Object.fromEntries(pairs.map(([key, column = ""]) => [key, column]));
    const wanted = { path, dry_run, update: update.checked, decimal: decimal.value || null, mapping: columns };
    const show = ({ summary }) =>
      section(dry_run ? "What an import would do" : "Imported", h("pre.br-report", summary));
    fill(outcome, await api("import", where, "POST", wanted).then(show, (error) => callout("error", error.message)));
  };
  const draw = async () => {
    await run(true);
    return [
      h(
        "p",
        `The companies in ${path} become records ${client ? `of ${client}` : "for all your work"}. Columns that Briefroom does not know stay internal.`,
      ),
      outcome,
      h("label.br-switch", update, "Update companies that already exist"),
      field("Decimal mark", decimal),
      field(
        "Column map",
        mapping,
        "Only where a column is not matched by its name: one field=column a line, as with --map.",
      ),
      h(
        "div.br-actions",
        button("Import", () => run(false), { kind: "primary" }),
        button("Check again", () => run(true)),
      ),
    ];
  };
  return openPanel("Import company records", draw, { back: () => showFile(path, where) });
}
