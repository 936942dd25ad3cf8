"""String functions, and conversions between strings and numbers."""

from collections.abc import Callable

from psion_splitter.emulator import _numbers
from psion_splitter.emulator._errors import Code, OplError
from psion_splitter.emulator._keywords import keyword
from psion_splitter.emulator._paths import lower, upper
from psion_splitter.emulator._runtime import Runtime
from psion_splitter.support.text import from_psion, to_psion

_MAX_LENGTH = 255


def _count(number: int) -> int:
    if number < 0:
        raise OplError(Code.INVALID_ARGUMENTS, f"a count of {number}")
    return number


@keyword("LEFT$")
def _left(rt: Runtime, text: str, count: int) -> str:
    return text[: _count(count)]


@keyword("RIGHT$")
def _right(rt: Runtime, text: str, count: int) -> str:
    return text[max(0, len(text) - _count(count)) :]


@keyword("MID$")
def _mid(rt: Runtime, text: str, start: int, count: int) -> str:
    if not 1 <= start <= len(text) + 1:
        raise OplError(Code.INVALID_ARGUMENTS, f"MID$ starts at {start} of {len(text)}")
    return text[start - 1 : start - 1 + _count(count)]


@keyword("REPT$")
def _repeat(rt: Runtime, text: str, count: int) -> str:
    if len(text) * _count(count) > _MAX_LENGTH:
        raise OplError(Code.STRING_TOO_LONG)
    return text * count


@keyword("UPPER$")
def _upper(rt: Runtime, text: str) -> str:
    return upper(text)


@keyword("LOWER$")
def _lower(rt: Runtime, text: str) -> str:
    return lower(text)


@keyword("LOC")
def _locate(rt: Runtime, text: str, part: str) -> int:
    return upper(text).find(upper(part)) + 1


@keyword("ASC")
def _asc(rt: Runtime, text: str) -> int:
    return to_psion(text[0])[0] if text else 0


@keyword("CHR$")
def character(rt: Runtime, code: int) -> str:
    return from_psion(bytes([code & 0xFF]))


@keyword("HEX$")
def _hex(rt: Runtime, value: int) -> str:
    return f"{value & 0xFFFF_FFFF:X}"


@keyword("VAL")
def _val(rt: Runtime, text: str) -> float:
    """Like the device, this ignores whatever follows the number."""
    match = _numbers.NUMBER.match(text.lstrip())
    value = match and _numbers.parse_number(match[0])
    if value is None:
        raise OplError(Code.INVALID_ARGUMENTS, f"'{text}' is not a number")
    return value


def _justified(text: str | None, width: int) -> str:
    """A negative width aligns to the right, and what does not fit becomes asterisks."""
    if abs(width) > _MAX_LENGTH:
        raise OplError(Code.INVALID_ARGUMENTS, f"a width of {width}")
    if text is None or len(text) > abs(width):
        return "*" * abs(width)
    return text.rjust(-width)


def _with_places(form: Callable[[float, int], str], value: float, places: int, width: int) -> str:
    return _justified(form(value, places) if 0 <= places <= _MAX_LENGTH else None, width)


@keyword("FIX$")
def _fix(rt: Runtime, value: float, places: int, width: int) -> str:
    return _with_places(_numbers.fixed, value, places, width)


@keyword("SCI$")
def _sci(rt: Runtime, value: float, places: int, width: int) -> str:
    return _with_places(_numbers.scientific, value, places, width)


@keyword("NUM$")
def _num(rt: Runtime, value: float, width: int) -> str:
    return _with_places(_numbers.fixed, value, 0, width)


@keyword("GEN$")
def _gen(rt: Runtime, value: float, width: int) -> str:
    return _justified(_numbers.general(value, abs(width)), width)
