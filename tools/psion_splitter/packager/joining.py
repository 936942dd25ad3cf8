"""Joins the app's OPL files into one program, each piece remembering where it came from."""

import re
from collections.abc import Sequence

from psion_splitter.oplc import Source

_PROCEDURE = re.compile(r"^[ \t]*PROC[ \t]+(\w+[%&$]?:(?:[ \t]*\([^)\n]*\))?)", re.I | re.M)
_PROTOTYPE = re.compile(r"^[ \t]*EXTERNAL[ \t]+(\w+[%&$]?):", re.I | re.M)
_REMARK = re.compile(r"[ \t]*REM\b", re.I)


def join(files: Sequence[Source]) -> list[Source]:
    """Every file's declarations, then prototypes, then every file's procedures.

    OPL wants declarations first, and converts arguments only for procedures it has seen.
    """
    halves = [_split(file) for file in files]
    pieces = [*(head for head, _ in halves), _prototypes(files), *(body for _, body in halves)]
    return [_ended(piece) for piece in pieces if piece.text.strip()]


def _split(file: Source) -> tuple[Source, Source]:
    lines = file.text.split("\n")
    start = next((at for at, line in enumerate(lines) if _PROCEDURE.match(line)), len(lines))
    if all(_REMARK.match(line) or not line.strip() for line in lines[:start]):
        start = 0
    while start and _REMARK.match(lines[start - 1]):
        start -= 1
    head, body = "\n".join(lines[:start]), "\n".join(lines[start:])
    return Source(file.name, head), Source(file.name, body, start + 1)


def _prototypes(files: Sequence[Source]) -> Source:
    declared = {name.upper() for file in files for name in _PROTOTYPE.findall(file.text)}
    lines = []
    for file in files:
        for heading in _PROCEDURE.findall(file.text):
            name = heading.partition(":")[0].upper()
            if name not in declared:
                declared.add(name)
                lines.append(f"EXTERNAL {heading}")
    return Source("<prototypes>", "\n".join(lines))


def _ended(piece: Source) -> Source:
    return Source(piece.name, piece.text.rstrip() + "\n\n", piece.first_line)
