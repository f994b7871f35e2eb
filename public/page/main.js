// Adds the workspace to Chainlit's page: the header's controls, the welcome text, and what the server announces.

import { showCompanies } from "./company.js";
import { button, fill, h } from "./dom.js";
import { sendDraft, setDraft, showDraftChip } from "./draft.js";
import { showFiles } from "./files.js";
import { language, t } from "./labels.js";
import { showsWorkOf } from "./login.js";
import { closeIfOfAnotherChat, keepFocusInside, refreshPanel } from "./panel.js";
import { showPrivacy } from "./privacy.js";
import { announce, api, client, keepClientInAddress, switchClient } from "./server.js";
import { activeParts, clientPicker, showSettings } from "./settings.js";
import { invitation } from "./setup.js";
import { connectInOrder, mendControls, sendEarlyEnter, showAddressOf } from "./shell.js";
import "./turn.js";

const picker = h("div.br-client");
const opener = (id, label, symbol, show) => button(label, show, { kind: "quiet", symbol, id, "aria-label": label });
const controls = h(
  "nav.br-controls",
  { "aria-label": t("Workspace") },
  picker,
  opener("companies-button", t("Companies"), "building", showCompanies),
  opener("files-button", t("Files"), "folder", showFiles),
  opener("privacy-button", t("Privacy"), "shield", showPrivacy),
  opener("settings-button", t("Settings"), "sliders", showSettings),
);
const introduction = h(
  "div.br-introduction",
  h("h1", client ? t("What do you need for {client}?", { client }) : t("Who are you meeting next?")),
  h(
    "p",
    t(
      "Briefings and research whose figures are checked against their sources, while confidential names stay on this machine.",
    ),
  ),
);
const active = h("div.br-welcome-status");

async function showStatus() {
  const status = await api("status");
  showsWorkOf(status.owner);
  // A new chat goes to the client in its first spelling, whatever the address has.
  if (status.client !== client && location.pathname === "/") switchClient(status.client);
  fill(picker, clientPicker(status));
  fill(active, invitation(status), activeParts(status));
  document.body.classList.toggle("br-team", status.team);
}

/** Chainlit has no slots, and draws its header and welcome screen anew on every navigation. */
function attach() {
  const header = document.getElementById("header");
  if (header && !header.contains(controls)) {
    header.lastElementChild.before(controls);
    showStatus().catch(() => {});
  }
  const welcome = document.getElementById("welcome-screen");
  if (welcome && !welcome.contains(active)) welcome.append(introduction, active);
  showDraftChip();
  closeIfOfAnotherChat();
  keepFocusInside();
  mendControls();
}

function announced({ source, data }) {
  if (source !== window) return;
  if (data?.briefroom === "opened") {
    if (data.client !== null && data.client !== client) switchClient(data.client, location.pathname);
    sendDraft();
  }
  if (data?.briefroom === "started") {
    setDraft("");
    showAddressOf(data.thread);
  }
  if (data?.briefroom === "ended" || data?.briefroom === "saved") announce("files");
}

if (!localStorage.getItem("vite-ui-theme")) localStorage.setItem("vite-ui-theme", "system");
keepClientInAddress();
connectInOrder();
sendEarlyEnter();
document.documentElement.lang = language;
// Chainlit asks the server for its own labels in this language.
Object.defineProperty(navigator, "language", { value: language });
new MutationObserver(attach).observe(document.body, { childList: true, subtree: true });
window.addEventListener("message", announced);
window.addEventListener("briefroom-settings-changed", () => showStatus().catch(() => {}));
window.addEventListener("briefroom-files-changed", refreshPanel);
