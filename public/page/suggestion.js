// Suggested text for the user's draft: Apply, Copy and Discard.

import { diff } from "./answer.js";
import { button, copy, field, fill, h, icon, rendered, select } from "./dom.js";
import { lastDraftFile } from "./draft.js";
import { withCitations } from "./evidence.js";
import { isEditable } from "./files.js";
import { api } from "./server.js";

export function suggestion({ run, suggestion: offered }, redraw) {
  const change = async (what, body = {}) => {
    Object.assign(offered, await api(`suggestion/${what}`, { run }, "POST", body));
    redraw();
  };
  if (offered.discarded) {
    return h(
      "div.br-actions.br-muted",
      "The suggestion was discarded.",
      button("Bring it back", () => change("discard", { discarded: false }), { kind: "quiet" }),
    );
  }
  const choosePlace = async () =>
    fill(foot, await placement(run, offered.draft, (place) => change("apply", place), redraw));
  const foot = h(
    "div",
    offered.applied
      ? diff(
          offered.applied,
          button("Undo", () => change("undo"), { symbol: "retry" }),
        )
      : h(
          "div.br-actions",
          button("Apply", choosePlace, { kind: "primary" }),
          button("Copy", () => copy(offered.text)),
          button("Discard", () => change("discard", { discarded: true })),
        ),
  );
  const heading = h("b", icon("pen"), offered.html ? "Suggested text" : "Use this answer in your draft");
  return h(
    "section.br-suggestion",
    heading,
    offered.html && withCitations(rendered("div.br-prose", offered.html), run),
    foot,
  );
}

async function placement(run, draft, apply, cancel) {
  const paths = (await api("files", { run })).files.map(({ path }) => path).filter(isEditable);
  const list = `br-files-${run}`;
  const path = h("input", {
    type: "text",
    list,
    value: paths.includes(lastDraftFile()) ? lastDraftFile() : "draft.md",
  });
  const places = [
    ["append", "At the end"],
    ["prepend", "At the start"],
    draft && ["replace", "In place of my draft or selection"],
  ];
  const sources = h("input", { type: "checkbox", checked: true });
  const mode = select(places.filter(Boolean), "append", {
    onchange: () => (sources.checked = mode.value !== "replace"),
  });
  const write = () =>
    apply({
      path: path.value,
      mode: mode.value,
      passage: mode.value === "replace" ? draft : null,
      with_sources: sources.checked,
    });
  return h(
    "div.br-form",
    h("div.br-pair", field("File", path), field("Where", mode)),
    h("label.br-switch", sources, "List the cited sources after it"),
    h(
      "datalist",
      { id: list },
      paths.map((value) => h("option", { value })),
    ),
    h("div.br-actions", button("Apply to this file", write, { kind: "primary" }), button("Cancel", cancel)),
  );
}
