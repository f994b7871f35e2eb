"""Requests that change files, for the built-in planner. Where the words leave a choice, it asks, and never guesses."""

import hashlib
import re
from collections.abc import Callable
from pathlib import PurePosixPath

from briefroom import tool_schemas as tools
from briefroom.document.writing import escape
from briefroom.models import InputError, Question
from briefroom.planner import NoAnswerError
from briefroom.planner.intents import Intent, Kind, unquoted
from briefroom.task import is_no
from briefroom.text.encoding import decode
from briefroom.text.patterns import lazy
from briefroom.text.words import words
from briefroom.tools.context import Context
from briefroom.tools.earlier import earlier_tasks

MOST_OPTIONS = 8
EXAMPLES = (
    '"Move notes.md into the meetings folder", "Rename notes.md to plan.md", "Create plan.md" or '
    '"Replace "old words" with "new words" in notes.md"'
)

_SUFFIXES = {
    "pdf": (".pdf",),
    "deck": (".pptx",),
    "presentation": (".pptx",),
    "spreadsheet": (".xlsx", ".xls", ".csv"),
    "workbook": (".xlsx", ".xls"),
    "excel": (".xlsx", ".xls"),
    "word": (".docx",),
}
_FILLERS = frozenset("the a an my our file document called named uploaded please in from".split())
_FOLDER = lazy(r"\b(?:folder|directory)\b", re.I)
_POINTS_BACK = lazy(r"(?:it|th(?:at|is)(?: (?:file|one|document))?)", re.I)
_TOP = lazy(r"(?:the )?(?:top(?: level)?|root|workspace|\.|/)(?: folder)?", re.I)
_AROUND_A_FOLDER = lazy(
    r"^(?:(?:the|an?|my|our|new) )*(?:(?:folder|directory) (?:called |named )?)?| (?:folder|directory)$", re.I
)
_MORE_THAN_A_NAME = lazy(r",| (?:and|with|then|containing|in|inside|under) ", re.I)
_FOLDER_AND_FILE = lazy(
    r"(?P<folder>.+?),? (?:and|with)(?: (?:create|add|put))? (?:an? )?(?:(?:new|empty) )?"
    r"(?:file (?:called |named )?(?P<called>[^\s/]+)|(?P<plain>[^\s/]+) file|(?P<whole>[^\s/]+\.\w+))"
    r" in(?:side)?(?: it| there)?",
    re.I,
)
_QUOTED = lazy(r"""["“«`][^"“”«»`]*["”»`]|(?<!\w)'[^']*'(?!\w)""")


def file_calls(intent: Intent, context: Context) -> list[tools.Tool]:
    """Blocks. Raises `WaitForUser` to ask."""
    return _BUILDERS[intent.kind](intent, context)


def _move(intent: Intent, context: Context) -> list[tools.Tool]:
    """ "Move Go to market.md to plans" can be cut in two places, and the cut that names a file is the one."""
    is_renaming = intent.details["verb"].lower() == "rename"
    cuts = _cuts(intent.details["whole"].rstrip(".!?"), "to|as" if is_renaming else "into|to|in|under")
    if not cuts:
        what = _one_entry(intent.details["whole"], context)
        where = _ask(context, f"What should {what} be called?" if is_renaming else f"Where should {what} go?")
    else:
        what, where = next((cut for cut in reversed(cuts) if _matching(cut[0], context)), cuts[0])
        what = _one_entry(what, context)
    destination = _new_name(what, where, context) if is_renaming else _destination(what, where, context)
    return [tools.MoveFile(path=what, destination=destination)]


def _new_name(path: str, wanted: str, context: Context) -> str:
    old, name = PurePosixPath(path), _only_a_name(wanted, f"What should {path} be called?", context)
    is_file = context.workspace.resolve(path).is_file()
    has_suffix = re.search(r"\.[A-Za-z]\w{0,7}$", name)
    name += old.suffix if is_file and not has_suffix else ""
    new = name if "/" in name else str(old.parent / name)
    if context.workspace.exists(new) and new.casefold() != path.casefold():
        raise NoAnswerError(f"{escape(new)} already exists, so nothing was renamed.")
    return new


