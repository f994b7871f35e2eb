// One file: its text or, of a PDF, its real pages, with what can be done with it.

import { showCheck } from "./checking.js";
import { canRedact, clientSafeButton } from "./client_safe.js";
import { button, callout, h, icon, rendered, reporting } from "./dom.js";
import { setDraft } from "./draft.js";
import { withCitations } from "./evidence.js";
import { exportButtons, isTable, nameOf } from "./file_controls.js";
import { showImport } from "./importing.js";
import { t } from "./labels.js";
import { openPanel } from "./panel.js";
import { remove, showRearranging } from "./rearranging.js";
import { address, api } from "./server.js";

const LONGEST_QUOTE_IN_ADDRESS = 200;
const isLetter = (character) => /[\p{L}\p{N}]/u.test(character);

// On a touch screen, tapping a button clears the selection before the button can read it.
let lastSelected = null;
document.addEventListener("selectionchange", () => {
  if (!getSelection().isCollapsed) lastSelected = getSelection().getRangeAt(0).cloneRange();
  else if (getSelection().anchorNode?.parentElement?.closest(".br-preview")) lastSelected = null;
});

/**
 * `view` has `showFiles`, and for a citation its `place` ("page 67"), its `quote` and `figures`, and the way `back`.
 * `start` is where in a long text to begin, and `asText` shows a PDF's text in place of its pages.
 */
export function showFile(path, where, view) {
  const query = { ...where, path };
  const again = (changed = {}) => showFile(path, where, { ...view, ...changed });
  const isPdf = /\.pdf$/i.test(path);
  const draw = async () => {
    const shown = await (isPdf && !view.asText ? pdfPage : textOf)(query, view, again).catch((error) => ({
      missing: error.missing,
      content: callout("warning", h("span", error.message)),
    }));
    if (shown.missing?.now) return showFile(shown.missing.now, where, view);
    if (shown.missing) return callout("note", h("span", t("{path} has been moved or deleted.", { path })));
    const leave = (movedTo) => (movedTo ? showFile(movedTo, where, view) : view.showFiles());
    const actions = h(
      "div.br-actions",
      h("a.br-button.br-plain", { href: address("file", query), download: "" }, icon("download"), t("Download")),
      /\.(md|markdown)$/i.test(path) && exportButtons("export", query),
      isTable(path) && button(t("Import as company records"), () => showImport(path, where)),
      shown.hasText && button(t("Check against sources"), () => showCheck(path, where), { symbol: "check" }),
      shown.useAsDraft &&
        button(t("Use as draft"), shown.useAsDraft, {
          symbol: "pen",
          title: t("The selected passage, or else the whole text"),
        }),
      isPdf &&
        button(view.asText ? t("Show the pages") : t("Show as text"), () => again({ asText: !view.asText, start: 0 })),
      canRedact(path) && clientSafeButton(path, where),
      button(t("Rename or move"), () => showRearranging(path, where, { back: again, leave }), {
        kind: "quiet",
        symbol: "folder",
      }),
      button(t("Delete"), () => remove(path, where, view.showFiles), { kind: "quiet", symbol: "bin" }),
    );
    return [actions, shown.content];
  };
  return openPanel(nameOf(path), draw, { back: view.back ?? view.showFiles, live: true, reveal: "mark" });
}

