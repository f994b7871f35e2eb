"""What is new since the last briefing on a company."""

import time
from datetime import date
from decimal import Decimal

from sqlalchemy import delete, select

from briefroom.companies.profile import OVERVIEW, AsOf, Attribute, CompanyProfile, disagree
from briefroom.document.writing import bullets, paragraphs
from briefroom.models import Document, Record, SourceKind
from briefroom.reports.wording import Wording
from briefroom.store.companies import briefing_snapshots as snapshots
from briefroom.store.database import in_scope, upsert
from briefroom.task import Task, today
from briefroom.text.names import parse_name

_KEPT_SNAPSHOTS = 3
_MOST_OF_A_KIND = 4
_FOLLOWED = tuple(name for name in OVERVIEW if name not in ("name", "industry", "founded"))


class KeptAttribute(Record):
    text: str
    amount: Decimal | None
    currency: str | None
    when: AsOf | None
    at_least: bool
    kind: SourceKind


class Snapshot(Record):
    taken: date
    identifiers: dict[str, str]
    facts: dict[str, KeptAttribute]
    last_filed: date | None
    filings: list[str]
    risks: list[str]
    stories: list[str]
    """By headline, since one story has many addresses."""


def what_changed(task: Task, wording: Wording) -> str:
    """Compares with the last snapshot of another run, and stores this run's. It blocks.

    Empty for a first briefing, and for a sample, which says nothing of any real day.
    """
    if wording.profile.is_sample:
        return ""
    now = _snapshot(wording.profile)
    before = _exchange(task, parse_name(wording.profile.name).key, now)
    if before is None:
        return ""
    lines = list(_changed_facts(wording, before))
    for new in (_new_filings(wording, before), _new_risks(wording, before), _new_stories(wording, before)):
        lines += new[:_MOST_OF_A_KIND]
        if len(new) > _MOST_OF_A_KIND:
            lines.append(wording.label("and_more", count=len(new) - _MOST_OF_A_KIND))
    opening = wording.label("since" if lines else "nothing_changed", date=wording.date(before.taken))
    return paragraphs(opening, bullets(lines))


def _snapshot(profile: CompanyProfile) -> Snapshot:
    facts = {name: known[0] for name in _FOLLOWED if (known := profile.attributes(name))}
    filings = [filing for filing, _ in profile.findings.filings]
    return Snapshot(
        taken=today(),
        identifiers=profile.identifiers,
        facts={
            name: KeptAttribute(
                text=fact.text,
                amount=fact.amount,
                currency=fact.currency,
                when=fact.when,
                at_least=fact.at_least,
                kind=fact.source.kind,
            )
            for name, fact in facts.items()
        },
        last_filed=max((filing.filed for filing in filings), default=None),
        filings=[filing.accession for filing in filings],
        risks=[risk.text for risk in profile.findings.risk_headings],
        stories=[story.text for story in profile.findings.quotes["recent_news"]],
    )


def _exchange(task: Task, company: str, now: Snapshot) -> Snapshot | None:
    run_id = task.run_id or f"outside a run {time.time_ns()}"
    this_company = in_scope(snapshots, task.scope) & (snapshots.c.company == company)
    others = select(snapshots).where(this_company, snapshots.c.run_id != run_id).order_by(snapshots.c.taken_at.desc())
    with task.database.write() as connection:
        rows = connection.execute(others).all()
        earlier = filter(None, (_without_sample(Snapshot.model_validate_json(row.content)) for row in rows))
        before = next((snapshot for snapshot in earlier if _same_company(snapshot, now)), None)
        content = (_carried_over(before, now) if before else now).model_dump_json()
        values = {"company": company, "run_id": run_id, "taken_at": time.time(), "content": content}
        upsert(connection, snapshots, **task.scope.model_dump(), **values)
        surplus = [row.run_id for row in rows[_KEPT_SNAPSHOTS:]]
        connection.execute(delete(snapshots).where(this_company, snapshots.c.run_id.in_(surplus)))
    return before


def _without_sample(snapshot: Snapshot) -> Snapshot | None:
    """Release 0.1.0 kept a sample's facts too. None if it kept no others."""
    real = {name: fact for name, fact in snapshot.facts.items() if fact.kind != "sample"}
    return snapshot.model_copy(update={"facts": real}) if real or not snapshot.facts else None


def _same_company(first: Snapshot, second: Snapshot) -> bool:
    return all(not ours or second.identifiers.get(kind) in ("", None, ours) for kind, ours in first.identifiers.items())


def _carried_over(before: Snapshot, now: Snapshot) -> Snapshot:
    """A source that is down today must not make everything that it holds look new tomorrow."""
    kept = {name: getattr(now, name) or getattr(before, name) for name in ("last_filed", "filings", "risks")}
    stories = list(dict.fromkeys(now.stories + before.stories))[:200]
    return now.model_copy(update=kept | {"facts": before.facts | now.facts, "stories": stories})


def _changed_facts(wording: Wording, before: Snapshot) -> list[str]:
    lines = []
    for name in _FOLLOWED:
        kept, known = before.facts.get(name), wording.profile.attributes(name)
        if not kept or not known:
            continue
        source = Document(title="", url="", text="", kind=kept.kind)
        old, new = Attribute(name, source, kept.text, kept.amount, kept.currency, kept.when, kept.at_least), known[0]
        is_older = old.when and new.when and new.when.latest < old.when.day
        differs = disagree(old, new) if old.amount is None or new.amount is None else old.amount != new.amount
        if differs and not is_older:
            # An internal value may stand only beside an internal citation, which a client-safe copy removes.
            key = "new_fact" if source.internal and not new.source.internal else "changed_fact"
            was = wording.value(old) + (f" ({wording.date(old.when)})" if old.when and not old.text else "")
            lines.append(wording.label(key, item=wording.label(name), before=was, after=wording.attribute(new)))
    return lines


def _new_filings(wording: Wording, before: Snapshot) -> list[str]:
    since = before.last_filed or before.taken
    told = {filing.accession: wording.event(line) for filing, line in reversed(wording.profile.findings.events)}
    return [
        wording.label("new_filing", text=told.get(filing.accession) or wording.filing(filing, source))
        for filing, source in wording.profile.findings.filings
        if filing.filed >= since and filing.accession not in before.filings
    ]


def _new_risks(wording: Wording, before: Snapshot) -> list[str]:
    """A heading that was only reworded is not new."""
    from rapidfuzz import fuzz, process

    return [
        wording.label("new_risk", text=wording.statement(risk))
        for risk in wording.profile.findings.risk_headings
        if before.risks
        and risk.source.url in wording.profile.numbers
        and not process.extractOne(risk.text, before.risks, scorer=fuzz.token_sort_ratio, score_cutoff=80)
    ]


def _new_stories(wording: Wording, before: Snapshot) -> list[str]:
    stories = wording.profile.quotes("recent_news")
    return [wording.label("new_story", text=wording.story(s)) for s in stories if s.text not in before.stories]
