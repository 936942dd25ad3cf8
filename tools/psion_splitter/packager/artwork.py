"""The app's bitmaps and icons, from the PNG files in opl/art."""

import re
from pathlib import Path

from psion_splitter.epoc.graphics.aif import ICON_SIDES, Icon
from psion_splitter.epoc.graphics.bitmap import Bitmap, Mode
from psion_splitter.epoc.graphics.pictures import read_picture
from psion_splitter.support.errors import SourceError
from psion_splitter.support.text import read_text

_MODES = ("grey1", "grey2", "grey4", "grey8", "colour4", "colour8")


def read_pictures(art: Path) -> dict[str, Bitmap]:
    """The bitmaps that pictures.txt lists, in order, by the name of the CONST for each."""
    listing = art / "pictures.txt"
    pictures = {}
    for number, line in enumerate(read_text(listing).split("\n"), 1):
        match line.partition("#")[0].split():
            case []:
                pass
            case [name, mode] if mode.lower() in _MODES:
                words = re.findall(r"[A-Za-z0-9]+", Path(name).stem)
                constant = f"KPic{''.join(word.capitalize() for word in words)}%"
                if constant in pictures:
                    raise SourceError(f"{constant} would name two pictures", str(listing), number)
                image = read_picture(art / name)
                pictures[constant] = Bitmap.from_image(image, Mode.named(mode.lower()))
            case _:
                reason = f"expected a file name and one of {', '.join(_MODES)}"
                raise SourceError(reason, str(listing), number, 1, line)
    return pictures


def read_icons(art: Path) -> tuple[Icon, ...]:
    return tuple(Icon.from_image(read_picture(art / f"icon{side}.png")) for side in ICON_SIDES)
