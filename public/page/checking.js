// Checking a memo or deck of the user's own against other files of the workspace.

import { button, callout, fill, h } from "./dom.js";
import { claimCard, claimsByVerdict, passageOf } from "./evidence.js";
import { t } from "./labels.js";
import { openFile, openPanel, section } from "./panel.js";
import { api } from "./server.js";

/** `chosen` holds the sources in the order in which they were ticked, which gives them their numbers. */
export function showCheck(path, where, chosen = []) {
  const back = () => showCheck(path, where, chosen);
  const run = async () => showVerdicts(await api("check", where, "POST", { path, sources: chosen }), where, back);
  const draw = async () => {
    const others = (await api("files", where)).files.map((file) => file.path).filter((other) => other !== path);
    if (!others.length) return callout("note", t("Upload the files that this document rests on, then come back."));
    const numbers = new Map(others.map((other) => [other, h("small")]));
    const renumber = () =>
      numbers.forEach((label, other) => fill(label, chosen.includes(other) && `[${chosen.indexOf(other) + 1}]`));
    const row = (other) => {
      const onchange = ({ target }) => {
        chosen = target.checked ? [...chosen, other] : chosen.filter((one) => one !== other);
        renumber();
      };
      const box = h("input", { type: "checkbox", checked: chosen.includes(other), onchange });
      return h("label.br-row", box, h("span", other), numbers.get(other));
    };
    renumber();
    return [
      h("p", t("Which files does {path} rest on? If it cites [1], [2] and so on, tick them in that order.", { path })),
      h("div.br-tree", others.map(row)),
      h("div.br-actions", button(t("Check"), run, { kind: "primary", symbol: "check" })),
      h("small.br-muted", t("The check runs on this machine, with no model.")),
    ];
  };
  return openPanel(t("Check against sources"), draw, { back: () => openFile(path, where) });
}

function showVerdicts(claims, where, back) {
  const open = (claim) => showClaim(claim, where, () => showVerdicts(claims, where, back));
  const draw = async () =>
    claims.length ? claimsByVerdict(claims, open) : callout("note", t("The document has no claim to check."));
  return openPanel(t("Claims"), draw, { back });
}

function showClaim(claim, where, back) {
  const { source, place, passage, quote, figures } = claim;
  const draw = async () => [
    claimCard(claim),
    source && [
      h(
        "div.br-source",
        h("span.br-number", `${source.n}`),
        h("div", h("b", source.path), h("small", place)),
        button(t("Open"), () =>
          openFile(source.path, where, { place, quote, figures, back: () => showClaim(claim, where, back) }),
        ),
      ),
      section(t("The passage"), passageOf(passage)),
    ],
  ];
  return openPanel(t("Evidence"), draw, { back, reveal: "mark, .br-quoted" });
}
