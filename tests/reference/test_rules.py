import copy
import doctest

import pytest

from psion_splitter import reference
from psion_splitter.reference import Game, IllegalMoveError, SplitterError, parse_record


def test_the_package_docstring_is_true():
    outcome = doctest.testmod(reference)
    assert outcome.attempted and not outcome.failed


def test_squares_can_be_asked_about_in_any_case():
    game = parse_record("size 4x3 a1 b2")
    assert [game.threshold(square) for square in ("A1", "b1", "b2")] == [2, 3, 4]
    assert (game.owner("B2"), game.marbles("b2")) == (2, 1)
    assert (game.owner("c3"), game.marbles("c3")) == (None, 0)
    assert "b2" not in game.legal_moves() and len(game.legal_moves()) == 11


@pytest.mark.parametrize(
    ("move", "reason"),
    [("b2", "belongs to player 2"), ("e1", "off the 4x3"), ("a0", "off the"), ("", "not a square")],
)
def test_an_illegal_move_changes_nothing(move, reason):
    game = parse_record("size 4x3 a1 b2")
    before = game.result(), game.moves
    with pytest.raises(IllegalMoveError, match=reason):
        game.play(move)
    assert (game.result(), game.moves) == before


def test_nothing_follows_a_win():
    game = parse_record("size 3x3 a1 b1 a1")
    assert (game.winner, game.turn, game.legal_moves()) == (1, None, [])
    with pytest.raises(IllegalMoveError, match="game is over"):
        game.play("timeout")


def test_a_timed_out_player_keeps_marbles_until_they_are_captured():
    game = parse_record("size 4x4 players 3 a1 b1 d4 d1 timeout d3")
    assert (game.out, game.scores, game.turn) == ([2], [2, 1, 2], 1)
    game.play("a1")
    assert (game.scores, game.turn) == ([4, 0, 2], 3)


@pytest.mark.parametrize(
    "setup", [{"width": 1}, {"width": 21}, {"height": 16}, {"players": 5}, {"target": 0}]
)
def test_a_setup_outside_the_rules_is_refused(setup):
    with pytest.raises(SplitterError, match=f"{next(iter(setup))} must be from"):
        Game(**setup)


def test_a_copy_is_played_on_alone():
    game = Game.from_rows(["1A 2B .", ". . ."])
    twin = copy.copy(game)
    twin.play("a1")
    assert (twin.rows(), twin.winner, twin.out) == ([". 3A .", "1A . ."], 1, [2])
    assert (game.rows(), game.turn, game.out, game.moves) == (["1A 2B .", ". . ."], 1, [], ())


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([". .", "."], "every row"),
        ([". .", ". 1C"], "b2 must be"),
        ([". 2A", ". ."], "b1 has so many"),
        ([], "width must be"),
    ],
)
def test_a_board_that_is_no_position(rows, reason):
    with pytest.raises(ValueError, match=reason):
        Game.from_rows(rows)
