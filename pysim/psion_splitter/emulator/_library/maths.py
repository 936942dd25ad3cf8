"""Arithmetic that is not compiled in place, mathematical functions and random numbers."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from psion_splitter.emulator._compiler.expressions import RANGES
from psion_splitter.emulator._compiler.support import divide_floats
from psion_splitter.emulator._errors import Code, OplError
from psion_splitter.emulator._keywords import keyword
from psion_splitter.emulator._memory import signed
from psion_splitter.emulator._runtime import Runtime

# Past this an angle has too few exact digits left.
_LARGEST_ANGLE = math.pi * 2**25.5


def _variance(values: Sequence[float]) -> float:
    mean = math.fsum(values) / len(values)
    return divide_floats(math.fsum((value - mean) ** 2 for value in values), len(values) - 1)


def _power(base: float, exponent: float) -> float:
    if not base and exponent <= 0:
        raise OplError(Code.OVERFLOW if exponent else Code.INVALID_ARGUMENTS)
    result = math.pow(base, exponent)
    if base and not result:
        raise OplError(Code.UNDERFLOW)
    return result


def _circular(function: Callable[[float], float], angle: float) -> float:
    if abs(angle) > _LARGEST_ANGLE:
        raise OplError(Code.INVALID_ARGUMENTS)
    return function(angle)


def _logarithm(function: Callable[[float], float], value: float) -> float:
    return function(value) if value else -math.inf


_FUNCTIONS: dict[str, Callable[..., float]] = {
    **{"ABS": abs, "SQR": math.sqrt, "EXP": math.exp, "PI": lambda: math.pi},
    **{f.__name__.upper(): partial(_circular, f) for f in (math.sin, math.cos, math.tan)},
    "DEG": math.degrees,
    **{"ASIN": math.asin, "ACOS": math.acos, "ATAN": math.atan, "RAD": math.radians},
    "LN": partial(_logarithm, math.log),
    "LOG": partial(_logarithm, math.log10),
    "INTF": lambda value: float(int(value)),
    "POWER_FLOAT": _power,
    "PERCENT_ADD": lambda value, percent: value + value * percent / 100,
    "PERCENT_SUBTRACT": lambda value, percent: value - value * percent / 100,
    "PERCENT_MULTIPLY": lambda value, percent: value * percent / 100,
    "PERCENT_DIVIDE": lambda value, percent: divide_floats(value * 100, percent),
    "PERCENT_GREATER": lambda value, percent: divide_floats(value * 100, 100 + percent),
    "PERCENT_LESS": lambda value, percent: divide_floats(value, divide_floats(100, percent) + 1),
}
_STATISTICS: dict[str, Callable[[Sequence[float]], float]] = {
    **{"MAX": max, "MIN": min, "SUM": math.fsum, "VAR": _variance},
    "MEAN": lambda values: math.fsum(values) / len(values),
    "STD": lambda values: math.sqrt(_variance(values)),
}


def _real(function: Callable[..., float], rt: Runtime, *arguments: object) -> float:
    try:
        result = function(*arguments)
    except ValueError:
        raise OplError(Code.INVALID_ARGUMENTS) from None
    except OverflowError:
        result = math.inf
    if not math.isfinite(result):
        raise OplError(Code.OVERFLOW)
    return result


def _statistic(function: Callable[..., float], rt: Runtime, form: int, *values: float) -> float:
    if form:
        return _real(function, rt, values)
    first, count = rt.memory.variable(int(values[0])), int(values[1])
    if not 0 < count <= len(first.cells) - first.index:
        raise OplError(Code.SUBSCRIPT)
    return _real(function, rt, first.cells[first.index : first.index + count])


def _whole_power(type_: str, rt: Runtime, base: int, exponent: int) -> int:
    if not base and exponent <= 0:
        raise OplError(Code.INVALID_ARGUMENTS)
    if abs(base) == 1:
        return base if exponent % 2 else 1
    if exponent < 0:
        return 0
    result: int = base ** min(exponent, 33)
    if not RANGES[type_][0] <= result <= RANGES[type_][1]:
        raise OplError(Code.OVERFLOW)
    return result


for _name, _function in _FUNCTIONS.items():
    keyword(_name)(partial(_real, _function))
for _name, _function in _STATISTICS.items():
    keyword(_name)(partial(_statistic, _function))
keyword("POWER_INT")(partial(_whole_power, "i"))
keyword("POWER_LONG")(partial(_whole_power, "l"))


@keyword("IABS")
def _iabs(rt: Runtime, value: int) -> int:
    return signed(abs(value), 32)


@keyword("UADD")
def _uadd(rt: Runtime, left: int, right: int) -> int:
    return signed(left + right, 16)


@keyword("USUB")
def _usub(rt: Runtime, left: int, right: int) -> int:
    return signed(left - right, 16)


@keyword("LONG_TO_UNSIGNED", "FLOAT_TO_UNSIGNED")
def _to_unsigned(rt: Runtime, value: float) -> int:
    if not 0 <= int(value) <= 0xFFFF:
        raise OplError(Code.OVERFLOW)
    return signed(int(value), 16)


class _Random:
    """Starts from the device's constant seed. The numbers need not be the device's."""

    seed = 0x12345678

    def next_bits(self) -> int:
        self.seed = (self.seed * 6364136223846793005 + 1442695040888963407) % 2**64
        return self.seed >> 38


@keyword("RANDOMIZE")
def _randomize(rt: Runtime, seed: int) -> None:
    rt.state(_Random).seed = seed


@keyword("RND")
def _rnd(rt: Runtime) -> float:
    generator = rt.state(_Random)
    return (generator.next_bits() << 26 | generator.next_bits()) / 2**52
