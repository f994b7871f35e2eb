// The draft or selection that goes with the next request, shown as a chip above the message box.

import { button, field, h, icon } from "./dom.js";
import { t } from "./labels.js";
import { closePanel, openPanel } from "./panel.js";

const MAX_CHARACTERS = 150_000;

let draft = null;

/** `selection` is the text's place in a file, as the server gave it. */
export function setDraft(text, selection = null, isPart = false) {
  if (text.length > MAX_CHARACTERS)
    throw new Error(t("A draft has at most {n} characters. Select a part.", { n: MAX_CHARACTERS }));
  draft = text.trim() ? { text, selection, isPart } : null;
  document.querySelector(".br-draft-chip")?.remove();
  sendDraft();
  showDraftChip();
  if (!draft) return;
  closePanel();
  document.getElementById("chat-input")?.focus();
}

/** Chainlit passes the window's messages on to the server. */
export const sendDraft = () =>
  window.postMessage({ briefroom: "draft", text: draft?.text ?? "", selection: draft?.selection }, location.origin);

export function showDraftChip() {
  const composer = document.getElementById("message-composer");
  if (!draft || !composer || composer.querySelector(".br-draft-chip")) return;
  const { selection, isPart } = draft;
  const origin = !selection
    ? t("Pasted draft")
    : isPart
      ? t("Selection from {path}", selection)
      : t("Draft: {path}", selection);
  const remove = button("", () => setDraft(""), {
    kind: "quiet",
    symbol: "close",
    "aria-label": t("Remove the draft"),
  });
  composer.prepend(h("div.br-draft-chip", icon("pen"), h("b", origin), h("span", draft.text.slice(0, 200)), remove));
}

export function showDraftForm() {
  const text = h("textarea", { rows: 14, value: draft?.text ?? "" });
  return openPanel(t("Your draft"), async () => [
    field(
      t("Draft or selection"),
      text,
      t("It goes with your next request, and the answer suggests text that fits it."),
    ),
    h(
      "div.br-actions",
      button(t("Use as draft"), () => setDraft(text.value), { kind: "primary" }),
    ),
  ]);
}
