"""Putting a briefing together: code's sections, the model's where it wrote any, and what was not found."""

import asyncio
import functools
from collections.abc import Callable, Sequence
from dataclasses import replace

from briefroom.companies.meeting import Meeting, number_meeting_sources, read_meeting
from briefroom.companies.profile import OVERVIEW, SECTION_SIZES, AsOf, CompanyProfile
from briefroom.companies.search_results import sources_about, with_search_results
from briefroom.document.inline import REDACTED
from briefroom.document.writing import bullets, escape, paragraphs
from briefroom.evidence.check import check_document
from briefroom.evidence.ledger import Ledger
from briefroom.models import Deliverable, Source
from briefroom.reports.briefing import from_filings, length, sections
from briefroom.reports.briefing.changes import what_changed
from briefroom.reports.briefing.for_meeting import for_meeting, meeting_remark
from briefroom.reports.briefing.narrative import Narrative, read_narrative
from briefroom.reports.briefing.questions import questions
from briefroom.reports.fact_marks import FactMarks
from briefroom.reports.finishing import finish
from briefroom.reports.gaps import lacks_main_source, sample_note, source_gaps
from briefroom.reports.labels import label
from briefroom.reports.report import tell_left_out, without_own_appendix
from briefroom.reports.wording import OLD_NEWS_DAYS, Wording
from briefroom.task import Task
from briefroom.text.citations import UNVERIFIED, cited_numbers, write_citations
from briefroom.text.dates import read_dates
from briefroom.text.names import short_name

# A year's report is due within this long of the end of the year before.
_NEXT_REPORT_DAYS = 365 + 75
_Writers = dict[str, Callable[[Wording], str]]
_FIRST_PAGE = ("summary", "meeting", "questions", "overview")


def _writers(meeting: Meeting, draft: Narrative) -> _Writers:
    """The sections in their order."""
    passages, asks = "meeting" not in draft.additions, "questions" in draft.sections
    return {
        "summary": sections.summary_and_points,
        "meeting": functools.partial(for_meeting, meeting=meeting, with_passages=passages, has_own_questions=asks),
        "questions": functools.partial(questions, meeting=meeting),
        "overview": sections.overview,
        "financials": sections.financials,
        "reasons": functools.partial(from_filings.reasons, but_the_first="summary" not in draft.sections),
        "earnings": from_filings.earnings,
        "key_products": sections.key_products,
        "internal_projects": lambda wording: "",
        "risk_factors": sections.risk_factors,
        "recent_developments": sections.recent_developments,
        "leadership": from_filings.leadership,
        "public_products": sections.public_products,
        "market": from_filings.market,
        "partnerships": sections.partnerships,
        "recent_news": sections.recent_news,
    }


def search_queries(name: str, language: str) -> list[str]:
    """The web searches that add most to a look-up: news, and what filings leave out."""
    short = short_name(name)
    return [label("search_news", language, name=short), f"{short} partnership market capitalization"]


