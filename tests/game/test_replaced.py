"""A game that another replaces can be brought back."""

import pytest

from game.driver import HUMAN, App, quiet_filling

REPLACERS = {
    "new game": lambda app: app.new_game(size=(5, 3), seats=(HUMAN, 1), names=["Onyx", "Jet"]),
    "open": lambda app: app.open_file(b"size 3x3\n# player 1 (human): Onyx\nb2 a1"),
    "another move": lambda app: (app.press("ctrl+z", "ctrl+z"), app.play("c1")),
}


def game(app):
    board, all_moves, moves, settings, *rest = app.state
    return board, all_moves, moves, settings[12:16], rest, [t // 1000 for t in app["clockLeft&"]]


@pytest.mark.parametrize("way", REPLACERS)
def test_a_replaced_game_comes_back_after_a_power_cut_and_so_does_its_replacer(app, way):
    app.new_game(size=(4, 4), names=("Flint", "Slate"), target=20, time="1 minute")
    app.play("a1 d4")
    app.psion.advance(7)
    app.play("a1 c3")
    old = game(app)
    REPLACERS[way](app)
    app.play("c2")
    new = game(app)
    app.psion.cut_power()
    app.psion.launch()
    app.press("ctrl+b")
    assert game(app)[:-1] == old[:-1] and game(app)[-1] == pytest.approx(old[-1], abs=1)
    app.assert_screen_is_current()
    app.press("ctrl+b")
    assert game(app)[:-1] == new[:-1]


@pytest.mark.parametrize("seats", [(HUMAN, 1), (1, HUMAN)])
def test_undo_in_a_fresh_game_brings_back_the_last(two, seats):
    two.play("a1 d4 b2")
    two.press("ctrl+z")
    old = game(two)
    two.new_game(seats=seats)
    two.new_game(seats=seats)
    two.restart()
    two.toolbar("Undo")
    assert game(two) == old
    two.press("ctrl+z")
    assert two.moves == ["a1"]


def test_undo_in_a_game_taken_back_to_its_start_stays_there(two):
    two.play("a1")
    two.new_game()
    two.play("b2")
    two.press("ctrl+z", "ctrl+z")
    assert (two.message, two["boardWidth%"]) == ("Nothing to undo", 6)


def test_playing_the_same_move_again_replaces_nothing(two):
    two.play("a1 d4")
    two.press("ctrl+shift+z")
    two.play("a1")
    two.press("ctrl+b")
    assert (two.message, two["moveTotal%"]) == ("There is no game to bring back", 2)


def test_trying_many_moves_pushes_out_neither_the_main_line_nor_another_game(two):
    two.open_record((3, 3), ["b2"])
    two.open_record((4, 4), ["a1", "d4", "b2"])
    for move in ["a2", "a3", "a4", "b1", "b3", "b4", "c1"]:
        two.press("ctrl+shift+z")
        two.play(move)
    two.press("ctrl+shift+b")
    choices = two.psion.dialog.items[0].choices
    assert choices[-2:] == ("4. 4x4 between people: 3 moves", "5. 3x3 between people: 1 move")
    two.fill({"Game": choices[-2]})
    two.press("enter")
    assert two.moves == ["a1", "d4", "b2"]


def test_the_longest_games_fit(build):
    app, moves = App(build, "revo"), quiet_filling(20, 15)
    app.new_game()
    app.open_record((20, 15), moves)
    for _ in range(6):
        app.psion.call("KeepLine")
    app.restart()
    app.press("ctrl+shift+b", "enter")
    assert app.moves == moves
