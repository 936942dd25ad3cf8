"""Joins the app's OPL files into one program, each piece remembering where it came from."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from psion_splitter.oplc import Source

_PROCEDURE = re.compile(r"^[ \t]*PROC[ \t]+((\w+[%&$]?):(?:[ \t]*\([^)\n]*\))?)", re.I | re.M)
_PROTOTYPE = re.compile(r"^[ \t]*EXTERNAL[ \t]+(\w+[%&$]?):", re.I | re.M)
_END = re.compile(r"[ \t]*ENDP\b", re.I)
_REMARK = re.compile(r"[ \t]*REM\b", re.I)
_INCLUDE = re.compile(r'^[ \t]*INCLUDE[ \t]+("[^"\n]*").*', re.I | re.M)
_PREFACE = """\
REM The whole of Splitter, as `splitter build` joins it. Change the files that the headings name.
REM Constants come first, then prototypes, then procedures. The first procedure starts the app.
REM The busiest come next, as a call costs more the later its target is.
"""


class _Piece(NamedTuple):
    """A procedure, or with no name what lies between two. `title` is that of its file."""

    title: str
    source: Source
    name: str = ""

    @property
    def declares(self) -> bool:
        lines = self.source.text.split("\n")
        return not self.name and any(line.strip() and not _REMARK.match(line) for line in lines)


def join(files: Mapping[str, Source], busiest: Sequence[str]) -> list[Source]:
    """Declarations, prototypes, the first procedure, the busiest and the rest, under headings.

    OPL wants declarations first, and converts arguments only for procedures it has seen.
    """
    pieces = [piece for title, file in files.items() for piece in _pieces(title, file)]
    heads = [piece for piece in pieces if piece.declares]
    bodies = [piece for piece in pieces if not piece.declares]
    first = next(([piece.name] for piece in bodies if piece.name), [])
    ranks = {name: rank for rank, name in enumerate(dict.fromkeys([*first, *busiest]))}
    bodies.sort(key=lambda piece: ranks.get(piece.name, len(ranks)))
    sources = [
        Source("<preface>", _PREFACE),
        *_including_once(_headed("Declarations of", heads)),
        _heading("Prototypes"),
        _prototypes(list(files.values())),
        *_headed("From", bodies),
    ]
    return [source._replace(text=source.text.rstrip() + "\n\n") for source in sources]


def _pieces(title: str, file: Source) -> Iterator[_Piece]:
    lines = file.text.split("\n")
    starts = {0: ""}
    for at, line in enumerate(lines):
        if heading := _PROCEDURE.match(line):
            start = at
            while start and _REMARK.match(lines[start - 1]):
                start -= 1
            starts[start] = heading[2].upper()
        elif _END.match(line):
            starts[at + 1] = ""
    for (start, name), end in zip(starts.items(), [*starts, len(lines)][1:], strict=True):
        if first := next((at + 1 for at in range(start, end) if lines[at].strip()), None):
            yield _Piece(title, Source(file.name, "\n".join(lines[first - 1 : end]), first), name)


def _headed(words: str, pieces: Iterable[_Piece]) -> Iterator[Source]:
    title = None
    for piece in pieces:
        if piece.title != title:
            title = piece.title
            yield _heading(f"{words} {title}")
        yield piece.source


def _heading(text: str) -> Source:
    return Source("<heading>", f"REM ==== {text} ".ljust(100, "="))


def _including_once(heads: Iterable[Source]) -> Iterator[Source]:
    """Any file may name the headers that it needs, though OPL takes each only once."""
    seen: set[str] = set()

    def unless_seen(include: re.Match[str]) -> str:
        is_repeat = include[1].upper() in seen
        seen.add(include[1].upper())
        return f"REM {include[1]} is included above." if is_repeat else include[0]

    return (head._replace(text=_INCLUDE.sub(unless_seen, head.text)) for head in heads)


def _prototypes(files: list[Source]) -> Source:
    declared = {name.upper() for file in files for name in _PROTOTYPE.findall(file.text)}
    lines = []
    for file in files:
        for heading, name in _PROCEDURE.findall(file.text):
            if name.upper() not in declared:
                declared.add(name.upper())
                lines.append(f"EXTERNAL {heading}")
    return Source("<prototypes>", "\n".join(lines))
