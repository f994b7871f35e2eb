"""Looking a company up: which one is meant, and what every source says about it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from briefroom.companies.candidates import Candidate, Decision, decide, join
from briefroom.companies.fetching import Fetcher, Memo, SecFile
from briefroom.companies.filed import FiledDocument, choose_filings
from briefroom.companies.gathering import build_profile, fetch_material
from briefroom.companies.in_depth import add_other_filings, add_subsidiaries, prefetch_other_filings
from briefroom.companies.profile import CompanyProfile, Gap
from briefroom.companies.resolving import Resolver
from briefroom.companies.sources.files import files_about
from briefroom.document.writing import escape
from briefroom.evidence.ledger import Ledger
from briefroom.gateway import Gateway
from briefroom.models import BriefroomError, InputError, Question
from briefroom.settings.schema import has_email
from briefroom.task import CONTACT_PREFERENCE, Task, WaitForUser, is_no, is_yes
from briefroom.text.names import MAX_NAME_CHARACTERS, Match, parse_name, short_name

T = TypeVar("T")

MAX_OPTIONS = 6
_SHORTEST_MISTYPED = 8
NONE_OF_THESE = "None of these"
WITHOUT_FILINGS = "Continue without filings"
NO_CONTACT_NOTICE = (
    "SEC filings were skipped: the SEC requires a name and an e-mail address. Set sources.contact in config.yaml, "
    'or BRIEFROOM_SOURCES__CONTACT="Your Name you@example.com".'
)
_CONTACT_QUESTION = (
    "SEC filings are the best source for a listed company's figures and risks, but the SEC requires a name and an "
    "e-mail address with each request. Type yours (Your Name you@example.com). It is remembered, and is sent only "
    "to the SEC, Wikipedia and Wikidata."
)


class CompanyNotFoundError(BriefroomError):
    """No source knows the company, or none could be asked."""


class CompanyDirectory:
    """One run's look-ups."""

    def __init__(self, gateway: Gateway, ledger: Ledger) -> None:
        self._gateway = gateway
        self._task = gateway.task
        self._ledger = ledger
        self._memo = Memo()
        self._profiles: dict[str, CompanyProfile] = {}
        self._unfinished: list[asyncio.Event] = []

    @property
    def profiles(self) -> list[CompanyProfile]:
        """Those looked up so far."""
        return list(self._profiles.values())

    async def look_up(self, name: str) -> CompanyProfile:
        """Raises `WaitForUser` to ask which company is meant, or for the SEC contact."""
        text = _tidy(name)
        earlier, done = list(self._unfinished), asyncio.Event()
        self._unfinished.append(done)
        try:
            profile = self._profiles.get(text.casefold()) or await self._memo.once(text, lambda: self._profile(text))
            # Look-ups that run together number their sources in the order of the calls, not of the replies.
            for other in earlier:
                await other.wait()
        finally:
            self._unfinished.remove(done)
            done.set()
        profile.number_sources(self._ledger)
        # A model that is given the full name uses it in its next call, and must get the same company.
        self._profiles.setdefault(profile.name.casefold(), profile)
        return profile

    async def look_up_again(self, name: str) -> CompanyProfile:
        """After a file on the company was added. No request is repeated."""
        stale = await self.look_up(name)
        self._profiles = {key: profile for key, profile in self._profiles.items() if profile is not stale}
        self._profiles[_tidy(name).casefold()] = await self._profile(_tidy(name))
        return await self.look_up(name)

    async def look_up_in_depth(self, name: str, *, subsidiaries: bool = True) -> CompanyProfile:
        """As `look_up`, with what the company's other filings and its competitors' figures add."""
        profile = await self.look_up(name)
        steps = [add_other_filings, add_subsidiaries] if subsidiaries else [add_other_filings]
        for cik in profile.findings.sec_filers:
            await asyncio.gather(
                *(self._memo.once((step, id(profile)), partial(self._add, step, profile, cik)) for step in steps)
            )
        profile.number_sources(self._ledger)
        return profile

    async def filings(
        self, profile: CompanyProfile, form: str, year: int | None, *, since_annual_report: bool = False
    ) -> list[FiledDocument]:
        """The newest filing of that form, or the one for that year; of current reports, the latest few."""
        fetcher = Fetcher(self._gateway, self._memo)
        found = []
        for cik in profile.findings.sec_filers:
            sec = await replace(fetcher, failures={}).sec_file(cik)
            chosen = choose_filings(sec.filer.filings if sec.filer else [], form, year)
            if since_annual_report and sec.report_filing:
                chosen = [filing for filing in chosen if filing.filed > sec.report_filing.filed]
            found += await asyncio.gather(*(fetcher.filed(cik, filing, profile.name) for filing in chosen))
        self._tell(fetcher)
        return [document for documents in found for document in documents]

    async def _add(
        self, step: Callable[[CompanyProfile, SecFile, Fetcher], Awaitable[None]], profile: CompanyProfile, cik: int
    ) -> None:
        fetcher = Fetcher(self._gateway, self._memo)
        await step(profile, await replace(fetcher, failures={}).sec_file(cik), fetcher)
        self._tell(fetcher)

    def _tell(self, fetcher: Fetcher) -> None:
        for message in fetcher.failures.values():
            self._task.notice(message)

    async def prefetch(self, name: str) -> None:
        """Fetch and read what `look_up_in_depth` will need. It asks, numbers and notes nothing."""
        async with self._quietly() as resolver:
            candidates = await _found_quickly(text := _tidy(name), resolver)
            if chosen := decide(text, candidates).chosen:
                chosen = await _completed(chosen, text, candidates, resolver)
                work = [self._read_ahead(chosen, resolver)]
                if chosen.listing and not resolver.withheld:
                    work.append(prefetch_other_filings(chosen.listing.cik, resolver.fetcher))
                await asyncio.gather(*work)

    async def _read_ahead(self, chosen: Candidate, resolver: Resolver) -> None:
        """The profile is dropped, but each source's reading is kept for the look-up."""
        fetched = await fetch_material(resolver, chosen, only_public=True)
        await asyncio.to_thread(build_profile, chosen, fetched, self._task)

    async def recognises(self, name: str, *, mistyped_too: bool = True) -> bool:
        """Whether this is plainly one company's name. It is as quiet as `prefetch`."""
        async with self._quietly() as resolver:
            decision = decide(text := _tidy(name), await _found_quickly(text, resolver))
            # A short word with one letter changed is more likely another word than a slip.
            may_guess = mistyped_too and len(name) >= _SHORTEST_MISTYPED
            is_shortened = decision.chosen and decision.chosen.match(parse_name(name)) == Match.PARTIAL
            if (chosen := decision.chosen) and (may_guess or is_shortened or not decision.guessed):
                # Nearly every short word is some small company's ticker.
                is_named = chosen.match(parse_name(name)) >= Match.SHORT
                return bool(is_named or chosen.large or chosen.record or chosen.sample)
        return False

    async def is_filer(self, name: str) -> bool:
        """Whether this is plainly a company on the SEC's list. The list is fetched whole, so the name goes nowhere."""
        async with self._quietly() as resolver:
            decision = decide(name, join(await resolver.listed(name)))
            if chosen := decision.chosen:
                match = chosen.match(parse_name(name))
                return match >= Match.SHORT or (chosen.large and match != Match.TYPO)
        return False

    async def is_ambiguous(self, name: str) -> bool:
        """Whether some listed company's name begins so, without its being plain that this is the one that is meant."""
        async with self._quietly() as resolver:
            asked, decision = parse_name(name).words, decide(name, join(await resolver.listed(name)))
            return any(parse_name(one.names[0]).words[: len(asked)] == asked for one in decision.options)
        return False

    @contextlib.asynccontextmanager
    async def _quietly(self) -> AsyncIterator[Resolver]:
        quiet = Gateway(replace(self._task, notices=[]))
        async with contextlib.aclosing(Resolver(Fetcher(self._gateway, self._memo), guard=quiet)) as resolver:
            try:
                yield resolver
            except* (BriefroomError, WaitForUser):
                pass

    async def _profile(self, text: str, *, may_ask_again: bool = True) -> CompanyProfile:
        resolver = Resolver(Fetcher(self._gateway, self._memo), guard=self._gateway)
        async with contextlib.aclosing(resolver):
            own = await resolver.own_candidates(text)
            known = decide(text, join(own)).chosen
            if not (known and known.fictional):
                await asyncio.to_thread(self._settle_contact)
            candidates = await resolver.candidates(text, own)
            chosen = await self._choose(text, decide(text, candidates), resolver)
            if isinstance(chosen, str):
                if not may_ask_again:
                    raise self._not_found(text, Decision(), resolver)
                return await self._profile(_tidy(chosen), may_ask_again=False)
            chosen = await _completed(chosen, text, candidates, resolver)
            fetched = await fetch_material(resolver, chosen)
        profile = await asyncio.to_thread(build_profile, chosen, fetched, self._task)
        if not any(profile.documents()):
            raise self._not_found(text, Decision(), resolver, known_as=profile.name)
        if "SEC EDGAR" in resolver.fetcher.failures:
            profile.findings.gaps = [gap for gap in profile.findings.gaps if gap.key != "gap_no_report"]
        profile.findings.gaps[:0] = self._source_gaps(chosen, resolver)
        has_statements = any(accounts.source.kind in ("filing", "file") for accounts in profile.findings.accounts)
        if not (has_statements or chosen.fictional or chosen.record or resolver.withheld or resolver.fetcher.failures):
            profile.findings.gaps.append(Gap("gap_no_accounts", {"name": escape(short_name(profile.name))}))
        return profile

    def _settle_contact(self) -> None:
        task = self._task
        if task.contact or not task.options.interactive or task.options.offline:
            return
        if task.user_preferences.get(CONTACT_PREFERENCE) is not None:
            return
        reply = task.ask(Question(key="sec-contact", kind="contact", text=_CONTACT_QUESTION, options=[WITHOUT_FILINGS]))
        if (
            not has_email(reply)
            and "without" not in reply.lower()
            and reply.strip() not in ("", "1")
            and not is_no(reply)
        ):
            again = "The SEC needs an e-mail address too. Type your name and address, or go on without filings."
            reply = task.ask(Question(key="sec-contact-again", kind="contact", text=again, options=[WITHOUT_FILINGS]))
        task.remember_contact(" ".join(reply.split())[:MAX_NAME_CHARACTERS] if has_email(reply) else "")

    async def _choose(self, text: str, decision: Decision, resolver: Resolver) -> Candidate | str:
        """The company, or another name that the user gave when asked."""
        if decision.guessed:
            namesakes = [other.names[0] for other in decision.options]
            if await files_about(self._task, [text], namesakes):
                return Candidate(typed_name=text)
        if decision.chosen:
            if decision.guessed:
                self._task.notice(f"“{text}” was read as {decision.chosen.option}.".replace("..", "."))
            return decision.chosen
        if not decision.options:
            raise self._not_found(text, decision, resolver)
        options = {candidate.option: candidate for candidate in decision.options[:MAX_OPTIONS]}
        is_inexact = all(option.match(parse_name(text)) < Match.SHORT for option in decision.options)
        wording = f"No company called exactly “{text}” was found. Do you mean one of these?"
        question = Question(
            key=f"company:{parse_name(text).key}",
            kind="clarification",
            text=wording if decision.guessed and is_inexact else f"Which company do you mean by “{text}”?",
            options=[*options, NONE_OF_THESE],
        )
        reply = " ".join(self._task.ask(question).split())
        if reply.isdecimal() and len(reply) == 1 and 0 < int(reply) <= len(question.options):
            reply = question.options[int(reply) - 1]
        if reply.casefold() == NONE_OF_THESE.casefold() or is_no(reply):
            raise self._not_found(text, Decision(), resolver)
        return _picked(reply, options) or reply

    def _source_gaps(self, chosen: Candidate, resolver: Resolver) -> list[Gap]:
        """Says which sources were not read, in notices now and under Gaps later."""
        if chosen.fictional:
            return []
        if resolver.withheld:
            self._task.notice(resolver.withheld)
            return [Gap("gap_withheld")]
        failures = dict(sorted(resolver.fetcher.failures.items()))
        for message in failures.values():
            self._task.notice(message)
        gaps = [Gap("gap_unreachable", {"items": ", ".join(failures)})] if failures else []
        if not self._task.contact:
            self._task.notice(NO_CONTACT_NOTICE)
            gaps.append(Gap("gap_no_contact"))
        elif not chosen.listing and "SEC EDGAR" not in failures:
            gaps.append(Gap("gap_not_listed"))
        return gaps

    def _not_found(self, text: str, decision: Decision, resolver: Resolver, known_as: str = "") -> CompanyNotFoundError:
        self._source_gaps(Candidate(), resolver)
        unread = sorted(resolver.fetcher.failures)
        if resolver.withheld:
            message = f"Nothing was found for “{text}” in your records or files. {resolver.withheld}"
        elif unread:
            message = (
                f"Nothing was found for “{text}”, but {', '.join(unread)} could not be read, so it may well exist. "
                "Try again when you are online, or add its annual report to the workspace."
            )
        elif known_as:
            message = f"Nothing was found about {known_as} beyond its name. Add its annual report to the workspace."
        else:
            searched = (
                f"{'SEC EDGAR, ' if self._task.contact else ''}Wikidata, Wikipedia, GLEIF, your records or your files"
            )
            message = f"Nothing was found for “{text}” in {searched}. Check the name, or add its annual report."
        similar = "; ".join(candidate.option for candidate in decision.similar[:3])
        return CompanyNotFoundError(f"{message} Similar: {similar}." if similar else message)


