"""The types that every layer shares: errors, evidence, a task's result, and the events of a run."""

from bisect import bisect_right
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

Status = Literal["completed", "partial", "needs_input", "failed", "cancelled"]
Depth = Literal["quick", "standard", "thorough"]
Verdict = Literal["supported", "unsupported", "unchecked"]
ClaimKind = Literal["fact", "derived", "estimate", "judgement"]
SourceKind = Literal["web", "news", "filing", "reference", "sample", "synthetic", "file", "record"]
PeriodKind = Literal["year", "quarter", "ttm", "part", "day"]
Axis = Literal["business", "product", "geography"]

LOCAL_OWNER = "local"
INTERNAL_KINDS: tuple[SourceKind, ...] = ("file", "record")


class BriefroomError(Exception):
    """A failure whose message is one line, fit to show to the user."""


class InputError(BriefroomError):
    """Wrong usage, a wrong setting, or an input file that cannot be used."""


class SourceError(BriefroomError):
    """One source failed or was refused. The task goes on, with the message as a notice."""


class Record(BaseModel):
    # Validators are built at first use, which keeps start-up short.
    model_config = ConfigDict(defer_build=True)


class Scope(Record, frozen=True):
    """Whose data a task sees. An empty client means work for no client."""

    owner: str = LOCAL_OWNER
    client: str = ""


class Place(Record):
    """A page, sheet, slide or section, and the offset in the text at which it starts."""

    offset: int
    label: str


class Period(Record, frozen=True):
    """A span or, with no start, a balance's day. A source that gives only a year's end leaves its start out too."""

    start: date | None = None
    end: date
    label: str = Field(description="The company's own, such as FY2024 or Q3 FY2025")
    kind: PeriodKind
    precision: Literal["day", "month", "year"] = Field("day", description="How much of `end` the source states")

    @property
    def on_last_day(self) -> "Period":
        return self.model_copy(update={"start": None, "kind": "day"})


class Origin(Record, frozen=True):
    """Where a figure is printed: a filing or file, and its line, tag or page."""

    title: str = ""
    url: str = ""
    place: str = ""


def currency_of(unit: str) -> str | None:
    """USD for "USD" and for "USD/share"."""
    return unit[:3] if unit[:3].isupper() else None


class Fact(Record, frozen=True):
    """One exact figure about a company. One that was worked out also has its formula and inputs."""

    metric: str = Field(description="A key of the catalogue; for an input, it may be an XBRL tag")
    value: Decimal = Field(description="In whole units; a ratio in per cent is 24.0, not 0.24")
    unit: str = Field(description="A currency's code, USD/share, shares, %, x or days")
    period: Period
    segment: str | None = None
    axis: Axis | None = None
    basis: Literal["reported", "adjusted", "guidance"] = "reported"
    upper: Decimal | None = Field(None, description="Of guidance that is a range: its top, with `value` as its bottom")
    is_adjusted_target: bool = Field(False, description="It is guidance for an adjusted figure")
    origin: Origin = Field(default_factory=Origin)
    formula: str | None = None
    inputs: tuple["Fact", ...] = ()
    restated_from: Decimal | None = Field(None, description="What was first filed, if that differs by over 1%")
    breaks_series: bool = Field(False, description="It was restated and the year before was not")

    @field_validator("period", "origin")
    @staticmethod
    @lru_cache(maxsize=2000)
    def _shared(value: Period | Origin) -> Period | Origin:
        """A filer's thousands of facts repeat these, so equal ones become one object."""
        return value

    @property
    def currency(self) -> str | None:
        return currency_of(self.unit)

    @property
    def key(self) -> str:
        """Tells it from the other facts of its source."""
        basis = f"adjusted {self.basis}" if self.is_adjusted_target else self.basis
        return "|".join([self.metric, self.period.label, self.axis or "", self.segment or "", basis])

    @property
    def part(self) -> tuple[Axis, str] | None:
        return (self.axis, self.segment) if self.axis and self.segment else None


