"""Setting up a game, and changing one."""

import pytest

from psion_splitter.engines.app import DEVICES, HUMAN
from psion_splitter.reference.notation import name_at
from support.app import App


def prompts(app):
    return [item.prompt for item in app.psion.dialog.items]


def buttons(app):
    return [button.text for button in app.psion.dialog.buttons]


def roles(app):
    return [app.card(player)["role"] for player in range(1, app["playerCount%"] + 1)]


@pytest.mark.parametrize("device", ["5mx", "revo"])
def test_one_dialog_starts_a_game_from_presets(build, device):
    app = App(build, device)
    app.toolbar("New")
    assert prompts(app) == ["Players", "AI level", "Board", "Rules"]
    assert buttons(app) == ["More", "Cancel", "Play"]
    presets = {"Players": "You against three", "AI level": 2, "Board": "9 x 6"}
    app.fill(presets | {"Rules": "First to 30 in 5 minutes"})
    app.button("Play")
    assert app.psion.dialog is None and app["setting%"][12:16] == [HUMAN, 2, 2, 2]
    assert (app["boardWidth%"], app["boardHeight%"], app["playerCount%"]) == (9, 6, 4)
    assert (app["targetScore%"], app["timeLimit%"]) == (30, 300)
    app.press("ctrl+n")
    app.fill({"Players": "Two people", "Rules": "Last one left"})
    app.press("enter")
    assert (roles(app), app["boardWidth%"], app["targetScore%"], app["timeLimit%"]) == (
        ["", ""],
        9,
        0,
        0,
    )


def test_a_person_keeps_their_name_when_a_preset_moves_them(app):
    app.new_game(seats=(HUMAN, 1), names=["Flint"])
    app.press("ctrl+n")
    app.fill({"Players": "The AI against you"})
    app.press("enter")
    assert (app["playerName$"][:2], len(app.moves)) == (["Player 1", "Flint"], 1)


def test_more_leads_to_every_other_choice_and_back(app):
    app.press("ctrl+n")
    app.button("More")
    assert buttons(app) == ["Help", "Exit", "Previous", "Cancel", "Next"]
    rules = {"Target score (0: none)": 25, "Time for each player": "10 minutes"}
    app.fill({"Players": 4, "Width": 9, "Height": 7} | rules)
    app.button("Next")
    assert len(prompts(app)) == 8
    app.fill({"Name 4": "Chalk", "Player 4 is": "Human"})
    app.button("Previous")
    assert app.psion.dialog.item("Players").text == "4"
    app.button("Previous")
    shown = [app.psion.dialog.item(prompt).text for prompt in ("Players", "Board", "Rules")]
    assert shown == ["2 humans and 2 AIs", "9 x 7", "First to 25 in 10 minutes"]
    app.button("Play")
    assert (app["boardWidth%"], app["boardHeight%"], app["targetScore%"]) == (9, 7, 25)
    assert (app.card(4)["name"], app.card(4)["clock"]) == ("Chalk", "10:00")


@pytest.mark.parametrize("page", range(3))
def test_esc_on_any_page_changes_nothing(two, page):
    two.play("a1")
    before = two.state
    two.press("ctrl+n")
    for answers, key in [({"Board": "9 x 6"}, "ctrl+m"), ({"Players": 3}, "enter")][:page]:
        two.fill(answers)
        two.press(key)
    two.fill({"Rules": "First", "Width": 3, "Name 1": "Agate"})
    two.press("esc", "esc")
    assert two.psion.running and two.psion.dialog is None
    assert two.state == before


@pytest.mark.parametrize("device", ["5mx", "revo"])
def test_every_page_can_be_cancelled_by_pen(build, device):
    app = App(build, device)
    app.press("ctrl+n", "ctrl+m")
    app.fill({"Players": 3})
    while "Play" not in buttons(app):
        assert "Cancel" in buttons(app)
        app.press("enter")
    app.button("Cancel")
    assert app.psion.dialog is None and app["playerCount%"] == 2


