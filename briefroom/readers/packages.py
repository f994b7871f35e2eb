"""Reports that come packed: an ESEF report package, or one file that gzip has compressed."""

import gzip
import io
import re
import zipfile

from briefroom.readers.limits import UnreadableError, check_archive, check_unpacked, unpacked_limit
from briefroom.text.patterns import lazy

_REPORT = lazy(r"(?:.*/)?reports/(?:[^/]+/)?[^/]+\.x?html?", re.I)


def unpacked(data: bytes) -> bytes:
    """The report in a package or in a gzip file. Any other file comes back as it is."""
    if data.startswith(b"\x1f\x8b"):
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            inner = file.read(unpacked_limit(len(data)) + 1)
        check_unpacked(len(inner), len(data))
        return inner
    if not data.startswith(b"PK\x03\x04"):
        return data
    check_archive(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        reports = [member for member in archive.infolist() if _REPORT.fullmatch(member.filename)]
        if len(reports) != 1:
            raise UnreadableError("is an archive, and no package with one report in it. Unpack it first.")
        return archive.read(reports[0])
