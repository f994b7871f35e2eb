// The small controls by which a turn, a preview or a company's page leads to a file.

import { button, h, icon } from "./dom.js";
import { t } from "./labels.js";
import { openFile } from "./panel.js";
import { address, download } from "./server.js";

const FORMATS = { docx: "Word", pdf: "PDF", pptx: t("Slides"), xlsx: "Excel" };

export const isTable = (path) => /\.(csv|tsv|jsonl?|xls[xm]?|ods)$/i.test(path);
export const isEditable = (path) => /\.(md|markdown|txt)$/i.test(path);
export const nameOf = (path) => path.split("/").pop();
export const folderOf = (path) => path.split("/").slice(0, -1).join("/");

/** For comparing names without regard to case or accents. */
export const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function exportButtons(route, query) {
  const one = ([format, label]) =>
    button(label, () => download(route, { ...query, to: format }), {
      symbol: "download",
      title: t("Export as {format}", { format: format.toUpperCase() }),
    });
  return Object.entries(FORMATS).map(one);
}

/** `where` is { run } for a run's file, and else empty. `moved` has each new path, or "" for none. */
export function fileChip(known, where = {}, moved = {}) {
  const path = moved[known] ?? known;
  if (!path) return h("span.br-file.br-gone", icon("file"), h("s", known), h("small", t("moved or deleted")));
  return h(
    "span.br-file",
    h("button", { onclick: () => openFile(path, where), title: t("Preview") }, icon("file"), h("span", path)),
    h(
      "a",
      {
        href: address("file", { ...where, path }),
        download: "",
        title: t("Download"),
        "aria-label": t("Download {path}", { path }),
      },
      icon("download"),
    ),
  );
}
