"""What the model may ask for. A class's docstring is what the model reads, and every word is sent with every call."""

import json
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from briefroom.models import Record, ToolCall

Phase = Literal["read", "write", "end"]

TOOLS: dict[str, type["Tool"]] = {}


def _as_list(value: Any) -> Any:
    """Small models send a lone string, or a list written as a string, where a list is due."""
    if not isinstance(value, str):
        return value
    return json.loads(value) if value.startswith('["') else [value]


def _clipped(limit: int, keyword: str = "maxLength") -> tuple[Any, ...]:
    return AfterValidator(lambda value: value[:limit]), Field(json_schema_extra={keyword: limit})


Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1), Field(json_schema_extra={"maxLength": 200})
]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Names = Annotated[list[Name], Field(min_length=1, max_length=8), BeforeValidator(_as_list)]
Metrics = Annotated[list[Name], Field(max_length=60), BeforeValidator(_as_list)]
Step = Annotated[str, *_clipped(160)]
Day = Annotated[str, StringConstraints(pattern=r"^(\d{4}-\d\d-\d\d)?$")]


class Tool(Record):
    """In one reply, `read` calls run together, then `write` calls in order, then the `end` call."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: ClassVar[str]
    phase: ClassVar[Phase]

    def __init_subclass__(cls, *, name: str, phase: Phase = "read") -> None:
        super().__init_subclass__()
        cls.name, cls.phase = name, phase
        TOOLS[name] = cls


def phase_of(call: ToolCall) -> Phase:
    return TOOLS[call.name].phase if call.name in TOOLS else "read"


def explain(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors()[:5])


class GenerateReasoning(Tool, name="generate_reasoning"):
    """Think before acting. task_completed: whether your next reply ends the task."""

    situation: Annotated[str, *_clipped(400)]
    plan: Annotated[list[Step], BeforeValidator(_as_list), *_clipped(6, "maxItems")]
    task_completed: bool


class Clarification(Tool, name="clarification"):
    """Ask the user up to three questions, and wait. options: likely answers."""

    questions: Annotated[list[Text], Field(min_length=1), BeforeValidator(_as_list)]
    options: Names | None = None


class SimpleAnswer(Tool, name="simple_answer", phase="end"):
    """End the task with an answer in Markdown."""

    answer: Text


class ReportCompletion(Tool, name="report_completion", phase="end"):
    """End the task once its document or file is written."""

    summary: str


class GetCompanyInfo(Tool, name="get_company_info"):
    """A company's facts, financials and risks, from filings, reference works and the firm's records."""

    company_name: Name


class GetFinancials(Tool, name="get_financials"):
    """Exact statement lines and ratios. metrics: such as operating_margin, free_cash_flow, net_debt_to_ebitda,
    inventory_days; default all. period: annual, quarterly, ttm, or such as FY2023, Q3 2025. last: how many.
    segments: add parts; segment: only this one."""

    company_names: Names
    metrics: Metrics | None = None
    period: str | None = None
    last: int | None = None
    segments: bool | None = None
    segment: str | None = None


class FetchAnnualReport(Tool, name="fetch_annual_report", phase="write"):
    """Download and read the annual report from the site of a company whose accounts no register has."""

    company_name: Name


class ReadFiling(Tool, name="read_filing"):
    """Passages and tables from a company's SEC filings. form: 10-K, 10-Q, 8-K, proxy, earnings release; default the
    latest of each. section: such as business, risk_factors, Item 7, or a heading."""

    company_name: Name
    question: Text
    form: str | None = None
    section: str | None = None
    year: int | None = None


class CompareCompanies(Tool, name="compare_companies", phase="write"):
    """Give the user a table of companies side by side, with median and rank. Options as for get_financials."""

    company_names: Annotated[Names, Field(min_length=2)]
    metrics: Metrics | None = None
    period: str | None = None
    last: int | None = None


class WebSearch(Tool, name="web_search"):
    """Search, and get the best passages of the top pages, already read. Dates are YYYY-MM-DD."""

    query: Text
    source: Literal["web", "wikipedia", "hackernews", "arxiv"] | None = None
    domains: Annotated[list[str], BeforeValidator(_as_list)] | None = None
    news: bool | None = None
    since: Day | None = None
    until: Day | None = None


class ReadWebpage(Tool, name="read_webpage"):
    """Read a page or PDF for a question."""

    url: Text
    question: str | None = None


class FetchTopPages(Tool, name="fetch_top_pages"):
    """Read several pages for a question."""

    urls: Annotated[list[Text], Field(min_length=1, max_length=8), BeforeValidator(_as_list)]
    question: str | None = None


class GenerateDocument(Tool, name="generate_document", phase="write"):
    """Save a company briefing. content: short cited sections under ## Summary, Key Products, Risk Factors, Recent
    Developments, Public Products (lines of business), Partnerships, Recent News (dated), Questions to Ask. Code adds
    the overview, financials and any section left out. meeting: whom the user meets, and why."""

    company_name: Name
    meeting: str | None = None
    content: Annotated[str, BeforeValidator(lambda value: value or "")] = ""


class CreateReport(Tool, name="create_report", phase="write"):
    """Save a report. content: cited Markdown under ## Summary and ## Key Facts."""

    title: Text
    content: Text
    suggested_text: str | None = None


