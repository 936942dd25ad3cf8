"""The parser for a procedure's statements. Structures become labels and branches."""

from collections.abc import Callable
from typing import NamedTuple

from psion_splitter.epoc.module.opo import SourceLine
from psion_splitter.epoc.module.qcode import type_of
from psion_splitter.oplc import lexer, tree
from psion_splitter.oplc.commands import accept_off, parse_command
from psion_splitter.oplc.expressions import ExpressionParser
from psion_splitter.oplc.keywords import TRAPPABLE
from psion_splitter.oplc.lexer import TokenPlace
from psion_splitter.oplc.symbols import BranchTarget

MAX_NESTING = 8  # of IF, WHILE, DO and VECTOR together, as in the real translator
# Far more than a procedure's 32 KB of code can come from. It bounds the memory for its nodes.
MAX_PROCEDURE_CHARACTERS = 1_000_000

_BLOCK_ENDS = frozenset(
    ("ELSE", "ELSEIF", "ENDIF", "ENDP", "ENDV", "ENDWH", "UNTIL", "PROC", lexer.END_OF_FILE)
)
_MISPLACED = {
    **dict.fromkeys(("LOCAL", "GLOBAL", "EXTERNAL"), "must come before a procedure's statements"),
    **dict.fromkeys(("CONST", "INCLUDE", "DECLARE", "APP"), "cannot be inside a procedure"),
}


class _Loop(NamedTuple):
    again: BranchTarget
    end: BranchTarget