def test_a_square_board_follows_its_width_as_far_as_the_screen_allows(app):
    app.press("ctrl+n", "ctrl+m")
    assert app.psion.dialog.item("Height").text == "Square board"
    app.fill({"Width": 20})
    app.press("enter")
    assert "up to 15 x 15" in app.psion.dialog.text
    app.press("enter")
    app.fill({"Width": 8})
    app.press("enter", "enter")
    assert (app["boardWidth%"], app["boardHeight%"]) == (8, 8)


def test_the_level_is_asked_once_for_every_ai_and_each_can_differ(app):
    app.press("ctrl+n")
    app.fill({"Players": "You against three", "AI level": "4 Strong"})
    app.press("ctrl+m")
    assert "AI level" not in prompts(app)
    app.press("enter")
    assert app.psion.dialog.item("Player 2 is").text == "AI"
    app.fill({"Player 3 is": "AI 1"})
    app.press("enter")
    assert roles(app) == ["", "AI level 4", "AI level 1", "AI level 4"]
    app.press("ctrl+n", "enter")
    assert app["setting%"][12:16] == [HUMAN, 4, 1, 4]


def test_every_level_can_be_given_to_a_seat(app):
    app.press("ctrl+n")
    named = app.psion.dialog.item("AI level").choices
    app.press("ctrl+m", "enter")
    assert len(app.psion.dialog.item("Player 2 is").choices) == len(named) + 2


@pytest.mark.parametrize("device", ["5mx", "revo"])
def test_three_players_are_warned_and_offered_a_fourth(build, device):
    app = App(build, device)
    app.press("ctrl+n", "ctrl+m")
    app.fill({"Players": 3})
    app.press(*["enter"] * (2 if device == "revo" else 1))
    assert "favours player 1" in app.psion.dialog.text
    app.button("Add fourth")
    assert "favours" not in app.psion.dialog.text
    app.press("enter")
    assert app.card(4)["role"] == "AI level 1"


@pytest.mark.parametrize("device", DEVICES)
def test_colour_is_offered_only_on_a_colour_screen(build, device):
    app = App(build, device)
    for keys in (["ctrl+n", "ctrl+m"], ["ctrl+k"]):
        app.press(*keys)
        assert ("Coloured tiles" in prompts(app)) == (device == "netbook")
        app.press("esc")


def test_coloured_tiles_can_be_switched_off(build):
    def is_grey():
        return all(r == g == b for _, (r, g, b) in app.view().getcolors())

    app = App(build, "netbook")
    app.play("a1")
    assert not is_grey()
    app.press("ctrl+k")
    app.fill({"Coloured tiles": False})
    app.press("enter")
    assert is_grey() and len(app.moves) == 2


@pytest.mark.parametrize(
    ("device", "largest"), [("5mx", (20, 15)), ("revo", (17, 10)), ("netbook", (20, 15))]
)
def test_only_sizes_that_a_pen_can_hit_are_offered(build, device, largest):
    app = App(build, device)
    app.new_game(size=largest, seats=[HUMAN] * 4)
    assert app["tileSize%"] >= 15 and app["labelRoom%"]
    far_corner = name_at(*largest)
    app.play(f"a1 {far_corner}")
    assert app.moves == ["a1", far_corner]
    app.press("ctrl+n")
    assert app.psion.dialog.item("Board").choices[-1] == "{} x {}".format(*largest)
    app.press("ctrl+m")
    sides = [app.psion.dialog.item(prompt).choices[-1] for prompt in ("Width", "Height")]
    assert tuple(map(int, sides)) == largest


def test_options_rename_a_player_and_hand_over_to_the_ai(two):
    two.play("a1")
    two.toolbar("Options")
    two.fill({"Name 1": "  Crème ", "Name 2": "", "Player 2 is": "AI 1"})
    two.button("Continue")
    assert (two.card(1)["name"], two.card(2)["name"]) == ("Crème", "Beginner")
    assert len(two.moves) == 2 and two.headline == "Crème to play"


