// A client's confidential terms, and the log of what has left the machine.

import { button, callout, field, form, h, toast } from "./dom.js";
import { dateAndTime, t } from "./labels.js";
import { openPanel, tabs } from "./panel.js";
import { showRequest } from "./sent.js";
import { api, client } from "./server.js";

const QUERY_FIELDS = ["query", "search", "search_query", "gsrsearch", "titles"];

const title = client ? t("Privacy for {client}", { client }) : t("Privacy");
const TABS = [
  [t("Confidential terms"), showPrivacy],
  [t("What left this machine"), showAudit],
];

export function showPrivacy() {
  return openPanel(title, async () => {
    const stored = await api("privacy");
    const neverSend = h("textarea", { rows: 6, value: stored.never_send.join("\n"), placeholder: t("One a line") });
    const publicTerms = h("textarea", { rows: 3, value: stored.public.join("\n"), placeholder: t("One a line") });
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
      toast(t("Privacy settings saved"));
    };
    const reach = client ? t("They hold in work for {client}.", { client }) : t("They hold under every client.");
    const refusal = stored.local_only_is_fixed
      ? t("Set {place}.", { place: stored.local_only_fixed_by })
      : t("A hosted model is then refused.");
    const withdraw = button(t("Withdraw"), () => api("consent", {}, "DELETE").then(showPrivacy));
    return [
      tabs(TABS, 0),
      form(
        t("Save"),
        save,
        field(
          t("Never send"),
          neverSend,
          `${t("Names and code names that no search engine, source or hosted model may see.")} ${reach}`,
        ),
        readings(stored.readings),
        inherited(stored.inherited),
        field(t("Public after all"), publicTerms, t("Words that only look like a code name or a short name.")),
        h("label.br-switch", localOnly, h("span", t("Local models only"), h("small", refusal))),
      ),
      stored.consent_for &&
        callout(
          "note",
          h("span", t("You agreed that passages of private files may go to {host}.", { host: stored.consent_for })),
          withdraw,
        ),
    ];
  });
}

function inherited(byPlace) {
  const group = ([place, lines]) => [
    h(
      "div.br-tags",
      lines.map((line) => h("span.br-tag", line)),
    ),
    h("small", t("Set {place}.", { place })),
  ];
  const groups = Object.entries(byPlace).map(group);
  return groups.length > 0 && h("div.br-field.br-inherited", h("b", t("Also never sent")), groups);
}

/** What each saved line was taken to mean. */
function readings(byLine) {
  const names = (list) => list.map((name) => h("span.br-tag", name));
  const rows = Object.entries(byLine).map(([line, list]) => [h("dt", line), h("dd.br-tags", names(list))]);
  return (
    rows.length > 0 &&
    h(
      "div.br-field",
      h("b", t("How each line was read")),
      h("dl.br-readings", rows),
      h("small", t("Each of these is withheld on its own. If a name that people use is missing, add it.")),
    )
  );
}

export function showAudit() {
  const draw = async () => {
    const entries = await api("audit");
    const nothing = client
      ? t("Nothing has left this machine in work for {client}.", { client })
      : t("Nothing has left this machine in work for no client.");
    return [tabs(TABS, 1), entries.length ? h("ol.br-audit", entries.map(auditEntry)) : h("p.br-empty", nothing)];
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

function auditEntry({ id, at, service, destination, sent, withheld, erased, has_body: hasBody }) {
  const words = searchedWords(sent);
  return h(
    "li",
    h(
      "div",
      h("b", service.includes("://") ? t("Web page") : service),
      h("span.br-muted", destination),
      h("small", dateAndTime(at)),
    ),
    words ? h("details", h("summary", `“${words}”`), h("code", sent)) : sent && h("code", sent),
    erased > 0 && h("p.br-muted", t("Erasing a chat does not take back what it sent.")),
    withheld.length > 0 && h("p.br-withheld", t("Withheld: {what}", { what: withheld.join(", ") })),
    hasBody && button(t("Open the request"), () => showRequest(id, showAudit)),
  );
}
