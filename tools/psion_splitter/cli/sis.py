"""splitter sis"""

from pathlib import Path

import click

from psion_splitter.cli.outputs import write_output

_PATH = click.Path(path_type=Path)


@click.command("sis")
@click.argument("script", metavar="PKG", type=_PATH)
@click.option("--output", "-o", type=_PATH, help="The file to write.  [default: PKG, as .sis]")
@click.option(
    "--root",
    type=_PATH,
    metavar="DIR",
    help="The folder that stands for \\ or C:\\ at the start of a source name.",
)
def command(script: Path, output: Path | None, root: Path | None) -> None:
    """Make a SIS installer from a .pkg script.

    Sources are sought from the script's folder, in any letter case.
    """
    from psion_splitter.epoc.installer.pkg import read_pkg
    from psion_splitter.epoc.installer.pkg_sources import SourceFiles
    from psion_splitter.epoc.installer.sis import write_sis
    from psion_splitter.epoc.installer.uid_check import uid_faults
    from psion_splitter.support.errors import printable
    from psion_splitter.support.text import read_text

    sources = SourceFiles(script.parent, root)
    package = read_pkg(read_text(script), str(script), sources.load)
    data = write_sis(package)
    for fault in uid_faults(package):
        click.echo(printable(f"{script}: warning: {fault}"), err=True)
    write_output(output or script.with_suffix(".sis"), data, [script, *sources.loaded])
