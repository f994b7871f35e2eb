// The companies that were worked on, and one company's page: its briefing, figures, filings, files and tasks.

import { button, callout, fill, h, icon, outsideLink } from "./dom.js";
import { exportButtons, fileChip } from "./file_controls.js";
import { withOneTabStop } from "./keyboard.js";
import { dateAndTime, language, t } from "./labels.js";
import { openPanel, section } from "./panel.js";
import { api, client, switchClient } from "./server.js";
import { sendMessage } from "./shell.js";

const GROUPS = {
  income: t("Income statement"),
  cash_flow: t("Cash flow"),
  balance: t("Balance sheet"),
  ratio: t("Ratios"),
};
const CHARTED = ["revenue", "net_income"];

const day = (iso) => new Date(iso).toLocaleDateString(language, { dateStyle: "medium", timeZone: "UTC" });

export function showCompanies() {
  const draw = async () => {
    const row = ({ name, tasks, at }) =>
      h(
        "button.br-row",
        { onclick: () => showCompany(name) },
        icon("building"),
        h("span", name, h("small.br-reason", `${t("{n} task|{n} tasks", { n: tasks })} · ${dateAndTime(at)}`)),
      );
    const companies = await api("companies");
    return companies.length
      ? h("div.br-tree", companies.map(row))
      : h("p.br-empty", t("Each company that you ask about gets a page here."));
  };
  return openPanel(client ? t("Companies of {client}", { client }) : t("Companies"), draw, { live: true });
}

function showCompany(name) {
  const draw = async () => {
    const { briefing, tasks, ...names } = await api("company", { name, language });
    const [changes, figures, files] = [
      h("div", { role: "status" }),
      h("div.br-company", icon("spinner")),
      h("div.br-actions", icon("spinner")),
    ];
    const into = (node, parts) =>
      parts.then(
        (content) => fill(node, content),
        (error) => fill(node, callout("error", h("span", error.message))),
      );
    const known = into(
      figures,
      api("company/facts", { name }).then((facts) => factsOf(facts, names)),
    );
    into(
      files,
      api("company/files", { name }).then((paths) =>
        paths.length ? paths.map((path) => fileChip(path)) : h("p.br-muted", t("None of your files names it.")),
      ),
    );
    const refresh = async () => {
      fill(changes, h("div.br-actions.br-muted", icon("spinner"), t("Asking the sources…")));
      await known;
      const show = ({ facts, differences }) => {
        fill(figures, factsOf(facts, names));
        return differences && whatChanged(differences, names);
      };
      await into(changes, api("company/refresh", { name }, "POST").then(show));
    };
    const task = ({ request, at, thread }) =>
      h(
        "button.br-row",
        { onclick: () => switchClient(client, `/thread/${thread}`) },
        h("span", request, h("small.br-reason", dateAndTime(at))),
      );
    return [
      h(
        "div.br-actions",
        button(t("Refresh"), refresh, { kind: "primary", symbol: "retry" }),
        button(t("Write a new briefing"), () => sendMessage(`Generate a company briefing for ${name}`), {
          symbol: "pen",
        }),
      ),
      changes,
      section(
        briefing ? `${t("Latest briefing")} · ${dateAndTime(briefing.at)}` : t("Latest briefing"),
        briefing
          ? h("div.br-actions", fileChip(briefing.path), exportButtons("export", { path: briefing.path }))
          : h("p.br-muted", t("None yet.")),
      ),
      figures,
      section(t("Your files"), files),
      section(t("Earlier tasks"), h("div.br-tree", tasks.map(task))),
    ];
  };
  return openPanel(name, draw, { back: showCompanies });
}