async def write_briefing(
    task: Task,
    profile: CompanyProfile,
    ledger: Ledger,
    narrative: str = "",
    *,
    partial: bool = False,
    unread: Sequence[str] = (),
    meeting: str = "",
    public_only: bool = False,
) -> Deliverable:
    """`narrative` is a model's Markdown. Each section that it leaves out is written by extraction.

    `unread` names what failed in the run apart from the look-up, such as the web search. `meeting` says whom
    the user meets and why; by default, the request does.
    """
    profile.number_sources(ledger)
    known = [source for source in ledger if not (public_only and source.internal)]
    written = without_own_appendix(task, narrative)
    relevant = await asyncio.to_thread(sources_about, profile, known)
    if any(source.kind in ("web", "news") and source.n in cited_numbers(written) for source in relevant):
        profile = profile.without_sample()
    profile = await asyncio.to_thread(with_search_results, profile, relevant)
    profile.number_sources(ledger)
    citable = {source.n for source in relevant if source.kind != "sample"} | set(profile.source_numbers)
    draft = read_narrative(written, foreign={source.n for source in known} - citable)
    _tell_dropped(task, profile, [source for source in known if source.n in draft.dropped])
    await asyncio.to_thread(_leave_out_failed_additions, draft, [s for s in ledger if s.n in citable])
    tell_left_out(task, draft.left_out)

    wording = Wording(profile, task.language, marks := FactMarks(ledger), task.quoted, task.options.depth)
    occasion = await asyncio.to_thread(read_meeting, meeting or task.request, profile)
    number_meeting_sources(occasion, profile, ledger)
    citable |= set(profile.source_numbers)
    if news := draft.sections.get("recent_news"):
        draft.sections["recent_news"] = "\n".join(_dated(line, wording, ledger) for line in news.split("\n"))
    writers = _writers(occasion, draft)
    changes = "" if public_only else marks.seal(await asyncio.to_thread(what_changed, task, wording))
    whole = await asyncio.to_thread(_write_sections, wording, writers, draft)
    gaps = _gaps(wording, whole | draft.sections, unread)
    beside = [changes, bullets(gaps), *draft.sections.values(), *draft.additions.values(), *draft.others.values()]
    fitted, is_cut = await asyncio.to_thread(_fitted, wording, writers, draft, whole, beside)
    extracted = {key: marks.seal(text) for key, text in fitted.items()}
    texts = extracted | draft.sections
    remarks = {
        "what_changed": changes,
        "internal_projects": "" if wording.is_quick else _internal_projects(wording),
        "gaps": bullets([*gaps, *[wording.label("gap_shortened")] * is_cut]),
        "meeting": meeting_remark(wording, occasion),
    } | _report_dates(wording, extracted)

    title = f"# {wording.label('briefing_title', name=escape(profile.name))}"
    under = {_heading(wording, key): text for key, text in remarks.items() if text}
    under[title] = _cautions(wording, texts, extracted)
    parts = _in_order(wording, ["what_changed", *writers], texts, draft, for_a_meeting=bool(occasion))
    body = paragraphs(title, *(paragraphs(line, text) for line, text in parts.items() if text or line in under))
    stories = {story.source.url for story in profile.quotes("recent_news")}
    sources = ledger.view(lambda s: (_with_headline(s) if s.url in stories else s) if s.n in citable else None)
    pages = length.pages_to_keep(paragraphs(body, *under.values(), _source_lines(body)), wording.depth)
    partial = partial or lacks_main_source(profile, unread)
    made = await finish(task, body, sources, partial=partial, remarks=under, pages=pages)
    if not public_only and any(source.internal and source.n in cited_numbers(body) for source in ledger):
        quiet, public = replace(task, notices=[], review=None), profile.without_private()
        if any(public.documents()):
            public_briefing = await write_briefing(
                quiet, public, ledger, unread=unread, meeting=meeting, public_only=True
            )
            made.public_version = public_briefing.markdown
    return made


def add_facts_ahead(task: Task, profile: CompanyProfile, ledger: Ledger) -> None:
    """Blocks. Gives the sources the facts that code's sections will use, since one that gains any is indexed anew."""
    meeting = read_meeting(task.request, profile)
    number_meeting_sources(meeting, profile, ledger)
    # Searching the reports' prose is slow, and finds no facts.
    profile = replace(profile, findings=replace(profile.findings, texts=[]))
    wording, draft = Wording(profile, task.language, marks := FactMarks(ledger), [], task.options.depth), Narrative()
    for text in _write_sections(wording, _writers(meeting, draft), draft).values():
        marks.seal(text)


def _heading(wording: Wording, key: str) -> str:
    return f"## {wording.label(key)}"


def _in_order(
    wording: Wording, keys: list[str], texts: dict[str, str], draft: Narrative, *, for_a_meeting: bool
) -> dict[str, str]:
    """The text under each heading: the usual sections with what the model added to them, and the model's own."""
    usual = [(_heading(wording, key), paragraphs(texts.get(key, ""), draft.additions.get(key, ""))) for key in keys]
    own = [(f"## {escape(name)}", text) for name, text in draft.others.items()]
    # For a meeting, the model's own sections are likely what it wrote for that meeting.
    place = keys.index("overview") if for_a_meeting else len(keys)
    return dict([*usual[:place], *own, *usual[place:], (_heading(wording, "gaps"), draft.additions.get("gaps", ""))])


def _write_sections(wording: Wording, writers: _Writers, draft: Narrative) -> dict[str, str]:
    """Those that the model has not written."""
    return {key: write(wording) for key, write in writers.items() if key not in draft.sections}


def _fitted(
    wording: Wording, writers: _Writers, draft: Narrative, whole: dict[str, str], beside: list[str]
) -> tuple[dict[str, str], bool]:
    """Code's sections within the depth's pages, and whether a standard briefing lost anything to that.

    What a model wrote is never cut.
    """
    shown = {key: text for key, text in whole.items() if key in _FIRST_PAGE or not wording.is_quick}
    sources = _source_lines("\n".join([*shown.values(), *beside]))
    room = length.room_at(wording.depth) - length.lines_of([*beside, sources])
    if length.lines_of(shown.values()) <= room:
        return shown, False
    terse = _write_sections(replace(wording, is_terse=True), {key: writers[key] for key in shown}, draft)
    return length.shortened_to(terse, room, wording.depth), not wording.is_quick


def _source_lines(text: str) -> str:
    """As long as the source list will be."""
    return bullets(map(str, cited_numbers(text)))


