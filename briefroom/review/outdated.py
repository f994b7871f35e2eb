"""The exports beside a document that lack its latest changes. Everything here blocks."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath

from briefroom.models import InputError
from briefroom.workspace import Workspace
from briefroom.workspace.names import numbered_names

_OUTDATED = ".outdated"
_FORMATS = "docx|pdf|pptx|xlsx"


def exports_of(workspace: Workspace, path: str, saved_with: Iterable[str]) -> list[str]:
    """The files that are named after the document, and those that were saved with it, wherever they are now."""
    document = PurePosixPath(path)
    named_after = re.compile(rf"({re.escape(document.stem)}(?:-\d+)?)(?:\.review)?(?:\{_OUTDATED})?\.(?:{_FORMATS})")
    found = [now for one in saved_with if not one.endswith(".md") and (now := workspace.current_path(one))]
    for entry in workspace.resolve(path).parent.iterdir():
        if (match := named_after.fullmatch(entry.name)) and entry.is_file():
            # deck-2.pptx is a second export of deck.md, unless there is a deck-2.md.
            its_own = document.with_name(f"{match[1]}.md")
            if its_own == document or not workspace.exists(str(its_own)):
                found.append(str(document.with_name(entry.name)))
    return [one for one in sorted(set(found)) if workspace.exists(one)]


def older_than(workspace: Workspace, path: str, exports: list[str]) -> list[str]:
    """One whose name says that it is outdated counts only until there is a new one in its format."""
    changed = workspace.resolve(path).stat().st_mtime_ns
    older = [one for one in exports if _is_marked(one) or workspace.resolve(one).stat().st_mtime_ns < changed]
    renewed = {PurePosixPath(one).suffix for one in exports if one not in older}
    return [one for one in older if not (_is_marked(one) and PurePosixPath(one).suffix in renewed)]


def mark_outdated(workspace: Workspace, exports: list[str]) -> None:
    """Renames those that a task wrote. One that the user made or changed keeps its name, and so does one in use."""
    for export in (one for one in exports if not _is_marked(one)):
        with suppress(InputError):
            if workspace.run_that_wrote(export):
                old = PurePosixPath(export)
                names = numbered_names(str(old.with_suffix("")), f"{_OUTDATED}{old.suffix}")
                name = next(name for name in names if not workspace.exists(name))
                workspace.move(export, name, operation="")
                workspace.task.notice(f"{export} was renamed to {name}.")


def _is_marked(path: str) -> bool:
    return PurePosixPath(path).stem.endswith(_OUTDATED)
