// Mends what Chainlit's own page gets wrong.

import { h } from "./dom.js";
import { t } from "./labels.js";
import { closePanel } from "./panel.js";

const POLL_MILLISECONDS = 50;
const NAMES = {
  "#chat-input": t("Your message"),
  "#chat-submit": t("Send"),
  "#stop-button": t("Stop"),
  "#upload-button, #upload-button-input, [id='#upload-drop-input']": t("Attach files"),
  "#sidebar-trigger-button": t("Show or hide the chats"),
  "[role=dialog][data-sidebar]": t("Chats"),
  "#new-chat-button": t("New chat"),
  "#search-chats-button": t("Search the chats"),
  "#user-nav-button": t("Your account"),
  "#attachments button": t("Remove the attachment"),
  "#password + button": t("Show or hide the password"),
  "button:has(> .lucide-arrow-down)": t("Go to the end"),
};

const messageBox = () => document.getElementById("chat-input");
const submitButton = () => document.getElementById("chat-submit");
let waiting = null;
let lastMenuButton = null;

/**
 * On a chat's address Chainlit connects twice, first without the chat, and keeps whichever connection it made last.
 * Each starts with this request, so a slow first answer would leave the page without its chat.
 */
export function connectInOrder() {
  const send = window.fetch;
  let earlier = Promise.resolve();
  window.fetch = (address, ...rest) => {
    if (!String(address).endsWith("/set-session-cookie")) return send(address, ...rest);
    const next = async () => {
      const response = await send(address, ...rest);
      // Chainlit connects only once it has read the body, which may come later than the headers.
      return new Response(await response.arrayBuffer(), response);
    };
    earlier = earlier.then(next, next);
    return earlier;
  };
}

/** Chainlit drops an Enter that comes before it has connected, or while an attachment is still on its way. */
export function sendEarlyEnter() {
  const onEnter = ({ key, shiftKey, isComposing, target }) => {
    if (key === "Enter" && !shiftKey && !isComposing && target.id === "chat-input" && submitButton()?.disabled)
      sendWhenReady();
  };
  document.addEventListener("keydown", onEnter, { capture: true });
}

export function sendMessage(text) {
  if (!submitButton()) throw new Error(t("This chat's task is still running. Wait for it, or stop it."));
  const box = messageBox();
  if (box.value.trim()) throw new Error(t("Send or clear what is in the message box first."));
  closePanel();
  // React notices a value only if it is set past its own setter.
  Reflect.set(HTMLTextAreaElement.prototype, "value", text, box);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  sendWhenReady();
}

function sendWhenReady() {
  const text = messageBox().value;
  clearInterval(waiting);
  waiting = setInterval(() => {
    const isStillMeant = text.trim() && messageBox()?.value === text;
    if (isStillMeant && submitButton()?.disabled) return;
    clearInterval(waiting);
    if (isStillMeant) submitButton()?.click();
  }, POLL_MILLISECONDS);
}

/** It is the list of chats that gives a new chat its address, and on a phone that list is not drawn. */
export function showAddressOf(thread) {
  if (location.pathname !== "/" || document.getElementById("thread-history")) return;
  history.replaceState(history.state, "", `/thread/${thread}`);
  window.dispatchEvent(new PopStateEvent("popstate", { state: history.state }));
}

/** Gives Chainlit's controls the names, roles and tab stops that they lack. It is called after each of its redraws. */
export function mendControls() {
  for (const [selector, name] of Object.entries(NAMES))
    for (const node of document.querySelectorAll(`:is(${selector}):not([aria-label])`)) node.ariaLabel = name;
  for (const row of document.querySelectorAll("#thread-history li:not(:has(> .br-chat-menu))")) addMenuButton(row);
  for (const list of document.querySelectorAll("ul:has(> #thread-history):not([role])")) list.role = "none";
  if (document.activeElement === document.body && !document.querySelector("[role=menu], [role$=dialog]")) {
    lastMenuButton?.focus();
    lastMenuButton = null;
  }
}

/** Chainlit's own lies inside the chat's link, where no key reaches it. */
function addMenuButton(row) {
  const own = row.querySelector("#thread-options");
  if (!own) return;
  own.ariaHidden = true;
  row.querySelector("a button").tabIndex = -1;
  const open = () => {
    own.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", bubbles: true }));
    setTimeout(() => (lastMenuButton = menu), POLL_MILLISECONDS);
  };
  const menu = h("button.br-chat-menu", {
    onclick: open,
    "aria-haspopup": "menu",
    "aria-label": t("Rename or delete this chat"),
  });
  row.append(menu);
}
