"""splitter mbm"""

from pathlib import Path

import click

from psion_splitter.cli.outputs import write_output
from psion_splitter.epoc.binary import FormatError
from psion_splitter.epoc.graphics.palette import PALETTE_MODES, Mode

_PATH = click.Path(path_type=Path)


class ModeName(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    name = "|".join(map(str, PALETTE_MODES))

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Mode:
        try:
            return Mode.named(str(value))
        except FormatError as error:
            self.fail(str(error), param, ctx)


@click.command("mbm")
@click.argument("pictures", metavar="PICTURE...", type=_PATH, nargs=-1, required=True)
@click.option("--output", "-o", type=_PATH, required=True, help="The file to write.")
@click.option(
    "--mode",
    "modes",
    type=ModeName(),
    metavar="MODE",
    multiple=True,
    default=["grey4"],
    show_default=True,
    help=f"Bits a pixel ({ModeName.name}). Give it once for all pictures, or once for each.",
)
@click.option("--masks", is_flag=True, help="Follow each picture with a mask of its opaque parts.")
def command(pictures: tuple[Path, ...], output: Path, modes: tuple[Mode, ...], masks: bool) -> None:
    """Make an MBM file from pictures, which gLOADBIT numbers from 0."""
    from psion_splitter.epoc.graphics.bitmap import Bitmap
    from psion_splitter.epoc.graphics.mbm import write_mbm
    from psion_splitter.epoc.graphics.pictures import read_pictures

    if len(modes) not in (1, len(pictures)):
        raise click.UsageError("give --mode once, or once for each picture")
    bitmaps = []
    for number, image in enumerate(read_pictures(pictures)):
        bitmaps.append(Bitmap.from_image(image, modes[number % len(modes)]))
        if masks:
            bitmaps.append(Bitmap.mask_of(image))
    write_output(output, write_mbm(bitmaps), pictures)
