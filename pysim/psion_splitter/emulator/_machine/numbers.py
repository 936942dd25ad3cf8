"""Floats as text, in EPOC's fixed, scientific and general forms."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal

_DIGITS = 15
_PRINT_WIDTH = 18
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)
NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


def parse_number(text: str) -> float | None:
    """The number that a whole text spells, if it does."""
    if not NUMBER.fullmatch(text.strip(" ")):
        return None
    return value if math.isfinite(value := float(text)) else None


def _significant(value: float, digits: int) -> Decimal:
    shown = Context(_DIGITS, ROUND_HALF_UP).plus(Decimal(repr(value)))
    return Context(digits, ROUND_HALF_UP).plus(shown)


def fixed(value: float, places: int) -> str:
    rounded = _EXACT.quantize(_significant(value, _DIGITS), Decimal(1).scaleb(-places))
    return f"{rounded if rounded else abs(rounded):f}"


def scientific(value: float, places: int) -> str:
    return _with_exponent(_significant(value, places + 1), places)


def _with_exponent(rounded: Decimal, places: int) -> str:
    exponent = rounded.adjusted() if rounded else 0
    return f"{rounded.scaleb(-exponent, _EXACT):.{places}f}E{exponent:+03d}"


def general(value: float, width: int) -> str | None:
    """Fixed or scientific, whichever shows more digits in the width; None if neither fits."""
    for digits in range(_DIGITS, 0, -1):
        rounded = _significant(value, digits).normalize()
        if len(plain := f"{rounded:f}") <= width:
            return plain
        if len(short := _with_exponent(rounded, len(rounded.as_tuple().digits) - 1)) <= width:
            return short
    return None


def printed(value: float | str) -> str:
    """Any value as PRINT shows it."""
    return (general(value, _PRINT_WIDTH) or "") if isinstance(value, float) else str(value)
