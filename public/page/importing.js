// Importing a table as company records, with a dry run first and a choice of what each column fills.

import { button, callout, field, fill, h, select } from "./dom.js";
import { t } from "./labels.js";
import { openFile, openPanel, section } from "./panel.js";
import { api, client } from "./server.js";

export function showImport(path, where = {}) {
  const draw = async () => {
    const { columns, fields, money } = await api("import", { ...where, path });
    const outcome = h("div", { role: "status" });
    const run = async (isDryRun) => {
      const chosen = rows.filter(({ fills }) => fills.value);
      const mapping = Object.fromEntries(
        chosen.map(({ column, fills, unit }) => [
          unit.value && !unit.hidden ? `${column} (${unit.value})` : column,
          fills.value,
        ]),
      );
      const wanted = { path, dry_run: isDryRun, update: update.checked, decimal: decimal.value || null, mapping };
      const show = ({ summary, columns: filled }) => {
        rows.forEach((row) => row.recognisedAs(Object.keys(filled).find((name) => filled[name].includes(row.column))));
        return section(isDryRun ? t("What an import would do") : t("Imported"), h("pre.br-report", summary));
      };
      fill(
        outcome,
        await api("import", where, "POST", wanted).then(show, (error) => callout("error", h("span", error.message))),
      );
    };
    const onchange = () => run(true);
    const rows = columns.map((column) => columnRow(column, fields, money, onchange));
    const update = h("input", { type: "checkbox", onchange });
    const marks = [
      ["", t("Work it out")],
      [".", t("Point: 1,234.5")],
      [",", t("Comma: 1.234,5")],
    ];
    const decimal = select(marks, "", { onchange });
    await run(true);
    const purpose = client
      ? t("The companies in {path} become records of {client}.", { path, client })
      : t("The companies in {path} become records for all your work.", { path });
    return [
      h("p", purpose, " ", t("Columns that Briefroom does not know stay internal.")),
      outcome,
      h(
        "div.br-actions",
        button(t("Import"), () => run(false), { kind: "primary" }),
      ),
      h("label.br-switch", update, t("Update companies that already exist")),
      field(t("Decimal mark"), decimal),
      section(
        t("What each column fills"),
        h(
          "div.br-columns",
          rows.map(({ nodes }) => nodes),
        ),
      ),
    ];
  };
  return openPanel(t("Import company records"), draw, { back: () => openFile(path, where) });
}

function columnRow(column, fields, money, changed) {
  const inWords = (name) => name.replaceAll("_", " ");
  const fills = select([["", t("Work it out")], ...fields.map((name) => [name, inWords(name)])], "", {
    "aria-label": column,
  });
  const unit = h("input", {
    type: "text",
    hidden: true,
    placeholder: t("Unit, such as USD million"),
    "aria-label": t("Unit of {column}", { column }),
  });
  let recognised;
  const recognisedAs = (name) => {
    if (!fills.value) recognised = name;
    fills.options[0].text = recognised ? t("As recognised: {field}", { field: inWords(recognised) }) : t("Work it out");
    unit.hidden = !money.includes(fills.value || recognised);
  };
  fills.onchange = () => {
    recognisedAs(recognised);
    changed();
  };
  unit.onchange = () => {
    fills.value ||= recognised;
    changed();
  };
  return { column, fills, unit, recognisedAs, nodes: [h("span", column), h("div.br-field", fills, unit)] };
}
