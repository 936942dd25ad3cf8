"""`splitter parity`."""

from pathlib import Path

import click

from psion_splitter.native import find_compiler
from psion_splitter.parity.compare import MismatchError
from psion_splitter.parity.engines import DeviceEngine, NativeEngine
from psion_splitter.parity.suite import run_suite
from psion_splitter.reference import write_record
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
    help="Rewrite the golden moves and the self-test from the AI as it now plays, then check.",
)
@click.option(
    "--engine",
    type=click.Choice(["native"]),
    help="Fail if there is no C compiler, instead of leaving the native engine out.",
)
def command(games: int, seed: int, save: Path, refresh_moves: bool, engine: str | None) -> None:
    """Check that the reference rules, the procedures, their C and the SIS play alike."""
    native = [NativeEngine(checked=True)] if engine or find_compiler() else []
    if not native:
        click.echo("native: left out, as there is no C compiler")
    if refresh_moves:
        from psion_splitter.parity.refresh import refreshed_files

        files = refreshed_files()
        write_files(files)
        for path in files:
            click.echo(f"Wrote {printable(str(path))}")
    try:
        for line in run_suite([*native, DeviceEngine()], games, seed):
            click.echo(line)
    except MismatchError as mismatch:
        try:
            write_record(mismatch.game, save)
        except SplitterError as error:
            raise SplitterError(f"{mismatch}\n{error}") from None
        raise SplitterError(f"{mismatch}\nThe record is in {printable(str(save))}") from None
