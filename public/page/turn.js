// <briefroom-turn>: everything that follows one message of the user. briefroom/web/messages.py makes its props.

import { answer, cost, filesAndChanges } from "./answer.js";
import { button, callout, fill, form, h, icon, keepingFocus, rendered } from "./dom.js";
import { fileChip, isTable } from "./file_controls.js";
import { showImport } from "./importing.js";
import { t } from "./labels.js";
import { showConsent } from "./sent.js";
import { api } from "./server.js";
import { work } from "./steps.js";
import { suggestion } from "./suggestion.js";

class Turn extends HTMLElement {
  #props = null;
  #chat = null;
  #opened = new Map();
  #work = { key: "", node: h("div") };
  #rest = h("div.br-stack");
  #answer = { key: "", node: null };

  connectedCallback() {
    window.addEventListener("briefroom-files-changed", this.#followFiles);
  }

  disconnectedCallback() {
    window.removeEventListener("briefroom-files-changed", this.#followFiles);
  }

  /** Its files may be moved, and its changes undone, from any panel, chat or tab. */
  #followFiles = async () => {
    const turn = this.#props;
    if (!turn?.changes || !(turn.files.length || turn.changes.length || turn.attachments.length || turn.suggestion))
      return;
    const now = await api("answer/files", { run: turn.run }).catch(() => null);
    if (!now || turn !== this.#props || JSON.stringify(now) === JSON.stringify(asDrawn(turn))) return;
    turn.moved = now.moved;
    for (const at of now.undone) turn.changes[at].undone = true;
    if (turn.suggestion) Object.assign(turn.suggestion, now.suggestion);
    this.#draw();
  };

  show(props, chat) {
    this.#chat = chat;
    if (props === this.#props) return;
    const isNew = !this.#props;
    this.#props = props;
    if (isNew) this.append(this.#work.node, this.#rest);
    this.#draw();
    this.#followFiles();
    if (isNew)
      [...document.querySelectorAll('[data-step-type="user_message"]')].at(-1)?.scrollIntoView({ block: "start" });
  }

  #draw() {
    const turn = this.#props;
    this.dataset.status = turn.status ?? "aside";
    if (turn.kind === "aside") return fill(this.#rest, this.#aside(turn));
    // While an answer streams in, the steps above it stay in place, and so stay clickable.
    const key = JSON.stringify([turn.rounds, turn.plan, turn.status, turn.isLast, turn.planner, turn.moved]);
    if (key !== this.#work.key) fill(this.#work.node, attachments(turn), work(turn, this.#opened));
    this.#work.key = key;
    // The answer keeps its node too, and so what is selected in it, while the buttons around it change.
    const answerKey = JSON.stringify([turn.answer, turn.verdicts, turn.isInternal && turn.moved]);
    const redraw = () => this.#draw();
    if (answerKey !== this.#answer.key) this.#answer = { key: answerKey, node: turn.answer && answer(turn, redraw) };
    const parts = [
      this.#ending(turn),
      notices(turn),
      turn.draft &&
        h("div.br-unchecked", h("small", t("Draft, not checked yet")), rendered("div.br-prose", turn.draft)),
      turn.question && this.#question(turn),
      turn.unsaved && this.#notSaved(turn),
      this.#answer.node,
      turn.suggestion && suggestion(turn, redraw),
      filesAndChanges(turn),
      cost(turn),
    ];
    keepingFocus(this.#rest, () => fill(this.#rest, parts));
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
      placeholder: t("Your Name you@example.com"),
      "aria-label": t("Your name and e-mail address"),
    });
    const giveContact = () => (contact.value.trim() ? reply(contact.value) : contact.focus());
    return h(
      waits ? "div.br-question.waits" : "div.br-question",
      h("p", question.text),
      waits && isContact && form(t("Use this contact"), giveContact, contact),
      waits && h("div.br-actions", question.options.map(choice), preview),
      waits &&
        question.kind === "clarification" &&
        h("small.br-muted", question.options.length ? t("Or type your answer below.") : t("Type your answer below.")),
    );
  }

  #notSaved({ run }) {
    const save = () => this.#chat.callAction({ name: "retry", payload: { run } });
    return callout(
      "warning",
      h("span", t("The document is not in the workspace yet. You can still copy and export it.")),
      this.#props.isLast && button(t("Save again"), save, { symbol: "retry" }),
    );
  }

  #ending({ run, status, error, isLast, resumable, question, unsaved }) {
    const again = (label) =>
      isLast && button(label, () => this.#chat.callAction({ name: "retry", payload: { run } }), { symbol: "retry" });
    if (error) return callout("error", h("span", error), again(t("Retry")));
    if (unsaved) return null;
    if (status === "cancelled" && !question)
      return callout("note", h("span", t("Stopped.")), again(resumable ? t("Resume") : t("Retry")));
    return (
      status === "partial" && resumable && callout("warning", h("span", t("The run was cut short.")), again(t("Retry")))
    );
  }

  #aside({ saved = [], error, request }) {
    const retry = () => {
      this.#chat.sendUserMessage(request);
      fill(this.#rest, this.#aside({ saved }));
    };
    return [
      saved.length > 0 && h("p", t("Saved in the workspace, and searchable now:")),
      saved.map((path) => h("div.br-actions", savedFile(path, {}))),
      error && callout("error", h("span", error), request && button(t("Retry"), retry, { symbol: "retry" })),
    ];
  }
}

const asDrawn = ({ moved = {}, changes, suggestion: offered }) => ({
  moved,
  undone: changes.flatMap(({ undone }, at) => (undone ? [at] : [])),
  suggestion: { applied: offered?.applied ?? null, discarded: offered?.discarded ?? false },
});

function savedFile(known, where, moved = {}) {
  const path = moved[known] ?? known;
  return [
    fileChip(known, where, moved),
    isTable(path) && button(t("Import as company records"), () => showImport(path, where)),
  ];
}

function notices({ notices: texts, error }) {
  const lines = texts.filter((text) => text !== error).map((text) => h("li", text));
  return lines.length > 0 && callout("note", h("ul.br-notices", lines));
}

function attachments({ run, attachments: paths, hasDraft, moved }) {
  const parts = [
    paths.map((path) => savedFile(path, { run }, moved)),
    hasDraft ? h("span.br-tag", icon("pen"), t("With your draft")) : [],
  ].flat();
  return parts.length > 0 && h("div.br-actions.br-attached", parts);
}

customElements.define("briefroom-turn", Turn);
