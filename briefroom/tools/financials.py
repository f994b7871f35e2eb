"""A company's figures for a model: exact, in tables, with what is missing said."""

from collections import defaultdict

from briefroom.companies.profile import CompanyProfile
from briefroom.companies.queries import Query
from briefroom.companies.sources.own_reports import GAP_PREFIX
from briefroom.document.inline import plain_text
from briefroom.finance.listing import fact_tables
from briefroom.models import Fact, ToolResult
from briefroom.reports.fact_marks import FactMarks
from briefroom.reports.financials import remainder, series_notes
from briefroom.reports.gaps import source_gaps
from briefroom.reports.wording import Wording
from briefroom.tools.context import Context
from briefroom.tools.material import counted, show_cited


def show_financials(context: Context, profiles: list[CompanyProfile], query: Query) -> ToolResult:
    """Blocks."""
    parts, numbers, count = [], [], 0
    for profile in profiles:
        by_source: defaultdict[int, list[Fact]] = defaultdict(list)
        for fact, source in query.facts(profile):
            by_source[profile.numbers.get(source.url) or context.ledger.add(source).n].append(fact)
        for n, facts in by_source.items():
            context.ledger.add_facts(n, profile.name, facts)
            parts.append(f"From [{n}]:\n{fact_tables(profile.name, facts)}")
            numbers.append(n)
            count += len(facts)
        parts += notes_on(profile, query, FactMarks(context.ledger))
    text, limit = "\n\n".join(parts), 2 * context.characters
    if len(text) > limit:
        kept = text[:limit].rpartition("\n")[0]
        text = f"{kept}\n\nThe rest was left out for its length. Ask for fewer metrics, periods or companies."
    names, private = [profile.name for profile in profiles], any(profile.private for profile in profiles)
    summary = f"{', '.join(names)}: {counted(count, 'figure')}"
    shown = show_cited(text, numbers, context.ledger, summary=summary, private=private)
    return shown.model_copy(update={"subject": names[0], "other_subjects": names[1:]})


def notes_on(profile: CompanyProfile, query: Query, marks: FactMarks) -> list[str]:
    """What is missing, where the series breaks, and by how much the parts miss the total."""
    wording = Wording(profile, "en", marks)
    axes = [(one, axis) for one in query.segment_periods(profile)[-1:] for axis in dict(query.parts(one))]
    remainders = [f"By {axis}: {marks.seal(text)}" for one, axis in axes if (text := remainder(wording, one, axis))]
    breaks = marks.seal(series_notes(wording, query.periods(profile)))
    of_files = source_gaps([gap for gap in profile.findings.gaps if gap.key.startswith(GAP_PREFIX)], "en")
    return [*query.shortfalls(profile), *map(plain_text, of_files), *filter(None, [breaks]), *remainders]
