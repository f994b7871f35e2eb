"""Briefroom's tools for other assistants, over the Model Context Protocol."""

import asyncio
from contextlib import aclosing
from dataclasses import replace
from typing import Annotated, Any

from mcp.server.fastmcp import Context, FastMCP
from mcp.server.fastmcp.exceptions import ToolError
from mcp.types import ClientCapabilities, ElicitationCapability, ToolAnnotations
from pydantic import BaseModel, Field

from briefroom import __version__
from briefroom.companies.describe import describe
from briefroom.companies.directory import outside_a_run
from briefroom.companies.queries import Query
from briefroom.evidence import check
from briefroom.evidence.ledger import Ledger
from briefroom.financials import Financials, find_financials
from briefroom.models import Claim, Depth, InputError, Question, RunEnded, SourceRef, TaskResult
from briefroom.privacy import redaction
from briefroom.progress import step_text
from briefroom.runs.intake import waiting_for
from briefroom.sgr_agent import ResearchAssistantAgent
from briefroom.store.journal import Runs
from briefroom.task import Task, WaitForUser
from briefroom.text.languages import language_code
from briefroom.tool_schemas import ReadFiling
from briefroom.tools.filings import filed_texts, show_filing

PROFILE_CHARACTERS = 12_000
INSTRUCTIONS = (
    "Cited research whose figures are checked against their sources. Keep each [n] and [unverified] mark when you "
    "quote an answer. If a result's status is needs_input, put its question to the user, and pass their words to "
    "`reply`. If it is partial, say so."
)

Call = Context[Any, Any, Any]
Language = Annotated[str | None, Field(description="The answer's language; by default, that of the request")]


class CompanyFacts(BaseModel):
    name: str = ""
    facts: str = Field("", description="Facts or passages, each with its source as [n]")
    sources: list[SourceRef] = []
    notices: list[str] = []
    question: Question | None = Field(None, description="If set, call again with one of its options as `choice`")


class CheckedClaims(BaseModel):
    claims: list[Claim]


class Removed(BaseModel):
    start: int
    end: int
    kind: str


class RedactedText(BaseModel):
    text: str
    findings: list[Removed]


class Consent(BaseModel):
    allow: bool


