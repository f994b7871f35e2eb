"""Chainlit's own labels, with ours in place of all that the page shows."""

from functools import reduce
from typing import Any

from chainlit.config import config
from fastapi import APIRouter

from briefroom.web.labels import labels_of

router = APIRouter()


@router.get("/project/translations")
def labels(language: str = "en") -> dict[str, Any]:
    words = config.load_translation("en-US")
    for path, text in labels_of("chainlit", language).items():
        *parents, key = path.split(".")
        reduce(lambda branch, name: branch.setdefault(name, {}), parents, words)[key] = text
    return {"translation": words}