class CreateDeliverable(Tool, name="create_deliverable", phase="write"):
    """Save a short note, email, swot, benchmark or deck (also as PPTX). length: such as 5 slides, 1 page, 150 words.
    content: cited Markdown; with none, code writes it from company_names. Deck: per slide, ## a sentence stating the
    finding; a small table, or "Chart:" with a metric, segment mix, revenue bridge or profit bridge for code to draw;
    up to 3 bullets; > speaker notes. Benchmark: code adds the tables."""

    form: Literal["note", "email", "swot", "benchmark", "deck"]
    title: str | None = None
    content: str | None = None
    company_names: Annotated[list[Name], Field(max_length=8), BeforeValidator(_as_list)] | None = None
    length: str | None = None


class TranslateDocument(Tool, name="translate_document", phase="write"):
    """Translate a workspace file or text."""

    document: Text
    target_language: Name


class SecurityFilter(Tool, name="security_filter", phase="write"):
    """Make a client-safe copy of a workspace file or text."""

    document: Text


class CheckDocument(Tool, name="check_document", phase="write"):
    """Tie out the figures of the user's own deck, memo or workbook against companies' filings or other files."""

    path: Name
    company_names: Names | None = None
    source_paths: Names | None = None


class ExportDocument(Tool, name="export_document", phase="write"):
    """Export a Markdown file; by default, the latest document. review: append the check's verdicts and reasons."""

    format: Literal["docx", "pdf", "pptx", "xlsx"]
    path: str | None = None
    review: bool | None = None


class Calculator(Tool, name="calculator"):
    """Exact arithmetic, with a result that can be cited; also 15% of 80, growth(old, new), cagr(old, new, years)."""

    expression: Text


class GetCurrentDatetime(Tool, name="get_current_datetime"):
    """The date and time, here or in a zone or city."""

    timezone: str | None = None


class ReadLocalFile(Tool, name="read_local_file"):
    """Read a workspace file. For a long one give a question, or a part such as "pages 3-5"."""

    path: Name
    question: str | None = None
    part: str | None = None


class CreateLocalFile(Tool, name="create_local_file", phase="write"):
    """Create a new text file."""

    path: Name
    content: str


class UpdateLocalFile(Tool, name="update_local_file", phase="write"):
    """Change a text file. With passage, replace changes only that exact text."""

    path: Name
    content: str
    mode: Literal["append", "prepend", "replace"]
    passage: str | None = None


class MoveFile(Tool, name="move_file", phase="write"):
    """Move or rename a file or folder."""

    path: Name
    destination: Name


class DeleteFile(Tool, name="delete_file", phase="write"):
    """Put a file or folder in the bin."""

    path: Name


class UndoFileChange(Tool, name="undo_file_change", phase="write"):
    """Undo the last change to a file."""

    path: str | None = None


class ListDirectory(Tool, name="list_directory"):
    """List a workspace folder; "." is the top."""

    path: Annotated[str, BeforeValidator(lambda value: value or ".")] = "."
    tree: bool | None = None
    depth: Annotated[int, Field(ge=1)] | None = None


class CreateDirectory(Tool, name="create_directory", phase="write"):
    """Create a folder; the user is asked to confirm."""

    path: Name


class SearchWorkspace(Tool, name="search_workspace"):
    """Search inside the user's files."""

    query: Text


class RecallMemory(Tool, name="recall_memory"):
    """Find earlier tasks, with their findings and files; "" gives the latest."""

    query: Annotated[str, BeforeValidator(lambda value: value or "")] = ""
