// How a turn got to its answer: the plan as a checklist, then each round of reasoning with its tool calls.

import { h, icon } from "./dom.js";
import { showEvidence } from "./evidence.js";
import { t } from "./labels.js";

const STATE_ICONS = { running: "spinner", ok: "check", problem: "alert", stopped: "stop" };
const HEADLINES = {
  running: t("Working…"),
  completed: t("Done"),
  partial: t("Partly done"),
  needs_input: t("Waiting for you"),
  failed: t("Failed"),
  cancelled: t("Stopped"),
};
const SOURCES_SHOWN = 3;

const duration = (seconds) =>
  seconds < 60 ? `${seconds.toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;

/** `opened` holds what the user has unfolded or folded, so that a redraw keeps it. */
export function work(turn, opened) {
  const steps = turn.rounds.flatMap((round) => round.steps);
  const sources = new Set(steps.flatMap((step) => step.sources.map((source) => source.n)));
  const running = turn.status === "running";
  const headline = turn.question && !turn.isLast ? t("Asked you") : HEADLINES[turn.status];
  const facts = [
    steps.length && t("{n} step|{n} steps", { n: steps.length }),
    sources.size && t("{n} source|{n} sources", { n: sources.size }),
    !running && duration(turn.seconds),
    turn.planner === "built-in planner" ? t("built-in planner") : turn.planner,
  ];
  const summary = h(
    "summary",
    { onclick: () => opened.set("work", !details.open) },
    icon(running ? "spinner" : "chevron"),
    h("b", headline),
    h("span", facts.filter(Boolean).join(" · ")),
    steps.length > 0 && h("code", [...new Set(steps.map((step) => step.tool))].join(" → ")),
  );
  const details = h(
    "details.br-work",
    { open: opened.get("work") ?? (turn.isLast && !turn.isDocument && !turn.question) },
    summary,
    turn.plan.length > 0 && checklist(turn.plan, running),
    turn.rounds.length > 0 &&
      h(
        "ol.br-rounds",
        turn.rounds.map((one) => round(one, turn.run, opened)),
      ),
  );
  return details;
}

function checklist(plan, running) {
  const current = running && plan.find((item) => !item.done);
  const line = (item) =>
    h(item.done ? "li.done" : "li", icon(item.done ? "check" : item === current ? "spinner" : "circle"), item.text);
  return h("ul.br-plan", { "aria-label": t("Plan") }, plan.map(line));
}

function round({ situation, seconds, steps }, run, opened) {
  return h(
    "li",
    situation && h("div.br-thought", h("span", situation), seconds >= 0.1 && h("small", duration(seconds))),
    steps.map((one) => step(one, run, opened)),
  );
}

function step({ id, tool, subject, state, is_shortened: isShortened, summary, seconds, sources }, run, opened) {
  const chip = ({ n, title }) =>
    h("button.br-tag", { onclick: () => showEvidence(run, { source: n }), title }, h("b", `${n}`), h("span", title));
  const shown = opened.get(id) ? sources : sources.slice(0, SOURCES_SHOWN);
  const unfold = () => {
    opened.set(id, true);
    chips.replaceChildren(...sources.map(chip));
  };
  const more =
    shown.length < sources.length &&
    h("button.br-tag", { onclick: unfold }, t("{n} more", { n: sources.length - shown.length }));
  const chips = h("div.br-tags", shown.map(chip), more);
  return h(
    `div.br-step.${state}`,
    h(
      "div",
      icon(isShortened ? "shield" : STATE_ICONS[state]),
      h("code", tool),
      h("span", subject),
      seconds !== null && h("small", duration(seconds)),
    ),
    summary && (state === "problem" || !sources.length) && h("p", summary),
    isShortened && h("p.br-withheld", t("Confidential words were withheld. Only these were sent.")),
    sources.length > 0 && chips,
  );
}