def test_renaming_the_winner_renames_the_result(two):
    two.play("a1 b1 a1")
    two.toolbar("Options")
    two.fill({"Name 1": "Agate"})
    two.press("enter")
    assert two.panel.title == two.headline == "Agate wins!"


def test_more_has_help_and_exit(app):
    app.press("ctrl+n", "ctrl+m")
    app.button("Help")
    assert "Tactics for beginners" in app.psion.viewer
    app.press("esc")
    app.button("Exit")
    assert not app.psion.running


@pytest.mark.parametrize("device", DEVICES)
def test_every_dialog_fits(build, device):
    """The emulator stops the app if a dialog or menu is too large for the screen."""
    app = App(build, device)
    for players in (3, 4):
        seats = [HUMAN] * players
        app.new_game((17, 10), seats, names=["W" * 20], target=444, time="45 minutes")
    app.psion.write_global("machineSpeed&", 10_000)  # which makes the levels' times long
    app.press("ctrl+n", "esc")
    app.psion.write_file("C:\\" + "W" * 40 + ".game", b"size 4x4\n" + b"W" * 300)
    for shortcut in ("ctrl+shift+o", "ctrl+k", "ctrl+shift+a", "ctrl+o", "ctrl+s", "ctrl+s"):
        app.press(shortcut)
        assert app.psion.dialog
        while app.psion.dialog:
            app.press("enter")
    app.press("menu", "right", "right")
    assert app.psion.menu


def test_a_target_that_the_board_cannot_hold_is_refused(app):
    app.press("ctrl+n", "ctrl+m")
    app.fill({"Target score (0: none)": 9999, "Width": 2})
    app.press("enter")
    assert "more than 5 marbles" in app.psion.dialog.text
    app.press("enter")
    assert app.psion.dialog.item("Target score (0: none)").value == 5
    app.press("enter", "enter")
    assert (app.psion.dialog, app["targetScore%"]) == (None, 5)


def test_the_highest_target_can_be_reached(app):
    app.new_game(size=(2, 2), target=5)
    app.play("a1 b1 a2 b2 a1")
    assert "Target of 5 reached" in app.panel.text


def test_each_level_says_how_long_it_thinks_on_this_machine(build):
    seconds = {}
    for device in ("series5", "5mx"):
        app = App(build, device)
        app.press("ctrl+n")
        seconds[device] = int(app.psion.dialog.item("AI level").choices[4].split("(")[1].split()[0])
        work = app.psion.call("LikelyWork&", 5, 2, 4, 4)
        speed = {"series5": 90_000, "5mx": 180_000}[device]
        assert seconds[device] == pytest.approx(work / speed, rel=0.1, abs=0.5)


@pytest.mark.parametrize(("device", "warned"), [("series5", True), ("netbook", False)])
def test_an_unbearable_level_is_warned_of(build, device, warned):
    app = App(build, device)
    app.press("ctrl+n")
    app.fill({"AI level": 6, "Board": "6 x 6"})
    app.press("enter")
    if warned:
        assert app.psion.dialog.title == "Level 6 is slow on this machine"
        app.press("esc")
        assert app.psion.dialog.title == "New game"
        app.press("enter", "enter")
    assert app.psion.dialog is None and app.card(2)["name"] == "Master"


def test_switching_off_while_the_speed_is_measured_does_not_make_the_levels_slow(build):
    usual, app = App(build, "revo"), App(build, "revo")
    usual.press("ctrl+n")
    app.psion.press("ctrl+n", wait=False)
    while "MEASURESPEED&" not in [place.procedure for place in app.psion.stack]:
        app.psion.advance(0.01)
    app.psion.advance(0.02)
    app.psion.switch_off(3600)
    assert app["machineSpeed&"] == pytest.approx(usual["machineSpeed&"], rel=0.1)
    app.press("enter")
    assert app.psion.dialog is None