class Tools:
    """Each public method is a tool, and its docstring is what the calling assistant reads."""

    def __init__(self, task: Task) -> None:
        self._task = task

    async def research(
        self,
        question: str,
        call: Call,
        context: Annotated[str, Field(description="Background, such as who the answer is for")] = "",
        draft: Annotated[str, Field(description="The user's draft, which suggested_text is to fit")] = "",
        depth: Depth = "standard",
        language: Language = None,
        session_id: Annotated[str | None, Field(description="That of an earlier result, to follow it up")] = None,
    ) -> TaskResult:
        """Research a question on the web and in the user's files. Gives a cited answer with a verdict on each claim."""
        return await self._run(call, question, session_id, language, context=context, draft=draft, depth=depth)

    async def company_briefing(
        self, company: str, call: Call, depth: Depth = "standard", language: Language = None
    ) -> TaskResult:
        """Write and save a cited briefing on a company: overview, financials, developments and risks."""
        return await self._run(call, f"Generate a company briefing for {company}", None, language, depth=depth)

    async def reply(self, session_id: str, text: str, call: Call) -> TaskResult:
        """Give the user's answer to a result whose status is needs_input."""
        if not await asyncio.to_thread(self._waiting_in, session_id):
            raise InputError("Nothing in that session waits for a reply. To follow a result up, use `research`.")
        return await self._run(call, text, session_id, None)

    async def look_up_company(self, company: str, choice: str = "") -> CompanyFacts:
        """Facts and figures on a company, by name or ticker, from filings, Wikidata and the firm's records."""
        task, ledger = replace(self._task, notices=[], replies={}), Ledger()
        try:
            profile = await outside_a_run(task, ledger, lambda found: found.look_up_in_depth(company), choice)
        except WaitForUser as wait:
            return CompanyFacts(question=wait.question, notices=task.notices)
        facts, sources = describe(profile, characters=PROFILE_CHARACTERS), [source.reference for source in ledger]
        return CompanyFacts(name=profile.name, facts=facts, sources=sources, notices=task.notices)

    async def get_financials(
        self,
        company: str,
        metrics: Annotated[
            tuple[str, ...], Field(description="Such as revenue or free_cash_flow; by default all")
        ] = (),
        period: Annotated[str, Field(description="annual, quarterly, ttm, or such as FY2023 or Q3 2025")] = "annual",
        last: int | None = None,
        segments: bool = False,
    ) -> Financials:
        """A company's statement lines and ratios, exact, each with its period and its filing."""
        task = replace(self._task, notices=[], replies={})
        return (await find_financials(task, company, Query.of(metrics, period, last, segments))).result

    async def read_filing(
        self,
        company: str,
        question: str,
        form: Annotated[str, Field(description="10-K, 10-Q, 20-F, 40-F, 8-K, 6-K, proxy or earnings release")] = "",
        section: Annotated[str, Field(description="Such as business, risk_factors, Item 7, or a heading")] = "",
        year: int | None = None,
        choice: str = "",
    ) -> CompanyFacts:
        """The passages and tables of a company's SEC filings that bear on a question; by default, the latest."""
        task, ledger = replace(self._task, notices=[], replies={}), Ledger()
        call = ReadFiling(company_name=company, question=question, form=form, section=section, year=year)
        try:
            profile, texts = await outside_a_run(task, ledger, lambda found: filed_texts(found, call), choice)
        except WaitForUser as wait:
            return CompanyFacts(question=wait.question, notices=task.notices)
        shown = await asyncio.to_thread(show_filing, call, profile, texts, ledger, PROFILE_CHARACTERS)
        return CompanyFacts(name=profile.name, facts=shown.text, sources=shown.sources, notices=task.notices)

    async def check_claims(
        self, text: str, sources: Annotated[list[str], Field(description="Their texts, which [1], [2] and so on cite")]
    ) -> CheckedClaims:
        """Check a text's figures, quotations and citations against its sources. Nothing is sent anywhere."""
        return CheckedClaims(claims=await asyncio.to_thread(check.check_claims, text, sources))

    async def redact(
        self, text: str, terms: Annotated[tuple[str, ...], Field(description="More words and names to remove")] = ()
    ) -> RedactedText:
        """Replace personal data, secrets, code names and listed terms with [REDACTED]."""
        safe = await asyncio.to_thread(redaction.redact, text, terms=terms, task=self._task)
        findings = [Removed(start=start, end=end, kind=kind) for start, end, kind in safe.findings]
        return RedactedText(text=safe.text, findings=findings)

    async def _run(
        self, call: Call, request: str, session_id: str | None, language: str | None, **options: Any
    ) -> TaskResult:
        task = self._task
        if language and not language_code(language):
            raise InputError(f"Unknown language {language[:40]}. Give its code or its English name.")
        options |= {"language": language and language_code(language), "offline": task.options.offline}
        agent = ResearchAssistantAgent(task.settings, session_id=session_id, client=task.scope.client)
        waiting = await asyncio.to_thread(self._waiting_in, agent.session_id)
        # The console, or a call that was cut off, may have left one. The assistant's "yes" is not the user's.
        if waiting and waiting.kind == "confirmation" and not (task.options.yes or await _user_agrees(call, waiting)):
            raise ToolError(f"That session waits for the user's own agreement, which was not given: {waiting.text}")
        refused = []
        while True:
            async with aclosing(agent.stream_task(request, yes=task.options.yes, **options)) as events:
                async for event in events:
                    if isinstance(event, RunEnded):
                        result = event.result
                    elif event.position >= 0 and (text := step_text(event)):
                        await call.report_progress(event.position, message=text)
            if not (result.question and result.question.kind == "confirmation"):
                break
            request = "Yes" if await _user_agrees(call, result.question) else "No"
            refused += [f"Not agreed to: {result.question.text}"] if request == "No" else []
        if result.status in ("failed", "cancelled"):
            raise ToolError(" ".join([result.answer, *refused]))
        return result.model_copy(update={"notices": [*result.notices, *refused]})

    def _waiting_in(self, session_id: str) -> Question | None:
        runs = Runs(self._task.database, self._task.scope.owner)
        last = runs.in_session(session_id, client=self._task.scope.client, limit=1) if session_id.isprintable() else []
        return waiting_for(runs, last[0]) if last else None


async def _user_agrees(call: Call, question: Question) -> bool:
    """Only the person may agree, never the calling model. A host that cannot ask them gets a refusal."""
    if not call.session.check_client_capability(ClientCapabilities(elicitation=ElicitationCapability())):
        return False
    answer = await call.elicit(question.text, Consent)
    return answer.action == "accept" and answer.data.allow


def create_server(task: Task) -> FastMCP:
    server, tools = FastMCP("briefroom", instructions=INSTRUCTIONS, log_level="WARNING"), Tools(task)
    # FastMCP takes no version, and would announce the library's.
    server._mcp_server.version = __version__
    for working in (tools.research, tools.company_briefing, tools.reply):
        server.add_tool(working, annotations=ToolAnnotations(readOnlyHint=False, openWorldHint=True))
    for reading in (tools.look_up_company, tools.get_financials, tools.read_filing):
        server.add_tool(reading, annotations=ToolAnnotations(readOnlyHint=True, openWorldHint=True))
    for local in (tools.check_claims, tools.redact):
        server.add_tool(local, annotations=ToolAnnotations(readOnlyHint=True, openWorldHint=False))
    return server
