"""What a filer's other documents add to its profile: the proxy statement, current reports, exhibits and its peers."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from briefroom.companies.fetching import Fetcher, SecFile, reports_to_try
from briefroom.companies.filed import SUBSIDIARIES_EXHIBIT, FiledDocument
from briefroom.companies.findings.earnings import read_release
from briefroom.companies.findings.events import NOTABLE_ITEMS, read_changes, read_events, read_headline, with_changes
from briefroom.companies.findings.ownership import LARGE_STAKE_PERCENT, read_holders, read_subsidiaries
from briefroom.companies.findings.people import read_board, read_officers
from briefroom.companies.findings.report_text import chiefs_among, ranked_risks
from briefroom.companies.findings.risks import marked_as_new
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import OLD_AFTER_DAYS, AsOf, CompanyProfile, Findings, Gap, Quote
from briefroom.companies.sources.edgar import reported_figures
from briefroom.filings.outline import Piece, in_section
from briefroom.finance.tagged import ANNUAL_FORMS
from briefroom.models import Document
from briefroom.sources.edgar.attachments import Stake
from briefroom.sources.edgar.client import EDGAR
from briefroom.sources.edgar.filers import PROXY, STAKE_FORMS, Filing, Listing
from briefroom.text.names import parse_name, readable

MOST_EVENTS = 6
MOST_CHANGES = 8
MOST_FOREIGN_REPORTS = 4
MOST_STAKES = 6
MOST_PEERS = 4
_REPORT_HEAD_START_SECONDS = 0.05
_YEAR_APART = range(300, 460)


@dataclass
class _Wanted:
    """The filings that are worth reading, newest first."""

    events: list[Filing] = field(default_factory=list)
    changes: list[Filing] = field(default_factory=list)
    release: list[Filing] = field(default_factory=list)
    proxy: list[Filing] = field(default_factory=list)
    last_year: list[Filing] = field(default_factory=list)
    stakes: list[Filing] = field(default_factory=list)

    def all(self) -> list[Filing]:
        every = [*self.events, *self.changes, *self.release, *self.proxy, *self.last_year]
        return list({filing.accession: filing for filing in every}.values())


async def add_other_filings(profile: CompanyProfile, sec: SecFile, fetcher: Fetcher) -> None:
    """Changes the profile. A document that cannot be fetched costs only what it would have said."""
    report = sec.report_filing
    wanted = _wanted(sec.filer.filings if sec.filer else [], report)
    (read, own_stakes), peers = await asyncio.gather(
        _fetch(sec.cik, wanted, profile.name, fetcher), _peers(profile, sec, fetcher)
    )

    def add() -> None:
        def pieces(filings: Sequence[Filing]) -> list[Piece]:
            return [piece for filing in filings for document in read[filing.accession] for piece in document.pieces]

        findings = profile.findings
        _add_people(findings, wanted, read, report)
        _add_events(findings, wanted, read)
        for filing in wanted.proxy:
            findings.quotes["holders"] = (
                read_holders(pieces([filing]), AsOf(filing.filed)) or findings.quotes["holders"]
            )
        _add_stakes(findings, own_stakes, profile.name, sec)
        if findings.texts and (last_years := in_section(pieces(wanted.last_year), "risk_factors")):
            _mark_new_risks(profile, last_years)
        current = [filing for filing in wanted.all() if filing not in wanted.last_year]
        findings.texts += [document.pieces for filing in current for document in read[filing.accession]]
        findings.peers = peers
        if missed := [filing for filing in wanted.all() if not read[filing.accession]]:
            forms = Counter(filing.form for filing in missed)
            named = ", ".join(form if count == 1 else f"{form} ({count})" for form, count in forms.items())
            findings.gaps.append(Gap("gap_filings_unread", {"items": named}))

    await asyncio.to_thread(add)


async def add_subsidiaries(profile: CompanyProfile, sec: SecFile, fetcher: Fetcher) -> None:
    """Apart from the rest, since it takes two requests in a row."""
    for exhibit in await _subsidiaries(sec.cik, sec.report_filing, profile.name, fetcher):
        filed = AsOf(exhibit.filing.filed)
        profile.findings.quotes["subsidiaries"] = read_subsidiaries(exhibit.pieces, profile.name, filed)


async def _subsidiaries(cik: int, report: Filing | None, name: str, fetcher: Fetcher) -> list[FiledDocument]:
    return await fetcher.exhibits(cik, report, name, SUBSIDIARIES_EXHIBIT, 1) if report else []


async def prefetch_other_filings(cik: int, fetcher: Fetcher) -> None:
    """The list of filings says which are wanted, so they need not wait for the annual report to be read."""
    if not (filer := await fetcher.filer(cik)):
        return
    async with asyncio.TaskGroup() as group:
        for report in reports_to_try(filer):
            reading = group.create_task(fetcher.filed(cik, report))
            await asyncio.wait([reading], timeout=_REPORT_HEAD_START_SECONDS)
            group.create_task(_fetch(cik, _wanted(filer.filings, report), "", fetcher))
            if await reading:
                await _subsidiaries(cik, report, "", fetcher)
                break


async def _fetch(
    cik: int, wanted: _Wanted, name: str, fetcher: Fetcher
) -> tuple[dict[str, list[FiledDocument]], list[tuple[Filing, Stake]]]:
    """Each filing's documents by accession number, and the stakes in the filer."""
    # The long ones go first, so that they are parsed while the others wait for the SEC's rate limit.
    filings = sorted(wanted.all(), key=lambda filing: filing not in (*wanted.proxy, *wanted.last_year))
    documents, held = await asyncio.gather(
        asyncio.gather(*(fetcher.filed(cik, filing, name) for filing in filings)),
        asyncio.gather(*(fetcher.stake(cik, filing) for filing in wanted.stakes)),
    )
    return (
        {filing.accession: found for filing, found in zip(filings, documents, strict=True)},
        [(one, stake) for one, stake in zip(wanted.stakes, held, strict=True) if stake and stake.issuer == cik],
    )


