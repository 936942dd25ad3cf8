"""The four engines behind one interface."""

from __future__ import annotations

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from psion_splitter.parity.positions import after
from psion_splitter.procs import rules
from psion_splitter.procs.engine import Engine as Procedures
from psion_splitter.reference import TIMEOUT, Game, Result
from psion_splitter.support.errors import SplitterError

if TYPE_CHECKING:
    from psion_splitter.native import CompiledEngine
    from psion_splitter.packager import Build


def square_number(move: str) -> int:
    """A move of a record as the procedures number it."""
    if move == TIMEOUT:
        return rules.TIMEOUT
    return int(move[1:]) * rules.STRIDE + ord(move[0]) - ord("a") + 1


def square_name(square: int) -> str:
    row, column = divmod(square, rules.STRIDE)
    return f"{chr(ord('a') + column - 1)}{row}"


class GameEngine(ABC):
    """Plays legal moves. The reference rules judge a record before an engine sees it."""

    name: str

    @abstractmethod
    def start(self, setup: Game) -> None:
        """Begin a game with the same size, players and target."""

    @abstractmethod
    def play(self, move: str) -> None: ...

    @abstractmethod
    def result(self) -> Result: ...

    def load(self, game: Game) -> None:
        self.start(game)
        for move in game.moves:
            self.play(move)


class ReferenceEngine(GameEngine):
    name = "reference"

    def start(self, setup: Game) -> None:
        self._game = after(setup, [])

    def play(self, move: str) -> None:
        self._game.play(move)

    def result(self) -> Result:
        return self._game.result()


class MirroredEngine(GameEngine):
    """The procedures, whether as Python, C or QCode. All go by their Python names here."""

    @abstractmethod
    def call(self, procedure: str, *arguments: int) -> int:
        """Run a method. A bool comes back as zero or non-zero, and no result as zero."""

    @abstractmethod
    def read(self, field: str) -> Any:
        """A number, or a list whose slot 0 is unused."""

    def start(self, setup: Game) -> None:
        self.call("new_game", setup.width, setup.height, setup.players, setup.target or 0)

    def play(self, move: str) -> None:
        square = square_number(move)
        if move != TIMEOUT and not self.call("is_legal", square):
            raise SplitterError(f"the {self.name} engine refuses the legal move {move}")
        self.call("play_move", square)

    def think(self, level: int, seed: int) -> str:
        self.call("think", level, seed)
        return square_name(self.read("best_move"))

    def result(self) -> Result:
        marbles, owner, is_out = self.read("marbles"), self.read("owner"), self.read("is_out")
        width, players = self.read("board_width"), self.read("player_count")
        starts = (row * rules.STRIDE + 1 for row in range(1, self.read("board_height") + 1))
        board = [
            " ".join(_cell(marbles[at], owner[at]) for at in range(start, start + width))
            for start in starts
        ]
        return Result(
            board,
            self.read("turn") or None,
            self.read("winner") or None,
            self.read("score")[1 : players + 1],
            [player for player in range(1, players + 1) if is_out[player]],
        )


def _cell(marbles: int, owner: int) -> str:
    # An owner without marbles, or marbles without one, must show up as a difference.
    return f"{marbles}{chr(ord('A') + owner - 1) if owner else '?'}" if marbles or owner else "."


class ProcsEngine(MirroredEngine):
    name = "procs"

    def __init__(self) -> None:
        self._holders = holders(Procedures())

    def call(self, procedure: str, *arguments: int) -> int:
        return int(getattr(self._holders[procedure], procedure)(*arguments) or 0)

    def read(self, field: str) -> Any:
        return getattr(self._holders[field], field)


def holders(engine: Procedures) -> dict[str, object]:
    """The part that has each field and method. Their names are unique, as OPL's must be."""
    found: dict[str, object] = {}
    parts: list[object] = [engine]
    for part in parts:
        for name, member in (*vars(type(part)).items(), *vars(part).items()):
            if isinstance(member, int | list) or callable(member):
                found[name] = part
            elif not name.startswith("__") and member not in parts:
                parts.append(member)
    return found


class NativeEngine(MirroredEngine):
    """The procedures compiled for the host. Checking finds overflows, and costs some speed."""

    name = "native"

    def __init__(self, *, checked: bool = False) -> None:
        from psion_splitter.native import Instance

        self.instance = Instance(_native_library(checked))

    def call(self, procedure: str, *arguments: int) -> int:
        return self.instance.call(procedure, *arguments)

    def read(self, field: str) -> Any:
        return self.instance.read(field)


@functools.cache
def _native_library(checked: bool) -> CompiledEngine:
    from psion_splitter.native import load_library
    from psion_splitter.packager.places import engine_file

    return load_library(engine_file(), "Engine", checked=checked)


class DeviceEngine(MirroredEngine):
    """splitter.app, installed from the SIS and run in the emulator."""

    name = "device"

    def __init__(self, build: Build | None = None) -> None:
        from psion_splitter import emulator, packager

        build = build or packager.build()
        self.psion = emulator.Psion(debug=build.debug)
        self.psion.install(build.sis)
        self.psion.launch(procedure="EngineLink", arguments=["HoldEngine"])
        procedures = build.module.procedures
        self._procedures = {each.name.rstrip("%&"): each.name for each in procedures}
        self._fields = {v.name.rstrip("%&"): v.name for each in procedures for v in each.globals}
        self.last_cost = 0
        """The cost units of the latest call."""

    def call(self, procedure: str, *arguments: int) -> int:
        before = self.psion.cost
        result = self.psion.call(self._procedures[_opl_name(procedure)], *arguments)
        self.last_cost = self.psion.cost - before
        return result if isinstance(result, int) else 0

    def read(self, field: str) -> Any:
        value = self.psion.read_global(self._fields[_opl_name(field)])
        return [0, *value] if isinstance(value, list) else value


def _opl_name(python_name: str) -> str:
    return python_name.replace("_", "").upper()


MIRRORED_ENGINES: dict[str, Callable[[], MirroredEngine]] = {
    "procs": ProcsEngine,
    "native": NativeEngine,
    "device": DeviceEngine,
}


def open_engine(name: str) -> GameEngine:
    return ReferenceEngine() if name == "reference" else open_mirrored_engine(name)


def open_mirrored_engine(name: str) -> MirroredEngine:
    return MIRRORED_ENGINES[name]()
