"""Finding every file under a workspace, however deep, fast enough to do before each search."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress

from briefroom.workspace.folder import Workspace, is_users_file


def scan(workspace: Workspace) -> Iterator[tuple[str, os.stat_result]]:
    """Each file's path and status. Closed folders are left out, but a file may still be closed: see `is_open`."""
    folders = [""]
    while folders:
        folder = folders.pop()
        with suppress(OSError), os.scandir(workspace.root / folder) as entries:
            for entry in entries:
                if not is_users_file(entry.name):
                    continue
                with suppress(OSError):
                    if entry.is_dir(follow_symlinks=False):
                        if workspace.is_open(folder + entry.name):
                            folders.append(f"{folder}{entry.name}/")
                    elif stat.S_ISREG((status := entry.stat()).st_mode):
                        yield folder + entry.name, status
