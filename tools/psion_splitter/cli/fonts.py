"""`splitter fonts`."""

from pathlib import Path

import click


@click.command("fonts")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Rasterise the emulator's fonts from the TrueType files in FOLDER."""
    from psion_splitter.maintenance.fonts import make_fonts

    make_fonts(folder)
