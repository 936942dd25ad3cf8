"""The screen fonts: strips of glyphs in the cell sizes of EPOC's own, and its text styles."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise

from PIL import Image, ImageChops

from psion_splitter.emulator._screen.faces import (
    BOLD,
    DOUBLE_HEIGHT,
    FACES,
    FOLDER,
    ITALIC,
    MONOSPACED,
    OLD_IDS,
    SQUASHED,
    SQUASHED_BOLD,
    UNDERLINE,
    Face,
)
from psion_splitter.epoc.graphics.font_store import BitmapFont
from psion_splitter.support.text import PSION_CHARACTERS

# A ROM font's UID or old number, or a font from gLOADFONT.
FontKey = int | BitmapFont


class Font:
    """A face in a style. Glyphs are kept column by column, so a line of text is one join."""

    def __init__(self, face: BitmapFont, style: int) -> None:
        self._face = face
        self._style = style
        scale = 2 if style & DOUBLE_HEIGHT else 1
        self.height = face.height * scale
        self.ascent = face.ascent * scale
        glyphs = _styled(face.glyphs, face.height, style)
        self._glyphs = defaultdict(bytes, zip(PSION_CHARACTERS, glyphs, strict=True))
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
def find_font(key: FontKey, style: int = 0) -> Font:
    if isinstance(key, BitmapFont):
        return Font(key, style)
    if key == SQUASHED and style & BOLD:
        return Font(_read_strip(SQUASHED_BOLD), style & ~BOLD)
    return Font(_read_strip(FACES[OLD_IDS.get(key, key)]), style)


def uid_of(key: FontKey) -> int:
    return key.uid if isinstance(key, BitmapFont) else key


def wrap(font: Font, text: str, width: int) -> list[str]:
    """Break a paragraph into lines, after spaces where it can. No character is dropped."""
    lines = []
    while (count := font.count_fitting(text, width)) < len(text):
        count = text.rfind(" ", 0, count + 1) + 1 or max(count, 1)
        lines.append(text[:count])
        text = text[count:]
    return [*lines, text]


@cache
def _read_strip(face: Face) -> BitmapFont:
    with Image.open(FOLDER / face.file_name) as file:
        columns = file.convert("L").transpose(Image.Transpose.TRANSPOSE).tobytes()
        edges = accumulate((w * face.height for w in bytes.fromhex(file.info["widths"])), initial=0)
    glyphs = tuple(columns[start:end] for start, end in pairwise(edges))
    return BitmapFont(0, face.height, face.ascent, glyphs)


def _styled(glyphs: Sequence[bytes], height: int, style: int) -> Sequence[bytes]:
    """Widen the cells as EPOC does: bold smears each glyph a pixel, monospacing centres it."""
    if style & MONOSPACED:
        widest = max(map(len, glyphs[: PSION_CHARACTERS.index("~")])) // height
        margins = [bytes(max(0, widest - len(glyph) // height) // 2 * height) for glyph in glyphs]
        glyphs = [
            glyph and (margin + glyph).ljust(widest * height, b"\0")[: widest * height]
            for margin, glyph in zip(margins, glyphs, strict=True)
        ]
    if style & BOLD:
        glyphs = [glyph and glyph + bytes(height) for glyph in glyphs]
    return glyphs
