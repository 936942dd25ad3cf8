"""String functions, and conversions between strings and numbers."""

from collections.abc import Callable

from psion_splitter.emulator._keywords.printing import fits_exponent
from psion_splitter.emulator._keywords.program import Program
from psion_splitter.emulator._machine import numbers
from psion_splitter.emulator._machine.errors import Code, OplError
from psion_splitter.emulator._machine.paths import lower, upper
from psion_splitter.support.text import from_psion, to_psion

_MAX_LENGTH = 255


def _count(number: int) -> int:
    if number < 0:
        raise OplError(Code.INVALID_ARGUMENTS, f"a count of {number}")
    return number


def left(rt: Program, text: str, count: int) -> str:
    return text[: _count(count)]


def right(rt: Program, text: str, count: int) -> str:
    return text[max(0, len(text) - _count(count)) :]


def mid(rt: Program, text: str, start: int, count: int) -> str:
    if not 1 <= start <= len(text) + 1:
        raise OplError(Code.INVALID_ARGUMENTS, f"MID$ starts at {start} of {len(text)}")
    return text[start - 1 : start - 1 + _count(count)]


def repeat(rt: Program, text: str, count: int) -> str:
    if len(text) * _count(count) > _MAX_LENGTH:
        raise OplError(Code.STRING_TOO_LONG)
    return text * count


def upper_case(rt: Program, text: str) -> str:
    return upper(text)


def lower_case(rt: Program, text: str) -> str:
    return lower(text)


def locate(rt: Program, text: str, part: str) -> int:
    return upper(text).find(upper(part)) + 1


def asc(rt: Program, text: str) -> int:
    return to_psion(text[0])[0] if text else 0


def character(rt: Program, code: int) -> str:
    return from_psion(bytes([code & 0xFF]))


def hexadecimal(rt: Program, value: int) -> str:
    return f"{value & 0xFFFF_FFFF:X}"


def val(rt: Program, text: str) -> float:
    """Like the device, this ignores whatever follows the number."""
    match = numbers.NUMBER.match(text.lstrip())
    value = match and numbers.parse_number(match[0])
    if value is None:
        raise OplError(Code.INVALID_ARGUMENTS, f"'{text}' is not a number")
    return value


def _justified(rt: Program, text: str | None, width: int) -> str:
    """A negative width aligns to the right, and what does not fit becomes asterisks."""
    if abs(width) > _MAX_LENGTH:
        raise OplError(Code.INVALID_ARGUMENTS, f"a width of {width}")
    if text is None or len(text) > abs(width) or not fits_exponent(rt, text):
        return "*" * abs(width)
    return text.rjust(-width)


def _with_places(
    rt: Program, form: Callable[[float, int], str], value: float, places: int, width: int
) -> str:
    return _justified(rt, form(value, places) if 0 <= places <= _MAX_LENGTH else None, width)


def fix(rt: Program, value: float, places: int, width: int) -> str:
    return _with_places(rt, numbers.fixed, value, places, width)


def sci(rt: Program, value: float, places: int, width: int) -> str:
    return _with_places(rt, numbers.scientific, value, places, width)


def num(rt: Program, value: float, width: int) -> str:
    return _with_places(rt, numbers.fixed, value, 0, width)


def gen(rt: Program, value: float, width: int) -> str:
    return _justified(rt, numbers.general(value, abs(width)), width)
