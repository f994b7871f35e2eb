// What stands behind a citation: the claim, its verdict, and the passage of the source.

import { button, callout, h, icon, outsideLink, rendered } from "./dom.js";
import { withOneTabStop } from "./keyboard.js";
import { t } from "./labels.js";
import { openFile, openPanel, section } from "./panel.js";
import { api } from "./server.js";

const VERDICTS = {
  unsupported: { label: t("Could not verify"), symbol: "alert" },
  unchecked: { label: t("Not checked"), symbol: "circle" },
  accepted: { label: t("Accepted on your word"), symbol: "pen" },
  supported: { label: t("Supported by the source"), symbol: "check" },
};
const standing = ({ verdict, accepted }) => (accepted ? "accepted" : verdict);
const CLAIM_KINDS = { derived: t("Worked out"), estimate: t("Estimate"), judgement: t("Judgement") };
const KINDS = {
  web: t("Web page"),
  news: t("News"),
  filing: t("Filing"),
  reference: t("Reference work"),
  sample: t("Sample record, not a live source"),
  synthetic: t("Synthetic record"),
  file: t("Your file"),
  record: t("Your record"),
};

/** Makes the citations and table cells inside `node` open their evidence. */
export function withCitations(node, run, back) {
  const open = (event) => {
    const mark = event.target.closest("[data-source], [data-claim]");
    if (!mark || event.target.closest("a")) return;
    document.querySelector(".br-chosen")?.classList.remove("br-chosen");
    mark.classList.add("br-chosen");
    showEvidence(run, { ...mark.dataset }, back).then(() => mark.scrollIntoView({ block: "nearest" }));
  };
  node.addEventListener("click", open);
  node.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("td") && open(event));
  return withOneTabStop(node);
}

export function showEvidence(run, which, back) {
  const draw = async () => {
    const { claim, source, passage, isQuote, others, facts } = await api("citation", { run, ...which });
    const here = () => showEvidence(run, which, back);
    const openFact = source?.kind === "file" && ((fact) => openAt(run, fact.origin.url, printedAs(fact), here));
    const figures = facts.map((fact) => factCard(fact, facts.length === 1, openFact));
    const openSource = () =>
      facts.length ? openFact(firstPrinted(facts[0])) : openAt(run, source.url, isQuote ? claim : {}, here);
    const heading = isQuote
      ? t("The passage")
      : claim
        ? t("The closest passage; the check did not rest on it")
        : t("How it begins");
    return [
      claim && claimCard(figures.length > 0 ? { ...claim, notes: [] } : claim),
      figures.length > 0 && section(t("The figures behind it"), figures),
      source && sourceCard(source, isQuote ? claim.place : "", openSource),
      others.length > 0 &&
        section(
          t("Claims that cite it"),
          claimList(others, ({ number }) => showEvidence(run, { claim: number }, () => showEvidence(run, which, back))),
        ),
      source && (isQuote || figures.length === 0) && section(heading, passageOf(passage)),
    ];
  };
  return openPanel("claim" in which ? t("Evidence") : t("Source {n}", { n: which.source }), draw, {
    back,
    ofChat: true,
    reveal: "mark, .br-quoted",
  });
}

/** Of a wide table, the server has set aside the columns that are far from the claim's figures. */
export function passageOf(html) {
  const passage = rendered("div.br-passage", html);
  const widen = button(t("Show all columns"), () => {
    passage.classList.add("br-whole");
    widen.remove();
  });
  if (passage.querySelector(".br-aside")) passage.append(widen);
  return passage;
}

export function claimsByVerdict(claims, open) {
  return Object.entries(VERDICTS).map(([verdict, { label }]) => {
    const judged = claims.filter((claim) => standing(claim) === verdict);
    return judged.length > 0 && section(`${label} (${judged.length})`, claimList(judged, open));
  });
}

export function claimCard(claim) {
  const { text, location, reason, notes } = claim;
  const { label, symbol } = VERDICTS[standing(claim)];
  const details = [claim.checked_by === "model" && t("Judged by the model"), CLAIM_KINDS[claim.kind], location];
  return h(
    `div.br-claim.${standing(claim)}`,
    h("b", icon(symbol), label),
    details.some(Boolean) && h("small.br-muted", details.filter(Boolean).join(" · ")),
    h("p", text),
    reason && h("p.br-muted", reason),
    notes.map((note) => callout("note", note)),
  );
}

/** A filed figure shows its line in the filing. A derived one shows its formula, and its inputs open in turn. */
function factCard(fact, open, openFact) {
  const { name, period, value, firstFiled, formula, inputs, origin } = fact;
  const filing = openFact ? button(origin.title, () => openFact(fact)) : outsideLink(origin.url, origin.title);
  return h(
    "details.br-fact",
    { open },
    h("summary", h("span", name, h("small", period)), h("b", value)),
    inputs.length > 0
      ? [h("p.br-muted", `= ${formula}`), inputs.map((input) => factCard(input, false, openFact))]
      : h("p.br-muted", filing, origin.place && ` · ${origin.place}`),
    firstFiled && h("p.br-muted", t("Restated. It was first filed as {value}.", { value: firstFiled })),
  );
}

/** `url` is a file's path, perhaps with its part: report.pdf#page=67. */
function openAt(run, url, { place, quote, figures }, back) {
  const [, path, unit, part] = /^(.*?)(?:#(page|sheet|slide)=([^#]*))?$/.exec(url);
  // A source of several pages leaves it to the claim to say which.
  const named = !unit || /^page \d/.test(place) ? place : `${unit} ${decodeURIComponent(part)}`;
  openFile(path, { run }, { place: named, quote, figures, back });
}

const firstPrinted = (fact) => (fact.inputs.length ? firstPrinted(fact.inputs[0]) : fact);

/** A fact's place is such as "page 8: Net sales". */
const printedAs = ({ origin, spellings }) => ({
  quote: [origin.place.replace(/^[^:]*: /, ""), ...spellings].join(" | "),
  figures: spellings,
});

function sourceCard({ n, title, url, kind, published, retrieved, internal }, place, open) {
  const facts = [
    KINDS[kind],
    place,
    published ? t("dated {day}", { day: published }) : t("read on {day}", { day: retrieved }),
    internal && t("INTERNAL"),
  ];
  return h(
    "div.br-source",
    h("span.br-number", `${n}`),
    h("div", h("b", outsideLink(url, title)), h("small", facts.filter(Boolean).join(" · "))),
    kind === "file" && button(t("Open"), open),
  );
}

const remarksOn = ({ verdict, location, reason, notes = [] }) =>
  [location, verdict === "unsupported" && reason, ...notes.filter((note) => note.startsWith("Conflict"))].filter(
    Boolean,
  );

function claimList(claims, open) {
  const row = (claim) =>
    h(
      `button.br-row.${standing(claim)}`,
      { onclick: () => open(claim) },
      icon(VERDICTS[standing(claim)].symbol),
      h(
        "span",
        claim.text,
        remarksOn(claim).map((remark) => h("small.br-reason", remark)),
      ),
    );
  return h("div", claims.map(row));
}
