"""All that generated code can name, besides its own constants."""

from typing import Any, NoReturn

from psion_splitter.emulator._machine.errors import Code, Fault, OplError, Unsupported
from psion_splitter.support.text import to_psion


def _overflow() -> NoReturn:
    raise OplError(Code.OVERFLOW)


def _too_long() -> NoReturn:
    raise OplError(Code.STRING_TOO_LONG)


def divide(dividend: int, divisor: int, least: int) -> int:
    """Divide towards zero. Like the device, give the least value for its missing opposite."""
    if not divisor:
        raise OplError(Code.DIVIDE_BY_ZERO)
    quotient = int(dividend / divisor)
    return least if quotient == -least else quotient


def divide_floats(dividend: float, divisor: float) -> float:
    if not divisor:
        raise OplError(Code.DIVIDE_BY_ZERO if dividend else Code.INVALID_ARGUMENTS)
    return dividend / divisor


def stacked_size(text: str) -> int:
    """The bytes that a string takes on the device's stack."""
    return (len(text) + 4) & ~3


NAMESPACE: dict[str, Any] = {
    "__builtins__": {},
    **{named.__name__: named for named in (len, int, float, IndexError, OplError, Fault)},
    **{named.__name__: named for named in (Unsupported, divide, divide_floats, stacked_size)},
    **{"overflow": _overflow, "too_long": _too_long, "to_psion": to_psion},
}
