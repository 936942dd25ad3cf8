"""`splitter art`."""

from pathlib import Path

import click


@click.command("art")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Draw the game's marbles and icons into FOLDER."""
    from psion_splitter.maintenance.art.pictures import write_pictures

    write_pictures(folder)
