"""The parser for commands: statements that start with a keyword and do not branch."""

from collections.abc import Callable, Iterator

from psion_splitter.epoc.module.qcode import OPS
from psion_splitter.oplc import lexer, tree
from psion_splitter.oplc.expressions import ExpressionParser
from psion_splitter.oplc.keywords import Form, forms_of
from psion_splitter.oplc.lexer import Cursor, Token
from psion_splitter.oplc.tree import Node

MAX_FIELDS = 32

_OFF, _ON, _BARE_GUPDATE = 0, 1, 255
# The values pushed for last arguments that are left out, all together.
_DEFAULTS = {"DFILE": (tree.constant("l", 0),) * 3, "GPEEKLINE": (tree.constant("i", -1),)}


def parse_command(parser: ExpressionParser) -> list[Node]:
    """The instructions for the command at the next token."""
    keyword = parser.cursor.advance()
    if keyword.name in ("PRINT", "LPRINT", "GPRINT"):
        return list(_print(parser, keyword.name))
    return [_SPECIAL.get(keyword.name, _regular)(parser, keyword)]


def _regular(parser: ExpressionParser, keyword: Token) -> Node:
    """command = KEYWORD (argument ("," argument)*)?"""
    return _one_of(parser, keyword, forms_of(keyword.name))


def _one_of(parser: ExpressionParser, keyword: Token, forms: dict[int, Form]) -> Node:
    cursor = parser.cursor
    letters = forms[max(forms)].arguments
    defaults = _DEFAULTS.get(keyword.name, ())
    counts = {*forms, len(letters) - len(defaults)}
    arguments = []
    if not cursor.at_statement_end():
        arguments = parser.argument_list(keyword.text, letters, counts)
    if len(arguments) not in counts:
        if not cursor.at_statement_end():
            raise cursor.unexpected('","')
        raise parser.wrong_count(keyword.text, counts)
    if len(arguments) not in forms:
        arguments += defaults
    op, qualifier, _ = forms[len(arguments)]
    return Node("", op, qualifier, tuple(arguments))


def _with_arguments(parser: ExpressionParser, keyword: Token) -> Node:
    forms = {count: form for count, form in forms_of(keyword.name).items() if count}
    return _one_of(parser, keyword, forms)


def accept_off(cursor: Cursor) -> bool:
    return cursor.token.name == "OFF" and cursor.accept(lexer.COMMAND)


def _switch(parser: ExpressionParser, keyword: Token) -> Node:
    """command = KEYWORD ("ON" | "OFF")"""
    if accept_off(parser.cursor):
        return tree.instruction(keyword.name, operand=_OFF)
    parser.cursor.expect("ON", "ON or OFF")
    return tree.instruction(keyword.name, operand=_ON)


def _busy(parser: ExpressionParser, keyword: Token) -> Node:
    """command = "BUSY" ("OFF" | argument ("," argument)*)"""
    if accept_off(parser.cursor):
        return tree.instruction(keyword.name, operand=_OFF)
    return _with_arguments(parser, keyword)


def _cursor(parser: ExpressionParser, keyword: Token) -> Node:
    """command = "CURSOR" ("ON" | "OFF" | argument ("," argument)*)"""
    if parser.cursor.accept("ON"):
        return tree.instruction(keyword.name, operand=_ON)
    return _busy(parser, keyword)


def _clock(parser: ExpressionParser, keyword: Token) -> Node:
    """command = "gCLOCK" ("OFF" | "ON" ("," argument)*)"""
    node = _switch(parser, keyword)
    if node.operand == _ON and parser.cursor.accept(","):
        return _with_arguments(parser, keyword)
    return node


def _update(parser: ExpressionParser, keyword: Token) -> Node:
    """command = "gUPDATE" ("ON" | "OFF")?"""
    if parser.cursor.at_statement_end():
        return tree.instruction(keyword.name, operand=_BARE_GUPDATE)
    return _switch(parser, keyword)


def _input(parser: ExpressionParser, _: Token) -> Node:
    """command = "INPUT" variable"""
    target = parser.reference()
    return tree.typed("INPUT", target.type.lower(), target)


def _edit(parser: ExpressionParser, _: Token) -> Node:
    """command = "EDIT" variable"""
    return tree.instruction("EDIT", parser.reference("s"))


def _use(parser: ExpressionParser, _: Token) -> Node:
    """command = "USE" LETTER"""
    return tree.instruction("USE", operand=_logical_name(parser))


def _open(parser: ExpressionParser, keyword: Token) -> Node:
    """command = ("CREATE" | "OPEN" | "OPENR") expression "," LETTER ("," NAME)+"""
    cursor = parser.cursor
    file = parser.value("s")
    cursor.expect(",")
    device = _logical_name(parser)
    cursor.expect(",", '"," and the names of the fields')
    fields = [_field(parser)]
    while cursor.accept(","):
        if len(fields) == MAX_FIELDS:
            raise cursor.error(f"more fields than the limit of {MAX_FIELDS}")
        fields.append(_field(parser))
    return tree.instruction(keyword.name, file, operand=(device, tuple(fields)))


def _field(parser: ExpressionParser) -> tuple[str, str]:
    token = parser.plain_name("the name of a field")
    return token.type, token.name


def _logical_name(parser: ExpressionParser) -> int:
    what = "a logical name, A to Z"
    name = parser.cursor.token.name
    if not (len(name) == 1 and "A" <= name <= "Z"):
        raise parser.cursor.unexpected(what)
    return lexer.device_number(parser.plain_name(what).name)


def _print(parser: ExpressionParser, family: str) -> Iterator[Node]:
    """command = ("PRINT" | "LPRINT" | "gPRINT") (expression ("," | ";"))* expression?"""
    cursor = parser.cursor
    ends_line = True
    while not cursor.at_statement_end():
        value = parser.expression()
        yield tree.typed(family, value.type, value)
        ends_line = cursor.at_statement_end()
        if cursor.accept(","):
            yield tree.instruction(f"{family}_SPACE")
        elif not ends_line:
            cursor.expect(";", '",", ";" or the end of the statement')
    if ends_line and f"{family}_NEWLINE" in OPS:
        yield tree.instruction(f"{family}_NEWLINE")


_SPECIAL: dict[str, Callable[[ExpressionParser, Token], Node]] = {
    **dict.fromkeys(("ESCAPE", "GVISIBLE", "LOCK"), _switch),
    **dict.fromkeys(("CREATE", "OPEN", "OPENR"), _open),
    "BUSY": _busy,
    "CURSOR": _cursor,
    "EDIT": _edit,
    "GCLOCK": _clock,
    "GUPDATE": _update,
    "INPUT": _input,
    "USE": _use,
}