def _wanted(filings: list[Filing], report: Filing | None) -> _Wanted:
    listed = [filing for filing in filings if filing.document]
    notable = [one for one in listed if one.form == "8-K" and set(NOTABLE_ITEMS) & set(one.items)]
    # Banks report each issue of notes under item 8.01, so such reports only fill the room that is left.
    weighty = [one for one in notable if set(NOTABLE_ITEMS[:-2]) & set(one.items)]
    since = (weighty or notable)[0].filed - timedelta(days=OLD_AFTER_DAYS) if notable else date.max
    events = [one for one in [*weighty, *(one for one in notable if one not in weighty)] if one.filed >= since]
    proxy = [one for one in listed if one.form == PROXY][:1]
    listed_on = min((one.filed for one in [*proxy, *filter(None, [report])]), default=since)
    earlier = (one for one in listed if report and one.form in ANNUAL_FORMS)
    return _Wanted(
        events=events[:MOST_EVENTS] + [one for one in listed if one.form == "6-K"][:MOST_FOREIGN_REPORTS],
        changes=[one for one in notable if "5.02" in one.items and one.filed >= listed_on][:MOST_CHANGES],
        release=[one for one in listed if one.form == "8-K" and "2.02" in one.items][:1],
        proxy=proxy,
        last_year=[one for one in earlier if report and (report.filed - one.filed).days in _YEAR_APART][:1],
        stakes=[one for one in filings if one.form in STAKE_FORMS and one.document.endswith(".xml")][:MOST_STAKES],
    )


def _add_people(
    findings: Findings, wanted: _Wanted, read: dict[str, list[FiledDocument]], report: Filing | None
) -> None:
    officers, board = findings.officers, findings.board
    for document in (document for filing in wanted.proxy for document in read[filing.accession]):
        when = AsOf(document.filing.filed)
        board = read_board(document.pieces, when) or board
        # Some filers list their officers only in the proxy statement.
        listed = read_officers(document.pieces, when)
        is_newer = not report or document.filing.filed >= report.filed
        if len(listed) > max(len(officers), 2) and len(officers) <= len(chiefs_among(officers)):
            chiefs = [] if is_newer and chiefs_among(listed) else officers
            officers = chiefs + [one for one in listed if one.office not in {chief.office for chief in chiefs}]
    for document in (found for filing in reversed(wanted.changes) for found in read[filing.accession][:1]):
        filed = document.filing.filed
        changes = list(read_changes(document.pieces, filed))
        if all(one.when and one.when.day <= filed for one in officers):
            officers = with_changes(officers, [change for change in changes if not change.on_board])
        if board and all(one.when and one.when.day <= filed for one in board):
            board = with_changes(board, [change for change in changes if change.on_board])
    outdated = {one.source.url for one in findings.officers}
    kept = [one for one in findings.attributes if one.field not in ("ceo", "cfo") or one.source.url not in outdated]
    findings.attributes = [*chiefs_among(officers), *kept] if officers != findings.officers else findings.attributes
    findings.officers, findings.board = officers, board


