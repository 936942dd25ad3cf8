"""`splitter play`: the SIS that goes to the Psion, run in a window."""

from datetime import datetime
from pathlib import Path

import click

from psion_splitter.emulator import DEVICES, Psion


@click.command("play")
@click.option("--device", type=click.Choice(list(DEVICES), case_sensitive=False), default="5mx")
@click.option("--scale", type=click.IntRange(1, 8), help="Desktop pixels to a Psion pixel.")
@click.option(
    "--drives",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder for C: and D:, which keeps the settings and the game in progress.",
)
@click.option("--device-speed", is_flag=True, help="Think as slowly as the device (estimated).")
def command(device: str, scale: int | None, drives: Path | None, device_speed: bool) -> None:
    """Build Splitter and play it in a window."""
    from psion_splitter import desktop, packager
    from psion_splitter.epoc.graphics.aif import read_aif

    desktop.open_display()
    build = packager.build()
    drives = drives or desktop.data_folder(device)
    psion = Psion(device, drives, date=datetime.now(), debug=build.debug)
    psion.install(build.sis)
    psion.launch(wait=False)
    icon = read_aif(build.files["splitter.aif"], "splitter.aif").icons[-1].to_image()
    desktop.run_window(psion, scale=scale, device_speed=device_speed, title="Splitter", icon=icon)
