"""`splitter match`."""

import contextlib
import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any

import click

from psion_splitter.arena.match import Match, Tally, confidence_interval, play_match
from psion_splitter.arena.plain_search import PlainSearch
from psion_splitter.arena.players import GREEDY, Entrant
from psion_splitter.cli.thinking import board_size, engine_option
from psion_splitter.procs.ai.levels import MAX_LEVEL
from psion_splitter.support.errors import SplitterError, printable
from psion_splitter.support.files import write_files

# A bot that forfeits this many games without one move is not going to play.
_GAMES_TO_START = 4
_PLAIN = "plain:"


def _words(command: str) -> list[str]:
    reader = shlex.shlex(command, posix=True)
    reader.whitespace_split = True
    reader.commenters = ""
    if sys.platform == "win32":
        reader.escape = ""  # a backslash is part of a path there
    return list(reader)


def _entrant(text: str, name: str) -> Entrant:
    if re.fullmatch(r"\s*[0-9]{1,9}\s*", text):
        if not 1 <= int(text) <= MAX_LEVEL:
            raise click.BadParameter(f"levels are from 1 to {MAX_LEVEL}", param_hint=name)
        return int(text)
    if text.strip() == GREEDY:
        return GREEDY
    if text.strip().startswith(_PLAIN):
        nodes = text.strip().removeprefix(_PLAIN)
        if not re.fullmatch(r"[0-9]{1,9}", nodes):
            raise click.BadParameter("give its number of nodes, as in plain:3000", param_hint=name)
        return PlainSearch(int(nodes))
    try:
        words = _words(text)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint=name) from None
    if not words:
        raise click.BadParameter("give a level, greedy, plain:NODES or a command", param_hint=name)
    return tuple(words)


@click.command("match", context_settings={"show_default": True})
@click.argument("a")
@click.argument("b")
@click.option("--size", default="6x6", type=board_size, metavar="WxH")
@click.option("--games", type=click.IntRange(1, 1_000_000), default=100)
@click.option("--players", type=click.IntRange(2, 4), default=2, help="B takes all seats but one.")
@click.option("--target", type=click.IntRange(1, 9999), help="A score that wins.")
@click.option("--opening", type=click.IntRange(0, 100), default=4, help="Random moves to start.")
@click.option("--seed", type=int, default=1)
@click.option(
    "--timeout", type=click.FloatRange(0.01, 86400), default=60, help="Seconds for a bot's move."
)
@click.option(
    "--clock",
    type=click.IntRange(1, 2700),
    metavar="SECONDS",
    help="A level's time for each game, at the speed of a Series 5mx.",
)
@engine_option
@click.option("--audit", is_flag=True, help="Add level A's costs, and its slips by the prover.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Games at once.  [default: all cores]")
@click.option(
    "--save", type=click.Path(path_type=Path), metavar="DIR", help="Write each game's record here."
)
def command(
    a: str, b: str, size: tuple[int, int], jobs: int | None, save: Path | None, **settings: Any
) -> None:
    """Play A against B, each a level, `greedy`, `plain:NODES`, or a quoted bot command."""
    match = Match(_entrant(a, "A"), _entrant(b, "B"), *size, **settings)
    has_bot = any(isinstance(each, tuple | PlainSearch) for each in (match.a, match.b))
    if has_bot and (match.players > 2 or match.target):
        raise click.UsageError("bots play two-player games with no target")
    has_level = any(isinstance(each, int) for each in (match.a, match.b))
    if match.clock and (match.players > 2 or not has_level):
        raise click.UsageError("--clock is for a level, in a game of two players")
    if match.audit and not isinstance(match.a, int):
        raise click.UsageError("--audit needs A to be a level")
    if save:
        _prepare_folder(save)
    tally = _play(match, jobs or os.cpu_count() or 1, save)
    click.echo(f"A: {printable(a)}\nB: {printable(b)}")
    heading = f"A won {tally.wins} of {tally.games} games on {match.width}x{match.height}"
    if tally.absentee:
        click.echo(f"{heading}, but all were forfeited")
        raise SplitterError(f"{tally.absentee} never gave a legal move: check its command")
    low, high = confidence_interval(tally.wins, tally.games)
    share = tally.wins / tally.games
    click.echo(f"{heading}: {share:.1%} (95% confidence interval {low:.1%} to {high:.1%})")
    if match.audit:
        click.echo("\n".join(tally.audit.lines()))
    if tally.forfeits:
        click.echo(f"Games decided by forfeit: {tally.forfeits}")


def _prepare_folder(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for path in sorted(folder.iterdir()):
        if re.fullmatch(r"[0-9]{4,}\.game", path.name, re.IGNORECASE):
            raise SplitterError(
                printable(f"{folder}: it holds an earlier match ({path.name}); use a new folder")
            )


def _play(match: Match, jobs: int, save: Path | None) -> Tally:
    tally = Tally()
    hidden = not sys.stderr.isatty()
    with (
        contextlib.closing(play_match(match, jobs)) as outcomes,
        click.progressbar(
            outcomes, length=match.games, show_pos=True, file=sys.stderr, hidden=hidden
        ) as progress,
    ):
        for outcome in progress:
            tally.add(outcome)
            if outcome.forfeit:
                message = f"game {outcome.number}: {outcome.summary()}"
                click.echo(message if hidden else f"\n{message}", err=True)
            if save:
                path = save / f"{outcome.number:04}.game"
                write_files({path: outcome.annotated_record().encode()})
            if tally.absentee and tally.games == _GAMES_TO_START:
                break
    return tally
