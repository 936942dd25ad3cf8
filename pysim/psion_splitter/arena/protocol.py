"""The bots' line protocol: a two-player game such as `6x6 a1 f6 a1`, answered by a square."""

from collections.abc import Iterator
from io import BufferedIOBase

from psion_splitter.reference import Game, parse_record
from psion_splitter.support.errors import SourceError
from psion_splitter.support.text import read_lines

# The longest possible game takes about 4 KB.
MAX_MESSAGE_LENGTH = 65536
_SIZE_WORD = "size "


def format_request(game: Game) -> str:
    return " ".join([f"{game.width}x{game.height}", *game.moves])


def read_requests(stream: BufferedIOBase, name: str) -> Iterator[tuple[str, Game]]:
    """Each line's place and game, as soon as the line is whole. Blank lines are skipped."""
    for number, text in enumerate(read_lines(stream, name, MAX_MESSAGE_LENGTH), 1):
        place, line = f"{name}:{number}", text.strip()
        if not line:
            continue
        if not line[0].isdigit():
            raise SourceError("a line must start with a size, such as 6x6", name, number, 1, line)
        try:
            yield place, parse_record(_SIZE_WORD + line, place)
        except SourceError as error:
            column = max((error.column or 1) - len(_SIZE_WORD), 1)
            raise SourceError(error.reason, name, number, column, line) from None
