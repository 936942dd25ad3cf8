"""Keeps a drives folder to one process at a time. The host lets go when a process dies."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from psion_splitter.support.errors import SplitterError, printable

# One process may have several machines on a folder, as a test of a crash does.
_users: Counter[Path] = Counter()
_handles: dict[Path, int | None] = {}


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    folder = folder.resolve()
    if not _users[folder]:
        _handles[folder] = _take(folder)
    _users[folder] += 1
    try:
        yield
    finally:
        _users[folder] -= 1
        if not _users[folder]:
            del _users[folder]
            if (handle := _handles.pop(folder)) is not None:
                os.close(handle)
                _tidy(folder)


def _take(folder: Path) -> int | None:
    """None where the host has no locks, as on some network disks."""
    with suppress(OSError):
        handle = _open(folder)
        if _is_free(handle):
            return handle
        os.close(handle)
        raise SplitterError(
            f"{printable(str(folder))}: another window or command is using these drives: "
            "close it first, or name another folder with --drives"
        )
    return None


if sys.platform == "win32":
    import msvcrt

    _LOCK_FILE = "in-use"

    def _open(folder: Path) -> int:
        # Not O_TEMPORARY: a file waiting to be deleted cannot be opened to ask about its lock.
        return os.open(folder / _LOCK_FILE, os.O_CREAT | os.O_RDWR)

    def _tidy(folder: Path) -> None:
        with suppress(OSError):  # refused if the next user has already opened it
            (folder / _LOCK_FILE).unlink()

    def _is_free(handle: int) -> bool:
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
        return True

else:
    import fcntl

    def _open(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY)

    def _tidy(folder: Path) -> None:
        """The folder itself was locked, so nothing is left."""

    def _is_free(handle: int) -> bool:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        return True
