import pytest

from psion_splitter.parity.compare import compare_game, compare_move
from psion_splitter.parity.golden import golden_games, golden_moves
from psion_splitter.parity.refresh import changed_files, refreshed_game
from psion_splitter.procs.ai.levels import MAX_LEVEL

GAMES = golden_games()
MOVES = golden_moves()


def test_the_golden_data_covers_what_it_should():
    assert len(GAMES) == 200
    assert {(move.position.players, move.level) for move in MOVES} == {
        (players, level) for players in (2, 3, 4) for level in range(1, MAX_LEVEL + 1)
    }


@pytest.mark.parametrize("golden", GAMES, ids=lambda golden: golden.name)
def test_golden_game(golden, engines):
    compare_game(golden.name, golden.game, engines, golden.result)


@pytest.mark.parametrize("move", MOVES, ids=lambda move: f"level {move.level} seed {move.seed}")
def test_golden_move(move, thinkers):
    compare_move(move.position, move.level, move.seed, thinkers, move.square)


def test_a_refresh_would_change_nothing_while_the_engines_play_the_same():
    assert changed_files([refreshed_game(golden) for golden in GAMES], MOVES) == {}
