"""The screen fonts: strips of glyphs in the cell sizes of EPOC's own, and its text styles."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageChops

from psion_splitter.support.text import from_psion

FOLDER = Path(__file__).with_name("fonts")
CHARACTERS = from_psion(bytes(range(32, 256)))

BOLD, UNDERLINE, INVERSE, DOUBLE_HEIGHT, MONOSPACED, ITALIC = 1, 2, 4, 8, 16, 32

_ARIAL, _TIMES, _COURIER = 268435951, 268435962, 268436062
ARIAL_BOLD_8, ARIAL_BOLD_11, ARIAL_BOLD_13, ARIAL_8, ARIAL_11, ARIAL_13 = range(_ARIAL, _ARIAL + 6)
ARIAL_15, ARIAL_18 = _ARIAL + 6, _ARIAL + 7
COURIER_11 = _COURIER + 4
SQUASHED, DIGITAL_35, TINY_4 = 268435701, 268435752, 268435504
DEFAULT_ID = 0x9A
# The ROM's fonts of symbols and special digits, which have no likeness here.
SYMBOL_FONTS = {*range(268435493, 268435496), *range(268435497, TINY_4), 268435661}


@dataclass(frozen=True)
class Face:
    """A strip: EPOC's cell height and ascent, and the pixel size that matches its line widths."""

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
}
# Smearing would fill in letters as narrow as these, so bold has wider ones instead.
SQUASHED_BOLD = Face("narrowbold", 13, 10, 12)

# The small numbers that Series 3 programs use.
_OLD_IDS = {
    4: _COURIER + 3,
    **{5 + step: _TIMES + 3 + step for step in range(4)},
    **{9 + step: ARIAL_8 + step for step in range(4)},
    13: TINY_4,
    DEFAULT_ID: ARIAL_15,
}


class Font:
    """A face in a style. Glyphs are kept column by column, so a line of text is one join."""

    def __init__(self, face: Face, style: int) -> None:
        self._face = face
        self._style = style
        scale = 2 if style & DOUBLE_HEIGHT else 1
        self.height = face.height * scale
        self.ascent = face.ascent * scale
        glyphs = _styled(_read_strip(face), face.height, style)
        self._glyphs = defaultdict(bytes, zip(CHARACTERS, glyphs, strict=True))
        self._widths = defaultdict(int, {c: len(g) // face.height for c, g in self._glyphs.items()})
        self.widest = max(self._widths.values())
        self.render = lru_cache(maxsize=256)(self._render)

    def width(self, text: str) -> int:
        return sum(map(self._widths.__getitem__, text))

    def count_fitting(self, text: str, width: int) -> int:
        """How many leading characters fit in the width."""
        for count, character in enumerate(text):
            width -= self._widths[character]
            if width < 0:
                return count
        return len(text)

    def _render(self, text: str) -> Image.Image:
        """The text's cells, 255 where there is ink. The image is shared: do not change it."""
        columns = b"".join(map(self._glyphs.__getitem__, text))
        height = self._face.height
        mask = Image.frombytes("L", (height, len(columns) // height), columns)
        mask = mask.transpose(Image.Transpose.TRANSPOSE)
        if not columns:
            return mask
        if self._style & BOLD:
            mask = ImageChops.lighter(mask, ImageChops.offset(mask, 1, 0))
        if self._style & ITALIC:
            top = mask.crop((-1, 0, mask.width - 1, self._face.ascent // 2))
            mask.paste(top)
        if self._style & DOUBLE_HEIGHT:
            mask = mask.resize((mask.width, self.height), Image.Resampling.NEAREST)
        if self._style & UNDERLINE:
            row = min(self.ascent + 1, self.height - 1)
            mask.paste(255, (0, row, mask.width, row + 1))
        return mask


@lru_cache(maxsize=256)
def find_font(font_id: int, style: int = 0) -> Font:
    """The font with a UID or an old number; KeyError if the machine has none."""
    if font_id == SQUASHED and style & BOLD:
        return Font(SQUASHED_BOLD, style & ~BOLD)
    return Font(FACES[_OLD_IDS.get(font_id, font_id)], style)


def wrap(font: Font, text: str, width: int) -> list[str]:
    """Break a paragraph into lines, after spaces where it can. No character is dropped."""
    lines = []
    while (count := font.count_fitting(text, width)) < len(text):
        count = text.rfind(" ", 0, count + 1) + 1 or max(count, 1)
        lines.append(text[:count])
        text = text[count:]
    return [*lines, text]


@cache
def _read_strip(face: Face) -> list[bytes]:
    with Image.open(FOLDER / face.file_name) as file:
        strip = file.convert("L")
    ends = strip.crop((0, face.height, strip.width, strip.height)).tobytes()
    cells = strip.crop((0, 0, strip.width, face.height))
    columns = cells.transpose(Image.Transpose.TRANSPOSE).tobytes()
    glyphs = []
    start = 0
    while end := ends.find(255, start) + 1:
        glyphs.append(columns[start * face.height : end * face.height])
        start = end
    return glyphs


def _styled(glyphs: list[bytes], height: int, style: int) -> list[bytes]:
    """Widen the cells as EPOC does: bold smears each glyph a pixel, monospacing centres it."""
    if style & MONOSPACED:
        widest = max(map(len, glyphs[: CHARACTERS.index("~")])) // height
        margins = [bytes(max(0, widest - len(glyph) // height) // 2 * height) for glyph in glyphs]
        glyphs = [
            (margin + glyph).ljust(widest * height, b"\0")[: widest * height]
            for margin, glyph in zip(margins, glyphs, strict=True)
        ]
    if style & BOLD:
        glyphs = [glyph + bytes(height) for glyph in glyphs]
    return glyphs
