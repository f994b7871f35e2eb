// <briefroom-turn>: everything that follows one message of the user. briefroom/web/messages.py makes its props.

import { answer, cost, filesAndChanges } from "./answer.js";
import { button, callout, fill, form, h, icon, rendered } from "./dom.js";
import { fileChip, isTable, showImport } from "./files.js";
import { t } from "./labels.js";
import { showConsent } from "./sent.js";
import { work } from "./steps.js";
import { suggestion } from "./suggestion.js";

class Turn extends HTMLElement {
  #props = null;
  #chat = null;
  #opened = new Map();
  #work = { key: "", node: h("div") };
  #rest = h("div.br-stack");

  show(props, chat) {
    this.#chat = chat;
    if (props === this.#props) return;
    const isNew = !this.#props;
    this.#props = props;
    if (isNew) this.append(this.#work.node, this.#rest);
    this.#draw();
    if (isNew)
      [...document.querySelectorAll('[data-step-type="user_message"]')].at(-1)?.scrollIntoView({ block: "start" });
  }

  #draw() {
    const turn = this.#props;
    this.dataset.status = turn.status ?? "aside";
    if (turn.kind === "aside") return fill(this.#rest, this.#aside(turn));
    // While an answer streams in, the steps above it stay in place, and so stay clickable.
    const key = JSON.stringify([turn.rounds, turn.plan, turn.status, turn.isLast, turn.planner]);
    if (key !== this.#work.key) fill(this.#work.node, attachments(turn), work(turn, this.#opened));
    this.#work.key = key;
    const redraw = () => this.#draw();
    fill(
      this.#rest,
      notices(turn),
      turn.draft && h("div.br-unchecked", h("small", "Draft, not checked yet"), rendered("div.br-prose", turn.draft)),
      turn.question && this.#question(turn),
      turn.unsaved && this.#notSaved(turn),
      turn.answer && answer(turn),
      turn.suggestion && suggestion(turn, redraw),
      filesAndChanges(turn, redraw),
      this.#ending(turn),
      cost(turn),
    );
  }

  #question({ run, question, status, isLast, asksForConsent }) {
    const reply = (text) => this.#chat.callAction({ name: "reply", payload: { run, key: question.key, text } });
    const isContact = question.kind === "contact";
    const isConfirmation = question.kind === "confirmation";
    const choice = (text, index) =>
      button(isConfirmation ? [t("Yes"), t("No")][index] : text, () => reply(text), {
        kind: isConfirmation && !index ? "primary" : "plain",
      });
    const preview =
      asksForConsent && button(t("See what will be sent"), () => showConsent(run, reply), { symbol: "shield" });
    const waits = status === "needs_input" && isLast;
    const contact = h("input", {
      type: "text",
      placeholder: "Your Name you@example.com",
      "aria-label": "Your name and e-mail address",
    });
    const giveContact = () => (contact.value.trim() ? reply(contact.value) : contact.focus());
    return h(
      waits ? "div.br-question.waits" : "div.br-question",
      h("p", question.text),
      waits && isContact && form("Use this contact", giveContact, contact),
      waits && h("div.br-actions", question.options.map(choice), preview),
      waits &&
        question.kind === "clarification" &&
        h("small.br-muted", question.options.length ? "Or type your answer below." : "Type your answer below."),
    );
  }

  #notSaved({ run }) {
    const save = () => this.#chat.callAction({ name: "retry", payload: { run } });
    return callout(
      "warning",
      h("span", "The document is not in the workspace yet. You can still copy and export it."),
      this.#props.isLast && button("Save again", save, { symbol: "retry" }),
    );
  }

  #ending({ run, status, error, isLast, resumable, question, unsaved }) {
    const again = (label) =>
      isLast && button(label, () => this.#chat.callAction({ name: "retry", payload: { run } }), { symbol: "retry" });
    if (error) return callout("error", h("span", error), again("Retry"));
    if (unsaved) return null;
    if (status === "cancelled" && !question)
      return callout("note", h("span", "Stopped."), again(resumable ? "Resume" : "Retry"));
    return status === "partial" && resumable && callout("warning", h("span", "The run was cut short."), again("Retry"));
  }

  #aside({ saved = [], error, request }) {
    return [
      saved.length > 0 && h("p", "Saved in the workspace, and searchable now:"),
      saved.map((path) => h("div.br-actions", savedFile(path, {}))),
      error &&
        callout(
          "error",
          h("span", error),
          request && button("Retry", () => this.#chat.sendUserMessage(request), { symbol: "retry" }),
        ),
    ];
  }
}

const savedFile = (path, where) => [
  fileChip(path, where),
  isTable(path) && button("Import as company records", () => showImport(path, where)),
];

function notices({ notices: texts, error }) {
  const lines = texts.filter((text) => text !== error).map((text) => h("li", text));
  return lines.length > 0 && callout("note", h("ul.br-notices", lines));
}

function attachments({ run, attachments: paths, hasDraft }) {
  const parts = [
    paths.map((path) => savedFile(path, { run })),
    hasDraft ? h("span.br-tag", icon("pen"), "With your draft") : [],
  ].flat();
  return parts.length > 0 && h("div.br-actions.br-attached", parts);
}

customElements.define("briefroom-turn", Turn);
