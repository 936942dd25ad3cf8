import re
import shlex
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from psion_splitter.arena import plain_search
from psion_splitter.arena.match import confidence_interval
from psion_splitter.arena.players import ForfeitError, Level
from psion_splitter.cli import main
from psion_splitter.native import find_compiler
from psion_splitter.procs.ai.midgame.patterns import EVAL_PATTERNS, MOVE_PATTERNS, STAGES
from psion_splitter.reference import parse_record, read_record
from psion_splitter.support.errors import SplitterError

SPLITTER = [sys.executable, "-m", "psion_splitter.cli"]


def splitter(*arguments, stdin=None):
    return CliRunner().invoke(main, [str(each) for each in arguments], input=stdin)


def python_bot(program):
    return shlex.join([sys.executable, "-c", program])


def think(tmp_path, record, *options):
    (tmp_path / "a.game").write_text(record)
    return splitter("think", tmp_path / "a.game", *options)


def test_think_gives_the_move_and_an_analysis(tmp_path):
    record = "size 6x6 a1 f6 b2 e5"
    move, score, depth, others = think(tmp_path, record).stdout.splitlines()
    assert move in parse_record(record).legal_moves()
    assert re.fullmatch(r"score [+-]\d+\.\d\d", score)
    assert re.fullmatch(r"depth [1-9]", depth)
    assert re.fullmatch(r"next ([a-f][1-6] [+-]\d+\.\d\d(, |$)){4}", others)


def test_think_names_a_win(tmp_path):
    assert think(tmp_path, "size 3x3 a1 b1").stdout == "a1\nscore win in 1\ndepth 1\n"


def test_think_refuses_a_finished_game(tmp_path):
    result = think(tmp_path, "size 3x3 a1 b1 a1")
    assert result.exit_code == 1
    assert "a.game: the game is over: player 1 has won" in result.stderr


def test_bot_answers_each_line_as_think_does(tmp_path):
    result = splitter("bot", "--level", 3, stdin="\ufeff3x3 a1 b1\r\n\r\n 6X6 A1 f6 \n")
    move = think(tmp_path, "size 6x6 a1 f6", "--level", 3).stdout.split()[0]
    assert result.stdout == f"a1\n{move}\n"


def test_bot_adds_the_cost():
    move, cost = splitter("bot", "--level", 2, "--cost", stdin="6x6 a1\n").stdout.split()
    assert move + "\n" == splitter("bot", "--level", 2, stdin="6x6 a1\n").stdout
    assert 10_000 < int(cost) <= 100_000


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("6x6 a1 a1", "stdin:2:8: move 2, a1, is illegal"),
        ("a1 b1", "stdin:2:1: a line must start with a size"),
        ("99x2", "width must be from 2 to 20"),
        ("2x2 a1 b1 a1", "stdin:2: the game is over"),
        ("6x6" + " " * 70_000, "stdin:2: longer than the limit"),
    ],
    ids=["illegal", "no size", "too wide", "over", "too long"],
)
def test_bot_refuses_a_bad_line(line, message):
    result = splitter("bot", "--level", 1, stdin=f"3x3\n{line}\n")
    assert (result.exit_code, len(result.stdout.split())) == (1, 1)
    assert message in result.stderr