def _destination(path: str, described: str, context: Context) -> str:
    if _TOP.fullmatch(described):
        return "."
    name = unquoted(_AROUND_A_FOLDER.sub("", described)).strip("/")
    if PurePosixPath(name).suffix and PurePosixPath(name).suffix == PurePosixPath(path).suffix:
        return name
    folders = context.workspace.folders()
    named = [
        folder for folder in folders if name.casefold() in (folder.casefold(), folder.casefold().rpartition("/")[2])
    ]
    if len(named) > 1:
        return f"{_choice(context, f'Which folder should {path} go into?', named)}/"
    question = f"There is no folder {name}. Make it, and move {path} there?"
    if not named and not context.task.confirm(f"new folder {name}", question):
        raise NoAnswerError("Nothing was moved.")
    return f"{named[0] if named else name}/"


def _delete(intent: Intent, context: Context) -> list[tools.Tool]:
    part_of_a_file = re.search(r"\b(?:from|in|of) \S*.{0,60}\.\w{2,8}\W*$", intent.subject)
    if part_of_a_file and not _matching(intent.subject, context):
        return _unclear(intent, context)
    return [tools.DeleteFile(path=_one_entry(intent.subject, context))]


def _make_folder(intent: Intent, context: Context) -> list[tools.Tool]:
    name = intent.subject
    if any(name == quoted[1:-1] for quoted in _QUOTED.findall(context.task.request)):
        return [tools.CreateDirectory(path=name)]
    if purpose := re.match(r"(?:for|about|to hold) (.+)", name, re.I):
        return [tools.CreateDirectory(path=unquoted(_ask(context, "What should the folder be called?", [purpose[1]])))]
    if both := _FOLDER_AND_FILE.fullmatch(name):
        folder = _only_a_name(both["folder"], "What should the folder be called?", context)
        file = unquoted(both["called"] or both["plain"] or both["whole"])
        path = f"{folder}/{file if PurePosixPath(file).suffix else f'{file}.md'}"
        return [tools.CreateDirectory(path=folder), tools.CreateLocalFile(path=path, content="")]
    for inner, outer in _cuts(name, "in|inside|under"):
        if (parent := unquoted(_AROUND_A_FOLDER.sub("", outer))) in context.workspace.folders():
            return [tools.CreateDirectory(path=f"{parent}/{unquoted(inner)}")]
    return [tools.CreateDirectory(path=_only_a_name(name, "What should the folder be called?", context))]


def _update(intent: Intent, context: Context) -> list[tools.Tool]:
    details, path = intent.details, intent.subject
    if len(namesakes := context.workspace.namesakes(path)) > 1:
        path = _choice(context, f"Which {path} do you mean?", namesakes)
    if "whole" in details:
        return [_replacement(path, details["whole"], details["mode"].lower(), context)]
    verb, at_top = details["mode"].lower(), details.get("where", "").lower() in ("top", "start", "beginning")
    mode = "prepend" if verb == "prepend" or at_top else "append" if verb in ("append", "add") else "replace"
    return [tools.UpdateLocalFile.model_validate({"path": path, "content": f"{details['content']}\n", "mode": mode})]


def _replacement(path: str, whole: str, verb: str, context: Context) -> tools.Tool:
    """In "Replace Talk to sales with Call finance", the word that goes with the verb parts the old from the new."""
    try:
        text = " ".join(decode(context.workspace.read_bytes(context.workspace.find(path))).split())
    except InputError as error:
        raise NoAnswerError(escape(str(error))) from None
    cuts = _cuts(whole, "with|by" if verb == "replace" else "to|into") or _cuts(whole, "with|by|to")
    pairs = [(unquoted(old), unquoted(new)) for old, new in cuts]
    readings = {f"Replace “{old}” with “{new}”": (old, new) for old, new in pairs if " ".join(old.split()) in text}
    if not readings:
        wanted = f"“{escape(pairs[0][0])}”" if len(pairs) == 1 else "What is to be replaced"
        raise NoAnswerError(f"{wanted} is not in {escape(path)}, so nothing was changed. Quote it exactly.")
    chosen = _choice(context, "Which do you mean?", list(readings)) if len(readings) > 1 else next(iter(readings))
    old, new = readings[chosen]
    return tools.UpdateLocalFile(path=path, content=new, mode="replace", passage=old)


