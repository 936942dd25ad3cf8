"""The constants that declarations are made of. They are never expressions."""

from typing import Any

from psion_splitter.oplc import lexer, tree
from psion_splitter.oplc.lexer import Cursor, Token
from psion_splitter.oplc.symbols import ModuleScope
from psion_splitter.oplc.tree import Node


def parse_constant(cursor: Cursor, scope: ModuleScope, type_: str, *, negate: bool = False) -> Node:
    """constant = LITERAL | NAME, of the given type or a narrower one."""
    token = cursor.token
    node = scope.constants.get(token.name) if token.kind == lexer.VARIABLE else None
    if token.kind == lexer.LITERAL:
        node = token.value
    if node is None:
        raise cursor.unexpected(f"{tree.TYPE_WORDS[type_]} or the name of an earlier CONST")
    try:
        node = tree.widen_constant(node, type_, negate=negate)
    except tree.TypeMismatchError as mismatch:
        raise cursor.error(str(mismatch)) from None
    cursor.advance()
    return node


def parse_value(cursor: Cursor, scope: ModuleScope, type_: str) -> Any:
    """The number or string that a constant stands for."""
    return parse_constant(cursor, scope, type_).operand


def parse_new_name(cursor: Cursor, scope: ModuleScope, what: str, types: str = "ilfs") -> Token:
    """A simple name that is being declared, which no CONST may have."""
    token = cursor.token
    if token.kind != lexer.VARIABLE or token.type not in types:
        raise cursor.unexpected(what)
    if origin := scope.constant_lines.get(token.name):
        raise cursor.error(f"{token.text} is already a CONST at {origin.file}:{origin.line}")
    return cursor.advance()
