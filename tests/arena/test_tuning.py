import random

import pytest
from click.testing import CliRunner

from psion_splitter.cli import main
from psion_splitter.engines import ProcsEngine
from psion_splitter.procs.ai.params import Params
from psion_splitter.procs.rules import Rules
from psion_splitter.training import tuning
from psion_splitter.training.tunables import TUNABLES


def tune(*arguments):
    return CliRunner().invoke(main, ["tune", *arguments])


def test_every_parameter_can_be_tuned():
    fields = set(vars(Params(Rules()))) - {"rules", "game_kind"}
    assert {each.field for each in TUNABLES.values()} == fields


@pytest.mark.parametrize(
    ("size", "players"), [((6, 6), 2), ((14, 12), 2), ((6, 6), 4), ((14, 12), 4)]
)
def test_every_value_in_use_is_within_its_range(size, players):
    engine = ProcsEngine()
    tuning._start_game(engine, size, players)
    for name, tunable in TUNABLES.items():
        assert tunable.least <= tunable.read(engine) <= tunable.most, name


def test_a_pair_is_played_with_a_value_nudged_both_ways(monkeypatch):
    engines = [ProcsEngine(), ProcsEngine()]
    monkeypatch.setattr(tuning, "_engines", lambda _: engines)
    settings = tuning.Tuning([(3, 2)], 2, ["tempo"], 1, 950_000, 1, "procs")
    nudge = tuning._play_pair(settings, {"tempo": 7.0}, random.Random(1)).nudges["tempo"]
    assert abs(nudge) == TUNABLES["tempo"].nudge
    assert [engine.read("tempo") for engine in engines] == [7 + nudge, 7 - nudge]


@pytest.mark.parametrize(
    ("lead", "works", "direction"),
    [(1, [9, 9], 1), (-1, [9, 9], -1), (0, [9, 9], 0), (0, [8, 10], 1), (0, [10, 8], -1)],
)
def test_values_move_toward_the_engine_that_won_or_worked_less(lead, works, direction):
    moved = tuning._step({"tempo": 0.0}, [tuning._Pair({"tempo": 56}, lead, works)], 9)["tempo"]
    assert (moved > 0) - (moved < 0) == direction


def test_the_result_names_its_column_and_gives_each_value():
    lines = tune("2x2", "--pairs=1", "--players=3", "--jobs=1").stdout.splitlines()
    assert [line.split(" = ")[0] for line in lines] == ["# small_melee", *TUNABLES]


def test_small_and_large_boards_are_not_tuned_together():
    result = tune("6x6", "14x12")
    assert result.exit_code == 2 and "tune them on their own" in result.stderr
