"""What a user has chosen in the page: the depth of research and the language of answers."""

from pydantic import BaseModel

from briefroom.models import Depth
from briefroom.task import Task

_PREFERENCE = "page_choices"


class Choices(BaseModel):
    depth: Depth = "standard"
    language: str | None = None


def choices_of(task: Task) -> Choices:
    return Choices.model_validate(task.user_preferences.get(_PREFERENCE, {}))


def keep_choices(task: Task, choices: Choices) -> None:
    task.user_preferences.set(_PREFERENCE, choices.model_dump())
