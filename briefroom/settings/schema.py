"""Every setting, with its type and default. config.yaml.example explains each one."""

import json
import re
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    field_validator,
)

from briefroom.models import InputError
from briefroom.settings.providers import PRESETS, Provider, issuer_of, provider_at
from briefroom.settings.saved import Saved

MAX_CONTACT_CHARACTERS = 200
_EMAIL = re.compile(r"[^\s@]@[^\s@.]{1,100}\.[^\s@.]")


def has_email(contact: str) -> bool:
    return bool(_EMAIL.search(contact))


def checked_contact(typed: str) -> str:
    """An empty one stays empty."""
    contact = " ".join(typed.split())
    if contact and not (has_email(contact) and len(contact) <= MAX_CONTACT_CHARACTERS and contact.isprintable()):
        raise InputError("The SEC wants a name and an e-mail address, such as: Your Name you@example.com")
    return contact


def _web_address(value: str) -> str:
    parts = urlsplit(value)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("it must be an address that starts with http:// or https://")
    return value.rstrip("/")


def _listed(value: object) -> object:
    if not isinstance(value, str):
        return value
    if value.lstrip().startswith("["):
        return json.loads(value)
    return [item.strip() for item in value.split(",") if item.strip()]


def provider_name(value: object) -> object:
    """A provider is often written as its makers do: "LM Studio", "llama.cpp", "vLLM"."""
    return "".join(filter(str.isalnum, value.lower())) if isinstance(value, str) else value


def _header_safe(key: SecretStr) -> SecretStr:
    text = key.get_secret_value().strip()
    if not (text.isascii() and text.isprintable()) or " " in text:
        raise ValueError("it holds a space or a character that no key has; paste it again")
    return SecretStr(text)


Address = Annotated[str, AfterValidator(_web_address)]
Words = Annotated[list[str], BeforeValidator(_listed)]
Key = Annotated[SecretStr, AfterValidator(_header_safe)]
Location = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]


class Entry(NamedTuple):
    key: str
    value: Any
    origin: str


class GivenSettings(NamedTuple):
    """What the files, the environment and the options say, kept so that a new set-up can be merged with it."""

    entries: list[Entry]
    vendor_keys: dict[str, Entry]
    """By variable."""


class Section(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True, allow_inf_nan=False)


class ModelSettings(Section):
    provider: Annotated[Provider | None, BeforeValidator(provider_name)] = None
    api_key: Key | None = None
    base_url: Address | None = None
    model: str | None = None
    api: Literal["auto", "chat", "responses"] = "auto"
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    max_tokens: PositiveInt | None = None
    context_tokens: Annotated[int, Field(ge=1024)] | None = None
    timeout_seconds: PositiveFloat = 120
    hosted: bool | None = None
    input_price: NonNegativeFloat | None = None
    output_price: NonNegativeFloat | None = None
    places: dict[str, str] = Field({}, exclude=True)
    """Filled in by the loader: where each of these is set, so that an error can say so."""

    @property
    def address(self) -> str:
        """Where requests go, whether or not it is spelt out."""
        return self.base_url or PRESETS[self.known_provider or "openai"].base_url or ""

    @property
    def configured(self) -> bool:
        return bool(self.api_key or self.base_url or self.provider not in (None, "openai"))

    @property
    def known_provider(self) -> Provider | None:
        """The one that is named, or that the address or else the key shows. None for any other compatible server."""
        if self.provider:
            return self.provider
        if self.base_url:
            return provider_at(self.base_url)
        return issuer_of(self.api_key.get_secret_value()) if self.api_key else None


class TavilySettings(Section):
    api_key: Key | None = None
    base_url: Address = "https://api.tavily.com"


class SearchSettings(Section):
    provider: Literal["auto", "tavily", "duckduckgo"] = "auto"
    semantic: bool = False
    embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    cache_hours: NonNegativeFloat = 6


class ExecutionSettings(Section):
    max_rounds: PositiveInt = 8
    max_searches_total: NonNegativeInt = 6
    fetch_timeout_seconds: PositiveFloat = 8
    task_timeout_seconds: PositiveFloat = 600
    parse_timeout_seconds: PositiveFloat = 15


