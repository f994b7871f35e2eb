"""Revenue and net income from a table in a file. Nothing is read unless its years, unit and currency are stated."""

import re
from datetime import date
from decimal import Decimal

from briefroom.companies.profile import Accounts, Attribute, When
from briefroom.models import Document
from briefroom.task import today
from briefroom.text.dates import read_dates
from briefroom.text.figures import read_figures
from briefroom.text.units import Unit, unit_notes

_REVENUE = re.compile(
    r"(?:total |group |consolidated )?(?:net )?(?:revenues?|sales|turnover)|umsatz(?:erlöse)?|chiffre d.affaires"
    r"|ingresos|выручка",
    re.I,
)
_NET_INCOME = re.compile(
    r"net (?:income|profit|earnings)(?: ?/? ?\(loss\))?(?: attributable to (?!non).{2,50})?"
    r"|profit for the (?:financial )?(?:year|period)|profit after tax(?:ation)?"
    r"|jahresüberschuss|konzernergebnis|résultat net|beneficio neto|чистая прибыль",
    re.I,
)
_YEAR = re.compile(r"(?<![\d,.])(?:19|20)\d\d(?![\d%]|[,.]\d)")
_NOTE_COLUMN = re.compile(r"\b(?:notes?|anhang)\b[^%\d]*(?:[\d ;]+)$", re.I)
_PART_YEAR = re.compile(r"(?:three|six|nine) months|\bquarter|half[- ]year", re.I)
_WHOLE_YEAR = re.compile(r"(?:twelve months|years?) ended", re.I)
_LABEL = re.compile(r"[^\d$€£]{3,90}?(?=\s[-−(]?\s?[$€£]?\s?\(?\d)")
_ENGLISH = re.compile(r"revenue|sales|turnover|income|profit|earnings", re.I)
_GERMAN = re.compile(r"umsatz|überschuss|ergebnis", re.I)
_HEADER_LINES = 5
_ROWS_BELOW_HEADER = 45


def read_income_statement(page: Document) -> Accounts:
    """From the best table on the page."""
    lines = [" ".join(line.replace("|", " ; ").split()) for line in page.text.splitlines() if line.strip("|-: ")]
    best: dict[str, list[Attribute]] = {"revenue": []}
    headers = [index for index, line in enumerate(lines) if len(line) < 120 and len(set(_YEAR.findall(line))) > 1]
    unit_of_page = _unit(page.text, last=False) if headers else None
    for index, following in zip(headers, [*headers[1:], len(lines)], strict=False):
        header = " ".join(lines[max(0, index - _HEADER_LINES) : index + 1])
        # The unit that stands nearest above the table is its own; a page may state it once, or below.
        above = " ".join(lines[max(0, index - _HEADER_LINES) : index + 2])
        if not (stated := _unit(above, last=True) or unit_of_page):
            continue
        code, power = stated
        columns = _year_columns([int(year) for year in _YEAR.findall(lines[index])], header)
        rows = lines[index + 1 : min(following, index + _ROWS_BELOW_HEADER)]
        count = len(_YEAR.findall(lines[index]))
        has_notes = bool(_NOTE_COLUMN.search(lines[index]))
        revenues, incomes = (_row(rows, label, count, power, has_notes=has_notes) for label in (_REVENUE, _NET_INCOME))
        if revenues and incomes and len(columns) > len(best["revenue"]):
            best = {
                metric: [Attribute(metric, page, "", row[at], code, _end(year, header)) for year, at in columns]
                for metric, row in (("revenue", revenues), ("net_income", incomes))
            }
    return Accounts.of_years(page, best)


def _unit(text: str, *, last: bool) -> tuple[str, int] | None:
    """The currency's code, and the power of ten."""
    unit = (unit_notes(text) or [Unit()])[-1 if last else 0]
    return (unit.currency, unit.scale) if unit.currency else None


def _year_columns(years: list[int], header: str) -> list[tuple[int, int]]:
    """Each whole year with its column. An earnings release sets the quarter beside the year."""
    part, whole = _PART_YEAR.search(header), _WHOLE_YEAR.search(header)
    if (part and not whole) or max(years) > today().year:
        return []
    columns = list(enumerate(years))
    if len(set(years)) < len(years) and not (part and whole):
        return []
    year_comes_last = part and whole and part.start() < whole.start()
    return sorted({year: at for at, year in (columns if year_comes_last else reversed(columns))}.items())


def _row(rows: list[str], wanted: re.Pattern[str], count: int, power: int, *, has_notes: bool) -> list[Decimal]:
    """The last row with that label: a total follows its parts, and the owners' share follows the whole result."""
    found: list[Decimal] = []
    for row in rows:
        label = _LABEL.match(row)
        if label and wanted.fullmatch(label[0].strip(" :;")):
            # A space parts two columns in English, and groups thousands in French or Russian.
            language = "en" if _ENGLISH.search(label[0]) else "de" if _GERMAN.search(label[0]) else "fr"
            figures = [f for f in read_figures(row[label.end() :], language, dates=[]) if f.kind == "number"]
            amounts = [(-abs(f.number) if f.bracketed else f.number).scaleb(power) for f in figures]
            # One more number than years may be a note's number before them or a change after them.
            amounts = amounts[1:] if has_notes and len(amounts) == count + 1 else amounts
            if len(amounts) == count and (not found or wanted is _NET_INCOME or abs(amounts[0]) > abs(found[0])):
                found = amounts
    return found


def _end(year: int, header: str) -> When:
    day = next((period for period in reversed(read_dates(header)) if period.month and period.day), None)
    try:
        return When(date(year, day.month, day.day)) if day else When(date(year, 1, 1), "year")
    except ValueError:
        return When(date(year, 1, 1), "year")
