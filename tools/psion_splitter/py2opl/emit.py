"""Prints a program as OPL that the Psion's own translator would also accept."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

from psion_splitter.epoc.module.opo import SourceLine
from psion_splitter.py2opl import spell
from psion_splitter.py2opl.layout import INDENT, packed, remarks, with_remarks
from psion_splitter.py2opl.linkage import link_procedures
from psion_splitter.py2opl.names import camel_case
from psion_splitter.py2opl.program import Method, Program
from psion_splitter.py2opl.statements import Procedure
from psion_splitter.py2opl.table_file import TableFile
from psion_splitter.py2opl.tree import (
    Assign,
    Block,
    Call,
    If,
    Jump,
    Label,
    Loop,
    Origin,
    Remark,
    Return,
    Statement,
    Variable,
    code_of,
    walk,
)
from psion_splitter.support.errors import SourceError

_MAX_LINE = 255
_MAX_NESTING = 8


@dataclass(frozen=True)
class Transpiled:
    opl: str
    tables: bytes
    """The file that the OPL reads its large tables from. Empty if it has none."""
    origins: dict[int, SourceLine]
    """The Python statement behind each line of a procedure, by the line's number."""


def emit_program(program: Program, procedures: list[Procedure]) -> Transpiled:
    tables = TableFile(program)
    added = [*link_procedures(program), *(tables.procedures() if tables.fields else ())]
    _check_no_method_is_named_like(added, program)
    methods = program.methods.values()
    lines = _paragraphs(
        _constants(program),
        tables.declarations() if tables.fields else [],
        _prototypes(method for method in methods if method.is_procedure),
        *([*remarks(_about(hook)), *_prototypes([hook])] for hook in methods if hook.is_hook),
    )
    origins: dict[int, SourceLine] = {}
    for procedure in procedures:
        printer = _Printer(procedure)
        origins |= {len(lines) + number: origin for number, origin in printer.origins.items()}
        lines += _paragraphs(printer.lines)
    lines += _paragraphs(*added)
    return Transpiled("\n".join(lines), tables.data if tables.fields else b"", origins)


def _paragraphs(*sections: list[str]) -> list[str]:
    return [line for lines in sections if lines for line in (*lines, "")]


def _check_no_method_is_named_like(links: list[list[str]], program: Program) -> None:
    headings = {line.upper().partition(":")[0] for lines in links for line in lines}
    for method in program.methods.values():
        if f"PROC {method.name.upper()}" in headings:
            reason = f"{method.name}: is the name of a procedure that py2opl adds"
            raise method.module.file.error(method.node, reason)


def _about(method: Method) -> list[str]:
    return method.module.file.remarks(method.node)


def _heading(keyword: str, method: Method, parameters: list[str]) -> str:
    line = f"{keyword} {method.name}:" + (f"({','.join(parameters)})" if parameters else "")
    if len(line) > _MAX_LINE:
        raise method.module.file.error(method.node, f"an OPL line holds {_MAX_LINE} characters")
    return line


def _constants(program: Program) -> list[str]:
    return [
        line
        for constant in program.constants
        for line in with_remarks(f"CONST {constant.name}={constant.spelling}", constant.remarks)
    ]


def _prototypes(methods: Iterable[Method]) -> list[str]:
    return [
        _heading("EXTERNAL", m, [camel_case(name) + k.suffix for name, k in m.parameters.items()])
        for m in methods
    ]


class _Printer:
    def __init__(self, procedure: Procedure) -> None:
        self._procedure = procedure
        self._place = procedure.method.module.file.error(procedure.method.node, "")
        self.origins: dict[int, SourceLine] = {}
        parameters = [parameter.name for parameter in procedure.parameters]
        used = (n.name for n in walk(procedure.body) if isinstance(n, Variable) and not n.is_global)
        self.lines = remarks(_about(procedure.method))
        self._line(_heading("PROC", procedure.method, parameters), 0)
        for line in packed((n for n in dict.fromkeys(used) if n not in parameters), "LOCAL ", ","):
            self._line(line, 0)
        self._block(procedure.body, 1)
        self.lines.append("ENDP")

    def _error(self, reason: str) -> SourceError:
        place = self._place
        reason += f" (in {self._procedure.method.name}:)"
        return SourceError(reason, place.file, place.line, place.column, place.text)

    def _line(self, text: str, depth: int) -> None:
        self.lines.append(INDENT * depth + text)
        place = self._place
        self.origins[len(self.lines)] = SourceLine(place.file, place.line, place.text or "")
        if len(self.lines[-1]) > _MAX_LINE:
            raise self._error(f"an OPL line holds {_MAX_LINE} characters: split this expression")

    def _block(self, block: Block, depth: int) -> None:
        if depth > _MAX_NESTING + 1:
            raise self._error(f"OPL allows {_MAX_NESTING} nested blocks, counting inlined ones")
        outer = self._place
        for statement in block:
            self._statement(statement, depth)
        self._place = outer

    def _statement(self, statement: Statement, depth: int) -> None:
        match statement:
            case Origin(place):
                self._place = place
            case Remark(text):
                self.lines += remarks([text], INDENT * depth)
            case Assign(target, value):
                self._line(f"{spell.stored(target)}={spell.stored(value)}", depth)
            case Call():
                self._line(spell.stored(statement), depth)
            case Return(result):
                self._line(f"RETURN {spell.stored(result)}" if result else "RETURN", depth)
            case Jump(text):
                self._line(text, depth)
            case Label(name):
                self._line(f"{name}::", depth)
            case If():
                self._if(statement, "IF", depth)
            case Loop(test, body):
                self._line(f"WHILE {spell.condition(test)}" if test else "DO", depth)
                self._block(body, depth + 1)
                self._line("ENDWH" if test else "UNTIL 0", depth)

    def _if(self, statement: If, keyword: str, depth: int) -> None:
        self._line(f"{keyword} {spell.condition(statement.test)}", depth)
        self._block(statement.body, depth + 1)
        match code_of(statement.otherwise):
            case [If() as inner]:
                for note in takewhile(lambda each: each is not inner, statement.otherwise):
                    self._statement(note, depth)
                self._if(inner, "ELSEIF", depth)
                return
            case [_, *_]:
                self._line("ELSE", depth)
                self._block(statement.otherwise, depth + 1)
        self._line("ENDIF", depth)
