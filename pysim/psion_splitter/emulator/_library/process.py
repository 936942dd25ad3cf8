"""Keywords about the program itself: its errors, modules, command line and flags."""

from psion_splitter.emulator._errors import Code, OplError, Unsupported, error_text
from psion_splitter.emulator._keywords import keyword
from psion_splitter.emulator._runtime import Runtime, Stop

SWITCH_ON_EVENTS = 0x10000
_RESTRICT_TO_64K, _AUTO_COMPACT, _TWO_DIGIT_EXPONENT = 1, 2, 4
_FLAGS = _RESTRICT_TO_64K | _AUTO_COMPACT | _TWO_DIGIT_EXPONENT | SWITCH_ON_EVENTS


class _Document:
    name = ""


@keyword("STOP")
def _stop(rt: Runtime) -> None:
    raise Stop


@keyword("RAISE")
def _raise(rt: Runtime, number: int) -> None:
    raise OplError(number)


@keyword("ERR")
def _error(rt: Runtime) -> int:
    return rt.error


@keyword("ERR$")
def _error_text(rt: Runtime, number: int) -> str:
    return error_text(number)


@keyword("ERRX$")
def _error_place(rt: Runtime) -> str:
    return rt.error_place


@keyword("LOADM")
def _load_module(rt: Runtime, name: str) -> None:
    rt.modules.load(name)


@keyword("UNLOADM")
def _unload_module(rt: Runtime, name: str) -> None:
    rt.modules.unload(name)


@keyword("CMD$")
def _command_line(rt: Runtime, number: int) -> str:
    """The program is always started as from the Extras bar."""
    name = rt.path.rpartition("\\")[2].rpartition(".")[0]
    parts = {1: rt.path, 2: f"C:\\Documents\\{name}", 3: "R"}
    if number not in parts:
        raise OplError(Code.NOT_SUPPORTED)
    return parts[number]


@keyword("SETDOC")
def _set_document(rt: Runtime, name: str) -> None:
    rt.state(_Document).name = name


@keyword("GETDOC$")
def _get_document(rt: Runtime) -> str:
    return rt.state(_Document).name


@keyword("LOCK")
def _lock(rt: Runtime, on: int) -> None:
    rt.locked = bool(on)


@keyword("ESCAPE")
def _escape(rt: Runtime, on: int) -> None:
    rt.escape_kills = bool(on)


def _valid(flags: int) -> int:
    if flags & ~_FLAGS:
        raise OplError(Code.INVALID_ARGUMENTS, f"unknown flags &{flags & 0xFFFF_FFFF:X}")
    return flags


@keyword("SETFLAGS")
def _set_flags(rt: Runtime, flags: int) -> None:
    if _valid(flags) & (_RESTRICT_TO_64K | _TWO_DIGIT_EXPONENT):
        raise Unsupported("SETFLAGS for the Series 3's memory limit or exponents")
    rt.flags |= flags


@keyword("CLEARFLAGS")
def _clear_flags(rt: Runtime, flags: int) -> None:
    rt.flags &= ~_valid(flags)
