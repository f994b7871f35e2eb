// The set-up in three steps: a model, the contact for the SEC and Wikimedia, and a search key.

import { button, callout, field, fill, form, h, icon, select, toast } from "./dom.js";
import { t } from "./labels.js";
import { closePanel, openPanel, tabs } from "./panel.js";
import { announce, api } from "./server.js";

const PUT_OFF = "briefroom-setup-put-off";
const STEPS = [
  { part: "model", name: t("Model"), gain: t("Writes, analyses and translates"), draw: modelStep },
  { part: "contact", name: t("Contact"), gain: t("Unlocks the SEC's filings"), draw: contactStep },
  { part: "search", name: t("Search key"), gain: t("Makes web search steadier"), draw: searchStep },
];

/** For the welcome screen, while something is left to set up. */
export function invitation({ set_up: done, is_admin: isAdmin }) {
  const isOpen = ({ part }) => !done[part] && (isAdmin || part === "contact");
  if (localStorage.getItem(PUT_OFF) || !STEPS.some(isOpen)) return null;
  const step = ({ part, name, gain }, at) =>
    h(
      done[part] ? "button.br-setup-step.supported" : "button.br-setup-step",
      { onclick: () => showSetup(at) },
      done[part] ? icon("check") : h("span.br-number", `${at + 1}`),
      h("span", h("b", name), h("small", done[part] ? t("Done") : gain)),
    );
  const putOff = () => {
    localStorage.setItem(PUT_OFF, "yes");
    announce("settings");
  };
  return h(
    "section.br-invitation",
    { "aria-label": t("Set-up") },
    h(
      "header",
      h("b", t("It works as it is. Three things make it better:")),
      button(t("Not now"), putOff, { kind: "quiet" }),
    ),
    h("div", STEPS.map(step)),
  );
}

export function showSetup(at = 0) {
  const { part, draw } = STEPS[at];
  return openPanel(t("Set-up"), async () => {
    const setup = await api("setup");
    const heading = tabs(
      STEPS.map(({ name }, other) => [`${other + 1}. ${name}`, () => showSetup(other)]),
      at,
    );
    const { fields, entered, isEmpty = () => false } = draw(setup);
    if (part !== "contact" && !setup.is_admin)
      return [
        heading,
        callout("note", h("span", t("Only an administrator can change this."))),
        h("fieldset.br-form", { disabled: true }, fields),
      ];
    const outcome = h("div", { role: "status" });
    const failed = (error) => fill(outcome, callout("error", h("span", error.message)));
    const test = async () => {
      fill(outcome, h("div.br-actions.br-muted", icon("spinner"), t("Testing…")));
      const show = ({ state, detail }) =>
        fill(outcome, callout({ ok: "supported", note: "note" }[state] ?? "error", h("span", detail)));
      await api("setup/test", { part }, "POST", entered()).then(show, failed);
    };
    const goOn = () => (at + 1 < STEPS.length ? showSetup(at + 1) : closePanel());
    const saved = () => {
      announce("settings");
      toast(t("Saved, and in use from the next task"));
      return goOn();
    };
    const save = () => (isEmpty() ? goOn() : api("setup", { part }, "PUT", entered()).then(saved, failed));
    const sheet = form(at + 1 < STEPS.length ? t("Save and go on") : t("Save and finish"), save, fields);
    sheet.lastChild.append(button(t("Test"), test, { symbol: "check" }), button(t("Skip"), goOn, { kind: "quiet" }));
    return [heading, sheet, outcome];
  });
}

const whereFrom = ({ place, is_fixed: isFixed }) =>
  isFixed ? t("Set by {place}, which outranks this page.", { place }) : place ? t("Saved here.") : "";

const textBox = ({ value, is_fixed: disabled }, attributes = {}) =>
  h("input", { type: "text", value, disabled, spellcheck: false, autocapitalize: "off", ...attributes });

