"""The Markdown-like source of a help file."""

import re
import unicodedata
from dataclasses import dataclass, field

from psion_splitter.epoc.binary import is_showable
from psion_splitter.epoc.documents.document import (
    MAX_HEADING_LEVEL,
    Document,
    Paragraph,
    Run,
    merge_runs,
)
from psion_splitter.epoc.documents.word import MAX_CHARACTERS
from psion_splitter.support.errors import SourceError, SplitterError

_HEADING = re.compile(r"(#+)(?:\s+|$)")
_BULLET = re.compile(r"[-*+•]\s+")
_NUMBERED = re.compile(r"[0-9]{1,3}[.)]\s")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_UNSUPPORTED = {"|": "tables", "```": "code blocks", "![": "pictures"}
_INLINE = re.compile(r"\\(?P<escaped>[!-/:-@\[-`{-~])|`(?P<code>[^`]+)`|(?P<stars>\*+)|[^\\`*]+|.")
_BOLD, _ITALIC = 2, 1


@dataclass
class _Block:
    lines: list[str] = field(default_factory=list)
    heading_level: int = 0
    bullet: bool = False
    numbered: bool = False


def read_markdown(text: str, name: str) -> Document:
    """Read headings, bullets, numbered items and paragraphs, with **bold** and *italic*."""
    if len(text) >= MAX_CHARACTERS:
        raise SplitterError(f"{name}: over the limit of {MAX_CHARACTERS:,} characters")
    blocks = [_Block()]
    for number, line in enumerate(unicodedata.normalize("NFC", text).split("\n"), 1):
        if fault := _fault(line):
            raise SourceError(fault[0], name, number, fault[1] + 1, line)
        _add_line(blocks, line.strip())
    return Document(
        tuple(
            Paragraph(_runs(" ".join(block.lines)), block.heading_level, block.bullet)
            for block in blocks
            if block.lines
        )
    )


def _fault(line: str) -> tuple[str, int] | None:
    """What is wrong with a line, and where in it."""
    for place, character in enumerate(line):
        if not (character.isspace() or is_showable(character)):
            return f"the Psion cannot show {character!r}", place
    content = line.lstrip()
    indent = len(line) - len(content)
    for start, what in _UNSUPPORTED.items():
        if content.startswith(start):
            return f"{what} are not supported; put \\ first to keep this line as text", indent
    if (heading := _HEADING.match(content)) and len(heading[1]) > MAX_HEADING_LEVEL:
        return f"Word has only {MAX_HEADING_LEVEL} levels of heading", indent
    return None


def _add_line(blocks: list[_Block], line: str) -> None:
    """The last block is the one that a plain line would continue."""
    last = blocks[-1]
    if not line:
        blocks.append(_Block())
    elif heading := _HEADING.match(line):
        blocks += [_Block([line[heading.end() :]], len(heading[1])), _Block()]
    elif _UNDERLINE.fullmatch(line):
        if not last.bullet:
            last.heading_level = 1 if line.startswith("=") else 2
        blocks.append(_Block())
    elif bullet := _BULLET.match(line):
        blocks.append(_Block([line[bullet.end() :]], bullet=True))
    # A sentence may happen to wrap before "20. ", so only 1 interrupts a paragraph.
    elif _NUMBERED.match(line) and (last.numbered or not last.lines or line[:2] in ("1.", "1)")):
        blocks.append(_Block([line], numbered=True))
    else:
        last.lines.append(line)


def _runs(text: str) -> tuple[Run, ...]:
    """Stars that find no partner stay as text, as in "2 * 3"."""
    text = re.sub(r"[^\S\xa0]+", " ", text)
    pieces: list[str] = []
    switches: dict[int, int] = {}
    opened: dict[int, int] = {}
    for token in _INLINE.finditer(text):
        if not token["stars"] or len(token[0]) > _BOLD + _ITALIC:
            pieces.append(token["escaped"] or token["code"] or token[0])
            continue
        can_close = bool(text[token.start() - 1 : token.start()].strip())
        can_open = bool(text[token.end() : token.end() + 1].strip())
        for mark in (_BOLD, _ITALIC):
            if not len(token[0]) & mark:
                continue
            if can_close and mark in opened:
                switches[opened.pop(mark)] = switches[len(pieces)] = mark
            elif can_open:
                opened[mark] = len(pieces)
            pieces.append("*" * mark)
    runs = []
    manner = 0
    for place, piece in enumerate(pieces):
        if place in switches:
            manner ^= switches[place]
        else:
            runs.append(Run(piece, bold=bool(manner & _BOLD), italic=bool(manner & _ITALIC)))
    return merge_runs(runs)
