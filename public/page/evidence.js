// What stands behind a citation: the claim, its verdict, and the passage of the source.

import { button, callout, h, icon, rendered } from "./dom.js";
import { openFile, openPanel, section } from "./panel.js";
import { api } from "./server.js";

const VERDICTS = {
  unsupported: { label: "Could not verify", symbol: "alert" },
  unchecked: { label: "Not checked", symbol: "circle" },
  supported: { label: "Supported by the source", symbol: "check" },
};
const KINDS = {
  web: "Web page",
  news: "News",
  filing: "Filing",
  reference: "Reference work",
  sample: "Sample record, not a live source",
  synthetic: "Synthetic record",
  file: "Your file",
  record: "Your record",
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
  return node;
}

export function showEvidence(run, which, back) {
  const draw = async () => {
    const { claim, source, passage, isQuote, others, facts } = await api("citation", { run, ...which });
    const figures = facts.map((fact) => factCard(fact, facts.length === 1));
    const heading = isQuote
      ? "The passage"
      : claim
        ? "The closest passage; the check did not rest on it"
        : "How it begins";
    return [
      claim && claimCard(figures.length > 0 ? { ...claim, notes: [] } : claim),
      figures.length > 0 && section("The figures behind it", figures),
      source && sourceCard(run, source, isQuote ? claim.place : ""),
      others.length > 0 &&
        section(
          "Claims that cite it",
          claimList(others, ({ number }) => showEvidence(run, { claim: number }, () => showEvidence(run, which, back))),
        ),
      source && (isQuote || figures.length === 0) && section(heading, rendered("div.br-passage", passage)),
    ];
  };
  return openPanel("claim" in which ? "Evidence" : `Source ${which.source}`, draw, {
    back,
    ofChat: true,
    reveal: "mark, .br-quoted",
  });
}

export function showClaims(run) {
  return openPanel("Claims", async () => {
    const claims = (await api("claims", { run })).map((claim, number) => ({ ...claim, number }));
    return claimsByVerdict(claims, ({ number }) => showEvidence(run, { claim: number }, () => showClaims(run)));
  });
}

export function claimsByVerdict(claims, open) {
  return Object.entries(VERDICTS).map(([verdict, { label }]) => {
    const judged = claims.filter((claim) => claim.verdict === verdict);
    return judged.length > 0 && section(`${label} (${judged.length})`, claimList(judged, open));
  });
}

export function claimCard({ text, verdict, reason, notes }) {
  const { label, symbol } = VERDICTS[verdict];
  return h(
    `div.br-claim.${verdict}`,
    h("b", icon(symbol), label),
    h("p", text),
    reason && h("p.br-muted", reason),
    notes.map((note) => callout("note", note)),
  );
}

/** A filed figure shows its line in the filing. A derived one shows its formula, and its inputs open in turn. */
function factCard({ name, period, value, firstFiled, formula, inputs, origin }, open) {
  const filing = /^https?:\/\//i.test(origin.url)
    ? h("a", { href: origin.url, target: "_blank", rel: "noopener noreferrer" }, origin.title)
    : origin.title;
  return h(
    "details.br-fact",
    { open },
    h("summary", h("span", name, h("small", period)), h("b", value)),
    inputs.length > 0
      ? [h("p.br-muted", `= ${formula}`), inputs.map((input) => factCard(input, false))]
      : h("p.br-muted", filing, origin.place && ` · ${origin.place}`),
    firstFiled && h("p.br-muted", `Restated. It was first filed as ${firstFiled}.`),
  );
}

function sourceCard(run, { n, title, url, kind, published, retrieved, internal }, place) {
  const facts = [KINDS[kind], place, published ? `dated ${published}` : `read on ${retrieved}`, internal && "INTERNAL"];
  const isWeb = /^https?:\/\//i.test(url);
  return h(
    "div.br-source",
    h("span.br-number", `${n}`),
    h(
      "div",
      isWeb ? h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, title) : h("b", title),
      h("small", facts.filter(Boolean).join(" · ")),
    ),
    kind === "file" && button("Open", () => openFile(url.replace(/#[^#./]*$/, ""), { run })),
  );
}

function claimList(claims, open) {
  const row = (claim) =>
    h(
      `button.br-row.${claim.verdict}`,
      { onclick: () => open(claim) },
      icon(VERDICTS[claim.verdict].symbol),
      h("span", claim.text, claim.verdict === "unsupported" && h("small.br-reason", claim.reason)),
    );
  return h("div", claims.map(row));
}
