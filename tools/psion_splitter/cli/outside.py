"""splitter outside"""

from pathlib import Path

import click

_NAME_AND_PATH = (str, click.Path(path_type=Path))


@click.command("outside")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--only", multiple=True, metavar="CHECK", help="Run just this check; may be repeated."
)
@click.option(
    "--project",
    "projects",
    type=_NAME_AND_PATH,
    multiple=True,
    metavar="NAME PATH",
    help="A checkout that is not in FOLDER.",
)
@click.option(
    "--program",
    "programs",
    type=_NAME_AND_PATH,
    multiple=True,
    metavar="NAME PATH",
    help="Where lua5.4 or psiconv is, if not on the PATH.",
)
@click.option("--verbose", "-v", is_flag=True, help="Also list what passed.")
def command(
    folder: Path,
    only: tuple[str, ...],
    projects: tuple[tuple[str, Path], ...],
    programs: tuple[tuple[str, Path], ...],
    verbose: bool,
) -> None:
    """Check our tools against outside projects checked out in FOLDER.

    This runs programs from those checkouts.
    """
    from psion_splitter.maintenance.outside.frame import Checkouts, all_checks, run_check

    checks = all_checks()
    _require("--only", only, {check.name for check in checks})
    _require("--project", tuple(dict(projects)), {n for check in checks for n in check.projects})
    _require("--program", tuple(dict(programs)), {n for check in checks for n in check.programs})
    checkouts = Checkouts(folder, dict(projects), dict(programs))
    failed = [
        check.name
        for check in checks
        if (check.name in only or not only) and not run_check(check, checkouts, click.echo, verbose)
    ]
    if failed:
        raise click.ClickException(f"these checks failed: {', '.join(failed)}")


def _require(option: str, given: tuple[str, ...], known: set[str]) -> None:
    for name in given:
        if name not in known:
            message = f"{name!r} is not one of {', '.join(sorted(known))}"
            raise click.BadParameter(message, param_hint=option)
