// The settings panel, the client picker, and the line that says which model and sources are active.

import { button, callout, field, form, h, select, toast } from "./dom.js";
import { LANGUAGES, chooseLanguage, chosenLanguage, language as pageLanguage, t } from "./labels.js";
import { closePanel, openPanel, section } from "./panel.js";
import { announce, api, client, leaveClient, switchClient } from "./server.js";
import { showSetup } from "./setup.js";

// No client's name starts with a slash.
const NEW_CLIENT = "/new";
const DEPTHS = [
  ["quick", t("Quick: a first look")],
  ["standard", t("Standard: the best few pages")],
  ["thorough", t("Thorough: follows up what is left open")],
];
const SOURCES = {
  "SEC filings": t("SEC filings"),
  "Tavily search": t("Tavily search"),
  "Keyless web search": t("Keyless web search"),
  "Your files and records": t("Your files and records"),
};

export function clientPicker({ clients }) {
  const names = [...new Set([...clients, client])].filter(Boolean);
  const options = [["", t("No client")], ...names.map((name) => [name, name]), [NEW_CLIENT, t("New client…")]];
  const onchange = ({ target }) => {
    const chosen = target.value;
    target.value = client;
    if (chosen === NEW_CLIENT) showNewClient();
    else switchClient(chosen);
  };
  return select(options, client, {
    onchange,
    "aria-label": t("Client"),
    title: t("Each client has its own chats, memory, files and records"),
  });
}

async function showNewClient() {
  const name = h("input", { type: "text", maxLength: 80, required: true });
  const create = async () => switchClient((await api("clients", {}, "POST", { name: name.value })).name);
  await openPanel(t("New client"), async () =>
    form(
      t("Create"),
      create,
      field(
        t("Client's name"),
        name,
        t("Its chats, memory, files and records are kept away from every other client's."),
      ),
    ),
  );
  name.focus();
}

function showClient() {
  const name = h("input", { type: "text", maxLength: 80, value: client });
  const rename = async () => leaveClient((await api("clients", {}, "PUT", { name: name.value })).name);
  const remove = async () => {
    if (!confirm(t("Erase the chats, memory, records and lists of {client} for good?", { client }))) return;
    const { kept_in: folder } = await api("clients", {}, "DELETE");
    if (folder) alert(t("Their files are kept in {folder}", { folder }));
    leaveClient("");
  };
  const draw = async () => [
    form(t("Rename"), rename, field(t("Client's name"), name)),
    section(
      t("Remove this client"),
      h(
        "div.br-stack",
        h(
          "p",
          t("Their chats, memory, records, lists and audit log are erased. Their files are set aside, not deleted."),
        ),
        h("div.br-actions", button(t("Remove"), remove, { symbol: "bin" })),
      ),
    ),
  ];
  return openPanel(client, draw, { back: showSettings });
}

export function showSettings() {
  return openPanel(t("Settings"), async () => {
    const status = await api("status");
    const depth = select(DEPTHS, status.depth);
    const names = new Intl.DisplayNames(pageLanguage, { type: "language" });
    const languages = Object.keys(status.languages)
      .map((code) => [code, names.of(code)])
      .sort((one, other) => one[1].localeCompare(other[1]));
    const language = select([["", t("That of my request")], ...languages], status.language ?? "");
    const labels = select([["", t("That of my browser")], ...Object.entries(LANGUAGES)], chosenLanguage());
    const contact = h("input", {
      type: "text",
      value: status.contact,
      disabled: status.contact_is_fixed,
      placeholder: t("Your Name you@example.com"),
    });
    const why = t(
      "The SEC requires a name and an e-mail address before it gives out filings. They go only to the SEC, Wikipedia and Wikidata.",
    );
    const save = async () => {
      const chosen = { depth: depth.value, language: language.value || null, contact: contact.value };
      const changed = Object.entries(chosen).filter(([name, value]) => value !== status[name]);
      await api("settings", {}, "PUT", Object.fromEntries(changed));
      if (labels.value !== chosenLanguage()) {
        chooseLanguage(labels.value);
        return location.reload();
      }
      announce("settings");
      toast("Settings saved");
      closePanel();
    };
    return [
      form(
        t("Save"),
        save,
        field(t("Depth"), depth),
        field(t("Language of answers"), language),
        field(t("Language of this page"), labels),
        field(t("Client"), clientPicker(status), t("Choosing another client opens a new chat.")),
        field(
          t("SEC contact"),
          contact,
          status.contact_is_fixed
            ? t("Set by {place}, which outranks this page.", { place: status.contact_place })
            : why,
        ),
      ),
      section(t("What is active"), activeParts(status)),
      h(
        "div.br-actions",
        button(t("Set up the model and keys"), () => showSetup(), { symbol: "sliders" }),
        client && button(t("Rename or remove this client"), showClient),
      ),
    ];
  });
}

export function activeParts({ model, sources, offline }) {
  const source = ({ name, on, needs_contact }) =>
    needs_contact
      ? h("button.br-tag.wanted", { onclick: () => showSetup(1) }, t("SEC filings: add your contact"))
      : h(`span.br-tag.${on ? "on" : "off"}`, SOURCES[name] ?? name, !on && h("span.br-unseen", ` (${t("off")})`));
  const whereabouts = !model.host
    ? t("Quotes what it finds.")
    : model.hosted
      ? t("Hosted at {host}.", model)
      : t("On this machine.");
  return h(
    "div.br-active",
    h("b", t("Model")),
    model.broken
      ? callout("error", model.detail)
      : h("p", h("strong", model.host ? model.name : t("Built-in planner")), " ", h("span.br-muted", whereabouts)),
    h("b", t("Sources")),
    h(
      "div.br-tags",
      offline && h("span.br-tag.wanted", t("Offline: cache, records and files only")),
      sources.map(source),
    ),
  );
}
