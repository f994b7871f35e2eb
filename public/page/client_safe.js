// Making a copy of a file that may go to a client, and saying what was taken out of it.

import { button, callout, h } from "./dom.js";
import { t } from "./labels.js";
import { openFile, openPanel, section } from "./panel.js";
import { announce, api } from "./server.js";

export const canRedact = (path) => /\.(md|markdown|txt|docx)$/i.test(path) && !/\.client-safe\.\w+$/.test(path);

export const clientSafeButton = (path, where) =>
  button(t("Client-safe copy"), () => showClientSafe(path, where), { symbol: "shield" });

function showClientSafe(path, where) {
  const draw = async () => {
    const { saved, removed, unsupported, advice } = await api("client-safe", where, "POST", { path });
    announce("files");
    const list = (lines) =>
      h(
        "div.br-prose",
        h(
          "ul",
          lines.map((line) => h("li", line)),
        ),
      );
    return [
      h("p", t("Saved {path}. The original is unchanged.", { path: saved })),
      section(t("Removed"), removed.length ? list(removed) : h("p", t("Nothing was found to remove."))),
      unsupported.length > 0 && section(t("Left out, since no public source supports it"), list(unsupported)),
      callout("note", h("span", advice)),
      h(
        "div.br-actions",
        button(t("Read the copy"), () => openFile(saved, where), { kind: "primary" }),
      ),
    ];
  };
  return openPanel(t("Client-safe copy"), draw, { back: () => openFile(path, where) });
}