async function pdfPage(query, { place = "", quote = "", figures = [], page }, again) {
  const cited = Number(/^page (\d+)/.exec(place)?.[1] ?? 0);
  const number = page ?? (cited || 1);
  const marks = number === cited ? { quote, figures } : {};
  const drawn = await api("page", { ...query, number }, "POST", marks);
  const mark = (kind, [left, top, width, height]) =>
    h(`mark.${kind}`, { style: `left:${left * 100}%;top:${top * 100}%;width:${width * 100}%;height:${height * 100}%` });
  const turnTo = (wanted) => again({ page: Math.min(Math.max(Math.round(wanted) || 1, 1), drawn.pages) });
  const field = h("input", { type: "number", min: 1, max: drawn.pages, value: number, "aria-label": t("Page") });
  field.onchange = () => reporting(() => turnTo(field.valueAsNumber));
  const picture = h("img", { src: drawn.picture, alt: t("Page {number} of {pages}", { number, pages: drawn.pages }) });
  await picture.decode();
  const sheet = h(
    "div.br-sheet",
    picture,
    drawn.figures.map((box) => mark("br-stated", box)),
    drawn.quote.map((box) => mark("br-around", box)),
  );
  const zoom = () => {
    sheet.classList.toggle("br-zoomed");
    sheet.querySelector("mark")?.scrollIntoView({ block: "nearest", inline: "center" });
  };
  const pager = h(
    "div.br-actions.br-pager",
    button("", () => turnTo(number - 1), { symbol: "back", disabled: number === 1, "aria-label": t("Previous page") }),
    field,
    h("span.br-muted", `/ ${drawn.pages}`),
    button("", () => turnTo(number + 1), {
      symbol: "chevron",
      disabled: number === drawn.pages,
      "aria-label": t("Next page"),
    }),
    button(t("Zoom"), zoom),
  );
  const unmarked =
    marks.quote &&
    !drawn.quote.length &&
    callout("note", h("span", t("The passage could not be marked on this page.")));
  return {
    hasText: true,
    content: [pager, unmarked, h("div.br-pages", { tabIndex: 0, role: "group", "aria-label": t("Page") }, sheet)],
  };
}

async function textOf(query, { place = "", quote = "", page, start }, again) {
  const from = start ? { start } : start === 0 ? {} : { place, quote: quote.slice(0, LONGEST_QUOTE_IN_ADDRESS) };
  const preview = await api("preview", {
    ...query,
    ...from,
    ...(page && !start && { place: `page ${page}`, quote: "" }),
  });
  if (preview.picture) return { content: h("img", { src: address("file", query), alt: query.path }) };
  const text = preview.html ? rendered("div.br-prose.br-preview", preview.html) : h("pre.br-preview", preview.text);
  if (preview.run) withCitations(text, preview.run, again);
  markPassage(text, quote);
  const useAsDraft = async () => {
    const selected = selectionIn(text);
    const found = await api("selection", { ...query, start: preview.start }, "POST", selected ?? {});
    setDraft(found.text, found.selection, Boolean(selected) || preview.cut);
  };
  const step = (label, to) =>
    to !== null &&
    h(
      "div.br-actions",
      button(label, () => again({ start: to, page: undefined })),
    );
  return {
    hasText: Boolean(preview.text),
    useAsDraft: preview.text && useAsDraft,
    content: [step(t("Show what comes before"), preview.earlier), text, step(t("Show what follows"), preview.later)],
  };
}

/** With all that is shown before and after it, by which the server finds its place. */
function selectionIn(node) {
  if (!lastSelected?.intersectsNode(node)) return null;
  const [before, after] = [new Range(), new Range()];
  before.selectNodeContents(node);
  after.selectNodeContents(node);
  if (node.contains(lastSelected.startContainer)) before.setEnd(lastSelected.startContainer, lastSelected.startOffset);
  else before.collapse(true);
  if (node.contains(lastSelected.endContainer)) after.setStart(lastSelected.endContainer, lastSelected.endOffset);
  else after.collapse(false);
  const text = node.textContent.slice(`${before}`.length, node.textContent.length - `${after}`.length);
  return text.trim() ? { before: `${before}`, text, after: `${after}` } : null;
}

/** A quote is Markdown and the preview is not, so only their letters and digits are compared. */
function markPassage(node, quote) {
  const wanted = quote.split("").filter(isLetter).join("");
  if (!wanted) return;
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  const letters = [];
  while (walker.nextNode()) {
    const text = walker.currentNode;
    text.data.split("").forEach((character, at) => isLetter(character) && letters.push({ character, text, at }));
  }
  const first = letters
    .map(({ character }) => character)
    .join("")
    .indexOf(wanted);
  if (first < 0) return;
  for (const [text, own] of Map.groupBy(letters.slice(first, first + wanted.length), ({ text }) => text)) {
    const range = new Range();
    range.setStart(text, own[0].at);
    range.setEnd(text, own.at(-1).at + 1);
    range.surroundContents(h("mark"));
  }
}