class Document(Record):
    """Anything that was read, kept whole. Tables stand in the text as Markdown pipe tables."""

    title: str
    url: str = Field(description="A web address, or a workspace path such as notes.pdf#page=3")
    text: str
    kind: SourceKind = "web"
    published: date | None = None
    places: list[Place] = []
    facts: list[Fact] = Field([], description="Its figures, where they are known exactly")

    @property
    def internal(self) -> bool:
        return self.kind in INTERNAL_KINDS

    @property
    def whole_url(self) -> str:
        """Its address without the page, sheet or slide. A file's own name may hold a # too."""
        if self.kind != "file":
            return self.url.partition("#")[0]
        path, _, part = self.url.rpartition("#")
        return path if path and part.startswith(("page=", "sheet=", "slide=")) else self.url

    def place_at(self, offset: int) -> str:
        index = bisect_right(self.places, offset, key=lambda place: place.offset)
        return self.places[index - 1].label if index else ""


class Source(Document):
    """A document with the number by which one run cites it."""

    n: int
    retrieved: date

    @property
    def reference(self) -> "SourceRef":
        return SourceRef(n=self.n, title=self.title, url=self.url, kind=self.kind, published=self.published)


class SourceRef(Record):
    n: int
    title: str
    url: str
    kind: SourceKind = "web"
    published: date | None = None

    @property
    def internal(self) -> bool:
        return self.kind in INTERNAL_KINDS


class Passage(Record):
    """A stretch of source `n`, from offset `start` of its text."""

    n: int
    text: str
    start: int = 0


class Correction(Record):
    """A claim's figure, and the one that its source gives for the same thing."""

    stated: str
    right: str


class Claim(Record):
    text: str
    sources: list[int] = []
    verdict: Verdict
    quote: str = ""
    reason: str = ""
    place: str = Field("", description="The page, sheet or section of the quote")
    figures: list[str] = Field([], description="The claim's figures, as the quote spells them")
    notes: list[str] = Field([], description="The sum behind a derived figure; agreement, conflict or staleness")
    checked_by: Literal["look-up", "text", "model"] = "text"
    kind: ClaimKind = "fact"
    location: str = Field("", description="Its slide, page, section or cell in the checked document")
    facts: list[str] = Field([], description="For a claim that was looked up, the keys of its facts in its sources")
    correction: Correction | None = None
    accepted: bool = Field(False, description="The user stands by it on their own word. Its verdict stays as it was")

    @property
    def is_open(self) -> bool:
        return self.verdict == "unsupported" and not self.accepted

    @property
    def standing(self) -> str:
        return "accepted" if self.accepted else self.verdict

    @property
    def conflicts(self) -> list[str]:
        return [note for note in self.notes if note.startswith("Conflict")]


class QuotedLine(Record):
    """A line that code wrote from the words of source `n`."""

    text: str
    n: int
    taken: str = Field(description="The part of the line that is the source's")
    evidence: list[str] = Field(description="The stretches of the source from which that part was taken")


class Usage(Record):
    model_calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: float | None = None

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            model_calls=self.model_calls + other.model_calls,
            prompt_tokens=self.prompt_tokens + other.prompt_tokens,
            completion_tokens=self.completion_tokens + other.completion_tokens,
            cost=None if self.cost is None and other.cost is None else (self.cost or 0) + (other.cost or 0),
        )


class Question(Record):
    """What a run waits for. The reply is kept under `key`, so the same question is never asked twice."""

    key: str
    kind: Literal["clarification", "confirmation", "contact"]
    text: str
    options: list[str] = []


class FileChange(Record):
    path: str
    diff: str = Field(description="For any kind but text, one line that says what happened")
    kind: Literal["text", "move", "delete", "folder"] = "text"
    moved_to: str = ""
    key: str = Field("", description="Names the change in the workspace's history")
    is_undo: bool = False


class Selection(Record):
    """Where in a file a draft was taken from, as offsets into its text."""

    path: str
    start: int = Field(ge=0)
    end: int = Field(ge=0)
    digest: str = Field(description="Of the file's text, for which alone the offsets hold")
    is_whole: bool = False


class TaskOptions(Record):
    depth: Depth = "standard"
    language: str | None = Field(None, description="The answer's language code; by default, that of the request")
    offline: bool = False
    yes: bool = Field(False, description="Grants every confirmation")
    interactive: bool = Field(False, description="A person is in a chat and can be asked optional questions")
    context: str = Field("", description="Background for the request, such as earlier messages")
    draft: str = Field("", description="The user's draft or selection, which a suggested text is to fit")
    selection: Selection | None = None


