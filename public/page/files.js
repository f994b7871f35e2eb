// The file browser: the tree of files and folders, and uploads.

import { button, callout, fill, h, icon, reporting, toast } from "./dom.js";
import { showDraftForm } from "./draft.js";
import { folded, folderOf, nameOf } from "./file_controls.js";
import { t } from "./labels.js";
import { openPanel } from "./panel.js";
import { showFile } from "./preview.js";
import { moveInto, showBin, showNewFolder, showRearranging } from "./rearranging.js";
import { announce, api, client } from "./server.js";

const OPEN_FOLDER_ENTRIES = 30;
const FILTER_FROM_FILES = 12;
const DRAGGED = "application/x-briefroom-path";

// What the user has folded or unfolded, which a redraw keeps.
const opened = new Map();

export function showFiles() {
  const filter = h("input", { type: "search", placeholder: t("Filter by name"), "aria-label": t("Filter by name") });
  const picker = h("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange: () => upload([...picker.files]).then(() => (picker.value = "")),
  });
  const draw = async () => {
    const { files, folders, more, in_bin: inBin } = await api("files");
    const tree = takingDrops(h("div.br-tree"), "");
    filter.oninput = () => {
      const matches = (path) => folded(path).includes(folded(filter.value));
      const shown = files.filter(({ path }) => matches(path));
      const holds = (folder) => matches(folder) || shown.some(({ path }) => path.startsWith(`${folder}/`));
      const nothing = filter.value
        ? t("No name has “{text}” in it.", { text: filter.value })
        : t("No files yet. Briefings are saved here, and what you upload is searchable at once.");
      const rows = branches(
        "",
        Map.groupBy(folders.filter(holds), folderOf),
        Map.groupBy(shown, ({ path }) => folderOf(path)),
        filter.value,
      );
      fill(tree, rows.length ? rows : h("p.br-empty", nothing));
    };
    filter.oninput();
    return [
      h(
        "div.br-actions",
        button(t("Upload"), () => picker.click(), { symbol: "upload" }),
        button(t("New folder"), () => showNewFolder(showFiles), { symbol: "folder" }),
        button(t("Paste a draft"), showDraftForm, { symbol: "pen" }),
        inBin > 0 && button(`${t("Bin")} (${inBin})`, () => showBin(showFiles), { symbol: "bin" }),
        picker,
      ),
      (files.length > FILTER_FROM_FILES || filter.value) && filter,
      tree,
      more > 0 && callout("note", t("{n} more file is not listed.|{n} more files are not listed.", { n: more })),
    ];
  };
  return openPanel(client ? t("Files of {client}", { client }) : t("Files"), draw, { live: true });
}

async function upload(files) {
  for (const file of files) {
    await reporting(async () => {
      const { max_megabytes: limit } = await api("status");
      if (file.size > limit * 1e6)
        throw new Error(t("{name} is over the limit of {limit} MB (files.max_megabytes).", { name: file.name, limit }));
      toast(t("Saved {path}", await api("upload", { name: file.name }, "POST", file)));
    });
  }
  announce("files");
}

/** `folders` and `files` are grouped by the folder that holds them. */
function branches(parent, folders, files, allOpen) {
  const branch = (path) => {
    const inside = branches(path, folders, files, allOpen);
    const open = Boolean(allOpen) || (opened.get(path) ?? inside.length <= OPEN_FOLDER_ENTRIES);
    const summary = h(
      "summary.br-row",
      { onclick: () => opened.set(path, !details.open) },
      icon("chevron"),
      icon("folder"),
      h("span", nameOf(path)),
    );
    const details = h("details", { open }, draggable(summary, path), h("div", inside));
    return takingDrops(h("div.br-entry", details, optionsFor(path, true)), path);
  };
  return [...(folders.get(parent) ?? []).map(branch), ...(files.get(parent) ?? []).map(leaf)];
}

function leaf({ path, size }) {
  const shownSize = size >= 1e6 ? `${(size / 1e6).toFixed(1)} MB` : `${Math.ceil(size / 1e3)} KB`;
  const row = h(
    "button.br-row",
    { onclick: () => openFromTree(path) },
    icon("file"),
    h("span", nameOf(path)),
    h("small", shownSize),
  );
  return h("div.br-entry", draggable(row, path), optionsFor(path, false));
}

const optionsFor = (path, isFolder) =>
  button("", () => showRearranging(path, {}, { isFolder, back: showFiles, leave: showFiles }), {
    kind: "quiet",
    symbol: "more",
    "aria-label": t("Rename, move or delete {path}", { path }),
  });

const draggable = (node, path) =>
  Object.assign(node, { draggable: true, ondragstart: (event) => event.dataTransfer.setData(DRAGGED, path) });

function takingDrops(node, folder) {
  node.ondragover = (event) => event.preventDefault();
  node.ondrop = (event) => {
    event.preventDefault();
    event.stopPropagation();
    const path = event.dataTransfer.getData(DRAGGED);
    reporting(() => (path ? moveInto(folder, path) : upload([...event.dataTransfer.files])));
  };
  return node;
}

const openFromTree = (path) => showFile(path, {}, { showFiles });

window.addEventListener("briefroom-open-file", ({ detail: { path, where, passage } }) =>
  showFile(path, where ?? {}, { showFiles, ...passage }),
);
