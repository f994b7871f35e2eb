// The review of an answer: its claims by verdict, settling those that are open, and editing its text.

import { button, callout, fill, h } from "./dom.js";
import { claimCard, claimsByVerdict, showEvidence } from "./evidence.js";
import { t } from "./labels.js";
import { openPanel, section } from "./panel.js";
import { announce, api, download } from "./server.js";

const done = () => ({
  take: t("Took the source’s figure"),
  edit: t("Edited"),
  remove: t("Removed"),
  accept: t("Accepted on your word"),
});

/** `turn` is brought up to date with each change, and `redraw` shows it again. */
export function showReview(turn, redraw) {
  const { run } = turn;
  const back = () => showReview(turn, redraw);
  const draw = async () => {
    const review = await load(turn, redraw);
    const change = (wanted) => save(turn, redraw, { version: review.version, ...wanted });
    const evidence = ({ number }) => showEvidence(run, { claim: number }, back);
    const exportWith = (to, label) =>
      button(label, () => download("answer/export", { run, to, review: true }), { symbol: "download" });
    const isOpen = (claim) => claim.verdict === "unsupported" && !claim.accepted && claim.wording;
    const open = review.claims.filter(isOpen);
    const settled = review.settled.map(({ action, claim, day }) => h("li", `${done()[action]} (${day}): ${claim}`));
    const files = review.outdated.map((path) => h("li", path));
    const warning = t("These saved files lack your changes. A new download has them.");
    return [
      files.length > 0 && callout("warning", h("div", h("p", warning), h("ul.br-notices", files))),
      open.length > 0
        ? section(
            t("To settle ({n})", { n: open.length }),
            open.map((claim) => openClaim(claim, change, evidence)),
          )
        : callout("note", h("span", t("No claim is open."))),
      turn.isDocument &&
        h(
          "div.br-actions",
          exportWith("docx", t("Word, with the review")),
          exportWith("xlsx", t("The review in Excel")),
        ),
      settled.length > 0 && section(t("Settled by you"), h("div.br-prose", h("ul", settled))),
      claimsByVerdict(
        review.claims.filter((claim) => !isOpen(claim)),
        evidence,
      ),
    ];
  };
  return openPanel(t("Review"), draw, { ofChat: true });
}

export function showEditor(turn, redraw) {
  const draw = async () => {
    const { version, body } = await load(turn, redraw);
    const area = h("textarea.br-editor", { value: body, "aria-label": t("The document, as Markdown") });
    const check = () => save(turn, redraw, { version, text: area.value });
    return [
      area,
      h("div.br-actions", button(t("Save and check"), check, { kind: "primary", symbol: "check" })),
      h("small.br-muted", t("What you change is checked again. The list of sources follows your citations.")),
    ];
  };
  return openPanel(t("Edit the document"), draw, { ofChat: true });
}

async function load(turn, redraw) {
  const review = await api("review", { run: turn.run });
  if (review.turn.markdown !== turn.markdown) show(turn, review, redraw);
  return review;
}

async function save(turn, redraw, change) {
  show(turn, await api("review", { run: turn.run }, "POST", change), redraw);
  announce("files");
  await showReview(turn, redraw);
}

function show(turn, review, redraw) {
  Object.assign(turn, review.turn);
  redraw();
}

function openClaim(claim, change, evidence) {
  const settle = (action, text) => () => change({ claim: claim.number, action, text: text?.() });
  const actions = h("div.br-actions");
  const edit = () => {
    const area = h("textarea", { value: claim.wording, rows: 4, "aria-label": t("The new wording") });
    const saving = settle("edit", () => area.value);
    fill(actions, area, button(t("Save and check"), saving, { kind: "primary" }), button(t("Cancel"), choices));
    area.focus();
  };
  const choices = () =>
    fill(
      actions,
      claim.correction &&
        button(t("Use {figure}", { figure: claim.correction.right }), settle("take"), { kind: "primary" }),
      button(t("Edit"), edit, { symbol: "pen" }),
      button(t("Remove"), settle("remove")),
      button(t("Accept on my word"), settle("accept")),
      button(t("Evidence"), () => evidence(claim), { kind: "quiet" }),
    );
  choices();
  return h("div.br-open-claim", claimCard(claim), actions);
}