class TaskResult(Record):
    run_id: str
    session_id: str
    status: Status
    answer: str
    files: list[str] = []
    sources: list[SourceRef] = []
    claims: list[Claim] = []
    notices: list[str] = []
    usage: Usage = Field(default_factory=Usage)
    question: Question | None = None
    changes: list[FileChange] = []
    suggested_text: str = ""
    unsaved: bool = Field(False, description="The answer holds a document that could not be saved; resuming saves it")


class ToolCall(Record):
    id: str
    name: str
    arguments: str = Field(description="JSON text, as the model wrote it")


class Deliverable(Record):
    """Checked text that is ready for the user."""

    markdown: str
    claims: list[Claim] = []
    suggested_text: str = ""
    private: bool = Field(False, description="It shows private material, which the model was not shown")
    public_version: str = Field("", description="The briefing that public sources alone give, for a client-safe copy")


class ToolResult(Record):
    text: str = Field(description="What the model reads")
    summary: str = Field("", description="One line for the user")
    outcome: Literal["ok", "error", "repair", "repeated", "over_budget"] = "ok"
    incomplete: bool = Field(False, description="It did only part of its job, which makes the task's result partial")
    subject: str = Field("", description="The company that a look-up settled on; of several, the first")
    other_subjects: list[str] = []
    sent_as: str | None = Field(None, description="A query as it left, where something was withheld from it")
    listing: str = Field("", description="A folder's entries, one a line")
    note: str = Field("", description="What was left out of a file that was read")
    private: bool = Field(False, description="The text holds material from private files or records")
    sources: list[SourceRef] = []
    passages: list[Passage] = []
    files: list[str] = []
    changes: list[FileChange] = []
    document: Deliverable | None = None
    failed: list[str] = Field([], description="The sentences that went back for repair, in the order of their numbers")
    unsaved: str = Field("", description="The path under which the document could not be saved")
    answer: Deliverable | None = Field(None, description="Set by the call that ends the task")


class Turn(Record):
    """One reply of the model or the built-in planner."""

    calls: list[ToolCall] = []
    text: str = ""
    echo: dict[str, Any] = Field({}, description="What the server needs sent back, such as thought signatures")
    usage: Usage = Field(default_factory=Usage)


class BaseEvent(Record):
    at: float = Field(0, description="Seconds since the epoch")
    position: int = Field(-1, description="The place in the run's journal; -1 for an event that is not stored")


class RunStarted(BaseEvent):
    type: Literal["run_started"] = "run_started"
    run_id: str
    session_id: str
    request: str
    planner: str = Field(description="The model's name, or 'built-in planner'")
    background: str = Field("", description="The date, the conversation and recalled tasks; erased at the end")
    private: bool = Field(False, description="The background holds material from private files or records")


class Reasoned(BaseEvent):
    type: Literal["reasoned"] = "reasoned"
    round: int
    situation: str
    plan: list[str]
    task_completed: bool
    turn: Turn


class ActionsChosen(BaseEvent):
    type: Literal["actions_chosen"] = "actions_chosen"
    turn: Turn


class ToolStarted(BaseEvent):
    type: Literal["tool_started"] = "tool_started"
    call: ToolCall


class ToolFinished(BaseEvent):
    type: Literal["tool_finished"] = "tool_finished"
    call: ToolCall
    result: ToolResult
    seconds: float = 0
    usage: Usage = Field(default_factory=Usage, description="Of the model calls that the tool made itself")


class Drafted(BaseEvent):
    """The answer so far, as the model writes it. It is unchecked, and is never stored."""

    type: Literal["drafted"] = "drafted"
    text: str


class Progressed(BaseEvent):
    """How far a long step has come, such as the page that is being read. It is never stored."""

    type: Literal["progressed"] = "progressed"
    text: str


class Noticed(BaseEvent):
    type: Literal["noticed"] = "noticed"
    text: str


class UserReplied(BaseEvent):
    type: Literal["user_replied"] = "user_replied"
    question: Question
    text: str


class RunEnded(BaseEvent):
    """The run stopped. One that waits for input, or was interrupted, may go on after this event."""

    type: Literal["run_ended"] = "run_ended"
    result: TaskResult
    usage: Usage = Field(default_factory=Usage, description="Of model calls that no other event counts")


Event = Annotated[
    RunStarted
    | Reasoned
    | ActionsChosen
    | ToolStarted
    | ToolFinished
    | Drafted
    | Progressed
    | Noticed
    | UserReplied
    | RunEnded,
    Field(discriminator="type"),
]
