"""What a case is for each tool, and how it is scored. A case scores the share of its checks that pass."""

import asyncio
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, ConfigDict, Field

from briefroom import executors
from briefroom import tool_schemas as tools
from briefroom.evidence.check import check_claims
from briefroom.llm.errors import ModelError
from briefroom.models import BriefroomError, Claim, Event, Record, ToolResult, Usage, Verdict
from briefroom.reports.labels import label
from briefroom.reports.translation import what_changed
from briefroom.sgr_agent import ResearchAssistantAgent
from briefroom.text.languages import language_code, text_language
from briefroom.tools.context import Context

Texts = Annotated[list[str], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]


@dataclass
class Outcome:
    checks: list[tuple[bool, str]]
    """Whether each passed, and what to say if it did not."""
    usage: Usage = field(default_factory=Usage)
    measures: dict[str, float] = field(default_factory=dict)


class EvalCase(Record, ABC):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    leaves_traces: ClassVar[bool] = False
    """It would write to memory or the workspace, so it is run in scratch ones."""

    @abstractmethod
    async def run(self, context: Context) -> Outcome: ...

    @property
    def title(self) -> str:
        return str(next(iter(dict(self).values())))


class LookUpCase(EvalCase):
    company: str
    expect: Texts = []
    """Empty for a company that does not exist."""

    async def run(self, context: Context) -> Outcome:
        try:
            result = await executors.get_company_info(tools.GetCompanyInfo(company_name=self.company), context)
        except BriefroomError:
            if self.expect:
                raise
            return Outcome([(True, "")])
        return Outcome(_must_contain(result.text, self.expect) or [(False, f"it was taken for {result.subject}")])


class SearchCase(EvalCase):
    query: str
    expect: Texts = Field(min_length=1)

    async def run(self, context: Context) -> Outcome:
        result = await executors.web_search(tools.WebSearch(query=self.query), context)
        return Outcome(_must_contain(" ".join(passage.text for passage in result.passages), self.expect))


class DocumentCase(EvalCase):
    company: str
    expect: Texts = []
    absent: Texts = []

    leaves_traces = True

    async def run(self, context: Context) -> Outcome:
        result = await executors.generate_document(tools.GenerateDocument(company_name=self.company), context)
        text, claims = _text_of(result), result.document.claims if result.document else []
        headings = [f"## {label(key, 'en')}" for key in ("summary", "overview", "sources")]
        return Outcome(
            [*_must_contain(text, headings + self.expect), *_must_lack(text, self.absent), _all_supported(claims)]
        )


class TranslationCase(EvalCase):
    text: str
    language: str
    expect: Texts = []

    async def run(self, context: Context) -> Outcome:
        call = tools.TranslateDocument(document=self.text, target_language=self.language)
        result = await executors.translate_document(call, context)
        text = _text_of(result)
        change = what_changed(self.text, text, text_language(self.text), language_code(self.language) or "")
        whole = (not result.incomplete, "part of it was left untranslated")
        return Outcome([whole, (not change, change), *_must_contain(text, self.expect)])


class FilterCase(EvalCase):
    text: str
    remove: Texts = []
    keep: Texts = Field(min_length=1)

    async def run(self, context: Context) -> Outcome:
        text = _text_of(await executors.security_filter(tools.SecurityFilter(document=self.text), context))
        return Outcome([*_must_lack(text, self.remove), *_must_contain(text, self.keep)])


class ClaimCase(EvalCase):
    claim: str
    sources: Texts
    verdict: Verdict

    async def run(self, context: Context) -> Outcome:
        verdicts = {claim.verdict for claim in await asyncio.to_thread(check_claims, self.claim, self.sources)}
        worst = next(
            (verdict for verdict in ("unsupported", "unchecked", "supported") if verdict in verdicts), "unchecked"
        )
        return Outcome([(worst == self.verdict, f"it was judged {worst}, not {self.verdict}")])


class AgentCase(EvalCase):
    request: str
    tools: Texts = []
    """The tools that the task needs. Any other but the one that ends it counts against the choice."""
    allowed: Texts = []
    expect: Texts = []
    files: dict[str, str] = {}

    leaves_traces = True

    async def run(self, context: Context) -> Outcome:
        for path, content in self.files.items():
            await asyncio.to_thread(context.workspace.create, path, content, operation="")
        events: list[Event] = []
        agent = ResearchAssistantAgent(context.task.settings)
        result = await agent.execute_task_async(
            self.request, listener=events.append, offline=context.task.options.offline, yes=True
        )
        if result.status == "failed" and context.model and not result.usage.model_calls:
            raise ModelError(result.answer)
        cause = result.answer if result.status == "failed" else " ".join(result.notices[-1:])
        called = {e.call.name for e in events if e.type == "tool_finished"} - {"simple_answer", "report_completion"}
        chose_well = set(self.tools) <= called <= {*self.tools, *self.allowed}
        checks = [
            (result.status == "completed", f"it ended as {result.status}" + (cause and f": {cause}")),
            (chose_well, f"it called {', '.join(sorted(called)) or 'no tool'}"),
            *_must_contain(result.answer, self.expect),
        ]
        measures = {"tool_choice": float(chose_well)}
        if result.claims:
            checks.append(_all_supported(result.claims))
            measures["supported_claims"] = sum(c.verdict == "supported" for c in result.claims) / len(result.claims)
        return Outcome(checks, result.usage, measures)


def _plain(text: str) -> str:
    return " ".join(text.replace("\\", "").casefold().split())


def _must_contain(text: str, wanted: list[str]) -> list[tuple[bool, str]]:
    """An expected text may give alternatives, as in "Umsatz|Erlös"."""
    return [(any(_plain(one) in _plain(text) for one in words.split("|")), f"it lacks {words!r}") for words in wanted]


def _must_lack(text: str, unwanted: list[str]) -> list[tuple[bool, str]]:
    return [(_plain(words) not in _plain(text), f"it holds {words!r}") for words in unwanted]


def _all_supported(claims: list[Claim]) -> tuple[bool, str]:
    failed = sum(claim.verdict == "unsupported" for claim in claims)
    return bool(claims) and not failed, f"{failed} of its {len(claims)} claims are unsupported"


def _text_of(result: ToolResult) -> str:
    return result.document.markdown if result.document else ""
