// Making a copy of a file that may go to a client, and saying what was taken out of it.

import { button, callout, h } from "./dom.js";
import { openFile, openPanel, section } from "./panel.js";
import { api } from "./server.js";

export const canRedact = (path) => /\.(md|markdown|txt|docx)$/i.test(path) && !/\.client-safe\.\w+$/.test(path);

export const clientSafeButton = (path, where) =>
  button("Client-safe copy", () => showClientSafe(path, where), { symbol: "shield" });

function showClientSafe(path, where) {
  const draw = async () => {
    const { saved, removed, unsupported, advice } = await api("client-safe", where, "POST", { path });
    const list = (lines) =>
      h(
        "div.br-prose",
        h(
          "ul",
          lines.map((line) => h("li", line)),
        ),
      );
    return [
      h("p", `Saved ${saved}. The original is unchanged.`),
      section("Removed", removed.length ? list(removed) : h("p", "Nothing was found to remove.")),
      unsupported.length > 0 && section("Left out, since no public source supports it", list(unsupported)),
      callout("note", h("span", advice)),
      h(
        "div.br-actions",
        button("Read the copy", () => openFile(saved, where), { kind: "primary" }),
      ),
    ];
  };
  return openPanel("Client-safe copy", draw, { back: () => openFile(path, where) });
}
