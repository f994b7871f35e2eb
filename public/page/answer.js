// A turn's checked answer, with its verdicts, chart, files, exports and the changes that it made.

import { canRedact, clientSafeButton } from "./client_safe.js";
import { button, copy, h, icon, rendered } from "./dom.js";
import { withCitations } from "./evidence.js";
import { exportButtons, fileChip } from "./file_controls.js";
import { t } from "./labels.js";
import { showEditor, showReview } from "./review.js";
import { announce, api } from "./server.js";

const VERDICT_WORDS = {
  supported: (n) => t("{n} supported", { n }),
  unchecked: (n) => t("{n} not checked", { n }),
  unsupported: (n) => t("{n} unverified", { n }),
  accepted: (n) => t("{n} accepted", { n }),
};

export function answer(turn, redraw) {
  const { run, isDocument } = turn;
  const text = withCitations(rendered("div.br-prose", turn.answer), run);
  addCharts(text, run);
  const tools = h(
    "div.br-actions.br-tools",
    verdicts(turn, redraw),
    isDocument &&
      button("", () => showEditor(turn, redraw), {
        kind: "quiet",
        symbol: "pen",
        title: t("Edit the document"),
        "aria-label": t("Edit the document"),
      }),
    button(isDocument ? "" : t("Copy"), () => copy(turn.markdown), {
      kind: "quiet",
      symbol: "copy",
      title: t("Copy as Markdown"),
      "aria-label": t("Copy the answer"),
    }),
    isDocument && exportButtons("answer/export", { run }),
  );
  if (!isDocument) return h("article.br-answer", text, tools);
  return h("article.br-answer.br-document", tools, turn.isInternal && internalNote(turn), text);
}

function internalNote({ run, files, moved = {} }) {
  const path = files.map((one) => moved[one] ?? one).find(canRedact);
  return h(
    "div.br-actions.br-internal",
    h("span", t("Your own files or records fed this. Its exports are for internal use.")),
    path && clientSafeButton(path, { run }),
  );
}

function verdicts(turn, redraw) {
  const counts = turn.verdicts;
  const parts = Object.entries(VERDICT_WORDS).map(
    ([verdict, word]) => counts[verdict] && h(`span.${verdict}`, word(counts[verdict])),
  );
  return (
    parts.some(Boolean) &&
    h(
      "button.br-verdicts",
      { onclick: () => showReview(turn, redraw), title: t("Show every claim") },
      icon("shield"),
      parts,
    )
  );
}

/** Each table of figures gets its chart below it. A table says all that its chart does, so a failure costs nothing. */
async function addCharts(text, run) {
  const tables = text.querySelectorAll(".br-table");
  const charts = tables.length ? await api("answer/charts", { run }).catch(() => []) : [];
  for (const { table, description, png } of charts) {
    tables[table]?.after(h("img.br-chart", { alt: description, src: `data:image/png;base64,${png}` }));
  }
}

export function filesAndChanges({ run, files = [], changes = [], moved }) {
  const change = (made, index) => {
    const undo = async () => {
      await api("undo", { run }, "POST", { change: index });
      announce("files");
    };
    const action = made.undone ? h("span.br-muted", t("Undone")) : button(t("Undo"), undo, { symbol: "retry" });
    return diff(made, !made.is_undo && action);
  };
  return [
    changes.map(change),
    files.length > 0 &&
      h(
        "div.br-actions",
        files.map((path) => fileChip(path, { run }, moved)),
      ),
  ];
}

export function diff({ path, diff: lines, kind = "text" }, action) {
  if (kind !== "text")
    return h("div.br-diff", h("header", icon(kind === "delete" ? "bin" : "folder"), h("b", lines), action));
  const kinds = { "+": "ins", "-": "del", "@": "i" };
  const shown = lines.split("\n").slice(lines.startsWith("--- ") ? 2 : 0);
  return h(
    "div.br-diff",
    h("header", icon("file"), h("b", path), action),
    lines &&
      h(
        "pre",
        { tabIndex: 0 },
        shown.map((line) => h(kinds[line[0]] ?? "span", line)),
      ),
  );
}

export function cost({ usage }) {
  if (!usage?.model_calls) return null;
  const tokens = t("{sent} tokens in, {written} out", { sent: usage.prompt_tokens, written: usage.completion_tokens });
  return h(
    "small.br-muted",
    [
      t("{n} model call|{n} model calls", { n: usage.model_calls }),
      tokens,
      usage.cost && t("cost {amount}", { amount: usage.cost.toFixed(4) }),
    ]
      .filter(Boolean)
      .join(" · "),
  );
}
