// Adds the workspace to Chainlit's page: the header's controls, the welcome text, and what the server announces.

import { button, fill, h } from "./dom.js";
import { sendDraft, setDraft, showDraftChip } from "./draft.js";
import { showFiles } from "./files.js";
import { showsWorkOf } from "./login.js";
import { refreshPanel } from "./panel.js";
import { showPrivacy } from "./privacy.js";
import { api, client, keepClientInAddress, switchClient } from "./server.js";
import { activeParts, clientPicker, showSettings } from "./settings.js";
import { invitation } from "./setup.js";
import { connectInOrder } from "./shell.js";
import "./turn.js";

const picker = h("div.br-client");
const controls = h(
  "nav.br-controls",
  { "aria-label": "Workspace" },
  picker,
  button("Files", showFiles, { kind: "quiet", symbol: "folder", id: "files-button", "aria-label": "Files" }),
  button("Privacy", showPrivacy, { kind: "quiet", symbol: "shield", id: "privacy-button", "aria-label": "Privacy" }),
  button("Settings", showSettings, {
    kind: "quiet",
    symbol: "sliders",
    id: "settings-button",
    "aria-label": "Settings",
  }),
);
const introduction = h(
  "div.br-introduction",
  h("h1", client ? `What do you need for ${client}?` : "Who are you meeting next?"),
  h(
    "p",
    "Briefings and research in which every figure is checked against its source, and confidential names stay on this machine.",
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
}

function announced({ source, data }) {
  if (source !== window) return;
  if (data?.briefroom === "opened") {
    if (data.client !== null && data.client !== client) switchClient(data.client, location.pathname);
    sendDraft();
  }
  if (data?.briefroom === "started") setDraft("");
  if (data?.briefroom === "ended") refreshPanel();
}

if (!localStorage.getItem("vite-ui-theme")) localStorage.setItem("vite-ui-theme", "system");
keepClientInAddress();
connectInOrder();
new MutationObserver(attach).observe(document.getElementById("root"), { childList: true, subtree: true });
window.addEventListener("message", announced);
window.addEventListener("briefroom-settings-changed", () => showStatus().catch(() => {}));
