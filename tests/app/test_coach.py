"""The coach and the hint, in the installed app."""

import pytest

from psion_splitter.engines.app import HUMAN
from psion_splitter.procs.coach import hint, reasons
from psion_splitter.reference.notation import square_number
from psion_splitter.reference.positions import before_move, played
from psion_splitter.reference.random_games import random_game
from support import threats
from support.app import App
from support.threats import advice_game

# Flint is to move, and each has a full corner beside the other's marble.
STANDOFF = "a1 b1 d3 d4 c1 b3"
FIRST_LOSS = advice_game("first-loss")


def hold(app, square):
    app.psion.pen("down", *app.corner_of(square))
    app.psion.run_until_idle()


def open_game(app, game, moves=None):
    app.open_record((game.width, game.height), game.moves[:moves])


@pytest.fixture
def about_to_blunder(app):
    """A lone human has 21 marbles at stake, and could strike first at c3."""
    app.new_game(seats=(HUMAN, 1))
    open_game(app, FIRST_LOSS, 48)
    return app


def test_the_marks_follow_play_and_undo(two):
    whole = random_game(4, 4, seed=3)
    steps = [*enumerate(whole.moves[:-1], 2), *((len(whole.moves) - n, None) for n in (1, 2, 3))]
    seen = 0
    for number, move in steps:
        two.tap(move) if move else two.press("ctrl+z")
        game = before_move(whole, number)
        assert two.marked("stake") == threats.in_danger(game, game.turn), number
        assert ("could win" in two.note) == threats.can_be_beaten(game, game.turn)
        seen += len(two.marked("stake"))
    assert seen > 10
    two.assert_screen_is_current()


def test_much_at_stake_is_said_in_words(about_to_blunder):
    assert about_to_blunder.note == "Careful: Beginner's a5 could capture 20 of your marbles."
    assert about_to_blunder.marked("trigger") == {"a5"}


def test_on_a_large_board_a_win_is_warned_of_and_previewed(two):
    open_game(two, game := advice_game("no-warning"))
    assert two.note == "Careful: Slate could win next move, by i9."
    assert two.marked("stake") == threats.in_danger(game, game.turn)
    open_game(two, game := advice_game("preview-j2"))
    hold(two, "j2")
    assert "could win next move, by " in two.note
    assert played(game, "j2", two.note.split()[-1].rstrip(".")).winner


def test_a_held_pen_previews_a_burst_and_may_slide_off(two):
    two.play(STANDOFF)
    danger = {"d3": "stake", "d4": "trigger"}
    assert two.marks == danger
    hold(two, "a1")
    assert two.marks == {"a1": "trigger", "b1": "stake"}
    assert two.note.startswith("a1 captures 1 marble. Then you could lose 1, to d4.")
    two.psion.pen("up", *two.corner_of("c4"))
    two.psion.run_until_idle()
    assert (two.marks, two.note, len(two.moves)) == (danger, "", 6)
    hold(two, "a1")
    two.psion.pen("up", *two.corner_of("a1"))
    two.psion.run_until_idle()
    assert two.moves[6:] == ["a1"]


def test_the_mouse_previews_any_full_square(two):
    two.play(STANDOFF)
    two.hover("d4")
    assert two.note == "Slate's d4 would capture 1 marble."
    two.hover("a1")
    assert two.marked("stake") == {"b1"}
    two.hover("b2")
    assert two.marked("stake") == {"d3"}


def test_the_cursor_previews_too_unless_the_coach_is_off(two):
    two.play(STANDOFF)
    two.press("a", "1")
    assert two.marked("stake") == {"b1"}
    two.choose("Coach")
    assert (two.marks, two.note) == ({}, "The coach is off")
    two.restart()
    two.press("a", "1", "right", "left")
    assert two.marks == {}
    two.press("right", "ctrl+shift+c")
    assert two.marked("stake") == {"d3"}