def _add_events(findings: Findings, wanted: _Wanted, read: dict[str, list[FiledDocument]]) -> None:
    for filing in wanted.events:
        for main, *exhibits in filter(None, [read[filing.accession]]):
            headline = (
                read_headline((exhibits or [main])[0].pieces, filing.filed)
                if exhibits or filing.form == "6-K"
                else None
            )
            told = read_events(main.pieces, filing.filed)
            # "We issued a press release" says less than the release's headline.
            if headline and all("press release" in line.text for line in told):
                told = [headline]
            findings.events += [(filing, line) for line in told]
    foreign = [filing for filing, told in findings.events if filing.form == "6-K" and "results" in told.text.lower()]
    for filing in [*wanted.release, *foreign][:1]:
        for document in read[filing.accession][-1:]:
            findings.releases += filter(None, [read_release(document.pieces, filing.filed)])


def _add_stakes(findings: Findings, stakes: list[tuple[Filing, Stake]], name: str, sec: SecFile) -> None:
    """A holder's own report replaces what an older one, or an older proxy statement, said of it."""
    holders = {parse_name(one.heading).key: one for one in findings.quotes["holders"]}
    for filing, stake in reversed(stakes):
        key = parse_name(stake.holder).key
        if key in holders and (when := holders[key].when) and when.day > filing.filed:
            continue
        text = f"{stake.holder} reports that it holds {stake.percent}% of the class of shares of {name}."
        title, url = f"{name} {filing.form} by {stake.holder}", sec.edgar.filing_url(sec.cik, filing)
        source = Document(title=title, url=url, text=text, kind="filing", published=filing.filed)
        holders[key] = Quote(f"{stake.percent}%", source, AsOf(filing.filed), stake.holder, evidence=text)
    large = [one for one in holders.values() if float(one.text[:-1]) >= LARGE_STAKE_PERCENT]
    findings.quotes["holders"] = sorted(large, key=lambda one: -float(one.text[:-1]))


def _mark_new_risks(profile: CompanyProfile, last_years: list[Piece]) -> None:
    findings = profile.findings
    filed = [risk for risk in findings.risk_headings if risk.source.kind == "filing"]
    ranked = ranked_risks(marked_as_new(filed, last_years), findings.texts[0], Mentions(profile.names))
    others = [risk for risk in findings.quotes["risk_factors"] if risk.source.kind != "filing"]
    own = [risk for risk in others if risk.source.kind == "record"]
    findings.quotes["risk_factors"] = [*own, *ranked, *(risk for risk in others if risk not in own)]


async def _peers(profile: CompanyProfile, sec: SecFile, fetcher: Fetcher) -> list[CompanyProfile]:
    """The figures of the named competitors that are on the SEC's list under exactly that name."""
    index = await fetcher.listings()

    def listed() -> list[Listing]:
        found = []
        for name in (parse_name(quote.text) for quote in profile.findings.quotes["competitors"] if index):
            same = index.named_exactly(name) if index else []
            # A short bare word, such as On, is too easily another company's name.
            if len(same) == 1 and same[0].cik != sec.cik and (name.family or len(name.key) > 3):
                found += [
                    one for one in same if fetcher.gateway.guard.may_look_up([one.name, *one.tickers, str(one.cik)])
                ]
        return found[: 2 * MOST_PEERS]

    async def peer(listing: Listing) -> CompanyProfile | None:
        cik, name = listing.cik, readable(listing.name)
        facts = await replace(fetcher, failures={}).once(
            EDGAR.name, ("financials", cik), lambda: sec.edgar.financials(cik)
        )
        findings = reported_figures(facts, name, sec.edgar.facts_url(cik))
        return CompanyProfile(name, [name], [], {"cik": str(cik)}, findings) if findings.accounts else None

    candidates = await asyncio.to_thread(listed)
    found = list(filter(None, await asyncio.gather(*map(peer, candidates[:MOST_PEERS]))))
    found += filter(None, await asyncio.gather(*map(peer, candidates[MOST_PEERS:][: MOST_PEERS - len(found)])))
    return found