class StatementParser:
    def __init__(self, expressions: ExpressionParser) -> None:
        self._expressions = expressions
        self._cursor = expressions.cursor
        self._definition = expressions.definition
        self._body = self._definition.body
        self._type = type_of(self._definition.name)
        self._loops: list[_Loop] = []
        self._depth = 0
        self._marked: SourceLine | None = None
        self._characters = 0

    def parse_body(self) -> None:
        """body = block "ENDP" """
        ends_with_return = self._block()
        if not ends_with_return:
            self._body.append(tree.typed("RETURN_ZERO", self._type))
        self._close("PROC", self._definition.place, "ENDP")
        for name, label in self._definition.labels.items():
            if label.first_use and not label.is_defined:
                raise label.first_use.error(f"there is no label {name}:: in this procedure")

    def _block(self) -> bool:
        """block = (LABEL "::" | statement? (":" | END_OF_LINE))*

        True if the last thing in it is a RETURN. To the real translator a blank line or a
        comment is a statement too, so one after a final RETURN brings a second, unreachable one.
        """
        cursor = self._cursor
        kind = ""
        while cursor.token.kind not in _BLOCK_ENDS:
            kind = cursor.token.kind
            if kind == lexer.LABEL:
                self._define_label()
                continue
            if not cursor.at_statement_end():
                self._mark_line()
                _STATEMENTS.get(kind, StatementParser._no_statement)(self)
            cursor.end_statement()
        self._mark_line()
        return kind == "RETURN"

    def _mark_line(self) -> None:
        if self._cursor.line is not self._marked:
            self._marked = self._cursor.line
            self._body.append(self._marked)
            self._characters += len(self._marked.text.rstrip())
            if self._characters > MAX_PROCEDURE_CHARACTERS:
                limit = f"the limit of {MAX_PROCEDURE_CHARACTERS:,} characters"
                raise self._definition.too_large(f"its statements are longer than {limit}")

    def _close(self, opener: str, place: TokenPlace, closer: str) -> None:
        self._cursor.expect(closer, f"{closer} for the {opener} on line {place.line.line}")

    def _no_statement(self) -> None:
        kind = self._cursor.token.kind
        if kind in _MISPLACED:
            raise self._cursor.error(f"{kind} {_MISPLACED[kind]}")
        raise self._cursor.unexpected("a statement")

    def _assignment(self) -> None:
        """statement = variable "=" expression"""
        cursor = self._cursor
        token = cursor.token
        if token.kind == lexer.VARIABLE and cursor.peek().kind not in ("=", lexer.BAD):
            hints = f'a call is written {token.text}: and an assignment needs "="'
            raise cursor.error(f"{token.text} is not a command; {hints}")
        target = self._expressions.reference()
        cursor.expect("=")
        value = self._expressions.value(token.type)
        self._body.append(tree.typed("ASSIGN", token.type, target, value))

    def _call(self) -> None:
        """statement = call"""
        result = self._expressions.call()
        self._body.append(tree.typed("DROP", result.type, result))

    def _command(self) -> None:
        self._body += parse_command(self._expressions)

    def _trap(self) -> None:
        """statement = "TRAP" command. Its opcode goes between the arguments and the command."""
        cursor = self._cursor
        cursor.advance()
        if cursor.token.kind != lexer.COMMAND or cursor.token.name not in TRAPPABLE:
            raise cursor.unexpected("a command that TRAP works with (ONERR catches the rest)")
        (command,) = parse_command(self._expressions)
        arguments = (*command.arguments, tree.instruction("TRAP"))
        self._body.append(command._replace(arguments=arguments))

    def _return(self) -> None:
        """statement = "RETURN" expression?"""
        self._cursor.advance()
        if self._cursor.at_statement_end():
            self._body.append(tree.typed("RETURN_ZERO", self._type))
        else:
            self._body.append(tree.instruction("RETURN", self._expressions.value(self._type)))

    def _goto(self) -> None:
        """statement = "GOTO" label"""
        self._cursor.advance()
        self._jump(self._label())

    def _onerr(self) -> None:
        """statement = "ONERR" (label | "OFF")"""
        self._cursor.advance()
        handler = None if accept_off(self._cursor) else self._label()
        self._body.append(tree.instruction("ONERR", operand=handler))

    def _leave_iteration(self) -> None:
        """statement = "BREAK" | "CONTINUE" """
        kind = self._cursor.token.kind
        if not self._loops:
            raise self._cursor.error(f"{kind} is outside any WHILE or DO loop")
        self._cursor.advance()
        self._jump(self._loops[-1].end if kind == "BREAK" else self._loops[-1].again)

    def _label(self) -> BranchTarget:
        """label = NAME "::"?"""
        cursor = self._cursor
        place, token = cursor.place(), cursor.token
        if token.type != "f":
            raise cursor.unexpected("a label")
        if not cursor.accept(lexer.LABEL):
            self._expressions.plain_name("a label")
        return self._definition.labels.setdefault(token.name, BranchTarget(place))

    def _define_label(self) -> None:
        token = self._cursor.token
        label = self._definition.labels.setdefault(token.name, BranchTarget())
        if label.is_defined:
            raise self._cursor.error(f"this procedure already has a label {token.text}")
        label.is_defined = True
        self._body.append(label)
        self._cursor.advance()

    def _jump(self, label: BranchTarget) -> None:
        self._body.append(tree.instruction("GOTO", operand=label))

    def _branch_unless(self, label: BranchTarget) -> None:
        """Parse a condition."""
        position = self._cursor.position
        test = self._expressions.expression()
        test = self._expressions.checked(position, tree.condition, test)
        self._body.append(tree.instruction("BRANCH_IF_FALSE", test, operand=label))

    def _structure(self) -> None:
        if self._depth == MAX_NESTING:
            structures = "IF, WHILE, DO and VECTOR"
            raise self._cursor.error(f"{structures} nest deeper than the limit of {MAX_NESTING}")
        place = self._cursor.place()
        self._depth += 1
        _STRUCTURES[self._cursor.advance().kind](self, place)
        self._depth -= 1

    def _if(self, place: TokenPlace) -> None:
        """statement = "IF" branch ("ELSEIF" branch)* ("ELSE" block)? "ENDIF" """
        end = BranchTarget()
        self._branch(end)
        while self._cursor.accept("ELSEIF"):
            self._branch(end)
        if self._cursor.accept("ELSE"):
            self._block()
        self._close("IF", place, "ENDIF")
        self._body.append(end)

    def _branch(self, end: BranchTarget) -> None:
        """branch = expression (":" | END_OF_LINE) block"""
        otherwise = BranchTarget()
        self._branch_unless(otherwise)
        self._cursor.end_statement()
        self._block()
        if self._cursor.token.kind != "ENDIF":
            self._jump(end)
        self._body.append(otherwise)

    def _while(self, place: TokenPlace) -> None:
        """statement = "WHILE" expression (":" | END_OF_LINE) block "ENDWH" """
        loop = _Loop(BranchTarget(), BranchTarget())
        self._body.append(loop.again)
        self._branch_unless(loop.end)
        self._cursor.end_statement()
        self._loop_block(loop)
        self._close("WHILE", place, "ENDWH")
        self._jump(loop.again)
        self._body.append(loop.end)

    def _do(self, place: TokenPlace) -> None:
        """statement = "DO" block "UNTIL" expression"""
        start, loop = BranchTarget(), _Loop(BranchTarget(), BranchTarget())
        self._body.append(start)
        self._loop_block(loop)
        self._close("DO", place, "UNTIL")
        self._body.append(loop.again)
        self._branch_unless(start)
        self._body.append(loop.end)

    def _loop_block(self, loop: _Loop) -> None:
        self._loops.append(loop)
        self._block()
        self._loops.pop()

    def _vector(self, place: TokenPlace) -> None:
        """statement = "VECTOR" expression END_OF_LINE (label ("," label)* END_OF_LINE)+ "ENDV" """
        cursor = self._cursor
        choice = self._expressions.value("i")
        cursor.end_statement()
        cursor.skip_empty_statements()
        labels: list[BranchTarget] = []
        while not labels or cursor.token.kind not in _BLOCK_ENDS:
            labels.append(self._label())
            while cursor.accept(","):
                labels.append(self._label())
            cursor.end_line('"," or the end of the line')
            cursor.skip_empty_statements()
        self._close("VECTOR", place, "ENDV")
        self._body.append(tree.instruction("VECTOR", choice, operand=labels))


_STRUCTURES: dict[str, Callable[[StatementParser, TokenPlace], None]] = {
    "IF": StatementParser._if,
    "WHILE": StatementParser._while,
    "DO": StatementParser._do,
    "VECTOR": StatementParser._vector,
}
_STATEMENTS: dict[str, Callable[[StatementParser], None]] = {
    **dict.fromkeys((lexer.VARIABLE, lexer.ARRAY, lexer.FIELD), StatementParser._assignment),
    **dict.fromkeys((lexer.PROCEDURE, lexer.BY_NAME, lexer.FUNCTION), StatementParser._call),
    **dict.fromkeys(("BREAK", "CONTINUE"), StatementParser._leave_iteration),
    **dict.fromkeys(_STRUCTURES, StatementParser._structure),
    lexer.COMMAND: StatementParser._command,
    "GOTO": StatementParser._goto,
    "ONERR": StatementParser._onerr,
    "RETURN": StatementParser._return,
    "TRAP": StatementParser._trap,
}
