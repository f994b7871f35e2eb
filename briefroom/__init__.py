"""Briefroom: cited research with checked figures."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from briefroom.models import TaskResult

__version__ = "0.1.0"
__all__ = ["TaskResult"]

_PACKAGE = Path(__file__).resolve().parent

# A wheel holds the top-level files inside the package; a clone holds them beside it.
ROOT = _PACKAGE if (_PACKAGE / "models.py").exists() else _PACKAGE.parent
if ROOT != _PACKAGE:
    __path__.append(str(ROOT))

_EXPORTED_FROM = {"TaskResult": "briefroom.models"}


def __getattr__(name: str) -> Any:
    if name not in _EXPORTED_FROM:
        raise AttributeError(f"module 'briefroom' has no attribute {name!r}")
    return getattr(import_module(_EXPORTED_FROM[name]), name)