/** The server says only whether there is a key. An empty box keeps it. */
function keyField(label, stored, hint) {
  const box = h("input", { type: "password", autocomplete: "off", placeholder: stored.value && "••••••••" });
  const remove = h("input", { type: "checkbox" });
  const note = h("span", stored.value ? whereFrom(stored) : hint);
  return {
    box,
    note,
    nodes: [
      field(label, box, note),
      stored.value && !stored.is_fixed && h("label.br-switch", remove, t("Remove the saved key")),
    ],
    entered: () => box.value.trim() || (remove.checked ? "" : null),
  };
}

function modelStep({ values, providers }) {
  const titles = { none: t("No model: the built-in planner"), other: t("Another OpenAI-compatible server") };
  const provider = select(
    providers.map(({ name, title }) => [name, titles[name] ?? title]),
    values.provider.value,
    { disabled: values.provider.is_fixed },
  );
  const [address, model] = [textBox(values.base_url), textBox(values.model)];
  const key = keyField(t("Key"), values.api_key, t("A server on your own machine seldom needs one."));
  const keyNote = key.note.textContent;
  const entered = () => ({
    provider: provider.value,
    base_url: address.value,
    model: model.value,
    api_key: key.entered(),
  });
  const offered = h("div");
  const list = async () => {
    const show = (names) => {
      if (!names.length) throw new Error(t("The server lists no chat model. Type the model's name."));
      if (!names.includes(model.value)) model.value = names[0];
      const choice = select(
        names.map((name) => [name, name]),
        model.value,
        { onchange: () => (model.value = choice.value) },
      );
      fill(offered, field(t("The server's models"), choice));
    };
    await api("setup/models", {}, "POST", entered())
      .then(show)
      .catch((error) => fill(offered, callout("error", h("span", error.message))));
  };
  const details = h(
    "div.br-form",
    field(t("Address"), address, whereFrom(values.base_url)),
    key.nodes,
    !values.model.is_fixed && h("div.br-actions", button(t("List the server's models"), list)),
    offered,
    field(t("Model"), model, whereFrom(values.model)),
  );
  const follow = () => {
    const usual = providers.find(({ name }) => name === provider.value);
    const isSameServer = provider.value === values.provider.value && address.value === values.base_url.value;
    details.hidden = provider.value === "none";
    address.placeholder = usual.base_url ?? "https://…/v1";
    model.placeholder = usual.model ?? "";
    key.box.placeholder = isSameServer && values.api_key.value ? "••••••••" : "";
    key.note.textContent =
      isSameServer || !values.api_key.value
        ? keyNote
        : t("The key that you had is not sent to another address. Enter this server's own.");
  };
  address.oninput = follow;
  provider.onchange = () => {
    const isAsSaved = provider.value === values.provider.value;
    [address.value, model.value] = isAsSaved ? [values.base_url.value, values.model.value] : ["", ""];
    fill(offered);
    follow();
  };
  follow();
  const why = t(
    "Without a model, Briefroom only quotes its sources. A hosted one sees your files only after you agree.",
  );
  return { fields: [h("p", why), field(t("Provider"), provider, whereFrom(values.provider)), details], entered };
}

function contactStep({ values }) {
  const contact = textBox(values.contact, { placeholder: t("Your Name you@example.com") });
  const why = t(
    "The SEC requires a name and an e-mail address before it gives out filings. They go only to the SEC, Wikipedia and Wikidata.",
  );
  return {
    fields: [h("p", why), field(t("Your name and e-mail address"), contact, whereFrom(values.contact))],
    entered: () => ({ contact: contact.value }),
    isEmpty: () => !contact.value.trim() && !values.contact.value,
  };
}

function searchStep({ values }) {
  const key = keyField(t("Tavily key"), values.search_key, t("You can get one at tavily.com."));
  return {
    fields: [h("p", t("Keyless search is scraped, and is sometimes refused. Tavily is steadier.")), key.nodes],
    entered: () => ({ api_key: key.entered() }),
    isEmpty: () => key.entered() === null,
  };
}
