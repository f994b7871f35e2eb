"""Charts and SmartArt, which Word and PowerPoint keep in parts of their own."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from lxml import etree

from briefroom.readers.content import pipe_table
from briefroom.readers.limits import check_cells
from briefroom.readers.number_formats import is_date_format, shown
from briefroom.text.dates import read_day
from briefroom.text.figures import figure_in_cell
from briefroom.text.patterns import lazy
from briefroom.text.units import bracketed_unit_note

_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_DEEPEST_LEVEL = 8
_PICTURE = "(A picture stands here, and was not read"
PICTURE_NOTE = lazy(rf"(?m)^\{_PICTURE}.*")

# The texts of a chart's points, by their index.
Points = dict[int, str]


def graphic_text(graphic: Any, owner: Any, caption: str = "") -> str:
    """`graphic` is a graphicData element, and `owner` the part that holds it. What cannot be read is named.

    `caption` is a text that stands right above it, and may hold a chart's unit.
    """
    kind = graphic.get("uri", "").rpartition("/")[2]
    readers: dict[str, tuple[str, Callable[[Any], Iterator[str]], str]] = {
        "chart": ("A chart", partial(_chart, caption=caption), "id"),
        "chartex": ("A chart", _new_chart, "id"),
        "diagram": ("A SmartArt diagram", _diagram, "dm"),
    }
    name, reader, link = readers.get(kind, ("An embedded object", None, ""))
    text = ""
    with suppress(KeyError, IndexError, ValueError, etree.XMLSyntaxError):
        if reader:
            part = owner.rels[graphic[0].get(_RELATION + link)].target_part
            root = etree.fromstring(part.blob, etree.XMLParser(resolve_entities=False))
            text = "\n\n".join(filter(None, reader(root)))
    return text or f"({name} stands here, and could not be read.)"


def picture_note(description: str) -> str:
    """`description` is the picture's alternative text, for which programs put the file's name."""
    described = " ".join(description.split())[:300]
    return f"{_PICTURE}{f': {described}' if ' ' in described else ''}.)"


def _diagram(root: Any) -> Iterator[str]:
    """A list, indented as the diagram's text pane shows it."""
    texts = {point.get("modelId"): _words(point.find("{*}t")) for point in root.iterfind("{*}ptLst/{*}pt")}
    links = [link for link in root.iterfind("{*}cxnLst/{*}cxn") if link.get("type", "parOf") == "parOf"]
    children = defaultdict(list)
    for link in sorted(links, key=lambda link: int(link.get("srcOrd", 0))):
        children[link.get("srcId")].append(link.get("destId"))
    below = {link.get("destId") for link in links}
    lines, waiting = [], [(point, 0) for point in reversed(texts) if point not in below]
    while waiting:
        point, level = waiting.pop()
        if text := texts.pop(point, ""):
            lines.append(f"{'  ' * min(level, _DEEPEST_LEVEL)}- {text}")
        waiting += [(child, level + bool(text)) for child in reversed(children.pop(point, []))]
    yield "\n".join(lines)


def _chart(root: Any, caption: str) -> Iterator[str]:
    titles = list(_titles(root, "{*}chart/{*}plotArea/*/{*}title"))
    yield from titles
    plots = root.findall("{*}chart/{*}plotArea/*[{*}ser]")
    # Of columns with a line, only one is in that unit.
    unit = "" if plots[1:] else bracketed_unit_note(" ".join([caption, *titles]))
    for plot in plots:
        categories: Points = {}
        columns = []
        typed: Points = {}
        for series in plot.iterfind("{*}ser"):
            categories = _categories(_first(series, "{*}cat", "{*}xVal")) | categories
            values, name = _first(series, "{*}val", "{*}yVal"), _words(series.find("{*}tx")) or "Value"
            if values is None:
                continue
            if _is_spacer(series, plot):
                typed |= _typed_figures(series)
                continue
            numbers, number_format = _numbers(values), values.findtext(".//{*}formatCode") or ""
            labels = _first(series, "{*}dLbls", "../{*}dLbls")
            shows_shares = labels is not None and labels.find("{*}showPercent[@val='1']") is not None
            own_format = "" if labels is None else _own_format(labels)
            value_format = number_format if shows_shares else own_format or number_format
            columns.append((name, {at: shown(number, value_format) for at, number in numbers.items()}))
            if shows_shares and (total := sum(map(abs, numbers.values()))):
                share_format = own_format if "%" in own_format else "0%"
                columns.append(("Share", {at: shown(abs(n) / total, share_format) for at, n in numbers.items()}))
        # The columns of such a bridge have only a height. Its figures and their signs are in the labels.
        is_bridge = columns and typed and typed.keys() == categories.keys()
        yield _table(categories, [(columns[0][0], typed)] if is_bridge else columns, unit)


