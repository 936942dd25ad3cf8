"""Who can sit at a match: one of our levels, a greedy player, the yardstick, or a program."""

import contextlib
import copy
import os
import queue
import random
import threading
from collections.abc import Sequence

from psion_splitter.arena.plain_search import PlainSearch
from psion_splitter.arena.process_tree import ProcessTree
from psion_splitter.arena.protocol import MAX_MESSAGE_LENGTH, format_request
from psion_splitter.engines import DeviceEngine, open_mirrored_engine
from psion_splitter.procs.ai.clock import ASSUMED_SPEED, READING_COST
from psion_splitter.reference import Game
from psion_splitter.support.errors import SplitterError, printable
from psion_splitter.support.workers import postponing_sigterm

GREEDY = "greedy"
# A level, GREEDY, the yardstick, or a command and its arguments.
Entrant = int | str | PlainSearch | tuple[str, ...]

_QUOTED_LENGTH = 40


class ForfeitError(Exception):
    """A bot hung, died or played illegally, or a level ran out of time. The message says which."""


class Level:
    """With a clock, it has so many seconds for each game, on a Series 5mx."""

    def __init__(self, level: int, engine_name: str, clock: int | None) -> None:
        self.level = level
        self._clock = clock
        self._seconds_left = 0.0
        self.engine = open_mirrored_engine(engine_name)
        self._game: Game | None = None  # the one in the engine, up to so many moves
        self._played = 0

    def choose(self, game: Game, seed: int) -> str:
        if game is not self._game:
            self._game, self._played = game, 0
            self._seconds_left = self._clock or 0
            self.engine.start(game)
        for move in game.moves[self._played :]:
            self.engine.play(move)
        self._played = len(game.moves)
        if not self._clock:
            return self.engine.think(self.level, seed)
        self.engine.call("share_time", int(self._seconds_left * 1000))
        move = self.engine.think(self.level, seed)
        self._seconds_left -= (self.last_cost() + READING_COST) / ASSUMED_SPEED
        if self._seconds_left <= 0:
            raise ForfeitError("it ran out of time")
        return move

    def last_cost(self) -> int:
        """Only the device knows the real cost of a move. The others give the work counted."""
        engine = self.engine
        return engine.last_cost if isinstance(engine, DeviceEngine) else int(engine.read("work"))

    def close(self) -> None:
        """A level holds nothing that needs to be let go."""


class Greedy:
    """Takes the most marbles that it can, and sees nothing else. Ties are settled by chance."""

    def choose(self, game: Game, seed: int) -> str:
        moves = game.legal_moves()
        random.Random(seed).shuffle(moves)
        return max(moves, key=lambda move: _marbles_after(game, move))

    def close(self) -> None:
        """It holds nothing that needs to be let go."""


def _marbles_after(game: Game, move: str) -> int:
    mover = game.turn
    assert mover
    if game.marbles(move) + 1 < game.threshold(move):
        return game.scores[mover - 1] + 1
    trial = copy.copy(game)
    trial.play(move)
    return trial.scores[mover - 1]


class Bot:
    """A program that speaks the line protocol. It is started when it is first asked."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command = command
        self._timeout = timeout
        self._process: ProcessTree | None = None

    def choose(self, game: Game, seed: int) -> str:
        """A legal move. After a forfeit, the next question goes to a fresh process."""
        try:
            answer = self._ask(format_request(game))
            move = next(iter(answer.lower().split()), "")
            if move not in game.legal_moves():
                quoted = printable(answer[:_QUOTED_LENGTH])
                raise ForfeitError(f"it answered '{quoted}', which is not a legal move")
        except ForfeitError:
            self.close()
            raise
        return move

    def close(self) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        process.end()
        assert process.stdin
        process.stdin.close()

    def _ask(self, request: str) -> str:
        with postponing_sigterm():
            process = self._process = self._process or self._start()
        # A thread does the talking, since either pipe can block for ever.
        answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=_exchange, args=(process, request, answers), daemon=True).start()
        try:
            answer = answers.get(timeout=self._timeout)
        except queue.Empty:
            raise ForfeitError(f"it gave no move within {self._timeout:g} seconds") from None
        if not answer:
            raise ForfeitError("it ended without giving a move")
        return answer.decode(errors="replace").strip()

    def _start(self) -> ProcessTree:
        try:
            return ProcessTree(self._command)
        except OSError as error:
            program = printable(self._command[0])
            raise SplitterError(f"{program}: cannot run it: {error.strerror}") from None


Player = Level | Greedy | PlainSearch | Bot


def _exchange(process: ProcessTree, request: str, answers: queue.SimpleQueue[bytes]) -> None:
    assert process.stdin and process.stdout
    with contextlib.suppress(OSError):  # a bot that has ended may have left an answer
        os.write(process.stdin.fileno(), f"{request}\n".encode())
    answers.put(process.stdout.readline(MAX_MESSAGE_LENGTH))


def seat(entrant: Entrant, timeout: float, engine_name: str, clock: int | None) -> Player:
    if isinstance(entrant, int):
        return Level(entrant, engine_name, clock)
    if isinstance(entrant, PlainSearch):
        return entrant
    return Greedy() if isinstance(entrant, str) else Bot(entrant, timeout)
