"""`splitter bench`: how fast the emulator is."""

from pathlib import Path

import click


@click.command()
@click.option(
    "--opolua",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A checkout of OpoLua, to run side by side.",
)
@click.option(
    "--rounds",
    type=click.IntRange(1, 200),
    default=5,
    show_default=True,
    help="Rounds of the mix in each process.",
)
@click.option(
    "--runs",
    type=click.IntRange(1, 100),
    default=3,
    show_default=True,
    help="Processes to take the median of.",
)
def command(opolua: Path | None, rounds: int, runs: int) -> None:
    """Time the emulator on a mix of loops, arrays, calls and strings, with every check on."""
    from psion_splitter.maintenance.benchmark.measure import measure

    cost, timings = measure(rounds, runs, opolua)
    click.echo(f"{cost:,} cost units; processor seconds, median of {runs}")
    click.echo(f"{'':10}{'whole process':>15}{'start-up':>10}{'steady state':>14}{'units/s':>13}")
    for name, timing in timings.items():
        seconds = f"{timing.whole:15.2f}{timing.start_up:10.2f}{timing.steady:14.2f}"
        click.echo(f"{name:10}{seconds}{cost / timing.steady:13,.0f}")
    if opolua:
        ours, theirs = timings["emulator"], timings["OpoLua"]
        whole, steady = theirs.whole / ours.whole, theirs.steady / ours.steady
        click.echo(f"{'ratio':10}{whole:14.1f}x{'':10}{steady:13.1f}x")
