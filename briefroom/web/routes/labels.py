"""Chainlit's own labels, with those replaced that would be wrong here."""

from functools import reduce
from typing import Any

from chainlit.config import config
from fastapi import APIRouter

router = APIRouter()

_OUR_WORDS = {
    "auth.login.title": "Log in to Briefroom",
    "auth.login.form.email.label": "Name",
    "auth.login.form.email.placeholder": " ",
    "auth.login.form.email.required": "Enter your name",
    "auth.login.form.password.required": "Enter your password",
    "auth.login.form.actions.signin": "Log in",
    "auth.login.errors.unauthorized": "The name or the password is wrong.",
    "auth.login.errors.too many requests": "Too many attempts. Wait a minute, then try again.",
    "chat.input.placeholder": "Name a company, or ask a question",
    "chat.watermark": "Figures are checked against their sources. A source can still be wrong.",
    "navigation.header.readme": "Help",
    "threadHistory.sidebar.empty": "No chats yet",
    "threadHistory.thread.actions.rename.title": "Rename chat",
    "threadHistory.thread.actions.rename.description": "Enter a new name for this chat.",
    "threadHistory.thread.actions.rename.success": "Chat renamed",
    "threadHistory.thread.actions.delete.description": (
        "This erases the chat for good, from memory, cache and audit log too. Other chats lose only the lines "
        "that they recalled from it. Its files stay in the workspace."
    ),
}


@router.get("/project/translations")
def labels() -> dict[str, Any]:
    words = config.load_translation("en-US")
    for path, text in _OUR_WORDS.items():
        *parents, key = path.split(".")
        reduce(lambda branch, name: branch.setdefault(name, {}), parents, words)[key] = text
    return {"translation": words}
