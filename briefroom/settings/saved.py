"""What the page and `briefroom setup` save: a file under `home` that only its owner can read."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from briefroom.models import InputError

FILE_NAME = "setup.json"
PLACE = "the set-up (Settings in the page, or `briefroom setup`)"
_LOCK_SECONDS = 10


class SavedModel(BaseModel):
    provider: str = ""
    base_url: str = ""
    model: str = ""
    api_key: str = Field("", repr=False)
    address: str = ""
    """Where the model and the key were meant to go. They are used for no other address."""


class SavedSearch(BaseModel):
    api_key: str = Field("", repr=False)
    address: str = ""


class Saved(BaseModel):
    model: SavedModel = SavedModel()
    search: SavedSearch = SavedSearch()


def read_saved(home: Path) -> Saved:
    path = home / FILE_NAME
    try:
        return Saved.model_validate_json(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return Saved()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except ValidationError:
        raise InputError(f"{path} is damaged. Delete it, and set the model and the search key up again.") from None


def change_saved(home: Path, change: Callable[[Saved], Saved]) -> None:
    """One process at a time, so that two tabs that save different parts keep both."""
    from filelock import FileLock

    try:
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(home / f"{FILE_NAME}.lock", timeout=_LOCK_SECONDS):
            content = change(read_saved(home)).model_dump_json(indent=2).encode()
            # A temporary file is made for its owner alone, so the key is never readable by others.
            with tempfile.NamedTemporaryFile(dir=home, prefix=f"{FILE_NAME}.", delete=False) as staged:
                staged.write(content)
            Path(staged.name).replace(home / FILE_NAME)
    except OSError as error:
        raise InputError(f"The set-up cannot be saved in {home}: {error.strerror or 'it is in use'}.") from None
