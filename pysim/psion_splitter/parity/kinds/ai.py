"""Cases for the AI: its moves, its proofs, its estimates and its levels' budgets."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from psion_splitter.engines import MirroredEngine
from psion_splitter.parity.cases import (
    Case,
    CaseKind,
    Invention,
    chosen_square,
    one_line,
    script_hooks,
    some_stop,
    some_work,
)
from psion_splitter.parity.positions import SEEDS, PositionPool
from psion_splitter.procs.ai.levels import MAX_LEVEL
from psion_splitter.procs.ai.proof.prover import MOST_PROOF_MOVES
from psion_splitter.reference.notation import square_name, square_number
from psion_splitter.support.errors import SplitterError

_IN_ENDGAME = " in the endgame"


class Thought(NamedTuple):
    """What a search leaves behind. Nearly any change to the search changes its count of work."""

    square: str
    score: int
    depth: int
    work: int

    def __str__(self) -> str:
        return f"plays {self.square} score {self.score} depth {self.depth} work {self.work}"


def last_thought(engine: MirroredEngine) -> Thought:
    best, first = engine.read("best_move"), engine.read("move_list")[1]
    return Thought(
        chosen_square(best),
        engine.read("move_scores")[first] if engine.read("list_length") else 0,
        engine.read("depth_reached"),
        engine.read("work"),
    )


def move_signature(answer: str) -> str:
    """The part of a golden move's answer that the self-test and Parity.opo print."""
    return answer.removesuffix(_IN_ENDGAME)


def budget_on_clock(engine: MirroredEngine, milliseconds: int, speed: int) -> int:
    """The work that a clock can spare, on a machine of so many cost units a second."""
    engine.write("work_per_second", speed)
    engine.call("share_time", milliseconds)
    return int(engine.read("time_cap"))


def think_again(engine: MirroredEngine, level: int, seed: int, budget: int) -> Thought:
    """Think as the app did. The budget is the work that the clock can spare, or 0 if untimed."""
    engine.write("time_cap", budget)
    engine.call("think", level, seed)
    return last_thought(engine)


def _think(engine: MirroredEngine, case: Case) -> Iterator[str]:
    engine.load(case.game)
    if case["seconds"]:
        engine.call("share_time", case["seconds"] * 1000)
    elif case["cap"]:
        engine.write("time_cap", case["cap"])
    script_hooks(engine, case, "interactive")
    engine.call("think", case["level"], case["seed"])
    yield str(last_thought(engine)) + _IN_ENDGAME * bool(engine.read("in_endgame"))


def _invent_think(chance: random.Random, pool: PositionPool) -> Invention:
    level = chance.choice((*range(1, MAX_LEVEL + 1), 4, 4, 5, 5, 6))
    settings = {"level": level, "seed": chance.randrange(SEEDS)}
    if chance.random() < (0.7 if level > 5 else 0.3):
        seconds, cap = int(500 ** chance.random()), some_work(chance, 3_000_000)
        settings |= chance.choice(({"seconds": seconds}, {"cap": cap}))
    if chance.random() < 0.3:
        settings["stop"] = some_stop(chance, 15)
    return settings, pool.game() if chance.random() < 0.01 else pool.position()


def _invent_quick_think(chance: random.Random, pool: PositionPool) -> Invention:
    """A move whose work is capped at a few million cost units, as it is up to level 5."""
    return {"level": chance.randint(1, 5), "seed": chance.randrange(SEEDS)}, pool.position()


def _think_twice(engine: MirroredEngine, case: Case) -> Iterator[str]:
    """A move must not depend on what was thought about before, in this game or another."""
    thoughts = []
    for game in (*case.games, case.game):
        engine.load(game)
        thoughts.append(think_again(engine, case["level"], case["seed"], case["cap"]))
        yield str(thoughts[-1]) if len(thoughts) == 1 else ""
    if thoughts[0] != thoughts[-1]:
        raise SplitterError(f"at first it {thoughts[0]}, but after another game it {thoughts[-1]}")


def _invent_think_twice(chance: random.Random, pool: PositionPool) -> Invention:
    cap = chance.choice((0, some_work(chance, 1_000_000)))
    settings = {"level": chance.randint(3, 5), "seed": chance.randrange(SEEDS), "cap": cap}
    return settings, f"{one_line(pool.position())} ; {one_line(pool.position())}"