def _tell_dropped(task: Task, profile: CompanyProfile, sources: list[Source]) -> None:
    reasons = {False: "it is about something else", True: "a sample is not used beside live sources"}
    for is_sample, reason in reasons.items():
        if cited := write_citations(source.n for source in sources if (source.kind == "sample") == is_sample):
            task.notice(f"What rested on {cited} was left out of the briefing on {profile.name}: {reason}.")


def _leave_out_failed_additions(draft: Narrative, sources: list[Source]) -> None:
    """Beside the facts that code wrote, a model's line stands only if it passes the check."""
    for key in [key for key in ("overview", "financials") if draft.additions.get(key)]:
        lines = check_document(draft.additions[key], sources).markdown.split("\n")
        draft.additions[key] = "\n".join(line for line in lines if UNVERIFIED not in line).strip()
        draft.left_out += [line for line in lines if UNVERIFIED in line]


def _with_headline(source: Source) -> Source:
    """A page's headline is part of what it says, though its text seldom repeats it."""
    return source.model_copy(update={"text": f"{source.text}\n\n{source.title}"})


def _dated(line: str, wording: Wording, ledger: Ledger) -> str:
    """A model's news item, with the date of its source where it gave none."""
    if not line.startswith(("- ", "* ")) or any(period.year for period in read_dates(line)):
        return line
    days = [source.published for n in cited_numbers(line) if (source := ledger.get(n)) and source.published]
    return f"- {wording.news_date(AsOf(max(days)))}: {line[2:]}" if days else line


def _internal_projects(wording: Wording) -> str:
    return "".join(f"{REDACTED} {wording.cite(record)}" for record in wording.profile.findings.records_with_projects)


def _report_dates(wording: Wording, extracted: dict[str, str]) -> dict[str, str]:
    """Dates the sections that quote an annual report."""
    dated = {}
    for key in ("key_products", "risk_factors"):
        sources = [statement.source for statement in wording.profile.quotes(key)]
        filed = sources[0].published if sources and all(source.kind == "filing" for source in sources) else None
        if filed and extracted.get(key):
            dated[key] = f"*{wording.label('from_report', date=wording.date(filed))}*"
    return dated


def _cautions(wording: Wording, texts: dict[str, str], extracted: dict[str, str]) -> str:
    """What a reader must know before the first line: that data is a sample, fictional, or untranslated."""
    profile, notes = wording.profile, []
    cited = set(cited_numbers("\n".join(texts.values())))
    shown = [source for source in profile.documents() if profile.numbers[source.url] in cited]
    if profile.fictional:
        notes.append(wording.label("synthetic_note"))
    if note := sample_note(shown, wording.language):
        notes.append(note)
    if wording.language != "en":
        foreign = [key for key in SECTION_SIZES if any(s.language != wording.language for s in profile.quotes(key))]
        if untranslated := [key for key in extracted if extracted[key] and key in (*foreign, "overview")]:
            notes.append(wording.label("untranslated", sections=", ".join(map(wording.label, untranslated))))
    return f"*{' '.join(notes)}*" if notes else ""


def _not_in_filings(profile: CompanyProfile) -> list[str]:
    """What a filer could have stated. Of any other company, Gaps says once that no filing was read."""
    findings, quotes = profile.findings, profile.findings.quotes
    found = {
        "officers": findings.officers,
        "board": findings.board,
        "holders": quotes["holders"],
        "subsidiaries": quotes["subsidiaries"] + quotes["main_subsidiaries"],
        "competitors": quotes["competitors"],
        "customers": quotes["customers"],
        "reasons": quotes["revenue_drivers"],
        "earnings": findings.releases,
    }
    return [key for key, items in found.items() if not items and findings.sec_filers]


def _gaps(wording: Wording, texts: dict[str, str], unread: Sequence[str]) -> list[str]:
    profile = wording.profile
    missing = [name for name in OVERVIEW[1:] if not profile.attributes(name)]
    missing += [key for key, text in texts.items() if not text and key in (*SECTION_SIZES, "financials")]
    missing = [] if wording.is_quick else [*missing, *_not_in_filings(profile)]
    withheld = list(dict.fromkeys(profile.findings.withheld))
    listed = {"gap_not_found": [key for key in missing if key not in ("summary", *withheld)], "gap_left_out": withheld}
    lines = [wording.label(gap, items=", ".join(map(wording.label, keys))) for gap, keys in listed.items() if keys]
    if (years := profile.results()) and years[-1].end.older_than(_NEXT_REPORT_DAYS):
        lines.append(wording.label("gap_old_financials", period=wording.period(years[-1])))
    stories = profile.quotes("recent_news")
    if stories and all(story.when and story.when.older_than(OLD_NEWS_DAYS) for story in stories):
        lines.append(wording.label("gap_old_news"))
    return lines + source_gaps(profile.findings.gaps, wording.language, unread)
