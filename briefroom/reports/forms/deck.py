"""A deck as Markdown: each section is a slide, its heading the finding, and a quotation in it the speaker's notes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from briefroom.document.inline import plain_text
from briefroom.document.parsing import parse
from briefroom.document.writing import bullets, paragraphs
from briefroom.reports.fact_marks import unmarked
from briefroom.reports.forms.insights import Insight
from briefroom.reports.forms.length import word_count
from briefroom.text.patterns import lazy

MOST_SLIDES = 60
_MOST_POINTS, _MOST_WORDS, _MOST_ROWS = 3, 70, 12
_FEWEST_WORDS_OF_A_FINDING, _MOST_WORDS_OF_A_FINDING = 4, 24
_NUMBERING = lazy(r"^\**(?:(?:slide|folie|слайд|diapositi\w+) ?[0-9]{1,2}\** ?[:.–—-]|[0-9]{1,2}[.)](?= ))\** *", re.I)
_CHART = lazy(r"^[-*_\[ ]{0,4}chart[*_ ]{0,3}:(.{1,200})\n?", re.I | re.M)
_NOTES = lazy(r"[-*_ ]{0,4}(?:speaker(?:['’]s)? )?(?:notes?|notizen|заметки|notas)[*_ ]{0,3}(?::[*_ ]{0,3}|$)", re.I)


@dataclass(frozen=True)
class SlideText:
    headline: str
    body: str

    @property
    def markdown(self) -> str:
        return paragraphs(f"## {self.headline}", self.body)

    @property
    def has_exhibit(self) -> bool:
        """A table, or points that each open with a name in bold or a number, which a slide sets as one."""
        blocks = [block for block in parse(self.body).blocks if block.kind != "quote"]
        are_named = len(blocks) > 1 and all(block.markdown.startswith("**") for block in blocks)
        are_numbered = len(blocks) > 2 and all(block.number is not None for block in blocks)
        return are_named or are_numbered or any(block.kind == "table" for block in blocks)


def with_exhibit(slide: SlideText, find: Callable[[str], str]) -> SlideText:
    """With the table that a line "Chart: revenue bridge" asks for or, if it has none, that its headline names."""
    if (asked := _CHART.search(slide.body)) and (exhibit := find(asked[1])):
        return replace(slide, body=paragraphs(exhibit, _CHART.sub("", slide.body, count=1).strip()))
    return slide if slide.has_exhibit else replace(slide, body=paragraphs(find(slide.headline), slide.body))


def slides_of(insights: Iterable[Insight]) -> list[SlideText]:
    """A point that another slide makes is repeated only where there would be too few without it."""
    chosen, slides = list(insights), []
    told = {unmarked(insight.headline) for insight in chosen}
    for insight in chosen:
        points = {unmarked(one): one for one in insight.points if one and unmarked(one) != unmarked(insight.headline)}
        fresh = [text for text in points if text not in told]
        kept = [*fresh, *(text for text in points if text in told)][: min(_MOST_POINTS, max(2, len(fresh)))]
        told.update(kept)
        slides.append(SlideText(insight.headline, paragraphs(insight.exhibit, bullets(points[text] for text in kept))))
    return slides


def read_slides(markdown: str) -> tuple[str, list[SlideText]]:
    """A model's text as what stands before its first slide, and its slides. They open at its commonest heading."""
    document = parse(markdown)
    levels = Counter(line.level for line in document.lines if line.role == "heading")
    level = min(levels, key=lambda one: (levels[one] < 2, one), default=0)
    parts: list[tuple[str, list[str]]] = [("", [])]
    in_notes = False
    for line in document.lines:
        written, words = document.written(line), document.words(line).strip()
        is_numbered = not levels and not words[:1].isdigit() and _NUMBERING.match(words)
        if notes := _NOTES.match(words):
            in_notes = True
            parts[-1][1].extend(["", f"> {words[notes.end() :]}"] if words[notes.end() :] else [""])
        elif is_numbered or (line.role == "heading" and line.level <= level):
            parts.append((_NUMBERING.sub("", words).strip("*# ") or words, []))
            in_notes = False
        elif in_notes and line.role == "text":
            parts[-1][1].extend(["", f"> {words}"])
        elif line.role != "rule" or "|" in written:
            parts[-1][1].append(f"**{words}**" if line.role == "heading" else written)
    opening, *slides = (
        SlideText(headline, re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()) for headline, lines in parts
    )
    return opening.body, slides


def problems(slides: Sequence[SlideText], count: int) -> Iterator[str]:
    """What a model is to mend."""
    if len(slides) != count:
        yield f"The deck needs exactly {count} slides, each under ##, and no title slide. It has {len(slides)}."
    for slide in slides:
        name, blocks = f'"{plain_text(slide.headline)[:80]}"', parse(slide.body).blocks
        words = word_count(" ".join(block.markdown for block in blocks if block.kind in ("item", "paragraph")))
        has_table = any(block.kind == "table" for block in blocks)
        if not _FEWEST_WORDS_OF_A_FINDING <= word_count(slide.headline) <= _MOST_WORDS_OF_A_FINDING:
            yield f"{name}: make the headline one short sentence that states the slide's finding."
        if not slide.has_exhibit:
            yield f"{name}: add a table that shows the finding, or write every point as - **Name:** text."
        if words > _MOST_WORDS * (1 if has_table else 2) or sum(len(block.rows[1:]) for block in blocks) > _MOST_ROWS:
            yield f"{name}: too full. Keep to {_MOST_WORDS} words and {_MOST_ROWS} rows, and put the rest in > notes."


def at_most(slides: Sequence[SlideText], count: int) -> list[SlideText]:
    """The words of any further slides become notes of the last one, so that none is lost."""
    if len(slides) <= count:
        return list(slides)
    notes = [f"> {line}" for slide in slides[count:] for line in _as_lines(slide)]
    return [*slides[: count - 1], replace(slides[count - 1], body=paragraphs(slides[count - 1].body, *notes))]


def _as_lines(slide: SlideText) -> Iterator[str]:
    yield slide.headline
    for block in parse(slide.body).blocks:
        if block.kind != "table":
            yield " ".join(block.markdown.split())
        for name, *cells in block.rows[1:]:
            named = (
                f"{heading}: {cell}" if plain_text(cell) else cell
                for heading, cell in zip(block.rows[0][1:], cells, strict=False)
            )
            yield f"{name}, {'; '.join(named)}"
