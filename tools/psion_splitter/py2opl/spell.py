"""Prints expressions, with only the brackets that OPL's precedence or a reader needs."""

from psion_splitter.epoc.module.operators import ATOM, BINARY, COMPARISON, LOGIC, PRODUCT, SIGN, SUM
from psion_splitter.py2opl.fold import INT_RANGE, LONG_RANGE
from psion_splitter.py2opl.tree import (
    Binary,
    Call,
    Cast,
    Element,
    Expression,
    Number,
    Scalar,
    Unary,
    Variable,
)


def literal(value: int, kind: Scalar) -> str:
    # The minus sign is an operator, so the lowest values can be written only in hexadecimal.
    if value == LONG_RANGE.start:
        return "&80000000"
    if kind is Scalar.LONG and abs(value) in INT_RANGE:
        return f"{'-' * (value < 0)}&{abs(value):X}"
    return "$8000" if value == INT_RANGE.start and kind is not Scalar.LONG else str(value)


def stored(value: Expression) -> str:
    """A value for a place that converts it: an assignment, an argument or a result."""
    return _spell(_unwidened(value))[0]


def condition(test: Expression) -> str:
    match test:
        case Binary("<>", _, left, Number(0, name="")):
            return stored(left)
    return stored(test)


def _unwidened(value: Expression) -> Expression:
    match value:
        case Cast(Scalar.LONG, operand):
            return operand
        case Number(amount, Scalar.LONG, "") if amount in INT_RANGE:
            return Number(amount, Scalar.INT)
    return value


def _spell(value: Expression) -> tuple[str, int]:
    match value:
        case Number(amount, kind, name):
            text = name or literal(amount, kind)
            return text, SIGN if text.startswith("-") else ATOM
        case Variable(name):
            return name, ATOM
        case Element(name, _, index):
            return f"{name}({stored(index)})", ATOM
        case Call(name, _, arguments):
            listed = ",".join(map(stored, arguments))
            return f"{name}:({listed})" if listed else f"{name}:", ATOM
        case Cast(Scalar.LONG, operand) if operand.kind is not Scalar.LONG:
            return f"&0+{_operand(operand, PRODUCT)}", SUM
        case Cast(_, operand):
            return _spell(operand)
        case Unary(symbol, _, operand):
            return ("NOT " if symbol == "NOT" else symbol) + _operand(operand, ATOM), SIGN
        case Binary():
            return _binary(value)


def _binary(value: Binary) -> tuple[str, int]:
    left, right, symbol = value.left, value.right, value.operator
    # One long operand is enough to make OPL widen the other.
    if _unwidened(right).kind is Scalar.LONG:
        left = _unwidened(left)
    elif left.kind is Scalar.LONG:
        right = _unwidened(right)
    level = BINARY[symbol].level
    if level == LOGIC:
        # AND and OR share one level in OPL, so mixing them always gets brackets.
        continues = isinstance(left, Binary) and left.operator == symbol
        first = _operand(left, LOGIC if continues else COMPARISON)
        return f"{first} {symbol} {_operand(right, COMPARISON)}", level
    first = _operand(left, max(level, SUM))
    second = _operand(right, level + 1)
    if second.startswith("NOT") or (second.startswith("-") and level != COMPARISON):
        second = f"({second})"
    return f"{first}{symbol}{second}", level


def _operand(value: Expression, lowest: int) -> str:
    text, level = _spell(value)
    return text if level >= lowest else f"({text})"
