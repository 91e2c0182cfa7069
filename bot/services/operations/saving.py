"""Writing a file whole or not at all, so that a full disk or a power cut leaves the one that was there."""

import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PARTIAL = ".partial"


def save(file: Path, data: bytes) -> None:
    """Like `write_bytes`, it follows a link, keeps a file's mode, and leaves a read-only file alone."""
    if file.exists() and not file.is_file():  # A pipe or a device must not be replaced.
        file.write_bytes(data)
        return
    file = file.resolve()
    with draft_of(file) as draft:
        draft.write_bytes(data)
        if file.exists():
            if not os.access(file, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            shutil.copymode(file, draft)
        put_in_place(draft, file)


@contextmanager
def draft_of(file: Path) -> Iterator[Path]:
    """A place to write that is on the same disk, and that goes, with SQLite's side files, whatever happens."""
    with tempfile.TemporaryDirectory(PARTIAL, f".{file.name}.", file.parent) as folder:
        yield Path(folder) / "draft"


def put_in_place(draft: Path, file: Path) -> None:
    """After a power cut there is the old file or the new one, and nothing between."""
    with draft.open("rb+") as written:
        if sys.platform == "darwin":  # There, fsync leaves the data in the drive's cache.
            import fcntl

            fcntl.fcntl(written.fileno(), fcntl.F_FULLFSYNC)
        else:
            os.fsync(written.fileno())
    draft.replace(file)
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