def match(*arguments):
    """In a process of its own, as a match forks."""
    command = [*SPLITTER, "match", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def test_a_match_pairs_its_openings_and_repeats_with_any_number_of_jobs(tmp_path):
    for jobs in (1, 2):
        result = match(
            3, 1, "--size=4x4", "--games=11", "--jobs", jobs, "--save", tmp_path / str(jobs)
        )
    one, two = (sorted((tmp_path / jobs).iterdir()) for jobs in "12")
    assert [path.read_text() for path in one] == [path.read_text() for path in two]
    games = [read_record(path) for path in one]
    assert games[0].moves[:4] == games[1].moves[:4] != games[2].moves[:4]
    wins = sum(game.winner == 1 + index % 2 for index, game in enumerate(games))
    assert wins > 7
    assert f"A won {wins} of 11 games on 4x4" in result.stdout


def test_a_match_seats_a_in_every_place(tmp_path):
    match(1, 1, "--size=2x2", "--games=3", "--players=3", "--save", tmp_path)
    for seat, path in enumerate(sorted(tmp_path.iterdir()), 1):
        assert f"A is player {seat}" in path.read_text()
        assert read_record(path).winner
    assert seat == 3


def test_a_match_seats_a_greedy_player_and_audits_a_level():
    report = match(1, "greedy", "--size=4x4", "--games=20", "--audit", "--jobs=1").stdout
    mean, most = re.search(r"cost ([\d,]+) units on average, and ([\d,]+) at", report).groups()
    assert 1000 < int(mean.replace(",", "")) < int(most.replace(",", "")) < 100_000
    slips = re.search(r"missed (\d+) of (\d+) wins in 2, and walked into (\d+)", report)
    missed, wins, losses = map(int, slips.groups())
    assert 0 < missed <= wins and losses > 0


def test_a_clock_cuts_the_work_and_the_audit_counts_the_wins_in_one_that_this_costs():
    report = match(5, 5, "--size=8x6", "--games=6", "--clock=2", "--audit", "--jobs=1").stdout
    assert int(re.search(r"([\d,]+) at most", report)[1].replace(",", "")) < 80_000
    counts = re.search(r"missed (\d+) of (\d+) wins in 1, and would miss 0 with 5", report)
    assert 0 < int(counts[1]) < int(counts[2]) and "forfeit" not in report


@pytest.mark.parametrize("arguments", [("greedy", "greedy"), (1, 1, "--players=3")])
def test_a_clock_is_refused_where_it_would_do_nothing(arguments):
    result = splitter("match", *arguments, "--clock=5")
    assert result.exit_code == 2 and "--clock is for" in result.stderr


def test_a_level_that_overruns_its_clock_forfeits(monkeypatch):
    monkeypatch.setattr(Level, "last_cost", lambda _: 100_000)
    level, game = Level(1, "procs", clock=1), parse_record("size 3x3")
    level.choose(game, 1)
    with pytest.raises(ForfeitError, match="ran out of time"):
        level.choose(game, 1)
    level.choose(parse_record("size 3x3"), 1)


def test_our_own_bot_plays_a_match():
    result = match(1, shlex.join([*SPLITTER, "bot", "--level=1"]), "--size=3x3", "--games=2")
    assert (result.returncode, result.stderr) == (0, "")
    assert "of 2 games" in result.stdout


@pytest.mark.parametrize(
    ("program", "timeout", "reason"),
    [
        ("import time; time.sleep(100)", 0.2, "it gave no move within 0.2 seconds"),
        ("input()", 60, "it ended without giving a move"),
        ("input(); print('z9\\x1b')", 60, "it answered 'z9\\x1b', which is not a legal move"),
        ("input(); print('timeout')", 60, "it answered 'timeout', which is not a legal move"),
    ],
)
def test_a_faulty_bot_forfeits(program, timeout, reason):
    result = match(1, python_bot(program), "--games=2", "--timeout", timeout)
    assert result.stderr.count(f"B forfeits: {reason}") == 2
    assert "A won 2 of 2" in result.stdout


def test_a_bot_that_cannot_start_is_an_error(tmp_path):
    result = match(1, tmp_path / "nothing")
    assert result.returncode == 1
    assert "nothing: cannot run it" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [(1, 9), (1, ""), (1, "'"), (1, 2, "--size=1x9"), (1, 2, "--size=6"), (1, "b", "--players=3")],
)
def test_match_refuses_bad_usage(arguments):
    assert splitter("match", *arguments).exit_code == 2


def test_the_interval_is_wilsons():
    assert confidence_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert confidence_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.skipif(not shutil.which("pypy3"), reason="PyPy is not installed")
def test_training_runs_under_pypy(tmp_path):
    result = splitter(
        "train", "--games=1", "--jobs=1", "--python=pypy3", "--out", tmp_path / "w.py"
    )
    assert result.exit_code == 0 and "VALUES" in (tmp_path / "w.py").read_text()


def test_training_repeats_with_any_number_of_jobs_and_either_engine(tmp_path):
    texts = []
    for jobs, engine in ((1, ["--engine=procs"]), (2, [])):
        out = tmp_path / f"{jobs}.py"
        assert splitter("train", "--games=2", "--jobs", jobs, *engine, "--out", out).exit_code == 0
        texts.append(out.read_text())
    assert texts[0] == texts[1]
    weights = {}
    exec(texts[0], weights)
    assert len(weights["VALUES"]) == STAGES * EVAL_PATTERNS
    assert len(weights["RANKS"]) == MOVE_PATTERNS
    assert any(weights["VALUES"])


@pytest.mark.skipif(not find_compiler(), reason="the yardstick needs a C compiler")
def test_the_yardstick_beats_a_beginner_on_a_board_that_is_not_square():
    result = splitter("match", "plain:2000", 1, "--size=5x3", "--games=6", "--jobs=1")
    assert "A won 6 of 6 games" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [(["plain:"], "number of nodes"), (["plain:9", "--players=3"], "two-player games")],
)
def test_the_yardstick_is_refused_where_it_cannot_play(arguments, reason):
    result = splitter("match", 1, *arguments)
    assert result.exit_code == 2 and reason in result.stderr


def test_the_yardstick_says_that_it_needs_a_compiler(monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    with pytest.raises(SplitterError, match="plain:NODES needs a C compiler"):
        plain_search.open_library.__wrapped__()
