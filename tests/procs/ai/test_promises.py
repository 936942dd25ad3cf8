"""What the manual promises of each level, judged by the reference's plain brute force.

Golden moves can be refreshed, so they cannot guard these. Each promise is also tried with the
code that keeps it taken out, to show that its positions are hard enough to expose that.
"""

import pytest

from procs.ai.promises import PROMISES, traps_for
from psion_splitter.engines import ProcsEngine
from psion_splitter.procs.ai.levels import MAX_LEVEL, Levels
from psion_splitter.procs.ai.params import Params
from psion_splitter.procs.ai.proof.win_in_one import WinInOne
from psion_splitter.procs.rules import Rules
from psion_splitter.reference.positions import before_the_end
from psion_splitter.reference.random_games import varied_games
from psion_splitter.reference.solver import move_wins

each_promise = pytest.mark.parametrize("promise", PROMISES, ids=lambda promise: promise.name)


def missed_wins_in_one(levels):
    """On any board, with any number of players, and with or without a target."""
    games = [game for game in varied_games(40, 5, (12, 9)) if game.moves[-1] != "timeout"]
    assert len(games) > 30
    engine = ProcsEngine()
    for position in map(before_the_end, games):
        engine.load(position)
        for level in levels:
            if not move_wins(position, engine.think(level, 1), 1):
                yield level, position


def broken(promise):
    traps = traps_for(promise)
    assert len(traps) == promise.traps
    return (game for game in traps if not promise.is_kept_by(game, promise.choice(game)))


def test_every_level_takes_a_win_in_one():
    assert list(missed_wins_in_one(range(1, MAX_LEVEL + 1))) == []


def test_that_needs_the_look_for_a_win_in_one(monkeypatch):
    monkeypatch.setattr(WinInOne, "winning_spot", lambda *_: 0)
    assert any(missed_wins_in_one([1]))


def test_the_top_level_differs_from_level_six_only_in_its_budget():
    """So it keeps the same promises, which would take it a second a position to show."""
    fields = vars(Levels(Params(Rules())))
    tables = {name: each for name, each in fields.items() if isinstance(each, list)}
    differing = [name for name, each in tables.items() if each[6] != each[MAX_LEVEL]]
    assert differing == ["budgets"]


@each_promise
def test_the_promise_is_kept(promise):
    assert [game.moves for game in broken(promise)] == []


@each_promise
def test_the_promise_is_broken_without_its_code(promise):
    with promise.without_its_code():
        assert any(broken(promise)), "find new traps, as promises.py says"