function factsOf(facts, { metrics, lines }) {
  const {
    at,
    is_sample: isSample,
    overview,
    years,
    quarters,
    key_metrics: keyMetrics,
    figures,
    filings,
    notices,
  } = facts;
  const byKey = new Map(figures.map((figure) => [`${figure.metric} ${figure.period}`, figure]));
  const find = (metric, { label }) => byKey.get(`${metric} ${label}`);
  const table = (title, keys, columns) => {
    const rows = keys.filter((key) => columns.some((column) => find(key, column)));
    return (
      rows.length > 0 &&
      statement(
        title,
        rows.map((key) => [metrics[key].name, columns.map((column) => find(key, column))]),
        columns,
      )
    );
  };
  const folded = (title, content) => content && h("details.br-statement", h("summary", title), content);
  const inGroup = (group) => Object.keys(metrics).filter((key) => metrics[key].group === group);
  return [
    isSample && callout("warning", h("span", t("These figures are a sample, not from a live source."))),
    notices.map((text) => callout("note", h("span", text))),
    Object.keys(overview).length > 0 &&
      h(
        "dl.br-readings",
        Object.entries(overview).map(([line, text]) => [h("dt.br-muted", lines[line]), h("dd", text)]),
      ),
    section(
      `${t("Statements")} · ${dateAndTime(at)}`,
      h(
        "div.br-charts",
        CHARTED.map((key) =>
          chart(
            metrics[key].name,
            years,
            years.map((year) => find(key, year)),
          ),
        ),
      ),
      table(t("Statements"), keyMetrics, years) ||
        h("p.br-muted", t("No figures are at hand. Refresh asks the sources.")),
      folded(t("Quarters"), table(t("Quarters"), Object.keys(metrics), quarters)),
      Object.entries(GROUPS).map(([group, title]) => folded(title, table(title, inGroup(group), years))),
    ),
    filings.length > 0 &&
      section(
        t("Filings"),
        h(
          "ul.br-filings",
          filings.map((one) => h("li", filing(one))),
        ),
      ),
  ];
}

function inShort({ value, unit, exact }) {
  const isAmount = /^[A-Z]{3}$/.test(unit) || ["", "shares"].includes(unit);
  const money = /^[A-Z]{3}$/.test(unit) && { style: "currency", currency: unit };
  return isAmount
    ? value.toLocaleString(language, {
        ...money,
        notation: "compact",
        minimumSignificantDigits: 3,
        maximumSignificantDigits: 3,
      })
    : exact;
}

/** Newest first, so that a narrow panel shows the latest. Each figure leads to the filing that prints it. */
function statement(title, rows, columns) {
  const cell = (figure) => {
    if (!figure) return h("td", "–");
    const source = [figure.exact, figure.origin.title, figure.origin.place].filter(Boolean).join(" · ");
    return h("td", { title: source }, outsideLink(figure.origin.url, inShort(figure)));
  };
  const head = h(
    "tr",
    h("td"),
    columns.toReversed().map(({ label, name }) => h("th", { scope: "col", title: name }, label)),
  );
  const body = rows.map(([name, figures]) => h("tr", h("th", { scope: "row" }, name), figures.toReversed().map(cell)));
  return withOneTabStop(
    h(
      "div.br-table.br-figures",
      { tabIndex: 0, role: "group", "aria-label": title },
      h("table", h("thead", head), h("tbody", body)),
    ),
  );
}

function chart(title, years, figures) {
  const known = figures.filter(Boolean);
  if (known.length < 2 || new Set(known.map(({ unit }) => unit)).size > 1) return null;
  const [low, high] = [
    Math.min(0, ...known.map(({ value }) => value)),
    Math.max(0, ...known.map(({ value }) => value)),
  ];
  const share = (amount) => `${(100 * amount) / (high - low || 1)}%`;
  const bar = (figure, at) =>
    h(
      "div",
      h("b", figure ? inShort(figure) : "–"),
      h(
        "div",
        figure &&
          h(figure.value < 0 ? "i.error" : "i", {
            style: `height:${share(Math.abs(figure.value))};bottom:${share(Math.min(figure.value, 0) - low)}`,
          }),
      ),
      h("small", years[at].label),
    );
  return h("figure.br-bars", h("figcaption", title), h("div", figures.map(bar)));
}

const filing = ({ form, day: filed, what, url }) => [
  outsideLink(url, form),
  ` · ${day(filed)}`,
  what && h("span.br-muted", ` · ${what}`),
];

function whatChanged({ since, overview, periods, restated, filings }, { metrics, lines }) {
  const changed = (item, before, after) => t("{item}: was {before}, is now {after}", { item, before, after });
  const found = [
    ...periods.map((period) => t("New figures for {period}", { period })),
    ...filings.map((one) => [`${t("New filing")}: `, filing(one)]),
    ...restated.map(([was, now]) => changed(`${metrics[now.metric].name} ${now.period}`, was.exact, now.exact)),
    ...overview.map(([line, was, now]) => changed(lines[line], was, now)),
  ];
  const when = dateAndTime(since);
  return found.length
    ? h(
        "div.br-claim.warning",
        h("b", t("Changed since {when}", { when })),
        h(
          "ul.br-filings",
          found.map((line) => h("li", line)),
        ),
      )
    : callout("supported", h("span", t("Nothing has changed since {when}", { when })));
}
