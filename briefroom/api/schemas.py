"""The bodies of requests and replies."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from briefroom.models import Depth, Question, Scope, Status, TaskOptions, TaskResult, Usage
from briefroom.runs.intake import MAX_REQUEST_CHARACTERS, MAX_SESSION_ID
from briefroom.settings import Settings
from briefroom.task import scope_for
from briefroom.text.encoding import storable
from briefroom.text.languages import language_code


def _known_language(name: str) -> str:
    if code := language_code(name):
        return code
    raise ValueError("it must be a language's code or name, such as de or German")


Text = Annotated[str, AfterValidator(storable)]
Language = Annotated[str, Field(max_length=40, examples=["de"]), AfterValidator(_known_language)]


class TaskFields(BaseModel):
    client: Annotated[str, Field(max_length=255), AfterValidator(storable)] = Field(
        "", description="Work for this client, in its folder and with its memory"
    )
    draft: Text = Field("", description="Your draft or selection, which `suggested_text` is to fit")
    depth: Depth | None = Field(None, description="How much is searched and read; by default, standard")
    language: Language | None = Field(None, description="The answer's language; by default, that of the request")
    offline: bool = Field(False, description="Use only the cache, records and files")
    yes: bool = Field(False, description="Grant every confirmation")

    def scope(self, settings: Settings, owner: str) -> Scope:
        """Blocks."""
        return scope_for(settings, self.client, owner)

    def options(self, context: str, *, offline: bool, depth: Depth = "standard") -> TaskOptions:
        return TaskOptions(
            depth=self.depth or depth,
            language=self.language,
            offline=self.offline or offline,
            yes=self.yes,
            context=context,
            draft=self.draft,
        )


class RunRequest(TaskFields):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"topic": "Brief me on Apple"}]})

    topic: str = Field(min_length=1, max_length=MAX_REQUEST_CHARACTERS, description="A topic, a question or a task")
    context: Text = Field("", description="Background, such as who the answer is for")
    session_id: str | None = Field(None, max_length=MAX_SESSION_ID, description="Start or continue this conversation")


class RunReply(BaseModel):
    text: Text = Field(min_length=1, max_length=MAX_REQUEST_CHARACTERS, description="Words, or an option's number")


class RunState(BaseModel):
    run_id: str
    session_id: str
    client: str
    topic: str
    status: Status | Literal["queued", "running", "interrupted"]
    resumable: bool
    created_at: float
    question: Question | None = Field(None, description="What the run waits for")


class RunFiles(BaseModel):
    files: list[str]


class AttachedFile(BaseModel):
    filename: Text | None = None
    file_data: str | None = Field(None, description="Base64, bare or as a data: address")


class ContentPart(BaseModel):
    type: str = Field(max_length=40, description="text, refusal or file; a picture or a sound is refused")
    text: Text | None = None
    refusal: Text | None = None
    file: AttachedFile | None = None


class Message(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: Text | list[ContentPart] | None = None


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class ResponseFormat(BaseModel):
    type: Literal["text"] = "text"


class ChatRequest(TaskFields):
    """OpenAI's other fields, such as temperature and tools, are accepted and have no effect."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"messages": [{"role": "user", "content": "Brief me on Apple"}]}]}
    )

    model: Text = "briefroom"
    messages: list[Message] = Field(min_length=1)
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    n: Annotated[int, Field(ge=1, le=1)] | None = None
    response_format: ResponseFormat | None = None
    user: Text | None = Field(None, description="Keeps apart conversations that are otherwise word for word the same")


class ChatUsage(BaseModel):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int

    @classmethod
    def between(cls, before: Usage, after: Usage) -> "ChatUsage":
        read, written = after.prompt_tokens - before.prompt_tokens, after.completion_tokens - before.completion_tokens
        return cls(prompt_tokens=read, completion_tokens=written, total_tokens=read + written)


class Answer(BaseModel):
    role: Literal["assistant"] = "assistant"
    content: str = Field(description="The checked answer, or a question")
    reasoning_content: str = Field(description="The steps and notices")
    refusal: None = None


class Choice(BaseModel):
    index: int = 0
    message: Answer
    finish_reason: Literal["stop"] = "stop"
    logprobs: None = None


class ChatCompletion(BaseModel):
    id: str
    object: Literal["chat.completion"] = "chat.completion"
    created: int
    model: str
    choices: list[Choice]
    usage: ChatUsage
    briefroom: TaskResult = Field(description="The run's id, status, files, sources, claims and notices")


class Model(BaseModel):
    id: str
    object: Literal["model"] = "model"
    created: int = 0
    owned_by: str = "briefroom"


class ModelList(BaseModel):
    object: Literal["list"] = "list"
    data: list[Model]


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    version: str


class ErrorDetail(BaseModel):
    message: str
    type: str
    param: str | None
    code: str


class ErrorReply(BaseModel):
    error: ErrorDetail


EVENT_STREAM: dict[str, Any] = {"text/event-stream": {"schema": {"type": "object"}}}
