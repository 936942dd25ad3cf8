"""`splitter parity`."""

from pathlib import Path

import click

from psion_splitter.native import find_compiler
from psion_splitter.parity.compare import MismatchError
from psion_splitter.parity.engines import DeviceEngine, NativeEngine
from psion_splitter.parity.golden import golden_games, golden_moves
from psion_splitter.parity.refresh import changed_files, refreshed_game, refreshed_moves
from psion_splitter.parity.suite import run_suite
from psion_splitter.reference import Game, write_record
from psion_splitter.support.errors import SplitterError, printable
from psion_splitter.support.files import write_files


@click.command("parity")
@click.option(
    "--games", type=click.IntRange(0), default=20, show_default=True, help="Fresh games to add."
)
@click.option("--seed", type=int, default=1, show_default=True, help="Chooses the fresh games.")
@click.option(
    "--save",
    type=click.Path(path_type=Path),
    default="build/mismatch.game",
    show_default=True,
    metavar="FILE",
    help="Where the record of a mismatch goes.",
)
@click.option(
    "--refresh-moves",
    is_flag=True,
    help="Rewrite the golden moves and the self-test from the AI, if all engines agree.",
)
@click.option(
    "--refresh-games",
    is_flag=True,
    help="After a change of the rules, rewrite the golden games too, if all engines agree.",
)
@click.option(
    "--engine",
    type=click.Choice(["native"]),
    help="Fail if there is no C compiler, instead of leaving the native engine out.",
)
def command(
    games: int, seed: int, save: Path, refresh_moves: bool, refresh_games: bool, engine: str | None
) -> None:
    """Check that the reference rules, the procedures, their C and the SIS play alike."""
    native = [NativeEngine(checked=True)] if engine or find_compiler() else []
    if not native:
        click.echo("native: left out, as there is no C compiler")
    goldens = golden_games()
    if refresh_games:
        goldens = [refreshed_game(golden) for golden in goldens]
    refreshes = refresh_games or refresh_moves
    moves = list(refreshed_moves(goldens)) if refreshes else golden_moves()
    try:
        for line in run_suite([*native, DeviceEngine()], goldens, moves, games, seed):
            click.echo(line)
    except MismatchError as mismatch:
        ending = "\nNothing was refreshed." if refreshes else ""
        raise SplitterError(f"{mismatch}\n{_saved(mismatch.game, save)}{ending}") from None
    if refreshes:
        files = changed_files(goldens, moves)
        write_files(files)
        for path in files:
            click.echo(f"Wrote {printable(str(path))}")
    if own := sum(golden.is_refreshed for golden in goldens):
        click.echo(f"{own} golden games have results from our own engines, as the rules changed")


def _saved(game: Game, path: Path) -> str:
    try:
        write_record(game, path)
    except SplitterError as error:
        return str(error)
    return f"The record is in {printable(str(path))}"
