"""What the run that wrote a document knows beyond its text: exact facts, and the check's claims."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from briefroom.models import Claim, Fact, Source, SourceRef, ToolFinished
from briefroom.review.reviewing import Reviewer, reviewed_result
from briefroom.store.journal import Runs
from briefroom.task import Task
from briefroom.workspace import Workspace


@dataclass(frozen=True)
class Evidence:
    """By the run's source numbers."""

    claims: list[Claim] = field(default_factory=list)
    facts: Mapping[int, list[Fact]] = field(default_factory=dict)
    sources: Mapping[int, SourceRef] = field(default_factory=dict)

    @classmethod
    def of(cls, claims: Iterable[Claim], sources: Iterable[Source]) -> "Evidence":
        read = list(sources)
        return cls(list(claims), {one.n: one.facts for one in read}, {one.n: one.reference for one in read})


def evidence_of_run(task: Task, run_id: str) -> Evidence:
    """For the run's answer. Blocks."""
    result = reviewed_result(task, run_id)
    return Evidence.of(result.claims if result else [], Runs(task.database, task.scope.owner).sources(run_id))


def evidence_of_file(task: Task, path: str) -> Evidence:
    """Empty unless a run wrote the workspace's file. Blocks."""
    workspace = Workspace(task)
    if not workspace.exists(path):
        return Evidence()
    path = workspace.relative(path)
    if reviewer := Reviewer.of_file(task, path):
        return Evidence.of(reviewer.review.claims, reviewer.sources)
    # The run may still be under way.
    if not (run_id := workspace.run_that_wrote(path)):
        return Evidence()
    runs = Runs(task.database, task.scope.owner)
    results = (event.result for event in reversed(runs.events(run_id)) if isinstance(event, ToolFinished))
    claims = next((result.document.claims for result in results if result.document and path in result.files), [])
    return Evidence.of(claims, runs.sources(run_id))