def _is_spacer(series: Any, plot: Any) -> bool:
    """A series of stacked columns that is not drawn, and only lifts the others or carries their labels."""
    is_stacked = plot.tag.endswith("}barChart") and plot.find("{*}grouping[@val='stacked']") is not None
    shows_values = series.find("{*}dLbls/{*}showVal[@val='1']") is not None
    is_outlined = series.find("{*}spPr/{*}ln/{*}solidFill") is not None
    return is_stacked and series.find("{*}spPr/{*}noFill") is not None and not (shows_values or is_outlined)


def _typed_figures(series: Any) -> Points:
    labels = ((one.find("{*}idx"), _words(one.find("{*}tx"))) for one in series.iterfind("{*}dLbls/{*}dLbl[{*}idx]"))
    return {int(index.get("val", 0)): text for index, text in labels if figure_in_cell(text)}


def _new_chart(root: Any) -> Iterator[str]:
    """A waterfall, funnel, tree map or another of the kinds that came with Office 2016."""
    yield from _titles(root, "{*}chart/{*}plotArea/{*}axis/{*}title")
    data = {one.get("id"): one for one in root.iterfind("{*}chartData/{*}data")}
    for series in root.iterfind(".//{*}series[{*}dataId]"):
        own = data[series.find("{*}dataId").get("val")]
        values, labels = own.find("{*}numDim/{*}lvl"), series.find("{*}dataLabels")
        if values is not None:
            number_format = ("" if labels is None else _own_format(labels)) or values.get("formatCode", "")
            column = {at: shown(number, number_format) for at, number in _numbers(values).items()}
            name = _words(series.find("{*}tx")) or "Value"
            yield _table(_categories(own.find("{*}strDim")), [(name, column)])


def _titles(root: Any, axis_titles: str) -> Iterator[str]:
    """An axis's title often holds the unit."""
    titles = [*root.iterfind("{*}chart/{*}title"), *root.iterfind(axis_titles)]
    if text := "; ".join(filter(None, map(_words, titles))):
        yield f"Chart: {text}"


def _table(categories: Points, columns: list[tuple[str, Points]], unit: str = "") -> str:
    indexes = sorted({at for _, column in columns for at in column})
    check_cells(len(indexes) * len(columns))
    rows = [[categories.get(at, ""), *(column.get(at, "") for _, column in columns)] for at in indexes]
    return pipe_table([[unit, *(name for name, _ in columns)], *rows]) if rows else ""


def _categories(holder: Any) -> Points:
    """Of several levels, the outer ones are stated only where they change."""
    if holder is None:
        return {}
    levels = [_points(level) for level in holder.iter("{*}lvl")] or [_points(holder)]
    number_format = holder.findtext(".//{*}formatCode") or ""
    if is_date_format(number_format):
        return {at: str(read_day(text, None) or text) for at, text in levels[0].items()}
    names, current = {}, [""] * len(levels)
    for at in sorted(levels[0]):
        current = [level.get(at, last) for level, last in zip(levels, current, strict=True)]
        names[at] = " ".join(reversed(current))
    return names


def _points(holder: Any) -> Points:
    return {int(point.get("idx", 0)): "".join(point.itertext()).strip() for point in holder.iter("{*}pt")}


def _numbers(holder: Any) -> dict[int, float]:
    """Without the gaps, such as #N/A."""
    numbers = {}
    for at, text in _points(holder).items():
        with suppress(ValueError):
            numbers[at] = float(text)
    return numbers


def _own_format(labels: Any) -> str:
    found = labels.find("{*}numFmt")
    return "" if found is None or found.get("sourceLinked") == "1" else str(found.get("formatCode", ""))


def _first(element: Any, *paths: str) -> Any:
    return next((found for path in paths if (found := element.find(path)) is not None), None)


def _words(element: Any) -> str:
    """Of rich text, or of the stored value of a reference to a cell."""
    if element is None:
        return ""
    paragraphs = ["".join(run.text or "" for run in paragraph.iter("{*}t")) for paragraph in element.iter("{*}p")]
    return " ".join(" ".join([*paragraphs, *(value.text or "" for value in element.iter("{*}v"))]).split())
