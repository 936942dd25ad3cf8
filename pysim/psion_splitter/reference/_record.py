"""The `.game` record: its reader and its writer."""

import os
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from psion_splitter.reference._game import TIMEOUT, Game, check_setting
from psion_splitter.support.errors import SourceError, SplitterError
from psion_splitter.support.files import read_bytes, write_files
from psion_splitter.support.text import decode_text

# The longest possible game takes about 4 KB.
_MAX_RECORD_BYTES = 1024 * 1024

_NUMBER = r"([0-9]{1,9})(?![^\s,;])"
_SETTINGS = {
    "size": (
        re.compile(r"[\s:=]*([0-9]{1,9})\s*[x\N{MULTIPLICATION SIGN}]\s*" + _NUMBER, re.IGNORECASE),
        ("width", "height"),
        "size 6x6",
    ),
    "players": (re.compile(r"[\s:=]*" + _NUMBER), ("players",), "players 3"),
    "target": (re.compile(r"[\s:=]*" + _NUMBER), ("target",), "target 30"),
}
_WORD = re.compile(
    r"(?P<number>[0-9]+\.+)|(?P<setting>size|players|target)(?![a-z])|(?P<move>[^\s,;]+)",
    re.IGNORECASE | re.ASCII,
)
_MOVE = re.compile(rf"[a-z][0-9]{{1,4}}|{TIMEOUT}", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class _Word:
    text: str
    values: dict[str, int]  # empty for a move
    file: str
    line: int
    column: int
    line_text: str

    def error(self, reason: str) -> SourceError:
        return SourceError(reason, self.file, self.line, self.column, self.line_text)


def parse_record(text: str, name: str = "record") -> Game:
    """Play through a record. A SplitterError gives the name, line and reason of any fault."""
    settings: dict[str, int] = {}
    game = None
    for word in _words(text, name):
        if word.values:
            if game:
                raise word.error(f"{word.text} must come before the first move")
            _apply_setting(word, settings)
            continue
        if "width" not in settings:
            raise word.error("a size, such as 'size 6x6', must come before the first move")
        game = game or Game(**settings)
        try:
            game.play(word.text)
        except SplitterError as error:
            number = len(game.moves) + 1
            raise word.error(f"move {number}, {word.text}, is illegal: {error}") from None
    if "width" not in settings:
        raise SplitterError(f"{name}: the record has no size, such as 'size 6x6'")
    return game or Game(**settings)


def read_record(path: str | os.PathLike[str]) -> Game:
    """Play through a record file, in UTF-8, UTF-16 or code page 1252."""
    name = os.fspath(path)
    return parse_record(decode_text(read_bytes(Path(path), _MAX_RECORD_BYTES), name), name)


def format_record(game: Game) -> str:
    lines = [f"size {game.width}x{game.height}", f"players {game.players}"]
    if game.target:
        lines.append(f"target {game.target}")
    return "\n".join([*lines, *textwrap.wrap(" ".join(game.moves), 72), ""])


def write_record(game: Game, path: str | os.PathLike[str]) -> None:
    write_files({Path(path): format_record(game).encode()})


def _apply_setting(word: _Word, settings: dict[str, int]) -> None:
    if word.values.keys() & settings.keys():
        raise word.error(f"{word.text} is given twice")
    try:
        for key, value in word.values.items():
            check_setting(key, value)
    except SplitterError as error:
        raise word.error(str(error)) from None
    settings.update(word.values)


def _words(text: str, name: str) -> Iterator[_Word]:
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        # Word processors leave no-break spaces and byte order marks behind.
        content = re.sub(r"[\s\ufeff\u200b]", " ", line.partition("#")[0])
        position = 0
        while match := _WORD.search(content, position):
            position = match.end()
            word = _Word(match[0].lower(), {}, name, number, match.start() + 1, line)
            if match["setting"]:
                pattern, keys, example = _SETTINGS[word.text]
                if not (values := pattern.match(content, position)):
                    raise word.error(f"{word.text} must be written like '{example}'")
                position = values.end()
                word.values.update(zip(keys, map(int, values.groups()), strict=True))
            elif match["number"]:
                continue
            elif not _MOVE.fullmatch(match[0]):
                raise word.error(
                    f"{match[0][:40]!r} is not a square, timeout, size, players or target"
                )
            yield word
