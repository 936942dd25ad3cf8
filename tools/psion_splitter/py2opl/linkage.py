"""The PROCs that declare the GLOBALs. Each calls the next, and the last calls the app."""

from collections.abc import Iterator

from psion_splitter.py2opl import spell
from psion_splitter.py2opl.layout import INDENT, packed, remarks, with_remarks
from psion_splitter.py2opl.names import pascal_case
from psion_splitter.py2opl.program import MAX_GLOBAL_BYTES, FlatProgram, GlobalField, Part
from psion_splitter.py2opl.table_file import is_filed


def link_procedures(program: FlatProgram) -> Iterator[list[str]]:
    pieces = [piece for part in program.parts for piece in _pieces(part)]
    calls = [[f"Declare{pascal_case(piece.name)}:"] for piece in pieces]
    if any(map(is_filed, program.fields.values())):
        calls.append(["linkError%=LoadTables%:", "IF linkError%=0", "  @(linkNext$):", "ENDIF"])
    else:
        calls.append(["@(linkNext$):"])
    # The name is a GLOBAL: passing it down would fill the small stack for as long as the app runs.
    yield [
        "REM Runs the named procedure with the GLOBALs below in place, and gives 0;",
        "REM or gives the reason why their tables could not be read.",
        f"PROC {pascal_case(program.root)}Link:(next$)",
        *_indented(["GLOBAL linkNext$(32),linkError%", "linkNext$=next$", *calls[0]]),
        f"{INDENT}RETURN linkError%",
        "ENDP",
    ]
    for piece, (own,), following in zip(pieces, calls[:-1], calls[1:], strict=True):
        body = [*_declarations(list(piece.fields.values())), *_indented(following)]
        yield [*remarks(piece.remarks), f"PROC {own}", *body, "ENDP"]


def _indented(lines: list[str]) -> list[str]:
    return [INDENT + line for line in lines]


def _pieces(part: Part) -> list[Part]:
    """A part in as many pieces as its fields need to fit a procedure each."""
    pieces: list[Part] = []
    room = 0
    for field in part.fields.values():
        # The frame also holds each name.
        needed = (field.size or 1) * field.kind.bytes + len(field.name) + 8
        if needed > room:
            name = f"{part.name[:23]}{len(pieces) + 1}" if pieces else part.name[:25]
            pieces.append(Part(name, [] if pieces else part.remarks))
            room = MAX_GLOBAL_BYTES
        pieces[-1].fields[field.name] = field
        room -= needed
    return pieces


def _declarations(fields: list[GlobalField]) -> Iterator[str]:
    for field in fields:
        size = f"({field.constant or field.size})" if field.size else ""
        yield from with_remarks(f"GLOBAL {field.name}{size}", field.remarks, INDENT)
    for field in fields:
        if not is_filed(field):
            yield from packed(_assignments(field), "", " :")


def _assignments(field: GlobalField) -> Iterator[str]:
    for slot, value in enumerate(field.initial, 1):
        if value:
            text = spell.literal(value, field.kind)
            if field.size:
                yield f"{field.name}({slot})={text}"
            else:
                yield f"{field.name}={field.constant or text}"
