// A tab leaves as soon as its login ends in another, so that the next user finds nothing of the last one's.

import { forgetClient } from "./server.js";

const tabs = new BroadcastChannel("briefroom-login");
let owner = null;

/** Whose work this tab shows. */
export function showsWorkOf(identifier) {
  if (owner === null) tabs.postMessage("opened");
  owner = identifier;
}

async function leaveIfLoggedOut() {
  const response = owner && (await fetch("/user").catch(() => null));
  if (!response || !(response.ok || response.status === 401)) return;
  if (response.ok && (await response.json()).identifier === owner) return;
  forgetClient();
  location.replace(response.ok ? "/" : "/login");
}

tabs.onmessage = leaveIfLoggedOut;
window.addEventListener("focus", leaveIfLoggedOut);
// Logging out reloads its tab.
tabs.postMessage("opened");
