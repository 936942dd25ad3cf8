"""Joins the app's OPL files into one program, each piece remembering where it came from."""

import re
from collections.abc import Iterable, Iterator, Mapping

from psion_splitter.oplc import Source

_PROCEDURE = re.compile(r"^[ \t]*PROC[ \t]+(\w+[%&$]?:(?:[ \t]*\([^)\n]*\))?)", re.I | re.M)
_PROTOTYPE = re.compile(r"^[ \t]*EXTERNAL[ \t]+(\w+[%&$]?):", re.I | re.M)
_REMARK = re.compile(r"[ \t]*REM\b", re.I)
_INCLUDE = re.compile(r'^[ \t]*INCLUDE[ \t]+("[^"\n]*").*', re.I | re.M)
_PREFACE = """\
REM The whole of Splitter, as `splitter build` joins it. Change the files that the headings name.
REM Constants come first, then prototypes, then procedures. The first procedure starts the app.
"""


def join(files: Mapping[str, Source]) -> list[Source]:
    """Every file's declarations, then prototypes, then every file's procedures, under its title.

    OPL wants declarations first, and converts arguments only for procedures it has seen.
    """
    heads, bodies = zip(*map(_split, files.values()), strict=True)
    sections = [
        *zip((f"Declarations of {title}" for title in files), _including_once(heads), strict=True),
        ("Prototypes", _prototypes(list(files.values()))),
        *zip((f"Procedures of {title}" for title in files), bodies, strict=True),
    ]
    pieces = [Source("<preface>", _PREFACE)]
    for title, piece in sections:
        if piece.text.strip():
            pieces += [Source("<heading>", f"REM ==== {title} ".ljust(100, "=")), piece]
    return [_ended(piece) for piece in pieces]


def _including_once(heads: Iterable[Source]) -> Iterator[Source]:
    """Any file may name the headers that it needs, though OPL takes each only once."""
    seen: set[str] = set()

    def unless_seen(include: re.Match[str]) -> str:
        is_repeat = include[1].upper() in seen
        seen.add(include[1].upper())
        return f"REM {include[1]} is included above." if is_repeat else include[0]

    return (head._replace(text=_INCLUDE.sub(unless_seen, head.text)) for head in heads)


def _split(file: Source) -> tuple[Source, Source]:
    lines = file.text.split("\n")
    start = next((at for at, line in enumerate(lines) if _PROCEDURE.match(line)), len(lines))
    if all(_REMARK.match(line) or not line.strip() for line in lines[:start]):
        start = 0
    while start and _REMARK.match(lines[start - 1]):
        start -= 1
    head, body = "\n".join(lines[:start]), "\n".join(lines[start:])
    return Source(file.name, head), Source(file.name, body, start + 1)


def _prototypes(files: list[Source]) -> Source:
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