async def look_up_alone(task: Task, name: str, ledger: Ledger, choice: str = "") -> CompanyProfile:
    return await outside_a_run(task, ledger, lambda directory: directory.look_up(name), choice)


async def outside_a_run(
    task: Task, ledger: Ledger, work: Callable[[CompanyDirectory], Awaitable[T]], choice: str = ""
) -> T:
    """Look-ups that agree to nothing. Without a `choice`, they may raise `WaitForUser` to ask who is meant."""
    gateway = Gateway(task)
    try:
        while True:
            try:
                return await work(CompanyDirectory(gateway, ledger))
            except WaitForUser as wait:
                is_about_the_name = wait.question.kind == "clarification"
                if is_about_the_name and not choice:
                    raise
                task.replies[wait.question.key] = choice if is_about_the_name else "No"
    finally:
        await gateway.close()


async def look_up_or_list(task: Task, name: str) -> CompanyProfile:
    """Where nobody can be asked which company is meant, the error lists them."""
    try:
        return await look_up_alone(task, name, Ledger())
    except WaitForUser as wait:
        options = "; ".join(wait.question.options[:-1])
        raise InputError(f"{wait.question.text} Give the full name or the ticker of one of these: {options}.") from None


async def _found_quickly(text: str, resolver: Resolver) -> list[Candidate]:
    return await resolver.candidates(text, await resolver.own_candidates(text), in_registers=False)


