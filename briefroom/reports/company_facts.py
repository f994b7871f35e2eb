"""The answer to one question about a company, in the words that its briefing would use."""

from collections.abc import Callable, Iterable

from briefroom.companies.findings.from_search import sources_about, with_search_results
from briefroom.companies.profile import CompanyProfile
from briefroom.document.writing import bullets, escape, paragraphs
from briefroom.evidence.ledger import Ledger
from briefroom.reports.briefing import sections
from briefroom.reports.wording import Wording

_SECTIONS: dict[str, Iterable[Callable[[Wording], str]]] = {
    "summary": [sections.definition, sections.key_products],
    "financials": [sections.financials],
    "key_products": [sections.key_products],
    "risk_factors": [sections.risk_factors],
    "partnerships": [sections.partnerships],
    "recent_news": [sections.recent_developments, sections.recent_news],
}


def write_fact(profile: CompanyProfile, ledger: Ledger, fact: str, year: str, language: str) -> str:
    """`fact` is a label's key. It is given for `year`, or else the latest; empty if it is not known. Blocks."""
    profile = with_search_results(profile, sources_about(profile, ledger))
    profile.number_sources(ledger)
    wording = Wording(profile, language)
    if fact in ("revenue", "net_income") or (fact == "financials" and year):
        text = _results(wording, fact, year)
    elif fact in _SECTIONS:
        text = "" if year else paragraphs(*(write(wording) for write in _SECTIONS[fact]))
    else:
        known = [one for one in profile.facts(fact) if not year or (one.when and str(one.when.day.year) == year)]
        text = bullets(f"{wording.label(fact)}: {wording.fact(one)}" for one in known)
    return paragraphs(f"### {escape(profile.name)}", text) if text else ""


def write_summary(profile: CompanyProfile, language: str) -> str:
    """The profile's sources must be numbered."""
    return sections.summary(Wording(profile, language))


def _results(wording: Wording, fact: str, year: str) -> str:
    years = wording.profile.years_up_to(int(year)) if year else wording.profile.years()
    if not years or getattr(years[-1], fact, 0) is None:
        return ""
    if not year:
        return sections.latest_results(wording)
    if years[-1].revenue is None:
        return ""
    if fact == "financials":
        return sections.financials(wording, years)
    return f"{wording.results(years[-1], years[-2] if years[1:] else None, latest=False)}."
