// Suggested text for the user's draft: Apply, Copy and Discard.

import { diff } from "./answer.js";
import { button, copy, field, fill, h, icon, rendered, select } from "./dom.js";
import { withCitations } from "./evidence.js";
import { isEditable } from "./file_controls.js";
import { t } from "./labels.js";
import { announce, api } from "./server.js";

export function suggestion({ run, suggestion: offered }, redraw) {
  const change = async (what, body = {}) => {
    Object.assign(offered, await api(`suggestion/${what}`, { run }, "POST", body));
    redraw();
    announce("files");
  };
  if (offered.discarded) {
    return h(
      "div.br-actions.br-muted",
      t("The suggestion was discarded."),
      button(t("Bring it back"), () => change("discard", { discarded: false }), { kind: "quiet" }),
    );
  }
  const choosePlace = async () => {
    fill(foot, await placement(run, offered, (place) => change("apply", place), redraw));
    foot.querySelector("input").focus();
    foot.scrollIntoView({ block: "nearest" });
  };
  const foot = h(
    "div",
    offered.applied
      ? diff(
          offered.applied,
          button(t("Undo"), () => change("undo"), { symbol: "retry" }),
        )
      : h(
          "div.br-actions",
          button(t("Apply"), choosePlace, { kind: "primary" }),
          button(t("Copy"), () => copy(offered.text)),
          button(t("Discard"), () => change("discard", { discarded: true })),
        ),
  );
  const heading = h("b", icon("pen"), offered.html ? t("Suggested text") : t("Use this answer in your draft"));
  return h(
    "section.br-suggestion",
    heading,
    offered.html && withCitations(rendered("div.br-prose", offered.html), run),
    foot,
  );
}

async function placement(run, { hasDraft, path: origin, isPart }, apply, cancel) {
  const paths = (await api("files", { run })).files.map(({ path }) => path).filter(isEditable);
  const list = `br-files-${run}`;
  const path = h("input", {
    type: "text",
    list,
    value: paths.includes(origin) ? origin : "draft.md",
  });
  const places = [
    ["append", t("At the end")],
    ["prepend", t("At the start")],
    hasDraft && ["replace", t("In place of my draft or selection")],
  ];
  const sources = h("input", { type: "checkbox", checked: true });
  const mode = select(places.filter(Boolean), paths.includes(origin) && isPart ? "replace" : "append");
  const write = () => apply({ path: path.value, mode: mode.value, with_sources: sources.checked });
  return h(
    "div.br-form",
    h("div.br-pair", field(t("File"), path), field(t("Where"), mode)),
    h("label.br-switch", sources, t("Keep the citations, and add their sources to the file")),
    h(
      "datalist",
      { id: list },
      paths.map((value) => h("option", { value })),
    ),
    h("div.br-actions", button(t("Apply to this file"), write, { kind: "primary" }), button(t("Cancel"), cancel)),
  );
}
