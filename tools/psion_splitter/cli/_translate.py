"""splitter translate"""

from pathlib import Path

import click

from psion_splitter._support.text import from_psion
from psion_splitter.cli._outputs import write_output
from psion_splitter.oplc import read_source, translate

_PATH = click.Path(path_type=Path)


@click.command("translate")
@click.argument("source", metavar="SRC", type=_PATH)
@click.option("--output", "-o", type=_PATH, required=True, help="The .opo or .app to write.")
@click.option(
    "--source-name",
    metavar="NAME",
    help="The source's name as the module records it.  [default: the file name of SRC]",
)
@click.option(
    "--include-dir",
    "-I",
    "include_dirs",
    metavar="DIR",
    type=_PATH,
    multiple=True,
    help="A folder in which INCLUDE looks, after that of SRC and before the ROM headers.",
)
def command(
    source: Path, output: Path, source_name: str | None, include_dirs: tuple[Path, ...]
) -> None:
    """Translate an OPL source, plain text or from the Psion's own editor, into a module."""
    if source_name is None:
        source_name = from_psion(source.name.encode("cp1252", "replace"))
    translation = translate(
        [read_source(source)], source_name=source_name, include_dirs=(source.parent, *include_dirs)
    )
    write_output(output, translation.data, [source])
