// The draft or selection that goes with the next request, shown as a chip above the message box.

import { button, field, h, icon } from "./dom.js";
import { closePanel, openPanel } from "./panel.js";

const MAX_CHARACTERS = 150_000;
const LAST_TARGET = "briefroom-draft-file";

let draft = null;

export function setDraft(text, path = "", isSelection = false) {
  if (text.length > MAX_CHARACTERS)
    throw new Error(`A draft has at most ${MAX_CHARACTERS.toLocaleString("en")} characters. Select a part.`);
  draft = text.trim() ? { text, path, isSelection } : null;
  if (draft) sessionStorage.setItem(LAST_TARGET, path);
  document.querySelector(".br-draft-chip")?.remove();
  sendDraft();
  showDraftChip();
  if (!draft) return;
  closePanel();
  document.getElementById("chat-input")?.focus();
}

/** Chainlit passes the window's messages on to the server. */
export const sendDraft = () => window.postMessage({ briefroom: "draft", text: draft?.text ?? "" }, location.origin);

export const lastDraftFile = () => sessionStorage.getItem(LAST_TARGET) ?? "";

export function showDraftChip() {
  const composer = document.getElementById("message-composer");
  if (!draft || !composer || composer.querySelector(".br-draft-chip")) return;
  const origin = draft.path ? `${draft.isSelection ? "Selection from" : "Draft:"} ${draft.path}` : "Pasted draft";
  const remove = button("", () => setDraft(""), { kind: "quiet", symbol: "close", "aria-label": "Remove the draft" });
  composer.prepend(h("div.br-draft-chip", icon("pen"), h("b", origin), h("span", draft.text.slice(0, 200)), remove));
}

export function showDraftForm() {
  const text = h("textarea", { rows: 14, value: draft?.text ?? "" });
  return openPanel("Your draft", async () => [
    field("Draft or selection", text, "It goes with your next request, and the answer suggests text that fits it."),
    h(
      "div.br-actions",
      button("Use as draft", () => setDraft(text.value), { kind: "primary" }),
    ),
  ]);
}
