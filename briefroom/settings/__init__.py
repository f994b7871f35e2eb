"""Settings: what they are, and how they are read from files and the environment."""

from briefroom.settings.loading import load_settings
from briefroom.settings.schema import Settings

__all__ = ["Settings", "load_settings"]
