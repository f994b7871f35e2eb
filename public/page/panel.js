// The panel beside the chat. It shows one thing at a time; on a phone it covers the chat, and Back closes it.

import { button, callout, fill, h, icon, keepingFocus } from "./dom.js";
import { t } from "./labels.js";

const panel = h("aside.br-panel", { id: "side-panel", hidden: true, tabIndex: -1 });
const covering = matchMedia("(max-width: 899px)");
let opener = null;
let showing = null;

/**
 * `draw` gives the content, and may take its time or fail. `back` adds an arrow that leads there. A `live` panel is
 * drawn again when files change, and one `ofChat` closes with its chat. `reveal` selects what to scroll to.
 */
export async function openPanel(title, draw, { back, live = false, ofChat = false, reveal } = {}) {
  const body = h("div.br-panel-body", { tabIndex: 0 }, icon("spinner"));
  if (!panel.contains(document.activeElement)) opener = document.activeElement;
  fill(
    panel,
    h(
      "header",
      back && button("", () => back(), { kind: "quiet", symbol: "back", "aria-label": t("Back") }),
      h("h2", title),
      button("", closePanel, { kind: "quiet", symbol: "close", "aria-label": t("Close panel") }),
    ),
    body,
  );
  panel.setAttribute("aria-label", title);
  if (panel.hidden && covering.matches) history.pushState({ ...history.state, panel: true }, "");
  panel.hidden = false;
  document.body.append(panel);
  keepFocusInside();
  panel.focus();
  let latest = 0;
  const redraw = async () => {
    const turn = ++latest;
    const content = await draw().catch((error) => callout("error", h("span", error.message)));
    if (turn === latest) keepingFocus(body, () => fill(body, content));
  };
  showing = { redraw: live && redraw, chat: ofChat && location.pathname };
  await redraw();
  if (reveal) body.querySelector(reveal)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** files.js shows it. A file's preview leads to other panels and they lead back, so they cannot import each other. */
export const openFile = (path, where, passage) =>
  window.dispatchEvent(new CustomEvent("briefroom-open-file", { detail: { path, where, passage } }));

export const refreshPanel = () => showing?.redraw && showing.redraw();

export function closePanel() {
  if (panel.hidden) return;
  hide();
  if (history.state?.panel) history.back();
}

function hide() {
  panel.hidden = true;
  panel.replaceChildren();
  showing = null;
  keepFocusInside();
  document.querySelector(".br-chosen")?.classList.remove("br-chosen");
  opener?.focus({ preventScroll: true });
}

/** A new chat gets its address only after its first message, and is then still the same chat. */
export function closeIfOfAnotherChat() {
  if (showing?.chat === "/") showing.chat = location.pathname;
  if (showing?.chat && showing.chat !== location.pathname) hide();
}

/** Chainlit's menus hide the page from screen readers, but leave it open to the keyboard. */
export function keepFocusInside() {
  const isCovered = (!panel.hidden && covering.matches) || document.querySelector("[role=menu]") !== null;
  document.getElementById("root").inert = isCovered;
}

export const section = (title, ...content) => h("section.br-section", title && h("h3", title), ...content);

/** `all` has a label and a function for each tab. */
export function tabs(all, current) {
  const tab = ([label, show], at) =>
    h("button", { role: "tab", "aria-selected": at === current, onclick: () => show() }, label);
  return h("div.br-tabs", { role: "tablist" }, all.map(tab));
}

covering.addEventListener("change", keepFocusInside);
document.addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && closePanel());
window.addEventListener("popstate", () => covering.matches && !panel.hidden && !history.state?.panel && hide());
