// This tab's client, and requests to the workspace's routes.

import { h, toast } from "./dom.js";
import { t } from "./labels.js";

const LAST_CLIENT = "briefroom-client";

// Whoever logs in next must not see the client of the user before.
export const forgetClient = () => localStorage.removeItem(LAST_CLIENT);
if (location.pathname === "/login") forgetClient();

export const client = (
  new URLSearchParams(location.search).get("client") ??
  localStorage.getItem(LAST_CLIENT) ??
  ""
).trim();

/** The server reads the client from the page's address, which Chainlit's router would otherwise drop. */
export function keepClientInAddress() {
  localStorage.setItem(LAST_CLIENT, client);
  for (const method of ["pushState", "replaceState"]) {
    const original = history[method].bind(history);
    history[method] = (state, title, address) => original(state, title, withClient(address ?? location.href, client));
  }
  history.replaceState(history.state, "");
}

export function switchClient(name, path = "/") {
  location.assign(withClient(path, name));
}

function withClient(address, name) {
  const url = new URL(address, location.href);
  // Even an empty name is kept, or a reload would take the client that another tab chose last.
  if (name || localStorage.getItem(LAST_CLIENT)) url.searchParams.set("client", name);
  return url;
}

export const address = (route, query = {}) => `/workspace/${route}?${new URLSearchParams({ client, ...query })}`;

export async function request(route, query, method = "GET", body) {
  const isFile = body instanceof Blob;
  const sending = body && {
    body: isFile ? body : JSON.stringify(body),
    headers: isFile ? {} : { "content-type": "application/json" },
  };
  const response = await fetch(address(route, query), { method, ...sending }).catch(() => {
    throw new Error(t("The server does not answer. Is Briefroom still running?"));
  });
  if (response.ok) return response;
  if (response.status === 401) location.assign("/login");
  const problem = await response.json().catch(() => ({}));
  const message =
    problem.detail ?? problem.error?.message ?? t("The server failed ({status}).", { status: response.status });
  throw Object.assign(new Error(message), { missing: problem.missing });
}

export const api = async (...parts) => (await request(...parts)).json();

export async function download(route, query) {
  const response = await request(route, query);
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  for (const warning of JSON.parse(decodeURIComponent(response.headers.get("x-warnings") ?? "[]")))
    toast(warning, "warning");
}

const otherTabs = new BroadcastChannel("briefroom-changes");
const tellThisTab = (what) => window.dispatchEvent(new Event(`briefroom-${what}-changed`));
otherTabs.onmessage = ({ data }) => (data.left === client ? switchClient(data.now) : tellThisTab(data.what));

/** Tells every tab that the "files" or the "settings" have changed. */
export function announce(what) {
  tellThisTab(what);
  otherTabs.postMessage({ what });
}

/** This client was renamed or removed. A tab that stayed with the old name would bring it back. */
export function leaveClient(now) {
  otherTabs.postMessage({ what: "settings", left: client, now });
  switchClient(now);
}
