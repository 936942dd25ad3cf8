"""The typed nodes that the parsers build, and the rules by which types combine.

A node is one instruction with the nodes that push its arguments, so casts are nodes too.
"""

from typing import Any, NamedTuple

from psion_splitter.epoc.module.qcode import OPS, SUFFIXES, TYPE_NAMES, TYPES, Op

TYPE_WORDS = {"i": "an integer", "l": "a long integer", "f": "a float", "s": "a string"}

_CASTS = {
    (source, target): OPS[name]
    for source in "ilf"
    for target, word in (*TYPE_NAMES.items(), ("u", "UNSIGNED"))
    if (name := f"{TYPE_NAMES[source]}_TO_{word}") in OPS
}
_MEMBERS = {(op.family, op.type): op for op in OPS.values()}


class TypeMismatchError(Exception):
    """Types that do not combine. The parser gives the reason its place."""


class Node(NamedTuple):
    """`type` is the letter for what it pushes, or empty."""

    type: str
    op: Op
    operand: Any = None
    arguments: tuple["Node", ...] = ()


def instruction(name: str, *arguments: Node, operand: Any = None) -> Node:
    op = OPS[name]
    return Node(op.result, op, operand, arguments)


def typed(family: str, type_: str, *arguments: Node, operand: Any = None) -> Node:
    """The member of a family for a type."""
    op = _MEMBERS[family, type_]
    return Node(op.result, op, operand, arguments)


def constant(type_: str, value: Any) -> Node:
    """A value, pushed by the shortest instruction that can."""
    name = f"CONST_{TYPE_NAMES[type_]}"
    if type_ in "il" and -0x80 <= value < 0x80:
        name = f"BYTE_AS_{TYPE_NAMES[type_]}"
    elif type_ == "l" and -0x8000 <= value < 0x8000:
        name = "INT_AS_LONG"
    return instruction(name, operand=value)


def wrap(value: int, type_: str) -> int:
    """The integer or long with the same low bits."""
    half = 0x8000 if type_ == "i" else 0x80000000
    return (value + half) % (2 * half) - half


def widen_constant(node: Node, type_: str, *, negate: bool = False) -> Node:
    """A constant as a declaration needs it. Unlike a cast, this never narrows."""
    if node.type != type_ and not TYPES.index(node.type) < TYPES.index(type_) < TYPES.index("s"):
        hint = "; write the lowest value in hexadecimal" if negate and node.type != "s" else ""
        found = TYPE_WORDS[node.type] + (hint if node.operand in (0x8000, 0x80000000) else "")
        raise TypeMismatchError(f"expected {TYPE_WORDS[type_]}, but this is {found}")
    if type_ == "s":
        if negate:
            raise TypeMismatchError("a string cannot be negative")
        return node
    value = -node.operand if negate else node.operand
    return constant(type_, float(value) if type_ == "f" else wrap(value, type_))


def cast(node: Node, type_: str) -> Node:
    """Convert between numbers; `u` asks for an unsigned 16-bit value."""
    if node.type == type_ or (node.type, type_) == ("i", "u"):
        return node
    op = _CASTS.get((node.type, type_))
    if op is None:
        wanted, found = ("a string", "a number") if type_ == "s" else ("a number", "a string")
        raise TypeMismatchError(f"type mismatch: expected {wanted}, but this is {found}")
    return Node(op.result, op, None, (node,))


def unary(family: str, symbol: str, node: Node) -> Node:
    if node.type == "s":
        raise TypeMismatchError(f"type mismatch: {symbol} does not work on strings")
    return typed(family, node.type, node)


def binary(family: str, symbol: str, left: Node, right: Node) -> Node:
    """An operator works in the wider of its operands' types."""
    if left.type != right.type:
        if "s" in (left.type, right.type):
            raise TypeMismatchError(f"type mismatch: {symbol} is between a string and a number")
        wider = max(left.type, right.type, key=TYPES.index)
        left, right = cast(left, wider), cast(right, wider)
    op = _MEMBERS.get((family, left.type))
    if op is None:
        raise TypeMismatchError(f"type mismatch: {symbol} does not work on strings")
    return Node(op.result, op, None, (left, right))


def percentage(family: str, left: Node, right: Node) -> Node:
    return instruction(f"PERCENT_{family}", cast(left, "f"), cast(right, "f"))


def condition(node: Node) -> Node:
    """A branch tests an integer, so other numbers are first compared with zero."""
    if node.type == "s":
        raise TypeMismatchError("type mismatch: a condition cannot be a string")
    return node if node.type == "i" else typed("NOT_EQUAL", node.type, node, constant(node.type, 0))


def address(reference: Node) -> Node:
    return instruction("ADDR_STRING" if reference.type == "S" else "ADDR", reference)


def tagged(arguments: list[Node]) -> list[Node]:
    """A procedure's arguments, each followed by the number of its type."""
    return [node for value in arguments for node in (value, constant("i", TYPES.index(value.type)))]


def describe_variable(type_: str, noun: str = "variable") -> str:
    """As in "an integer variable (name%)"."""
    return f"{TYPE_WORDS[type_]} {noun} (name{SUFFIXES[type_]}{'()' if noun == 'array' else ''})"
