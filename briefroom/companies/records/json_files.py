"""Company records from a JSON file."""

import json
from pathlib import Path

from pydantic import ValidationError

from briefroom.companies.records.record import CompanyRecord
from briefroom.companies.records.store import ImportReport, RecordStore
from briefroom.models import InputError

MAX_FILE_BYTES = 200_000_000


def import_json(store: RecordStore, path: Path, *, update: bool = False, dry_run: bool = False) -> ImportReport:
    """All or nothing: one record that cannot be read stops the import, and the error names it."""
    return store.add(read_json_records(path), update=update, dry_run=dry_run)


def read_json_records(path: Path) -> list[CompanyRecord]:
    """Reads a list of records, one record, or an object that holds the list, such as {"companies": [...]}."""
    content = _load(path)
    if isinstance(content, dict):
        lists = [value for value in content.values() if isinstance(value, list)]
        content = lists[0] if "name" not in content and len(lists) == 1 else [content]
    if not isinstance(content, list):
        raise InputError(f"{path.name} must hold a list of company records. Nothing was imported.")
    records = []
    for number, raw in enumerate(content, 1):
        try:
            records.append(CompanyRecord.model_validate(raw))
        except ValidationError as error:
            problem = error.errors()[0]
            where = ", ".join([f"record {number}", *map(str, problem["loc"][:1])])
            raise InputError(f"{path.name}, {where}: {problem['msg']}. Nothing was imported.") from None
    return records


def _load(path: Path) -> object:
    from briefroom.readers.encoding import decode

    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path.name} is larger than {MAX_FILE_BYTES // 1_000_000} MB, which is the limit.")
        return json.loads(decode(path.read_bytes())[0])
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{path.name} is not valid JSON: {error.msg} at line {error.lineno}.") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path.name} holds JSON that is nested too deeply, or a number that is too long.") from None
