"""Reading with a size limit, and writing that never leaves half a file."""

import contextlib
import itertools
import os
from collections.abc import Mapping
from pathlib import Path

from psion_splitter.support.errors import SplitterError

MAX_FILE_BYTES = 64 * 1024 * 1024


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """Read a whole file, refusing one larger than the limit."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise SplitterError(f"{path}: cannot read it: {error.strerror}") from None
    if len(data) > limit:
        raise SplitterError(f"{path}: larger than the limit of {limit:,} bytes")
    return data


def unused_path(path: Path) -> Path:
    """The path, or if that is taken the first free one with -2, -3... after its stem."""
    others = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], others) if not os.path.lexists(each))


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write every file, making folders as needed. No old file goes until all new ones are whole."""
    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        for number, (path, data) in enumerate(contents.items()):
            if path.exists() and not path.is_file():
                raise SplitterError(f"{path}: cannot write it: not an ordinary file")
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = path.with_name(f".splitter-{os.getpid()}-{number}.part")
            drafts[path].write_bytes(data)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise SplitterError(f"{path}: cannot write it: {error.strerror}") from None
    finally:
        for draft in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()
