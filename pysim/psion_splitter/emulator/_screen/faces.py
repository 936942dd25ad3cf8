"""The ROM's fonts by UID, and the strip of glyphs that stands for each."""

from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("fonts")

BOLD, UNDERLINE, INVERSE, DOUBLE_HEIGHT, MONOSPACED, ITALIC = 1, 2, 4, 8, 16, 32
STYLE_BITS = 0x3F

_ARIAL, _TIMES, _COURIER = 268435951, 268435962, 268436062
ARIAL_BOLD_8, ARIAL_BOLD_11, ARIAL_BOLD_13, ARIAL_8, ARIAL_11, ARIAL_13 = range(_ARIAL, _ARIAL + 6)
ARIAL_15, ARIAL_18 = _ARIAL + 6, _ARIAL + 7
COURIER_11 = _COURIER + 4
SQUASHED, DIGITAL_35, TINY_4 = 268435701, 268435752, 268435504
DEFAULT_ID = 0x9A
_CALCULATOR, _TERMINAL, _SYMBOLS = 268435493, 268435497, 268435661


class Face(NamedTuple):
    """A strip: EPOC's cell height and ascent, and the pixel size that its source is drawn at."""

    family: str
    height: int
    ascent: int
    size: int

    @property
    def file_name(self) -> str:
        return f"{self.family}-{self.height}.png"


def _family(first_uid: int, name: str, ascent_13: int, sizes: list[int]) -> dict[int, Face]:
    """Three bold fonts and eight plain ones, with consecutive UIDs."""
    ascents = {8: 7, 11: 9, 13: ascent_13, 15: 12, 18: 14, 22: 17, 27: 21, 32: 25}
    heights = [8, 11, 13, *ascents]
    return {
        first_uid + index: Face(name + "bold" * (index < 3), height, ascents[height], size)
        for index, (height, size) in enumerate(zip(heights, sizes, strict=True))
    }


FACES = {
    **_family(_ARIAL, "sans", 11, [10, 12, 14, 10, 13, 15, 18, 20, 24, 30, 35]),
    **_family(_TIMES, "serif", 10, [10, 13, 15, 10, 12, 14, 16, 19, 25, 30, 36]),
    **_family(_COURIER, "mono", 10, [10, 12, 15, 10, 12, 15, 18, 21, 25, 33, 38]),
    SQUASHED: Face("narrow", 13, 10, 11),
    DIGITAL_35: Face("tall", 35, 35, 50),
    TINY_4: Face("mono", 4, 4, 5),
    **{TINY_4 - 4 + height: Face("specks", height, height, 1) for height in (1, 2, 3)},
    _CALCULATOR: Face("operators", 13, 12, 17),
    _CALCULATOR + 1: Face("signs", 18, 14, 19),
    _CALCULATOR + 2: Face("calculator", 35, 35, 50),
    _TERMINAL: Face("terminal", 18, 14, 21),
    _TERMINAL + 1: Face("terminalbold", 18, 14, 21),
    _TERMINAL + 2: Face("terminal", 9, 7, 11),
    _TERMINAL + 3: Face("terminalbold", 9, 7, 11),
    _SYMBOLS: Face("symbols", 15, 12, 1),
}
# Smearing would fill in letters as narrow as these, so bold has wider ones instead.
SQUASHED_BOLD = Face("narrowbold", 13, 10, 12)

# The small numbers that Series 3 programs use.
OLD_IDS = {
    4: _COURIER + 3,
    **{5 + step: _TIMES + 3 + step for step in range(4)},
    **{9 + step: ARIAL_8 + step for step in range(4)},
    13: TINY_4,
    DEFAULT_ID: ARIAL_15,
}
