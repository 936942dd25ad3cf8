"""Puts a program from the host onto the drives, whatever kind of file it is."""

import re
from pathlib import Path

from psion_splitter._support.errors import SplitterError, printable
from psion_splitter._support.files import read_bytes
from psion_splitter.emulator._modules import read_cached_module
from psion_splitter.emulator._psion import Psion
from psion_splitter.epoc import uids

# The files beside a loose program that it is likely to open.
_MAX_COMPANIONS = 200
_COMPANION_SUFFIXES = (".opo", ".mbm", ".aif")


def place_program(psion: Psion, file: Path, drive: str) -> str | None:
    """Install a SIS, or copy a module with its companions. Give the path to launch, if known."""
    data = read_bytes(file)
    if not data.startswith(uids.DIRECT_FILE_STORE.to_bytes(4, "little")):
        if file.suffix.lower() in (".opo", ".app"):
            read_cached_module(data, str(file))
        psion.install(file, drive)
        return None
    is_app = read_cached_module(data, str(file)).app_uid is not None
    name = _device_name(file.name)
    folder = f"{drive.upper()}:\\" + f"System\\Apps\\{_device_name(file.stem)}\\" * is_app
    try:
        beside = sorted(file.parent.iterdir())
    except OSError as error:
        raise SplitterError(printable(f"{file.parent}: cannot list it: {error.strerror}")) from None
    wanted = [other for other in beside if other != file and _is_companion(other, file, is_app)]
    for other in wanted[:_MAX_COMPANIONS]:
        psion.write_file(folder + _device_name(other.name), read_bytes(other))
    return psion.load(data, folder + name)


def _is_companion(other: Path, file: Path, is_app: bool) -> bool:
    is_help = is_app and not other.suffix and other.name.lower().startswith(file.stem.lower())
    wanted = is_help or other.suffix.lower() in _COMPANION_SUFFIXES
    return wanted and other.is_file() and not other.is_symlink() and other.stat().st_size < 2**20


def _device_name(name: str) -> str:
    return re.sub(r"[^ !#-)+-.0-9;=@-\[\]-{}~\xa1-\xff]", "_", name)[-100:].strip(". ") or "_"
