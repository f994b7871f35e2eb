// Checking a memo or deck of the user's own against other files of the workspace.

import { button, callout, field, fill, h } from "./dom.js";
import { claimCard, claimsByVerdict, passageOf } from "./evidence.js";
import { t } from "./labels.js";
import { openFile, openPanel, section } from "./panel.js";
import { address, announce, api } from "./server.js";

/** `chosen` holds the sources in the order in which they were ticked, which gives them their numbers. */
export function showCheck(path, where, chosen = [], company = "") {
  const name = h("input", { type: "text", value: company, autocomplete: "off" });
  const back = () => showCheck(path, where, chosen, name.value);
  const wanted = () => ({ path, sources: chosen, companies: [name.value], annotate: true });
  const run = async () => {
    await showVerdicts(await api("tie-out", where, "POST", wanted()), where, back);
    announce("files");
  };
  const draw = async () => {
    const others = (await api("files", where)).files.map((file) => file.path).filter((other) => other !== path);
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
      field(t("Against this company’s filings"), name, t("Only the name is sent, to find its filings.")),
      others.length > 0 &&
        h(
          "p",
          t("Which files does {path} rest on? If it cites [1], [2] and so on, tick them in that order.", { path }),
        ),
      h("div.br-tree", others.map(row)),
      h("div.br-actions", button(t("Check"), run, { kind: "primary", symbol: "check" })),
      h("small.br-muted", t("The check runs on this machine, with no model.")),
    ];
  };
  return openPanel(t("Check against sources"), draw, { back: () => openFile(path, where) });
}

function showVerdicts(result, where, back) {
  const { claims, copy, notices } = result;
  const open = (claim) => showClaim(claim, where, () => showVerdicts(result, where, back));
  const download = () => h("a", { href: address("file", { ...where, path: copy }), download: "" }, copy);
  const draw = async () => [
    notices.map((notice) => callout("note", h("span", notice))),
    copy && h("p", t("A copy with a comment at each place:"), " ", download()),
    claims.length ? claimsByVerdict(claims, open) : callout("note", t("The document has no claim to check.")),
  ];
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
        h("div", h("b", source.title), h("small", place)),
        /^https?:\/\//i.test(source.path)
          ? h("a", { href: source.path, target: "_blank", rel: "noopener noreferrer" }, t("Open"))
          : button(t("Open"), () =>
              openFile(source.path, where, { place, quote, figures, back: () => showClaim(claim, where, back) }),
            ),
      ),
      section(t("The passage"), passageOf(passage)),
    ],
  ];
  return openPanel(t("Evidence"), draw, { back, reveal: "mark, .br-quoted" });
}
