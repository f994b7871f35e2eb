"""A profile as the model reads it: compact, with a citation on every line."""

from collections.abc import Iterator

from briefroom.companies.findings.from_edgar import event_of
from briefroom.companies.profile import (
    OVERVIEW,
    SECTION_SIZES,
    SHOWN_IF_KNOWN,
    SHOWN_YEARS,
    CompanyProfile,
    Fact,
    Results,
    When,
    change,
)
from briefroom.models import Document
from briefroom.text.figures import write_amount, write_number, write_percent

_SHOWN_FILINGS = 4


def describe(profile: CompanyProfile, *, characters: int) -> str:
    """When it is too long, the longest list loses its last line first. The profile's sources must be numbered."""
    groups = {title: lines for title, lines in _groups(profile) if lines}
    missing = [name for name in OVERVIEW if not profile.facts(name)]
    missing += [name for name in ("key_products", "risk_factors", "partnerships") if not profile.statements(name)]
    missing = [name for name in missing if name not in profile.findings.withheld]
    ending = f"Not found: {', '.join(missing).replace('_', ' ')}." if missing else ""

    def text() -> str:
        parts = ["\n".join([f"{title}:", *(f"- {line}" for line in lines)]) for title, lines in groups.items() if lines]
        return "\n".join([f"Company: {profile.name}", *parts, ending]).strip()

    while len(text()) > characters and any(groups.values()):
        others = [lines for title, lines in groups.items() if title != "Overview" and lines]
        max(others or groups.values(), key=lambda lines: sum(map(len, lines))).pop()
    return text()[:characters]


def _groups(profile: CompanyProfile) -> Iterator[tuple[str, list[str]]]:
    def cite(source: Document) -> str:
        mark = {"sample": f" (sample data of {source.published})", "synthetic": " (synthetic)"}.get(source.kind, "")
        return f"{mark} [{profile.numbers[source.url]}]"

    known = {name: facts for name in OVERVIEW + SHOWN_IF_KNOWN if (facts := profile.facts(name))}
    sides = {name: "; but ".join(_fact(fact) + cite(fact.source) for fact in facts) for name, facts in known.items()}
    yield "Overview", [f"{name.replace('_', ' ')}: {text}" for name, text in sides.items()]
    for title, periods in (("Fiscal years", profile.years()), ("Latest quarter", profile.quarters())):
        pairs = list(zip([None, *periods], periods, strict=False))[-SHOWN_YEARS if title == "Fiscal years" else -1 :]
        yield title, [_results(period, before) + cite(period.source) for before, period in reversed(pairs)]
    for kind, (parts, year) in ((k, (b.parts, b.year)) for k, b in profile.findings.breakdowns.items()):
        lines = [
            f"{part.name}: {write_amount(part.revenue, year.currency)}"
            + (f" ({write_percent(growth, signed=True)})" if (growth := change(part.year_before, part.revenue)) else "")
            + cite(year.source)
            for part in parts
        ]
        yield f"Revenue by {kind}, year ended {_day(year.end)}", lines
    for section in SECTION_SIZES:
        title = "Lines of business" if section == "public_products" else section.replace("_", " ").capitalize()
        yield title, [statement.text + cite(statement.source) for statement in profile.statements(section)]
    events = [(filing, source, event_of(filing)) for filing, source in profile.findings.filings[:_SHOWN_FILINGS]]
    yield "Recent SEC filings", [f"{f.filed} {f.form}: {event[1]}{cite(s)}" for f, s, event in events if event]


def _day(when: When) -> str:
    return when.day.isoformat()[: {"year": 4, "month": 7, "day": 10}[when.precision]]


def _fact(fact: Fact) -> str:
    text = fact.text
    if fact.amount is not None:
        amount = write_number(fact.amount) if fact.field == "employees" else write_amount(fact.amount, fact.currency)
        text = f"more than {amount}" if fact.at_least else amount
    if fact.when and (fact.amount is not None or fact.old):
        text += f" ({_day(fact.when)}{', old' if fact.old else ''})"
    return text


def _results(period: Results, before: Results | None) -> str:
    parts = []
    if period.revenue is not None:
        parts.append(f"revenue {write_amount(period.revenue, period.currency)}")
    if (growth := period.growth_from(before)) is not None:
        parts.append(f"growth {write_percent(growth, signed=True)}")
    if period.net_income is not None:
        parts.append(f"net income {write_amount(period.net_income, period.currency)}")
    if period.margin is not None:
        parts.append(f"net margin {write_percent(period.margin)}")
    return f"ended {_day(period.end)}: {', '.join(parts)}"
