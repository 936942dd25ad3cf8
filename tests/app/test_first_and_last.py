"""A newcomer's first minute, and the panel that ends a game."""

import pytest

from psion_splitter.engines.app import DEVICES, HUMAN
from psion_splitter.reference.notation import square_name
from support.app import App


def beat_the_ai(app, level=1):
    """The record ends with the human's winning move to come."""
    app.new_game(seats=(HUMAN, level))
    app.open_record((4, 4), ["a1", "b1"])
    app.tap("a1")


@pytest.mark.parametrize("device", DEVICES)
def test_a_first_launch_states_the_goal_and_then_gives_tips(build, device):
    app = App(build, device)
    assert "To win" in app.panel.text and not app.panel.clipped
    assert (app.panel.buttons, app.panel.focus) == (["Lessons", "Rules"], None)
    assert "to burst and capture" in app.psion.drawn_text  # under the picture
    app.tap("a1")
    assert (app.panel, app.moves[0], app.card(2)["role"]) == (None, "a1", "AI level 1")
    assert "full" in " ".join(app.foot)
    app.assert_screen_is_current()


@pytest.mark.parametrize(("label", "keys"), [("Lessons", False), ("Rules", True)])
def test_the_welcome_leads_to_the_lessons_and_rules_and_back(app, label, keys):
    welcome = app.panel
    app.push(label, keys=keys)
    assert app["inMode%"]
    app.press("esc", "esc")
    assert app.panel == welcome
    app.assert_screen_is_current()


def test_a_game_from_new_game_has_no_welcome_but_tips_until_one_is_finished(app):
    app.new_game(size=(3, 3), seats=(HUMAN, 1))
    assert app.panel is None and "bursts" in " ".join(app.foot)
    app.play_out()
    app.new_game(seats=(HUMAN, 1))
    assert app.foot == [app.last_move]


@pytest.mark.parametrize("device", ["5mx", "revo", "netbook"])
def test_a_loss_points_to_the_review(build, device):
    app = App(build, device)
    app.open_record((4, 4), ["b1", "a1", "b1", "a1"])
    assert app.panel.text.endswith("Review shows why.") and not app.panel.clipped


@pytest.mark.parametrize("keys", [False, True])
def test_a_rematch_swaps_sides_and_keeps_the_board_and_clocks(app, keys):
    app.new_game(size=(4, 3), names=("Flint", "Slate"), target=9, time="1 minute")
    app.play("a1 b1 a1")
    assert app.panel.buttons == ["Rematch", "Review"]
    app.push("Rematch", keys=keys)
    assert (app.headline, app.board) == ("Slate to play", [". . . ."] * 3)
    assert (app["targetScore%"], app.card(2)["clock"]) == (9, "1:00")
    app.play("a1 b1 a1")
    assert "Series 1-1" in app.panel.text
    app.assert_screen_is_current()


def test_a_rematch_says_whose_marbles_are_whose_until_you_have_moved(app):
    app.new_game(seats=(HUMAN, 1, 1, 1))
    for shape in ("squares", "triangles", "diamonds"):
        app.press("ctrl+shift+n")
        assert app.note == f"This time you have the {shape}."
    app.tap(app.legal_squares[0])
    assert "This time" not in app.note


def test_a_win_that_leaves_a_timed_out_players_marbles_does_not_claim_them_all(app):
    app.new_game(seats=[HUMAN] * 3)
    app.open_record((4, 4), ["a1", "d4", "b1", "a3", "timeout", "b1", "a1"], players=3)
    assert app.panel.text == "Last one left, after 7 moves."


@pytest.mark.parametrize("device", DEVICES)
def test_a_win_offers_the_next_level_and_leaves_the_board_in_view(build, device):
    app = App(build, device)
    beat_the_ai(app)
    assert app.panel.title == "You win!" and "Level 1 beaten" in app.panel.text
    assert app.panel.focus == "Next level" and not app.panel.clipped
    board = [app.tile(name) for name in ("a1", "a4", "d4")]
    app.press("esc")
    assert board == [app.tile(name) for name in ("a1", "a4", "d4")]
    assert (app.card(2)["role"], app.card(2)["out"]) == ("Out", True)
    app.assert_screen_is_current()
    app.psion.tap(app["sideX%"] + 9, app["sideY%"] + 9)
    app.push("Next level")
    assert (app.card(2)["role"], app.board) == ("AI level 2", [". . . ."] * 4)
    app.press("ctrl+b")
    assert app.panel.title == "You win!" and "Level 1 beaten" in app.panel.text


def test_a_loss_offers_the_lessons_in_place_of_the_next_level(app):
    app.new_game(size=(2, 2), seats=(HUMAN, 3), time="15 seconds")
    app.psion.advance(16)
    assert (app.panel.title, app.panel.buttons) == ("Keen wins!", ["Rematch", "Review", "Lessons"])


def test_the_enter_that_skips_the_last_cascade_starts_no_rematch(two):
    two.play("a1 b1")
    two.tap("a1", wait=False)
    for _ in range(2):
        two.psion.advance(0.15)
        two.psion.press("enter", wait=False)
    two.psion.run_until_idle()
    assert two.headline == "Flint wins!"


def test_the_result_is_there_at_the_next_launch(two):
    two.play("a1 b1 a1")
    two.restart()
    assert two.panel.title == "Flint wins!"


def win_first_board(app):
    """Play level 4's moves against the Beginner."""
    app.set_speed("Instant")
    while not app["winner%"]:
        app.psion.call("Think", 4, 1)
        app.tap(square_name(app["bestMove%"]))
    assert app["winner%"] == 1


def test_the_first_board_grows_with_each_win_up_to_6x6(build):
    app = App(build)
    for side in (4, 5):
        assert (app["boardWidth%"], app["boardHeight%"]) == (side, side)
        win_first_board(app)
        app.restart()
        assert app.panel.focus == "Bigger board" and not app.panel.clipped
        app.press("ctrl+n")
        assert app.psion.dialog.item("Board").text == f"{side + 1} x {side + 1}"
        app.press("esc", "enter")
    assert (app["boardWidth%"], app.card(2)["name"]) == (6, "Beginner")


def test_a_loss_leaves_the_first_board_as_it_is(app):
    app.open_record((4, 4), ["b1", "a1", "b1", "a1"])
    app.press("ctrl+n", "enter")
    assert app["boardWidth%"] == 4


def test_a_rematch_leaves_default_names_in_their_seats(app):
    app.play("a1")
    app.press("ctrl+shift+n")
    assert app["playerName$"][:2] == ["Player 1", "Player 2"] and app.card(2)["name"] == "You"
    app.new_game()
    app.press("ctrl+shift+n")
    assert (app.headline, app.message) == ("Player 1 to play", "Seats have changed")
