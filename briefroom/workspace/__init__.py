"""File operations confined to the workspace."""

from briefroom.workspace.editing import UpdateMode
from briefroom.workspace.folder import Workspace

__all__ = ["UpdateMode", "Workspace"]
