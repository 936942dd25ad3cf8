"""splitter inspect"""

from pathlib import Path

import click


@click.command("inspect")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--extract",
    "folder",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Also write its files, pictures, text or tables into this folder.",
)
def command(file: Path, folder: Path | None) -> None:
    """Check and describe a SIS, picture, document, database or other EPOC file, or a module."""
    from psion_splitter.epoc.extraction import extract
    from psion_splitter.epoc.inspection import inspect
    from psion_splitter.support.errors import printable
    from psion_splitter.support.files import read_bytes

    report = inspect(read_bytes(file), str(file))
    written = extract(report.parts(), folder, file) if folder else []
    lines = [f"{file}: {report.summary}", *report.details(), *(f"wrote {path}" for path in written)]
    click.echo("\n".join(printable(line.expandtabs(4)) for line in lines))
