"""Who decides what a run does next: a model, or the built-in planner in its place."""

from collections.abc import Callable
from typing import Protocol

from briefroom.models import BriefroomError, Reasoned, Turn

HOW_TO_GET_A_MODEL = "Choose one under Settings in the page or with `briefroom setup`, or set OPENAI_API_KEY."


class Planner(Protocol):
    name: str

    async def reason(self) -> Reasoned: ...

    async def act(self, on_draft: Callable[[str], None]) -> Turn: ...


class NoAnswerError(BriefroomError):
    """The built-in planner found nothing to say, or the request is beyond it."""
