// The panel beside the chat. It shows one thing at a time; on a phone it covers the chat.

import { button, callout, fill, h, icon } from "./dom.js";

const panel = h("aside.br-panel", { id: "side-panel", hidden: true, tabIndex: -1 });
let opener = null;
let showing = null;

/** `draw` gives the content, and may take its time or fail. `back` adds an arrow that leads there. */
export async function openPanel(title, draw, { back, live = false } = {}) {
  const body = h("div.br-panel-body", icon("spinner"));
  if (!panel.contains(document.activeElement)) opener = document.activeElement;
  fill(
    panel,
    h(
      "header",
      back && button("", back, { kind: "quiet", symbol: "back", "aria-label": "Back" }),
      h("h2", title),
      button("", closePanel, { kind: "quiet", symbol: "close", "aria-label": "Close panel" }),
    ),
    body,
  );
  panel.setAttribute("aria-label", title);
  panel.hidden = false;
  document.body.append(panel);
  panel.focus();
  const redraw = async () => fill(body, await draw().catch((error) => callout("error", error.message)));
  showing = live ? redraw : null;
  await redraw();
  (body.querySelector("mark") ?? body.querySelector(".br-quoted"))?.scrollIntoView({
    block: "nearest",
    inline: "center",
  });
}

/** files.js shows it. A file's preview leads to other panels and they lead back, so they cannot import each other. */
export const openFile = (path, where) =>
  window.dispatchEvent(new CustomEvent("briefroom-open-file", { detail: { path, where } }));

/** After a run, the files and the audit log have changed. */
export const refreshPanel = () => showing?.();

export function closePanel() {
  if (panel.hidden) return;
  panel.hidden = true;
  panel.replaceChildren();
  showing = null;
  document.querySelector(".br-chosen")?.classList.remove("br-chosen");
  opener?.focus({ preventScroll: true });
}

export const section = (title, ...content) => h("section.br-section", title && h("h3", title), ...content);

document.addEventListener("keydown", (event) => event.key === "Escape" && closePanel());