async def _completed(chosen: Candidate, asked_as: str, candidates: list[Candidate], resolver: Resolver) -> Candidate:
    namesakes = [name for other in candidates if other is not chosen for name in other.names[:2]]
    return replace(await resolver.complete(chosen), asked_as=asked_as, namesakes=namesakes)


def _tidy(name: str) -> str:
    text = " ".join("".join(c if c.isprintable() else " " for c in name[: MAX_NAME_CHARACTERS + 1]).split())
    if len(name) > MAX_NAME_CHARACTERS:
        raise CompanyNotFoundError(f"Nothing was found: a company name has at most {MAX_NAME_CHARACTERS} characters.")
    if not parse_name(text).key:
        raise CompanyNotFoundError("Nothing was found: no company name was given.")
    return text.strip("\"'“”«» ")


def _picked(reply: str, options: dict[str, Candidate]) -> Candidate | None:
    if len(options) == 1 and is_yes(reply):
        return next(iter(options.values()))
    for matches in (
        [candidate for option, candidate in options.items() if option.casefold() == reply.casefold()],
        [candidate for candidate in options.values() if candidate.names[0].casefold() == reply.casefold()],
        [candidate for option, candidate in options.items() if reply.casefold() in option.casefold()],
    ):
        if len(matches) == 1:
            return matches[0]
    return decide(reply, list(options.values())).chosen
