"""The bots' line protocol: a two-player game such as `6x6 a1 f6 a1`, answered by a square."""

from collections.abc import Iterator
from typing import IO

from psion_splitter.reference import Game, parse_record
from psion_splitter.support.errors import SourceError, SplitterError
from psion_splitter.support.text import decode_text

# The longest possible game takes about 4 KB.
MAX_LINE_BYTES = 65536
_SIZE_WORD = "size "


def format_request(game: Game) -> str:
    return " ".join([f"{game.width}x{game.height}", *game.moves])


def read_requests(stream: IO[bytes], name: str) -> Iterator[tuple[str, Game]]:
    """Each line's place and game, as soon as the line is whole. Blank lines are skipped."""
    for number, data in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES + 1), b""), 1):
        place = f"{name}:{number}"
        if len(data) > MAX_LINE_BYTES:
            raise SplitterError(f"{place}: longer than the limit of {MAX_LINE_BYTES:,} bytes")
        line = decode_text(data, place).strip()
        if not line:
            continue
        if not line[0].isdigit():
            raise SourceError("a line must start with a size, such as 6x6", name, number, 1, line)
        try:
            yield place, parse_record(_SIZE_WORD + line, place)
        except SourceError as error:
            column = max((error.column or 1) - len(_SIZE_WORD), 1)
            raise SourceError(error.reason, name, number, column, line) from None
