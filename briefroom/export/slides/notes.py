"""What a slide rests on: its source line, and in its notes the evidence for each figure and sentence."""

from collections.abc import Iterator

from briefroom.document.inline import Spans, TextSpan, cited, is_unverified, plain, wording
from briefroom.export.layout import Layout, Paragraph, Table, clipped, printable
from briefroom.export.measures import ems
from briefroom.export.numbers import exact_numbers
from briefroom.export.slides.sizes import Part, Slide
from briefroom.export.theme import word
from briefroom.finance.listing import exact_value, fact_name, formula_in_words, period_name
from briefroom.models import Claim, Fact
from briefroom.text.citations import UNVERIFIED, write_citations

_LONGEST_QUOTE, _SHORTEST_NAME = 400, 12


def source_line(slide: Slide, document: Layout, remark: str, room: float) -> Spans:
    """It takes at most `room` font sizes. `remark` is what the document says of itself, such as that it is a sample."""
    numbers, charts = _cited_on(slide), [column.chart for column in slide.columns if column.chart]
    strips = (row for column in slide.columns if column.chart and column.has_strip for row in column.chart.other_rows)
    is_marked = any(chart.unverified_note for chart in charts) or any(
        is_unverified(cell) for row in strips for cell in row
    )
    asides = [*(chart.axis_note for chart in charts), remark]
    ending = [TextSpan(f"  {text}") for text in asides if text]
    ending += [TextSpan(f"  * {UNVERIFIED}", mark="unverified")] * is_marked
    if not numbers:
        return ending
    name = word("sources" if numbers[1:] else "source", document.language)
    each = int((room - ems(name + plain(ending))) / len(numbers) / 0.52) - 6
    spans = [TextSpan(f"{name}:")]
    for n in numbers:
        title = document.title_of(n) if each >= _SHORTEST_NAME else ""
        spans.append(
            TextSpan(f" [{n}] {clipped(title, max(each, 1))}".rstrip() + (";" if n != numbers[-1] and title else ""))
        )
    return [*spans, *ending]


def notes(slide: Slide, document: Layout) -> str:
    language, parts = document.language, [*_shown(slide), *slide.in_notes]
    spoken = [line for part in slide.in_notes for line in _as_lines(part)]
    texts = [slide.title, *(part.spans for part in parts if isinstance(part, Paragraph))]
    texts += [
        cell for part in parts if isinstance(part, Table) and part.is_text for row in part.rows for cell in row[1:]
    ]
    evidence = [line for part in parts if isinstance(part, Table) for line in _figures(part, document)]
    evidence += _claims(list(map(wording, texts)), document)
    numbers = sorted(
        {*_cited_on(slide), *(n for part in slide.in_notes for n in _cited_in(part))} & set(document.sources)
    )
    sources = [
        f"[{n}] {plain(s for s in document.sources[n].spans if not s.aside)} {document.address_of(n)}".strip()
        for n in numbers
    ]
    sections = {"": spoken, "evidence": list(dict.fromkeys(evidence)), "sources": sources}
    titled = ([f"{word(key, language)}:", *lines] if key else lines for key, lines in sections.items() if lines)
    return printable("\n\n".join(map("\n".join, titled)))


def _shown(slide: Slide) -> list[Part]:
    tables = [column.chart.table for column in slide.columns if column.chart]
    return [*tables, *(part for column in slide.columns for part in column.parts)]


def _cited_on(slide: Slide) -> list[int]:
    return sorted({*cited(slide.title), *(n for part in _shown(slide) for n in _cited_in(part))})


def _cited_in(part: Part) -> list[int]:
    if isinstance(part, Paragraph):
        return cited(part.spans)
    return cited(span for row in (part.header, *part.rows) for cell in row for span in cell)


def _as_lines(part: Part) -> list[str]:
    if isinstance(part, Paragraph):
        return [plain(part.spans)]
    return [" | ".join(map(plain, row)) for row in (part.header, *part.rows)]


def _figures(table: Table, document: Layout) -> Iterator[str]:
    for row, numbers in zip(table.rows, exact_numbers(table, document), strict=True):
        for heading, number in zip(table.header, numbers, strict=True):
            if number and not number.may_be_year:
                written = f"{wording(row[0])}, {wording(heading)}: {number.written}"
                said = _fact(number.fact, document.language) if number.fact else written
                yield f"{said} {write_citations(number.sources)}{f' {UNVERIFIED}' * number.unverified}".strip()


def _claims(texts: list[str], document: Layout) -> Iterator[str]:
    """The facts or the quote behind each supported claim, from sources that the document still lists."""
    evidence, numbering, shown = document.evidence, document.numbering, [_letters(text) for text in texts]
    facts = {f"{n}|{fact.key}": (numbering[n], fact) for n in numbering for fact in evidence.facts.get(n, [])}
    for claim in evidence.claims:
        if claim.verdict != "supported" or not numbering.keys() >= set(claim.sources) or not _is_among(claim, shown):
            continue
        if looked_up := [facts[key] for key in claim.facts if key in facts]:
            yield from (f"{_fact(fact, document.language)} [{n}]" for n, fact in looked_up)
        elif claim.quote and claim.sources:
            quote = clipped(" ".join(claim.quote.split()), _LONGEST_QUOTE)
            place = f" ({claim.place})" if claim.place else ""
            yield f"“{quote}”{place} {write_citations(numbering[n] for n in claim.sources)}"


def _is_among(claim: Claim, texts: list[str]) -> bool:
    """A claim's text may open with the name of its row."""
    whole, rest = _letters(claim.text), _letters(claim.text.partition(": ")[2])
    return any((whole and whole in text) or (rest and rest == text) for text in texts)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _fact(fact: Fact, language: str) -> str:
    basis = f"= {formula_in_words(fact)}" if fact.inputs else f"({fact.origin.place})" if fact.origin.place else ""
    return f"{fact_name(fact, language)}, {period_name(fact.period)}: {exact_value(fact)} {basis}".strip()
