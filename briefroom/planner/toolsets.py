"""Which tools a model is offered: all of them, unless its context is small or the request is for a briefing alone."""

from functools import cache

from briefroom import tool_schemas as tools
from briefroom.llm.connection import SMALL_CONTEXT_TOKENS
from briefroom.llm.messages import ToolSpec, tool_spec
from briefroom.planner.intents import Kind, briefing_alone, read_intent
from briefroom.reports.forms.request import asked_form

_FILE_TOOLS = (tools.ReadLocalFile, tools.SearchWorkspace, tools.ListDirectory)
_RESEARCH_TOOLS: tuple[type[tools.Tool], ...] = (
    tools.WebSearch,
    tools.GetCompanyInfo,
    tools.GetFinancials,
    tools.ReadFiling,
    tools.SearchWorkspace,
    tools.Calculator,
)
_FOR_KIND: dict[Kind, tuple[type[tools.Tool], ...]] = {
    "briefing": (tools.GetCompanyInfo, tools.WebSearch, tools.GenerateDocument, tools.ReportCompletion),
    "compare": (tools.CompareCompanies, tools.WebSearch, tools.ReportCompletion),
    "report": (tools.WebSearch, tools.SearchWorkspace, tools.CreateReport, tools.ReportCompletion),
    "form": (
        tools.GetCompanyInfo,
        tools.WebSearch,
        tools.ReadLocalFile,
        tools.CreateDeliverable,
        tools.ReportCompletion,
    ),
    "calculate": (tools.Calculator,),
    "time": (tools.GetCurrentDatetime,),
    "count_days": (tools.GetCurrentDatetime, tools.Calculator),
    "past_requests": (tools.RecallMemory,),
    "past_files": (tools.RecallMemory, tools.ListDirectory),
    "recall": (tools.RecallMemory,),
    "read_page": (tools.ReadWebpage,),
    "list": _FILE_TOOLS,
    "read": _FILE_TOOLS,
    "search_files": _FILE_TOOLS,
    "create": (tools.CreateLocalFile,),
    "update": (tools.ReadLocalFile, tools.UpdateLocalFile),
    "annual_report": (tools.FetchAnnualReport,),
    "check": (tools.CheckDocument, tools.ReportCompletion),
    "undo": (tools.UndoFileChange,),
    "make_folder": (tools.CreateDirectory, tools.CreateLocalFile),
    "move": (tools.ListDirectory, tools.MoveFile),
    "delete": (tools.ListDirectory, tools.DeleteFile, tools.ReadLocalFile, tools.UpdateLocalFile),
    "unclear_change": (
        tools.ListDirectory,
        tools.ReadLocalFile,
        tools.CreateLocalFile,
        tools.UpdateLocalFile,
        tools.MoveFile,
    ),
    "translate": (tools.TranslateDocument, tools.ReportCompletion),
    "redact": (tools.SecurityFilter, tools.ReportCompletion),
    "export": (tools.ExportDocument, tools.ReportCompletion),
    "save_as": (tools.ReadLocalFile, tools.CreateLocalFile, tools.ExportDocument),
    "write": (tools.WebSearch, tools.ReadLocalFile, tools.CreateLocalFile, tools.UpdateLocalFile),
}
# Each tool is paid for in every request, and a briefing that is asked for alone needs none of these.
_BESIDE_A_BRIEFING = (
    tools.CreateReport,
    tools.SecurityFilter,
    tools.CheckDocument,
    tools.GetCurrentDatetime,
    tools.CreateLocalFile,
    tools.UpdateLocalFile,
    tools.MoveFile,
    tools.DeleteFile,
    tools.UndoFileChange,
    tools.CreateDirectory,
)


def is_small(context_tokens: int | None) -> bool:
    return context_tokens is not None and context_tokens < SMALL_CONTEXT_TOKENS


def toolset(request: str, context_tokens: int | None) -> list[ToolSpec]:
    """generate_reasoning comes first. The list is the same for every call of a run."""
    if not is_small(context_tokens):
        left_out = _BESIDE_A_BRIEFING if briefing_alone(request) else ()
        return [_spec(name) for name, tool in tools.TOOLS.items() if tool not in left_out]
    kind: Kind = "form" if asked_form(request) else read_intent(request).kind
    chosen = [tool.name for tool in _FOR_KIND.get(kind, _RESEARCH_TOOLS)]
    return [_spec(name) for name in (tools.GenerateReasoning.name, *chosen, tools.SimpleAnswer.name)]


@cache
def _spec(name: str) -> ToolSpec:
    return tool_spec(name, tools.TOOLS[name])