def _unclear(intent: Intent, context: Context) -> list[tools.Tool]:
    raise NoAnswerError(
        f"The built-in planner cannot tell what to do with your files, so nothing was changed. Try {EXAMPLES}."
    )


def _cuts(text: str, joints: str) -> list[tuple[str, str]]:
    """Each way to part the text at one of these words, outside quotation marks."""
    outside = _QUOTED.sub(lambda quoted: "x" * len(quoted[0]), text)
    found = re.finditer(f" (?=((?:{joints}) ))", outside, re.I)
    return [(text[: joint.start()], text[joint.end(1) :]) for joint in found]


def _only_a_name(text: str, question: str, context: Context) -> str:
    """Unquoted, "x and tell me the time" may be one name or two requests."""
    if (name := unquoted(text)) == text.strip() and (joint := _MORE_THAN_A_NAME.search(name)):
        return unquoted(_ask(context, question, [name[: joint.start()], name]))
    return name


def _one_entry(described: str, context: Context) -> str:
    found = _matching(described, context)
    if not found:
        reply = _ask(context, f"No file or folder matches “{described}”. What is its name?")
        if not (found := _matching(reply, context)):
            raise NoAnswerError(f"No file or folder matches “{escape(reply)}”, so nothing was changed.")
    return found[0] if len(found) == 1 else _choice(context, f"Which one is “{described}”?", found)


def _matching(described: str, context: Context) -> list[str]:
    """The entries that "notes.md", "the Amcor PDF", "the old folder" or "it" can mean."""
    workspace, name = context.workspace, unquoted(described)
    if _POINTS_BACK.fullmatch(name):
        own = (task for task in earlier_tasks(context) if task.session_id == context.session_id)
        attached = [line for line in context.task.options.context.splitlines() if line.startswith("uploads/")]
        return list(filter(workspace.exists, attached or next((task.files for task in own), [])))
    if exact := workspace.namesakes(name):
        return exact
    said = [word for word in words(_FOLDER.sub("", name)) if word not in _FILLERS]
    suffixes = tuple(suffix for word in said for suffix in _SUFFIXES.get(word, ()))
    wanted = set(said) - set(_SUFFIXES)
    means_a_folder = _FOLDER.search(name) and not re.search(r"\b(?:in|from) ", name)
    entries = workspace.folders() if means_a_folder else workspace.files()
    return [
        path
        for path in (entries if said else [])
        if path.lower().endswith(suffixes or "") and wanted <= set(words(path))
        # The name of its folder alone does not pick a file out.
        if not wanted or not wanted.isdisjoint(words(path.rpartition("/")[2]))
    ]


def _choice(context: Context, question: str, options: list[str]) -> str:
    more = f" There are {len(options)}; type its name if it is not listed." if len(options) > MOST_OPTIONS else ""
    reply = _ask(context, question + more, options[:MOST_OPTIONS])
    meant = [reply] if reply in options else [one for one in options if reply.casefold() in one.casefold()]
    if len(meant) != 1:
        raise NoAnswerError("That is not one of the choices, so nothing was changed.")
    return meant[0]


def _ask(context: Context, text: str, options: list[str] | None = None) -> str:
    key = f"file request {hashlib.sha256(text.encode()).hexdigest()[:16]}"
    reply = context.task.ask(Question(key=key, kind="clarification", text=text, options=options or [])).strip()
    if is_no(reply):
        raise NoAnswerError("Nothing was changed.")
    return reply


_BUILDERS: dict[Kind, Callable[[Intent, Context], list[tools.Tool]]] = {
    "move": _move,
    "delete": _delete,
    "make_folder": _make_folder,
    "update": _update,
    "unclear_change": _unclear,
}
FILE_REQUESTS = tuple(_BUILDERS)
