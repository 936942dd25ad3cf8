"""The golden games, from an independent implementation of the rules, and the golden AI moves."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from psion_splitter.procs.ai.levels import MAX_LEVEL
from psion_splitter.reference import Game, Result, format_record, parse_record
from psion_splitter.support.errors import SourceError, SplitterError
from psion_splitter.support.text import read_text

GAMES_FILE = Path(__file__).with_name("data") / "games.jsonl"
MOVES_FILE = GAMES_FILE.with_name("moves.txt")
# The top level differs only in its budget, which takes the slower engines too long.
LEVELS = range(1, MAX_LEVEL)

IF_RULES_CHANGED = "If the rules were changed on purpose, run `splitter parity --refresh-games`."
IF_AI_CHANGED = "If the AI was changed on purpose, run `splitter parity --refresh-moves`."

_MOVE_LINE = re.compile(r"level (\d+) seed (\d+) plays (\w+) in (.*)")


@dataclass(frozen=True)
class GoldenGame:
    name: str
    record: str
    result: Result
    is_refreshed: bool = False
    """Whether the result comes from our own engines, after a change of the rules."""

    @property
    def game(self) -> Game:
        return _parsed(self.record, f"golden game '{self.name}'")

    def __str__(self) -> str:
        entry = {"name": self.name, "record": self.record, "result": asdict(self.result)}
        return json.dumps({**entry, "refreshed": True} if self.is_refreshed else entry)


@dataclass(frozen=True)
class GoldenMove:
    level: int
    seed: int
    square: str
    position: Game

    def __str__(self) -> str:
        record = " ".join(format_record(self.position).split())
        return f"level {self.level} seed {self.seed} plays {self.square} in {record}"


def golden_games() -> list[GoldenGame]:
    entries = map(json.loads, read_text(GAMES_FILE).splitlines())
    return [
        GoldenGame(each["name"], each["record"], Result(**each["result"]), "refreshed" in each)
        for each in entries
    ]


def golden_moves() -> list[GoldenMove]:
    moves: list[GoldenMove] = []
    for number, line in enumerate(read_text(MOVES_FILE).splitlines(), 1):
        if match := _MOVE_LINE.fullmatch(line):
            position = _parsed(match[4], f"golden move {len(moves) + 1}")
            moves.append(GoldenMove(int(match[1]), int(match[2]), match[3], position))
        elif not line.startswith("#"):
            raise SourceError("this is not a golden move", str(MOVES_FILE), number)
    return moves


def _parsed(record: str, name: str) -> Game:
    try:
        return parse_record(record, name)
    except SplitterError as error:
        raise SplitterError(f"{error}\n{IF_RULES_CHANGED}") from None
