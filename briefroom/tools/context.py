"""Everything that a tool may use."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from briefroom.evidence.ledger import Ledger
from briefroom.gateway import Gateway
from briefroom.llm.fitting import CHARACTERS_PER_TOKEN
from briefroom.llm.model import ChatModel, open_model
from briefroom.models import Depth, Source
from briefroom.privacy.consent import ask_consent, has_consent, should_mask
from briefroom.prompts import Prompts
from briefroom.task import Task
from briefroom.transcript import Transcript
from briefroom.workspace import Workspace

if TYPE_CHECKING:
    from briefroom.companies.directory import CompanyDirectory

RESULT_CHARACTERS: dict[Depth, int] = {"quick": 6_000, "standard": 13_000, "thorough": 24_000}
SHARE_OF_CONTEXT = 0.25
SHARING = 0.9
"""1 would split one result's budget evenly among the searches of a reply, and 0 would give each the whole of it."""
OUR_FOLDERS = ("briefings/", "reports/")


@dataclass
class _OnDemand:
    """What all the calls of a run share, and what its first request to the model does not wait for."""

    companies: "CompanyDirectory | None" = None
    is_guard_ready: bool = False
    knows_clients_names: bool = False
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass(frozen=True)
class Context:
    task: Task
    gateway: Gateway
    ledger: Ledger
    transcript: Transcript
    workspace: Workspace
    prompts: Prompts
    model: ChatModel | None
    """None under the built-in planner."""
    call_id: str = ""
    _on_demand: _OnDemand = field(default_factory=_OnDemand)
    model_writes_briefing: bool = False

    @property
    def companies(self) -> "CompanyDirectory":
        from briefroom.companies.directory import CompanyDirectory

        self._on_demand.companies = self._on_demand.companies or CompanyDirectory(self.gateway, self.ledger)
        return self._on_demand.companies

    @property
    def session_id(self) -> str:
        """Empty outside a run."""
        return self.transcript.start.session_id if self.transcript.start else ""

    @property
    def operation(self) -> str:
        """Names this call to the workspace, which then makes no change twice."""
        return f"{self.task.run_id} {self.call_id}"

    @property
    def characters(self) -> int:
        """How much text one result may hold. Searches made together get less each, since they overlap."""
        searches = sum(call.name == "web_search" for last in self.transcript.rounds[-1:] for call in last.calls)
        return self._characters_among(max(searches, 1))

    @property
    def profile_characters(self) -> int:
        """What is known of a company does not give way to the searches beside it."""
        return self._characters_among(1) * 3 // 4

    def _characters_among(self, results: int) -> int:
        wanted = int(RESULT_CHARACTERS[self.task.options.depth] / results**SHARING)
        context = self.model.connection.context_tokens if self.model else None
        return min(wanted, int(context * SHARE_OF_CONTEXT * CHARACTERS_PER_TOKEN)) if context else wanted

    @property
    def holds_private(self) -> bool:
        """The run has been given, or has read, material from private files or records."""
        start = self.transcript.start
        was_given = (start and start.private) or self.task.options.draft
        return bool(was_given) or any(result.private for result in self.transcript.results)

    async def may_show_private(self, *, ask: bool) -> bool:
        """Whether the model may see private files and records. With `ask`, the run may wait for the user's word."""
        if not self.model:
            return True
        if ask:
            await self.prepare_masking()
        return await asyncio.to_thread(
            ask_consent if ask else has_consent, self.task, self.model.connection.endpoint.base_url
        )

    async def prepare_masking(self) -> None:
        """Make true what the question for consent promises: no client's name, no protected ticker, no person's name."""
        from briefroom.tools.guarding import learn_clients_other_names

        if not self.model or not should_mask(self.task.settings, self.model.connection.endpoint.base_url):
            return
        gateway, start = await self.gateway_for_free_text(), self.transcript.start
        gateway.guard.relationship.must_mask_client = True
        if not self._on_demand.knows_clients_names:
            self._on_demand.knows_clients_names = True
            await learn_clients_other_names(gateway)
        # Files and records are sources, which the guard reads whole. These are private, but no sources.
        others = [result.text for result in self.transcript.results if result.private and not result.passages]
        for text in [*others, start.background if start and start.private else ""]:
            gateway.masker.note_private(text)

    def unshared_files(self) -> list[str]:
        """Blocks. The user's files whose names the model may not see: until consent, all that the user did not name."""
        if not self.model or has_consent(self.task, self.model.connection.endpoint.base_url):
            return []
        typed = " ".join([self.task.request, *self.task.replies.values()]).casefold()
        made = {path for result in self.transcript.results_of("create_local_file") for path in result.files}
        known = [*self.workspace.files(), *self.workspace.former_names()]
        paths = (path for path in known if path not in made and not path.startswith(OUR_FOLDERS))
        return [path for path in paths if _stem_and_dot(path).casefold() not in typed]

    async def gateway_for_free_text(self) -> Gateway:
        """The gateway, once it knows what a query or an address of the model's own wording could give away."""
        from briefroom.tools.guarding import prepare_guard

        async with self._on_demand.lock:
            if not self._on_demand.is_guard_ready:
                await prepare_guard(self.gateway, self.session_id)
                self._on_demand.is_guard_ready = True
        return self.gateway

    async def close(self) -> None:
        await self.gateway.close()
        if self.model:
            await self.model.connection.close()


def _stem_and_dot(path: str) -> str:
    """A user who names memo.md has named memo.de.md too."""
    return "".join(path.rpartition("/")[2].partition(".")[:2])


def open_context(task: Task, transcript: Transcript | None = None, sources: Iterable[Source] = ()) -> Context:
    """Blocks."""
    gateway, ledger, prompts = Gateway(task), Ledger(sources), Prompts(task.settings)
    model = open_model(gateway, prompts)
    context = Context(task, gateway, ledger, transcript or Transcript(), Workspace(task), prompts, model)
    gateway.unshared_files = context.unshared_files
    return context