def _legal_square(case: Case, setting: str) -> int:
    """The legal move with the setting's number, counting from 1; or a1 if the game is over."""
    return square_number([*case.game.legal_moves(), "a1"][case[setting] - 1])


def _bar_square(engine: MirroredEngine, case: Case) -> None:
    if case["barred"]:
        engine.write("barred_square", _legal_square(case, "barred"))


def _prove(engine: MirroredEngine, case: Case) -> Iterator[str]:
    engine.load(case.game)
    _bar_square(engine, case)
    asked = (case["moves"], case["work"])
    yield f"win in {engine.call('win_in', *asked)}"
    yield f"loss in {engine.call('loss_in', *asked)}"
    if case["tried"]:
        square = _legal_square(case, "tried")
        yield f"{square_name(square)} wins in {engine.call('move_wins_in', square, *asked)}"
        yield f"loses in {engine.call('move_loses_in', square, *asked)}"


def _invent_prove(chance: random.Random, pool: PositionPool) -> Invention:
    game = pool.game() if chance.random() < 0.01 else pool.position()
    legal = len(game.legal_moves())
    return {
        "moves": chance.choice((1, 2, 2, 3, 4, MOST_PROOF_MOVES + 1)),
        "work": some_work(chance, 1_000_000),
        "tried": chance.randint(0, max(legal, 1)),
        "barred": chance.randint(0, legal) if chance.random() < 0.4 else 0,
    }, game


def _assess(engine: MirroredEngine, case: Case) -> Iterator[str]:
    engine.load(case.game)
    script_hooks(engine, case, "interactive")
    _bar_square(engine, case)
    if case["seed"]:
        engine.call("analyse_position", case["work"], case["seed"], True)
    else:
        yield f"chance {engine.call('assess', case['work'])}"
    yield str(last_thought(engine))


def _invent_assess(chance: random.Random, pool: PositionPool) -> Invention:
    game = pool.game() if chance.random() < 0.02 else pool.position()
    seed = chance.choice((0, 0, chance.randrange(SEEDS)))
    stop = some_stop(chance, 20) if chance.random() < 0.3 else 0
    barred = chance.randint(0, len(game.legal_moves())) if chance.random() < 0.3 else 0
    return {
        "work": some_work(chance, 1_000_000),
        "seed": seed,
        "stop": stop,
        "barred": barred,
    }, game


def _levels(engine: MirroredEngine, case: Case) -> Iterator[str]:
    game, level = case.game, case["level"]
    engine.load(game)
    yield f"likely {engine.call('likely_work', level, game.players, game.width, game.height)}"
    yield f"longest {engine.call('longest_work', level, game.players, game.width, game.height)}"
    engine.call("suit_game")
    yield f"budget {engine.call('search_work', level)}"


def _invent_levels(chance: random.Random, pool: PositionPool) -> Invention:
    return {"level": chance.randint(1, MAX_LEVEL)}, pool.position()


def _sorts_of_think(case: Case, answer: str) -> list[str]:
    """A move counts only if it took some thought, unlike a win in 1 or an opening move."""
    game, level = case.game, case["level"]
    area, (depth, work) = game.width * game.height, map(int, move_signature(answer).split()[-3::2])
    is_shallow = level > 3 and depth < 2 and (area <= 60 or work < 50_000)
    if case.needs_hooks or area < 16 or work < 10_000 or is_shallow:
        return []
    if case["seconds"] or case["cap"]:
        return [f"level {level}, timed"]
    if game.players > 2:
        return [f"level {level}, {game.players} players"]
    if game.target:
        return [f"level {level}, target"]
    if len(game.moves) < area // 3:
        return []
    stage = "endgame" if answer.endswith(_IN_ENDGAME) else "midgame"
    return [f"level {level}, {'large ' if area > 60 else ''}{stage}"]


THINK = CaseKind("think", _think, _invent_think, share=12, sorts=_sorts_of_think, dials=("cap",))
TWICE = CaseKind("twice", _think_twice, _invent_think_twice, share=1.5)
PROVE = CaseKind("prove", _prove, _invent_prove, share=3, dials=("work",))
ASSESS = CaseKind("assess", _assess, _invent_assess, share=3, dials=("work",))
LEVELS = CaseKind("levels", _levels, _invent_levels, share=2)
QUICK_THINK = CaseKind("think", _think, _invent_quick_think, share=0)
