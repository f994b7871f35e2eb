"""Putting a note, an e-mail, a SWOT, a benchmark or a deck together, from a model's text or from facts alone."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from briefroom.companies.profile import CompanyProfile
from briefroom.companies.queries import Query
from briefroom.document.appendix import write_footer
from briefroom.document.inline import plain_text, statement_spans
from briefroom.document.parsing import parse
from briefroom.document.writing import bullets, escape, paragraphs
from briefroom.evidence.ledger import Ledger
from briefroom.finance.catalogue import find_metrics
from briefroom.models import Deliverable, InputError
from briefroom.reports.comparison import Comparison
from briefroom.reports.fact_marks import FactMarks
from briefroom.reports.finishing import finish, source_line
from briefroom.reports.forms import deck, prose
from briefroom.reports.forms.insights import Insight, by_weight, exhibit_for, insights
from briefroom.reports.forms.length import RankedBlock, fitted, fullness, word_count
from briefroom.reports.forms.peers import rankings
from briefroom.reports.forms.request import Form
from briefroom.reports.forms.swot import sorted_points, with_swot_headings
from briefroom.reports.gaps import (
    UNREAD_REPORT,
    UNREAD_SOURCES,
    lacks_main_source,
    sample_note,
    search_failed,
    source_gaps,
)
from briefroom.reports.labels import SWOT, in_every_language, label
from briefroom.reports.report import without_own_appendix
from briefroom.reports.wording import Wording
from briefroom.task import Task
from briefroom.text.citations import cited_numbers, strip_citations
from briefroom.text.names import short_name
from briefroom.text.patterns import lazy

# An export sets a page a little smaller to make it fit, and nobody counts the last few words.
_TOO_FULL, _TOO_EMPTY = 1.1, 0.5
_BENCHMARK_ROWS, _SWOT_POINTS, _WORDS_A_PAGE = 8, 5, 400
# What the figures rest on. What an article lacks does not bear on these forms.
_TOLD_GAPS = UNREAD_SOURCES + UNREAD_REPORT
_RECIPIENT = lazy(r"(?i:mail) (?:to|an|à) ((?:(?:Mrs?|Ms|Dr)\.? )?[A-Z][a-zà-ÿ]+(?: [A-Z][a-zà-ÿ]+)?)\b(?!['’])")


class Draft:
    """`content` is a model's Markdown. Without any, code writes all of it from the profiles. Its methods block."""

    def __init__(
        self,
        task: Task,
        form: Form,
        profiles: Sequence[CompanyProfile],
        ledger: Ledger,
        title: str = "",
        content: str = "",
    ) -> None:
        if (form.slides or 0) > deck.MOST_SLIDES:
            raise InputError(f"A deck may have up to {deck.MOST_SLIDES} slides.")
        if not content and len(profiles) < 1 + (form.kind == "benchmark"):
            raise InputError("Give content, or company_names to write it from: for a benchmark, at least two.")
        for profile in profiles:
            profile.number_sources(ledger)
        self._task, self._ledger, self._marks = task, ledger, FactMarks(ledger)
        self.form = form.with_usual_length()
        self._is_length_stated = self.form == form
        self._wordings = [Wording(profile, task.language, self._marks, task.quoted) for profile in profiles]
        own_title, self._content = _without_title(content and without_own_appendix(task, content))
        self.title = " ".join((title or own_title or self._usual_title()).split())[:200]
        self._opening = ""
        """Code's own words under the title, such as an e-mail's greeting. Like the remarks, they are not checked."""
        self._remarks: dict[str, str] = {}
        self.is_short = False
        """It has fewer slides than were asked for."""

    def problems(self) -> list[str]:
        """What a model is to mend in the form and the length of its text."""
        form, content = self.form, self._content
        if not content:
            return []
        if form.kind == "deck":
            return list(deck.problems(self._model_slides[1], form.slides or 0))
        lacking = with_swot_headings(content, "en")[1] if form.kind == "swot" else []
        problems = [f"Add the section ## {label(key, self._task.language)}." for key in lacking]
        full, words = fullness(content, form, has_charts=False), word_count(content)
        is_thin = (form.words or (form.pages or 0) > 1) and full < _TOO_EMPTY
        if self._is_length_kept and (full > _TOO_FULL or (is_thin and self._is_length_stated)):
            problems.append(
                f"The text has {words} words. For the length that was asked, write about {int(0.9 * words / full)}."
            )
        return problems

    @property
    def _is_length_kept(self) -> bool:
        """A model's e-mail or benchmark may be of any length unless one was asked for."""
        return self._is_length_stated or self.form.kind not in ("email", "benchmark")

    def body(self) -> str:
        writers = {"deck": self._deck, "swot": self._swot, "email": self._email, "benchmark": self._benchmark}
        text = writers.get(self.form.kind, self._note)()
        if not text.strip():
            raise InputError(f"Nothing was found on {self._names()} to write it from. {' '.join(self._gaps())}".strip())
        full = fullness(text, self.form, has_charts=False)
        if self._content and self._is_length_kept and full > _TOO_FULL:
            self._task.notice(f"The model's text has {word_count(text)} words, which is longer than was asked.")
        elif self._is_length_stated and 0 < fullness(text, self.form) < _TOO_EMPTY and not self._content:
            self._task.notice("The sources give too little to fill the length that was asked.")
        return text

    async def finished(self, body: str, *, partial: bool, unread: Sequence[str]) -> Deliverable:
        """`unread` names what failed in the run apart from the look-ups."""
        form, gaps_heading = self.form, f"## {self._label('gaps')}"
        title = f"# {self._label('subject', text=escape(self.title)) if form.kind == 'email' else escape(self.title)}"
        gaps = self._gaps(unread)
        if form.kind == "email":
            for gap in gaps:
                self._task.notice(plain_text(gap))
        heading = gaps_heading if gaps and form.kind != "email" and gaps_heading not in body.split("\n") else ""
        remarks = self._remarks | {gaps_heading: bullets(gaps), title: paragraphs(self._cautions(body), self._opening)}
        lacking = [lacks_main_source(one.profile, unread) for one in self._wordings] or [search_failed(unread)]
        partial = partial or self.is_short or any(lacking)
        whole = await finish(
            self._task, paragraphs(title, body, heading), self._ledger, partial=partial, remarks=remarks
        )
        if form.kind == "email":
            return whole.model_copy(update={"markdown": self._as_email(whole.markdown)})
        if not (count := self._slides_or_pages(body)):
            return whole
        # An export reads the form from the footer.
        text, _, footer = whole.markdown.rpartition("\n\n")
        length = write_footer({self._label("slides" if form.kind == "deck" else "pages"): str(count)})
        return whole.model_copy(update={"markdown": f"{text}\n\n{length} · {footer}"})

    def _slides_or_pages(self, body: str) -> int:
        """0 for a text that may be of any length."""
        if self.form.kind == "deck":
            return f"\n{body}".count("\n## ")
        if self._content and not self._is_length_kept:
            return 0
        return self.form.pages or math.ceil((self.form.words or 0) / _WORDS_A_PAGE)

    def _deck(self) -> str:
        count, request = self.form.slides or 0, self._task.request
        opening, written = self._model_slides
        if len(written) > count:
            self._task.notice(
                f"The model wrote {len(written)} slides. Those after the {count} asked for are in the last one's notes."
            )
        found = self._rankings or [one for wording in self._wordings[:1] for one in insights(wording, request)]
        unshown = [one for one in found if not any(_is_about(slide.headline, one) for slide in written)]
        chosen = (unshown if self._rankings else by_weight(unshown, request))[: max(0, count - len(written))]
        added = deck.slides_of(one for one in found if one in chosen)
        if written and added:
            self._task.notice(
                f"The model wrote {len(written)} of the {count} slides, and code added {len(added)} from the facts."
            )
        elif added and not self._rankings and self._names() not in added[0].headline:
            added[0] = replace(added[0], headline=f"{self._names()}: {added[0].headline}")
        slides = [*deck.at_most(written, count), *added]
        if 0 < len(slides) < count and self._is_length_stated:
            self.is_short = True
            self._task.notice(
                f"The deck has {len(slides)} of the {count} slides asked for: there was nothing for more."
            )
        return paragraphs(opening, *(self._marks.seal(slide.markdown) for slide in slides))

    @cached_property
    def _model_slides(self) -> tuple[str, list[deck.SlideText]]:
        opening, slides = deck.read_slides(self._content)
        if opening and not slides:
            opening, slides = "", [deck.SlideText(escape(self.title), opening)]
        return opening, [deck.with_exhibit(slide, self._exhibit_for) for slide in slides]

    def _exhibit_for(self, words: str) -> str:
        if self._wordings[1:]:
            return next((one.exhibit for one in self._rankings if _is_about(words, one)), "")
        return exhibit_for(self._wordings[0], words) if self._wordings else ""

    @cached_property
    def _rankings(self) -> list[Insight]:
        return rankings(self._wordings, self._task.request) if self._wordings[1:] else []

    def _note(self) -> str:
        if self._content:
            has_table = any(block.kind == "table" for block in parse(self._content).blocks)
            table = prose.key_figures(self._wordings[0]) if len(self._wordings) == 1 and not has_table else ""
            figures = table and paragraphs(f"## {self._label('key_figures')}", table)
            first, heading, rest = self._content.partition("\n## ")
            has_room = not self.form.words and fullness(paragraphs(self._content, figures), self.form) <= 1
            return paragraphs(first.strip(), self._marks.seal(figures * has_room), (heading + rest).strip())
        if self._wordings[1:]:
            return self._benchmark()
        return self._fitted(prose.note_blocks(self._wordings[0], self.form, self._task.request))

    def _email(self) -> str:
        if self._content:
            return self._content
        named = _RECIPIENT.search(self._task.request)
        is_person = named and not any(named[1] in wording.profile.name for wording in self._wordings)
        greeting = (
            self._label("greeting_name", name=escape(named[1])) if named and is_person else self._label("greeting")
        )
        self._opening = paragraphs(greeting, self._label("email_opening", name=self._names()))
        return self._fitted(
            prose.email_blocks(self._wordings, self._rankings, self._task.request), self._label("email_closing")
        )

    def _as_email(self, markdown: str) -> str:
        """Its classification stands at its head, and it names no internal source, by number or in a list."""
        title, _, rest = markdown.rpartition("\n\n---\n\n")[0].partition("\n\n")
        text = rest.rpartition(f"\n\n## {self._label('sources')}\n\n")[0] or rest
        internal = {source.n for source in self._ledger if source.internal}
        # With only its public citation left, a sentence would pass for public.
        for line in reversed(parse(text).lines):
            for start, end in reversed(statement_spans(text, line.content, line.end)):
                if not internal.isdisjoint(cited_numbers(text[start:end])):
                    text = text[:start] + strip_citations(text[start:end]) + text[end:]
        cited = [source_line(one, self._task.language) for one in self._ledger if one.n in cited_numbers(text)]
        # The footer, less its date.
        stated = markdown.rstrip().rpartition("\n")[2].partition(" · ")[2]
        closing = "" if self._content else self._label("email_closing")
        sources = paragraphs(f"## {self._label('sources')}", bullets(cited)) if cited else ""
        return paragraphs(title, stated, text, closing, sources) + "\n"

    def _swot(self) -> str:
        if self._content:
            return with_swot_headings(self._content, self._task.language)[0]
        for other in self._wordings[1:]:
            self._task.notice(f"A SWOT is on one company, so {other.profile.name} was left out.")
        points = sorted_points(self._wordings[0])
        if not any(points.values()):
            return ""
        self._opening = f"*{self._label('gap_sorted_by_rule')}*"
        blocks = [
            RankedBlock(rank, self._label(key), f"- {point}")
            for key in SWOT
            for rank, point in enumerate(points[key][:_SWOT_POINTS])
        ]
        parts = dict(part.partition("\n\n")[::2] for part in re.split(r"\n\n(?=## )", self._fitted(blocks)))
        headings = [f"## {self._label(key)}" for key in SWOT]
        self._remarks |= {
            f"## {self._label(key)}": f"*{self._label('gap_nothing_here')}*" for key in SWOT if not points[key]
        }
        return paragraphs(*(paragraphs(heading, parts.get(heading, "")) for heading in headings))

    def _benchmark(self) -> str:
        if not self._wordings[1:]:
            return self._content
        query = Query(tuple(dict.fromkeys(["revenue", *(one.key for one in self._rankings)]))[:_BENCHMARK_ROWS])
        comparison = Comparison(self._task, [wording.profile for wording in self._wordings], self._ledger, query)
        blocks = prose.benchmark_blocks(self._wordings[0], self._rankings, comparison.body().rpartition("\n\n")[2])
        if not self._content:
            return self._fitted(blocks)
        summary = self._label("summary")
        opening = self._content if self._content.startswith("## ") else paragraphs(f"## {summary}", self._content)
        return paragraphs(opening, self._fitted((one for one in blocks if one.heading != summary), opening))

    def _fitted(self, blocks: Iterable[RankedBlock], beside: str = "") -> str:
        """Each block is sealed apart, since the check looks up only a passage that it finds whole."""
        gaps = "" if self.form.kind == "email" else bullets(self._gaps())
        text = fitted(list(blocks), self.form, beside=paragraphs(self.title, self._opening, beside, gaps))
        return paragraphs(*map(self._marks.seal, re.split(r"\n\n(?=## )", text)))

    def _gaps(self, unread: Sequence[str] = ()) -> list[str]:
        language, lines = self._task.language, []
        for wording in self._wordings:
            profile = wording.profile
            own = source_gaps([gap for gap in profile.findings.gaps if gap.key in _TOLD_GAPS], language)
            if not profile.results():
                own.append(self._label("gap_not_found", items=self._label("financials")))
            elif profile.results()[-1].end.older_than():
                own.append(self._label("gap_old_financials", period=wording.period(profile.results()[-1])))
            lines += [f"{escape(profile.name)}: {line}" if self._wordings[1:] else line for line in own]
        return lines + source_gaps([], language, unread)

    def _cautions(self, body: str) -> str:
        """What a reader must know before the first line: that data is a sample, or fictional."""
        notes = [self._label("synthetic_note")] * any(wording.profile.fictional for wording in self._wordings)
        notes.append(sample_note((one for one in self._ledger if one.n in cited_numbers(body)), self._task.language))
        return f"*{' '.join(notes).strip()}*" if any(notes) else ""

    def _usual_title(self) -> str:
        kind, names = self.form.kind, plain_text(self._names()) or self._task.request[:80]
        keys = {"email": "main_points", "swot": "swot_title", "benchmark": "benchmark_title", "note": "note_title"}
        return self._label("briefing_title" if self.form.is_briefing else keys.get(kind, "main_points"), name=names)

    def _names(self) -> str:
        return " · ".join(escape(short_name(wording.profile.name)) for wording in self._wordings)

    def _label(self, key: str, /, **values: object) -> str:
        return label(key, self._task.language, **values)


def _without_title(content: str) -> tuple[str, str]:
    """A model's text may open with a title or a subject line."""
    first, _, rest = content.strip().partition("\n")
    words = plain_text(first.removeprefix("# "))
    subjects = (text.partition("{")[0] for text in in_every_language("subject"))
    if opening := next((one for one in subjects if words.startswith(one)), ""):
        return words.removeprefix(opening), rest.strip()
    is_the_only_title = first.startswith("# ") and "\n# " not in rest
    return (words, rest.strip()) if is_the_only_title and rest.strip() else ("", content.strip())


def _is_about(headline: str, insight: Insight) -> bool:
    return any(found.metric.key in insight.metrics for found in find_metrics(headline))
