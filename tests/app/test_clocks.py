"""The players' clocks."""

import pytest

from psion_splitter.engines.app import HUMAN
from support.app import App


@pytest.fixture
def timed(app):
    app.new_game(size=(4, 4), seats=[HUMAN] * 3, time="30 seconds")
    return app


def clocks(app):
    return [app.card(player)["clock"] for player in range(1, app["playerCount%"] + 1)]


def test_only_the_movers_clock_runs(timed):
    timed.psion.advance(5.4)
    timed.play("a1")
    timed.psion.advance(10.4)
    assert clocks(timed) == ["0:25", "0:20", "0:30"]


def test_running_out_puts_a_player_out_and_leaves_their_marbles(timed):
    timed.play("a1 d4 b3")
    timed.psion.advance(31)
    assert timed.message == "Player 1 timed out"
    assert (timed.card(1)["out"], timed.board[0]) == (True, "1A . . .")
    timed.psion.advance(31)
    assert timed.headline == "Player 3 wins!"
    assert timed.moves[3:] == ["timeout", "timeout"]


def test_a_cancelled_menu_is_no_escape_from_the_clock(timed):
    timed.press("menu", "esc")
    timed.psion.advance(31)
    timed.play("a1")
    assert timed.moves == ["timeout"]


def test_undo_gives_the_time_back(timed):
    timed.psion.advance(10.4)
    timed.play("a1 d4 b3")
    timed.psion.advance(25)
    timed.press("ctrl+z")
    assert (clocks(timed), timed.headline) == (["0:20", "0:30", "0:30"], "Player 1 to play")


INTERRUPTIONS = {
    "dialog": (lambda psion: psion.press("ctrl+k"), lambda psion: psion.press("esc")),
    "menu": (lambda psion: psion.press("menu"), lambda psion: psion.press("esc")),
    "help": (lambda psion: psion.press("ctrl+shift+h"), lambda psion: psion.press("esc")),
    "pause": (lambda psion: psion.press("ctrl+p"), lambda psion: psion.press("ctrl+p")),
    "background": (lambda psion: psion.to_background(), lambda psion: psion.to_foreground()),
    "background from the menu": (
        lambda psion: (psion.press("menu"), psion.to_background()),
        lambda psion: psion.to_foreground(),
    ),
    "exit": (lambda psion: psion.close(), lambda psion: (psion.launch(), psion.press("ctrl+p"))),
}


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_clocks_stop(timed, interruption):
    leave, come_back = INTERRUPTIONS[interruption]
    timed.psion.advance(5.2)
    leave(timed.psion)
    timed.psion.advance(100)
    come_back(timed.psion)
    assert clocks(timed)[0] == "0:25"
    timed.psion.advance(2)
    assert clocks(timed)[0] == "0:23"


@pytest.mark.parametrize("seconds", [2, 100, 24 * 3600 + 1])
def test_clocks_stop_while_switched_off(timed, seconds):
    timed.psion.advance(5.2)
    timed.psion.switch_off(seconds)
    timed.psion.advance(2)
    timed.press("ctrl+p")
    assert 22_700 <= timed["clockLeft&"][0] <= 23_200


def test_clocks_stop_during_a_cascade(timed):
    timed.set_speed("Slow")
    timed.play("a1 d4 c3")
    before = timed["clockLeft&"]
    timed.tap("a1", wait=False)
    timed.psion.advance(0.35)
    assert timed["moving%"]
    assert before[0] - timed["clockLeft&"][0] < 50 and before[1:] == timed["clockLeft&"][1:]


@pytest.mark.parametrize(("size", "level"), [((5, 5), 5), ((9, 6), 7), ((20, 15), 5)])
def test_the_ai_does_not_lose_on_time_on_the_slowest_machine(build, size, level):
    app = App(build, "series5")
    app.new_game(size=size, seats=(level, level), time="15 seconds")
    assert app["winner%"] and "timeout" not in app.moves
    assert max(app["clockLeft&"][:2]) < 15_000


def test_a_low_clock_is_warned_of_once(app):
    app.new_game(time="1 minute", names=["Flint"])
    app.psion.advance(49)
    plain = app.view()
    assert not app.psion.beeps
    app.psion.advance(8)
    assert app.psion.messages == ["10 seconds left"] and len(app.psion.beeps) == 1
    assert app.view().convert("L").histogram()[0] > plain.convert("L").histogram()[0] + 100
