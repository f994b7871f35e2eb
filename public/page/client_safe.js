// Making a copy of a file that may go to a client, and saying what was taken out of it.

import { button, callout, h } from "./dom.js";
import { t } from "./labels.js";
import { openFile, openPanel, section } from "./panel.js";
import { announce, api } from "./server.js";

export const canRedact = (path) => /\.(md|markdown|txt|docx)$/i.test(path) && !/\.client-safe\.\w+$/.test(path);

export const clientSafeButton = (path, where) =>
  button(t("Client-safe copy"), () => showClientSafe(path, where), { symbol: "shield" });

/** `keep` holds the lines that the user has chosen. Until then, a copy with lines to choose from is not saved. */
function showClientSafe(path, where, keep = null) {
  const draw = async () => {
    const wanted = { path, keep: keep ?? [], ask_first: !keep };
    const { saved, removed, unsupported, restored, advice } = await api("client-safe", where, "POST", wanted);
    const boxes = unsupported.map((line) => h("input", { type: "checkbox", value: line }));
    const save = () =>
      showClientSafe(
        path,
        where,
        boxes.filter((box) => box.checked).map((box) => box.value),
      );
    const offer = [
      h("p", t("No public source supports these lines. Tick those that the client may see.")),
      h(
        "div",
        boxes.map((box) => h("label.br-row", box, h("span", box.value))),
      ),
      h("div.br-actions", button(t("Save the copy"), save, { kind: "primary" })),
    ];
    if (!saved) return offer;
    announce("files");
    return [
      h("p", t("Saved {path}. The original is unchanged.", { path: saved })),
      section(t("Removed"), removed.length ? list(removed) : h("p", t("Nothing was found to remove."))),
      unsupported.length > 0 && section(t("Left out, since no public source supports it"), list(unsupported)),
      restored.length > 0 && section(t("Written anew from public sources"), list(restored)),
      callout("note", h("span", advice)),
      h(
        "div.br-actions",
        button(t("Read the copy"), () => openFile(saved, where), { kind: "primary" }),
      ),
    ];
  };
  return openPanel(t("Client-safe copy"), draw, { back: () => openFile(path, where) });
}

const list = (lines) =>
  h(
    "div.br-prose",
    h(
      "ul",
      lines.map((line) => h("li", line)),
    ),
  );
