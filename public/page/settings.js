// The settings panel, the client picker, and the line that says which model and sources are active.

import { button, callout, field, form, h, select, toast } from "./dom.js";
import { t } from "./labels.js";
import { closePanel, openPanel, section } from "./panel.js";
import { announce, api, client, switchClient } from "./server.js";
import { showSetup } from "./setup.js";

// No folder can have this name, so neither can a client.
const NEW_CLIENT = "/new";
const DEPTHS = [
  ["quick", "Quick: a first look"],
  ["standard", "Standard: the best few pages"],
  ["thorough", "Thorough: follows up what is left open"],
];

export function clientPicker({ clients }) {
  const names = [...new Set([...clients, client])].filter(Boolean);
  const options = [["", "No client"], ...names.map((name) => [name, name]), [NEW_CLIENT, "New client…"]];
  const onchange = ({ target }) => {
    const chosen = target.value;
    target.value = client;
    if (chosen === NEW_CLIENT) showNewClient();
    else switchClient(chosen);
  };
  return select(options, client, {
    onchange,
    "aria-label": "Client",
    title: "Each client has its own chats, memory, files and records",
  });
}

async function showNewClient() {
  const name = h("input", { type: "text", maxLength: 80, required: true });
  const create = async () => switchClient((await api("clients", {}, "POST", { name: name.value })).name);
  await openPanel("New client", async () =>
    form(
      "Create",
      create,
      field("Client's name", name, "Its chats, memory, files and records are kept away from every other client's."),
    ),
  );
  name.focus();
}

export function showSettings() {
  return openPanel("Settings", async () => {
    const status = await api("status");
    const depth = select(DEPTHS, status.depth);
    const languages = Object.entries(status.languages).sort((one, other) => one[1].localeCompare(other[1]));
    const language = select([["", "That of my request"], ...languages], status.language ?? "");
    const contact = h("input", {
      type: "text",
      value: status.contact,
      disabled: status.contact_is_fixed,
      placeholder: "Your Name you@example.com",
    });
    const why =
      "The SEC requires a name and an e-mail address before it gives out filings. They go only to the SEC, Wikipedia and Wikidata.";
    const save = async () => {
      const chosen = { depth: depth.value, language: language.value || null, contact: contact.value };
      const changed = Object.entries(chosen).filter(([name, value]) => value !== status[name]);
      await api("settings", {}, "PUT", Object.fromEntries(changed));
      announce("settings");
      toast("Settings saved");
      closePanel();
    };
    return [
      form(
        "Save",
        save,
        field("Depth", depth),
        field("Language of answers", language),
        field("Client", clientPicker(status), "Choosing another client opens a new chat."),
        field("SEC contact", contact, status.contact_is_fixed ? "Set by sources.contact in the configuration." : why),
      ),
      section(t("What is active"), activeParts(status)),
      h(
        "div.br-actions",
        button(t("Set up the model and keys"), () => showSetup(), { symbol: "sliders" }),
      ),
    ];
  });
}

export function activeParts({ model, sources, offline }) {
  const source = ({ name, on, needs_contact }) =>
    needs_contact
      ? h("button.br-tag.wanted", { onclick: () => showSetup(1) }, `${name}: add your contact`)
      : h(`span.br-tag.${on ? "on" : "off"}`, name, !on && h("span.br-unseen", " (off)"));
  return h(
    "div.br-active",
    h("b", "Model"),
    model.broken
      ? callout("error", model.detail)
      : h("p", h("strong", model.name), " ", h("span.br-muted", model.detail)),
    h("b", "Sources"),
    h("div.br-tags", offline && h("span.br-tag.wanted", "Offline: cache, records and files only"), sources.map(source)),
  );
}
