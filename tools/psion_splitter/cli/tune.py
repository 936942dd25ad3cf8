"""`splitter tune`."""

import math
import os
import sys

import click

from psion_splitter.cli.thinking import board_size, engine_option
from psion_splitter.procs.ai.scores import SMALL_AREA
from psion_splitter.training.tunables import TUNABLES
from psion_splitter.training.tuning import ROUND_PAIRS, Size, Tuning, tune


@click.command("tune", context_settings={"show_default": True})
@click.argument("sizes", nargs=-1, required=True, type=board_size)
@click.option("--players", type=click.IntRange(2, 4), default=2)
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(list(TUNABLES)),
    metavar="NAME",
    help="Tune just this value, such as tempo or 'stage_reductions[CHAINS]'. It may be repeated.",
)
@click.option("--pairs", type=click.IntRange(1, 1_000_000), default=20_000, help="Pairs of games.")
@click.option(
    "--mean",
    type=click.IntRange(100_000, 2_000_000),
    default=950_000,
    help="The cost units that level 5's mean move should take.",
)
@click.option("--seed", type=int, default=1)
@click.option("--jobs", type=click.IntRange(1, 256), help="Games at once.  [default: all cores]")
@engine_option
def command(
    sizes: tuple[Size, ...],
    players: int,
    only: tuple[str, ...],
    pairs: int,
    mean: int,
    seed: int,
    jobs: int | None,
    engine_name: str,
) -> None:
    """Tune the AI's parameters by self-play, on boards of these SIZES, such as 14x12.

    The default number of games takes minutes with --engine native, and many hours without.

    To use the values, put them in their column of pysim/psion_splitter/procs/ai/params.py.
    """
    is_large = {width * height > SMALL_AREA for width, height in sizes}
    if len(is_large) > 1:
        raise click.UsageError(
            f"boards of over {SMALL_AREA} squares have their own values, so tune them on their own"
        )
    tuning = Tuning(sizes, players, only or list(TUNABLES), pairs, mean, seed, engine_name)
    rounds = tune(tuning, jobs or os.cpu_count() or 1)
    with click.progressbar(
        rounds, math.ceil(pairs / ROUND_PAIRS), file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as progress:
        *_, values = progress
    click.echo(f"# {'large' if any(is_large) else 'small'}_{'melee' if players > 2 else 'duel'}")
    for name, value in values.items():
        click.echo(f"{name} = {round(value)}")