class SourceSettings(Section):
    contact: str | None = None
    edgar_url: Address = "https://www.sec.gov"
    edgar_data_url: Address = "https://data.sec.gov"
    wikidata_url: Address = "https://www.wikidata.org"
    wikipedia_url: Address = "https://{lang}.wikipedia.org"
    gleif_url: Address = "https://api.gleif.org"
    esef_url: Address = "https://filings.xbrl.org"
    hackernews_url: Address = "https://hn.algolia.com"
    arxiv_url: Address = "https://export.arxiv.org"

    @field_validator("contact")
    @classmethod
    def _has_email(cls, contact: str | None) -> str | None:
        if contact is not None and not re.search(r"\S@\S", contact):
            raise ValueError("the SEC wants a name and an e-mail address")
        return contact


class WebSettings(Section):
    allow_hosts: Words = []
    max_page_megabytes: PositiveFloat = 10
    ca_file: Location | None = None


class FileSettings(Section):
    max_megabytes: PositiveFloat = 50


class MemorySettings(Section):
    summarize_after: PositiveInt = 6
    keep_last: NonNegativeInt = 3
    recall_characters: PositiveInt = 4000
    keep_days: Annotated[int, Field(ge=1, le=100_000)] | None = None


class CheckSettings(Section):
    second_look: bool = True


class PrivacySettings(Section):
    terms: Words = []
    public_terms: Words = []
    mask_for_model: Literal["auto", "always", "never"] = "auto"
    local_only_clients: Words = []
    ner: bool = False
    ner_model: str = "dslim/bert-base-NER"


class ExportSettings(Section):
    docx_template: Location | None = None
    pptx_template: Location | None = None


class MongoSettings(Section):
    enabled: bool | None = None
    host: str | None = None
    port: Annotated[int, Field(ge=1, le=65535)] | None = None
    user: str | None = None
    password: SecretStr | None = None
    database: str = "research_assistant"
    collection: str = "companies"

    @property
    def in_use(self) -> bool:
        return bool(self.host or self.port or self.user) if self.enabled is None else self.enabled


class DatabaseSettings(Section):
    url: SecretStr | None = None
    cache_megabytes: PositiveFloat = 500


class ServerSettings(Section):
    allowed_hosts: Words = []
    max_body_megabytes: PositiveFloat = 2
    requests_per_minute: PositiveInt = 600
    max_concurrent_runs: PositiveInt = 100


class WorkerSettings(Section):
    concurrency: PositiveInt = 10
    dead_after_seconds: PositiveFloat = 30


class TracingSettings(Section):
    endpoint: Address | None = None
    headers: SecretStr | None = None


class Settings(Section):
    home: Location = Field(default_factory=lambda: user_data_path("briefroom", appauthor=False))
    workspace: Location = Field(default_factory=lambda: Path("workspace").absolute())
    prompts: Location | None = None
    openai: ModelSettings = ModelSettings()
    tavily: TavilySettings = TavilySettings()
    search: SearchSettings = SearchSettings()
    execution: ExecutionSettings = ExecutionSettings()
    sources: SourceSettings = SourceSettings()
    web: WebSettings = WebSettings()
    files: FileSettings = FileSettings()
    memory: MemorySettings = MemorySettings()
    checks: CheckSettings = CheckSettings()
    privacy: PrivacySettings = PrivacySettings()
    export: ExportSettings = ExportSettings()
    mongo: MongoSettings = MongoSettings()
    database: DatabaseSettings = DatabaseSettings()
    server: ServerSettings = ServerSettings()
    worker: WorkerSettings = WorkerSettings()
    tracing: TracingSettings = TracingSettings()

    # Filled in by the loader: the files that were read, what looked wrong in them, and the proxies that .env names.
    read_from: list[Path] = Field([], exclude=True)
    warnings: list[str] = Field([], exclude=True)
    proxies: dict[str, str] = Field({}, exclude=True, repr=False)
    places: dict[str, str] = Field({}, exclude=True)
    """For each key that is set, where: "OPENAI_MODEL in .env"."""
    given: GivenSettings | None = Field(None, exclude=True, repr=False)
    saved: Saved = Field(Saved(), exclude=True, repr=False)

    def secrets(self) -> list[str]:
        keys = self.openai.api_key, self.tavily.api_key, self.mongo.password, self.database.url, self.tracing.headers
        return [key.get_secret_value() for key in keys if key]
