"""Prints a program as OPL that the Psion's own translator would also accept."""

import itertools
import textwrap
from collections.abc import Iterable, Iterator

from psion_splitter.py2opl import spell
from psion_splitter.py2opl.names import camel_case, pascal_case
from psion_splitter.py2opl.program import MAX_GLOBAL_BYTES, Field, Method, Part, Program
from psion_splitter.py2opl.statements import Procedure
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
_WIDTH = 96
_INDENT = "  "
# An entry takes up to 13 bytes of code, and a procedure's branches reach 32,767.
_ENTRIES_PER_PROCEDURE = 2000


def emit_program(program: Program, procedures: list[Procedure]) -> str:
    links = list(_links(program))
    _check_no_method_is_named_like(links, program)
    sections = [
        _constants(program),
        _prototypes(method for method in program.methods.values() if method.is_procedure),
        *(_Printer(procedure).lines() for procedure in procedures),
        *links,
    ]
    hooks = [method for method in program.methods.values() if method.is_hook]
    sections[2:2] = [[*_remarks(_about(hook)), *_prototypes([hook])] for hook in hooks]
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def _check_no_method_is_named_like(links: list[list[str]], program: Program) -> None:
    headings = {line.upper().partition(":")[0] for lines in links for line in lines}
    for method in program.methods.values():
        if f"PROC {method.name.upper()}" in headings:
            reason = f"{method.name}: is the name of a procedure that py2opl adds"
            raise method.module.file.error(method.node, reason)


def _about(method: Method) -> list[str]:
    return method.module.file.remarks(method.node)


def _remarks(texts: Iterable[str], indent: str = "") -> list[str]:
    width = _WIDTH + 4 - len(indent)
    return [f"{indent}REM {line}" for text in texts for line in textwrap.wrap(text, width)]


def _with_remarks(line: str, remarks: list[str], indent: str = "") -> list[str]:
    return [*_remarks(remarks, indent), indent + line]


def _packed(items: Iterable[str], opening: str, separator: str) -> list[str]:
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + len(separator) + len(item) <= _WIDTH:
            lines[-1] += separator + item
        else:
            lines.append(f"{_INDENT}{opening}{item}")
    return lines


def _heading(keyword: str, method: Method, parameters: list[str]) -> str:
    line = f"{keyword} {method.name}:" + (f"({','.join(parameters)})" if parameters else "")
    if len(line) > _MAX_LINE:
        raise method.module.file.error(method.node, f"an OPL line holds {_MAX_LINE} characters")
    return line


def _constants(program: Program) -> list[str]:
    return [
        line
        for number, remarks in program.constants
        for line in _with_remarks(
            f"CONST {number.name}={spell.literal(number.value, number.kind)}", remarks
        )
    ]


def _prototypes(methods: Iterable[Method]) -> list[str]:
    return [
        _heading("EXTERNAL", m, [camel_case(name) + k.suffix for name, k in m.parameters.items()])
        for m in methods
    ]


def _links(program: Program) -> Iterator[list[str]]:
    """The PROCs that declare the GLOBALs. Each calls the next, and the last calls the app."""
    owners = [piece for part in program.parts for piece in _pieces(part)]
    calls = [f"Declare{pascal_case(owner.name)}:(next$)" for owner in owners] + ["@(next$):"]
    yield [
        "REM Runs the named procedure with the GLOBALs below in place.",
        f"PROC {pascal_case(program.root)}Link:(next$)",
        _INDENT + calls[0],
        "ENDP",
    ]
    for owner, (own, following) in zip(owners, itertools.pairwise(calls), strict=True):
        loaders = dict(
            loader for field in owner.fields.values() for loader in _table_loaders(field)
        )
        body = [*_declarations(owner), *(f"{_INDENT}{name}:" for name in loaders)]
        yield [*_remarks(owner.remarks), f"PROC {own}", *body, _INDENT + following, "ENDP"]
        for name, lines in loaders.items():
            yield [f"PROC {name}:", *lines, "ENDP"]


def _pieces(owner: Part) -> list[Part]:
    """A part in as many pieces as its fields need to fit a procedure each."""
    pieces: list[Part] = []
    room = 0
    for field in owner.fields.values():
        # The frame also holds each name, and the names of the loaders that it calls.
        needed = (field.size or 1) * field.kind.bytes + len(field.name) + 8
        if needed > room:
            name = f"{owner.name[:23]}{len(pieces) + 1}" if pieces else owner.name[:25]
            pieces.append(Part(name, [] if pieces else owner.remarks))
            room = MAX_GLOBAL_BYTES - 1000
        pieces[-1].fields[field.name] = field
        room -= needed
    return pieces


def _declarations(owner: Part) -> Iterator[str]:
    for field in owner.fields.values():
        size = f"({field.size})" if field.size else ""
        yield from _with_remarks(f"GLOBAL {field.name}{size}", field.remarks, _INDENT)
    for field in owner.fields.values():
        if not field.size and field.initial[0]:
            yield f"{_INDENT}{field.name}={spell.literal(field.initial[0], field.kind)}"


def _table_loaders(field: Field) -> Iterator[tuple[str, list[str]]]:
    entries = [
        f"{field.name}({slot})={spell.literal(value, field.kind)}"
        for slot, value in enumerate(field.initial if field.size else (), 1)
        if value
    ]
    for part, start in enumerate(range(0, len(entries), _ENTRIES_PER_PROCEDURE), 1):
        chunk = entries[start : start + _ENTRIES_PER_PROCEDURE]
        yield f"Fill{pascal_case(field.name[:-1])[:26]}{part}", _packed(chunk, "", " :")


class _Printer:
    def __init__(self, procedure: Procedure) -> None:
        self._procedure = procedure
        self._place = procedure.method.module.file.error(procedure.method.node, "")
        self._lines: list[str] = []

    def lines(self) -> list[str]:
        procedure = self._procedure
        parameters = [parameter.name for parameter in procedure.parameters]
        used = (n.name for n in walk(procedure.body) if isinstance(n, Variable) and not n.is_global)
        self._lines = [
            *_remarks(_about(procedure.method)),
            _heading("PROC", procedure.method, parameters),
            *_packed(
                (name for name in dict.fromkeys(used) if name not in parameters), "LOCAL ", ","
            ),
        ]
        self._block(procedure.body, 1)
        return [*self._lines, "ENDP"]

    def _error(self, reason: str) -> SourceError:
        place = self._place
        reason += f" (in {self._procedure.method.name}:)"
        return SourceError(reason, place.file, place.line, place.column, place.text)

    def _line(self, text: str, depth: int) -> None:
        self._lines.append(_INDENT * depth + text)
        if len(self._lines[-1]) > _MAX_LINE:
            raise self._error(f"an OPL line holds {_MAX_LINE} characters: split this expression")

    def _block(self, block: Block, depth: int) -> None:
        if depth > _MAX_NESTING + 1:
            raise self._error(f"OPL allows {_MAX_NESTING} nested blocks, counting inlined ones")
        for statement in block:
            self._statement(statement, depth)

    def _statement(self, statement: Statement, depth: int) -> None:
        match statement:
            case Origin(place):
                self._place = place
            case Remark(text):
                self._lines += _remarks([text], _INDENT * depth)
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
                self._block([note for note in statement.otherwise if note is not inner], depth)
                self._if(inner, "ELSEIF", depth)
                return
            case [_, *_]:
                self._line("ELSE", depth)
                self._block(statement.otherwise, depth + 1)
        self._line("ENDIF", depth)
