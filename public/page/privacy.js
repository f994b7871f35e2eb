// A client's confidential terms, and the log of what has left the machine.

import { button, callout, counted, field, h, toast } from "./dom.js";
import { openPanel } from "./panel.js";
import { api, client } from "./server.js";
import { form } from "./settings.js";

const QUERY_FIELDS = ["query", "search", "search_query", "gsrsearch", "titles"];

const title = client ? `Privacy for ${client}` : "Privacy";

function tabs(current) {
  const tab = (label, show) => h("button", { role: "tab", "aria-selected": show === current, onclick: show }, label);
  return h(
    "div.br-tabs",
    { role: "tablist" },
    tab("Confidential terms", showPrivacy),
    tab("What left this machine", showAudit),
  );
}

export function showPrivacy() {
  return openPanel(title, async () => {
    const stored = await api("privacy");
    const neverSend = h("textarea", { rows: 6, value: stored.never_send.join("\n"), placeholder: "One a line" });
    const publicTerms = h("textarea", { rows: 3, value: stored.public.join("\n"), placeholder: "One a line" });
    const localOnly = h("input", {
      type: "checkbox",
      checked: stored.local_only,
      disabled: stored.local_only_is_fixed,
    });
    const save = async () => {
      const lists = { never_send: neverSend.value.split("\n"), public: publicTerms.value.split("\n") };
      const shown = { never_send: stored.never_send, public: stored.public, local_only: stored.local_only };
      await api("privacy", {}, "PUT", { ...lists, local_only: localOnly.checked, shown });
      await showPrivacy();
      toast("Privacy settings saved");
    };
    const reach = client ? `They hold in work for ${client}.` : "They hold under every client.";
    const others = [
      stored.inherited_terms && ` Lists that hold everywhere add ${counted(stored.inherited_terms, "line")}.`,
      stored.configured_terms && ` The configuration adds ${counted(stored.configured_terms, "term")}.`,
    ];
    const refusal = stored.local_only_is_fixed
      ? `Set ${stored.local_only_fixed_by}.`
      : `A hosted model is refused ${client ? `in work for ${client}` : "under every client"}.`;
    const withdraw = button("Withdraw", () => api("consent", {}, "DELETE").then(showPrivacy));
    return [
      tabs(showPrivacy),
      form(
        "Save",
        save,
        field(
          "Never send",
          neverSend,
          `Names and code names that no search engine, source or hosted model may see. ${reach}${others.filter(Boolean).join("")}`,
        ),
        readings(stored.readings),
        field("Public after all", publicTerms, "Words that only look like a code name or a short name."),
        h(
          "label.br-switch",
          localOnly,
          h("span", "Local models only", h("small", refusal)),
        ),
      ),
      stored.consent_for &&
        callout(
          "note",
          h("span", `You agreed that passages of private files may go to ${stored.consent_for}.`),
          withdraw,
        ),
    ];
  });
}

/** What each saved line was taken to mean. */
function readings(byLine) {
  const names = (list) => list.map((name) => h("span.br-tag", name));
  const rows = Object.entries(byLine).map(([line, list]) => [h("dt", line), h("dd.br-tags", names(list))]);
  return (
    rows.length > 0 &&
    h(
      "div.br-field",
      h("b", "How each line was read"),
      h("dl.br-readings", rows),
      h("small", "Each of these is withheld on its own. If a name that people use is missing, add it."),
    )
  );
}

export function showAudit() {
  const draw = async () => {
    const entries = await api("audit");
    const nothing = `Nothing has left this machine in work for ${client || "no client"}.`;
    return [
      tabs(showAudit),
      entries.length ? h("ol.br-audit", entries.map(auditEntry)) : h("p.br-empty", nothing),
    ];
  };
  return openPanel(title, draw, { live: true });
}

/** The words that a request looked up, which are what a reader of the log wants to see first. */
function searchedWords(sent) {
  let fields = Object.fromEntries(new URLSearchParams(sent.slice(sent.indexOf("?") + 1)));
  try {
    fields = JSON.parse(sent) ?? {};
  } catch {
    // It is an address, then.
  }
  return QUERY_FIELDS.map((name) => fields[name]).find((value) => typeof value === "string");
}

function auditEntry({ at, service, destination, sent, withheld, erased }) {
  const when = new Date(at * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const words = searchedWords(sent);
  return h(
    "li",
    h("div", h("b", service.includes("://") ? "Web page" : service), h("span.br-muted", destination), h("small", when)),
    words ? h("details", h("summary", `“${words}”`), h("code", sent)) : sent && h("code", sent),
    erased > 0 && h("p.br-muted", "Erasing a chat does not take back what it sent."),
    withheld.length > 0 && h("p.br-withheld", `Withheld: ${withheld.join(", ")}`),
  );
}