@pytest.mark.parametrize(
    ("moves", "reason"),
    [("a1 b1", "a1 wins the game."), ("b1 a1", "stops a win on the next move.")],
)
def test_a_hint_says_why(two, moves, reason):
    two.play(moves)
    two.press("ctrl+h")
    (square,) = two.marked("hint")
    assert two.note.startswith(f"Hint: {square} ") and two.note.endswith(reason)
    two.press("enter")
    assert two.moves[-1] == square and not two.marked("hint")


def test_each_merit_has_its_own_words(about_to_blunder):
    app = about_to_blunder
    app.press("ctrl+h")
    assert app.note == "Hint: c3 captures 18 marbles, and saves 20 from a5."
    words = {merit: app.psion.call("Merit$", merit) for merit in range(1, hint.MERIT_HOPELESS)}
    assert len(set(words.values())) == len(words) and not set("#@|") & set("".join(words.values()))
    for merit, word in [
        (reasons.MERIT_THREATENS, "threatens to capture"),
        (reasons.MERIT_SPREADS, "spread"),
        (reasons.MERIT_KEEPS_UP, "keeps up with a5"),
        (reasons.MERIT_APPROACHES, "closes in"),
        (hint.MERIT_AVOIDS_LOSS, "a5 would lose at once"),
    ]:
        assert word in words[merit]


def test_a_hint_that_is_stopped_names_no_square_and_is_no_help(two):
    open_game(two, advice_game("losing-hint"))
    two.psion.press("ctrl+h", wait=False)
    two.psion.advance(1)
    two.press("esc")
    assert two.note.startswith("No hint") and not two.marked("hint")
    assert not two.psion.call("HasGameFlag%", 1)


def test_a_moving_mouse_does_not_restart_a_hint(two):
    two.play(STANDOFF)
    two.psion.press("ctrl+h", wait=False)
    two.psion.advance(0.3)
    two.psion.reset_statistics()
    for step in range(8):
        two.psion.pen("move", step, 5)
        two.psion.advance(0.02)
    assert not two.psion.idle
    two.psion.run_until_idle()
    assert two.note.startswith("Hint: ") and not two.psion.profile["TRYUNSEEN%"].calls


@pytest.mark.parametrize("answer", ["Take back", "Play on"])
def test_a_blunder_may_be_taken_back_once_a_game(about_to_blunder, answer):
    app = about_to_blunder
    app.tap("a2")
    assert app.panel.title == "Take it back?" and "a5 could capture 21 of" in app.panel.text
    assert len(app.moves) == 49 and app.marks["a2"] == "wrong"
    app.push(answer)
    assert bool(app.psion.call("HasGameFlag%", 1)) == (answer == "Take back")
    if answer == "Take back":
        assert app.moves == list(FIRST_LOSS.moves[:48])
        app.restart()
        app.tap("f2")
    assert len(app.moves) == 50 and app.panel is None
    app.assert_screen_is_current()


def test_the_coach_does_not_offer_back_a_move_that_it_hinted(about_to_blunder):
    about_to_blunder.psion.call("NoteHint", square_number("a2"))
    about_to_blunder.tap("a2")
    assert len(about_to_blunder.moves) == 50


def test_no_take_back_is_offered_with_the_coach_off(about_to_blunder):
    about_to_blunder.press("ctrl+shift+c")
    about_to_blunder.tap("a2")
    assert len(about_to_blunder.moves) == 50


@pytest.mark.parametrize("device", ["revo", "netbook"])
def test_a_first_game_has_tips_that_fit_and_show(build, device):
    app, tips = App(build, device), set()
    for _ in range(9):  # one tip may stay true for several moves, depending on the AI's replies
        app.tap(
            next(s for s in app.legal_squares if app.psion.call("HitsToMax%", square_number(s)) > 1)
        )
        if app.panel:
            break
        assert app.note and app.note in " ".join(app.foot)
        tips.add(app.note)
    assert len(tips) > 1
