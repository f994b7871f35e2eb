"""Briefroom: cited research with checked figures."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from briefroom.evidence.check import check_claims
    from briefroom.financials import get_financials
    from briefroom.models import BriefroomError, TaskResult
    from briefroom.privacy.redaction import redact
    from briefroom.settings import load_settings
    from briefroom.sgr_agent import ResearchAssistantAgent

__version__ = "0.2.0"
__all__ = [
    "BriefroomError",
    "ResearchAssistantAgent",
    "TaskResult",
    "check_claims",
    "get_financials",
    "load_settings",
    "redact",
]

PACKAGE = Path(__file__).resolve().parent

# A wheel holds the top-level files inside the package; a clone holds them beside it.
ROOT = PACKAGE if (PACKAGE / "models.py").exists() else PACKAGE.parent
if ROOT != PACKAGE:
    __path__.append(str(ROOT))

_EXPORTED_FROM = {
    "BriefroomError": "briefroom.models",
    "ResearchAssistantAgent": "briefroom.sgr_agent",
    "TaskResult": "briefroom.models",
    "check_claims": "briefroom.evidence.check",
    "get_financials": "briefroom.financials",
    "load_settings": "briefroom.settings",
    "redact": "briefroom.privacy.redaction",
}


def __getattr__(name: str) -> Any:
    if name not in _EXPORTED_FROM:
        raise AttributeError(f"module 'briefroom' has no attribute {name!r}")
    return getattr(import_module(_EXPORTED_FROM[name]), name)
