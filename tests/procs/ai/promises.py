"""What the manual promises of the levels, and a search for positions that put each to the test.

In most positions the search alone keeps a promise, so those would pass without the code that
guarantees it. traps.txt has positions that do not. To replace those that a change to the AI has
spoilt, which takes some minutes:

    cd tests && python -m procs.ai.promises
"""

import itertools
import random
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from psion_splitter.engines import ProcsEngine
from psion_splitter.parity.cases import one_line
from psion_splitter.procs.ai.proof.verify import Verifier
from psion_splitter.reference import Game, parse_record
from psion_splitter.reference.notation import square_number
from psion_splitter.reference.positions import before_the_end
from psion_splitter.reference.solver import move_loses, move_wins

TRAPS_FILE = Path(__file__).with_name("traps.txt")
SEED = 1
SIZES = ((5, 5), (6, 6), (6, 6), (7, 4), (8, 5))
PLENTY = 10**9


class Promise(NamedTuple):
    name: str
    level: int
    is_kept_by: Callable
    """Judges a move by brute force."""
    question: tuple[str, int]
    """The same for the prover, which is only used to find positions quickly."""
    code: tuple[str, ...]
    """The methods of the Verifier that keep the promise."""
    traps: int

    @property
    def is_absolute(self):
        return self.name not in ("level 5 finds a win in 2", "level 6 avoids a loss in 2")

    def without_its_code(self):
        return mock.patch.multiple(Verifier, **dict.fromkeys(self.code, lambda *_: False))

    def choice(self, game):
        engine = ProcsEngine()
        engine.load(game)
        return engine.think(self.level, SEED)


def avoids_loss(level, length, code, traps):
    def is_kept_by(game, move):
        return not move_loses(game, move, length)

    name = f"level {level} avoids a loss in {length}"
    return Promise(name, level, is_kept_by, ("move_loses_in", length), code, traps)


def finds_win(level, traps):
    def is_kept_by(game, move):
        return move_wins(game, move, 2)

    name = f"level {level} finds a win in 2"
    return Promise(name, level, is_kept_by, ("move_wins_in", 2), ("takes_win",), traps)


PROMISES = (
    avoids_loss(4, 1, ("avoid_loss_in_one",), traps=12),
    avoids_loss(5, 1, ("avoid_loss_in_one",), traps=6),
    avoids_loss(6, 1, ("avoid_loss_in_one", "avoid_loss_in_two", "find_longest_defence"), traps=2),
    avoids_loss(6, 2, ("avoid_loss_in_two",), traps=3),
    finds_win(5, traps=6),
    finds_win(6, traps=4),
)


def traps_for(promise):
    """Positions in which the level keeps the promise with its code, and breaks it without."""
    lines = (line.split(": ") for line in TRAPS_FILE.read_text("utf-8").splitlines())
    return [parse_record(record) for name, record in lines if name == promise.name]


def _late_positions(chance):
    while True:
        game, engine = Game(*chance.choice(SIZES)), ProcsEngine()
        engine.start(game)
        while game.turn:
            game.play(engine.think(chance.choice((3, 4)), chance.randrange(2**15)))
            engine.play(game.moves[-1])
        yield from (before_the_end(game, back) for back in range(2, 9))


def _is_trap(promise, game):
    engine, (question, length) = ProcsEngine(), promise.question
    engine.load(game)

    def keeps(move):
        return (engine.call(question, square_number(move), length, PLENTY) > 0) == (
            "win" in question
        )

    if "win" in question and engine.call("win_in", length, PLENTY) != length:
        return False
    with promise.without_its_code():
        if keeps(promise.choice(game)):
            return False
    # The manual says "nearly every" of some promises. A miss of one that is absolute stays in.
    if promise.is_absolute:
        return any(map(keeps, game.legal_moves()))
    return keeps(promise.choice(game))


def _write_traps():
    lines = []
    for promise in PROMISES:
        present = traps_for(promise)
        known = set(map(one_line, present))
        others = (g for g in _late_positions(random.Random(SEED)) if one_line(g) not in known)
        traps = (game for game in itertools.chain(present, others) if _is_trap(promise, game))
        for _ in range(promise.traps):
            lines.append(f"{promise.name}: {one_line(next(traps))}\n")
            print(lines[-1], end="", flush=True)
    TRAPS_FILE.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    _write_traps()
