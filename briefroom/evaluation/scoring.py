"""Running a set of cases, and adding up their scores."""

import json
import shutil
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from pydantic import ValidationError

from briefroom.evaluation import cases
from briefroom.gateway import tracing
from briefroom.llm.endpoint import find_endpoint
from briefroom.llm.errors import ModelError
from briefroom.models import BriefroomError, InputError, Record, Scope, Usage
from briefroom.privacy.term_lists import TermLists
from briefroom.store.database import close_databases
from briefroom.task import Task, WaitForUser
from briefroom.text.encoding import decode
from briefroom.tool_schemas import explain
from briefroom.tools.context import open_context

CASES: dict[str, type[cases.EvalCase]] = {
    "get_company_info": cases.LookUpCase,
    "web_search": cases.SearchCase,
    "generate_document": cases.DocumentCase,
    "translate_document": cases.TranslationCase,
    "security_filter": cases.FilterCase,
    "check_claims": cases.ClaimCase,
    "agent": cases.AgentCase,
}
_ALSO_CALLED = {
    "company_lookup": "get_company_info",
    "document_generation": "generate_document",
    "translation": "translate_document",
    "claim_check": "check_claims",
}


class Failure(Record):
    case: int
    input: str
    reason: str


class Evaluation(Record):
    tool: str
    model: str | None
    """The one that was called, if any was."""
    score: float
    cases: int
    failures: list[Failure]
    measures: dict[str, float]
    usage: Usage
    notices: list[str]


async def evaluate(task: Task, tool: str, dataset: bytes | None = None) -> Evaluation:
    """`dataset` is JSON Lines or a JSON list; by default, the set that ships with Briefroom."""
    tool = _ALSO_CALLED.get(tool.replace("-", "_"), tool.replace("-", "_"))
    if tool not in CASES:
        raise InputError(f"There is no evaluation of {tool}. Choose from: {', '.join(CASES)}.")
    shipped = Path(__file__).with_name("sets") / f"{tool}.jsonl"
    loaded = read_cases(shipped.read_bytes() if dataset is None else dataset, CASES[tool])
    scores, failures, usage = [], [], Usage()
    measures: dict[str, list[float]] = defaultdict(list)
    with tracing.span(task, f"evaluate {tool}", {"gen_ai.evaluation.name": tool}) as whole:
        for number, case in enumerate(loaded, 1):
            with tracing.span(task, f"case {number}", {"gen_ai.evaluation.name": tool}) as traced:
                outcome = await _outcome(task, case, model_has_answered=usage.model_calls > 0)
                traced["gen_ai.evaluation.score.value"] = score = fmean(passed for passed, _ in outcome.checks)
            scores.append(score)
            usage += outcome.usage
            failures += [
                Failure(case=number, input=case.title, reason=why) for passed, why in outcome.checks if not passed
            ]
            for name, value in outcome.measures.items():
                measures[name].append(value)
        whole["gen_ai.evaluation.score.value"] = fmean(scores)
    await tracing.flush(task)
    means = {name: round(fmean(values), 3) for name, values in measures.items()}
    endpoint = find_endpoint(task.settings.openai) if usage.model_calls else None
    return Evaluation(
        tool=tool,
        model=endpoint.model if endpoint else None,
        score=round(fmean(scores), 3),
        cases=len(scores),
        failures=failures,
        measures=means,
        usage=usage,
        notices=task.notices,
    )


def read_cases(data: bytes, kind: type[cases.EvalCase]) -> list[cases.EvalCase]:
    text = decode(data).strip()
    try:
        items = (
            json.loads(text)
            if text.startswith("[")
            else [json.loads(line) for line in text.split("\n") if line.strip()]
        )
    except (ValueError, RecursionError) as error:
        raise InputError(f"The data set is neither JSON Lines nor a JSON list: {error}.") from None
    if not items:
        raise InputError("The data set has no cases.")
    loaded = []
    for number, item in enumerate(items, 1):
        try:
            loaded.append(kind.model_validate(item))
        except ValidationError as error:
            raise InputError(
                f"Case {number}: {explain(error)}. Its keys are: {', '.join(kind.model_fields)}."
            ) from None
    return loaded


async def _outcome(task: Task, case: cases.EvalCase, *, model_has_answered: bool) -> cases.Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        context = open_context(_in_scratch(task, Path(scratch)) if case.leaves_traces else task)
        try:
            outcome = await case.run(context)
            if context.model:
                outcome.usage += context.model.connection.take_usage()
            return outcome
        except (BriefroomError, WaitForUser) as error:
            spent = context.model.connection.take_usage() if context.model else Usage()
            # A wrong key or address says nothing of the model, so it must not pass for a low score.
            if isinstance(error, ModelError) and not (model_has_answered or spent.model_calls):
                raise ModelError(f"Nothing was scored. {error}") from None
            return cases.Outcome([(False, str(error))], spent)
        finally:
            await context.close()
            close_databases()


def _in_scratch(task: Task, folder: Path) -> Task:
    """The user's contact, prompts, never-send list and "local models only" come along; nothing else does."""
    settings = task.settings.model_copy(update={"home": folder / "home", "workspace": folder / "workspace"}, deep=True)
    settings.database.url, settings.mongo.enabled = None, False
    settings.sources.contact = task.contact or None
    settings.privacy.terms += TermLists(task).never_send()
    if (prompts := task.settings.home / "prompts.yaml").is_file():
        settings.home.mkdir()
        shutil.copy(prompts, settings.home)
    scratch = replace(task, settings=settings, scope=Scope())
    if TermLists(task).local_only():
        TermLists(scratch).set_local_only(True)
    return scratch
