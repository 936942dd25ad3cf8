"""The screen fonts: strips of glyphs in the cell sizes of EPOC's own, and its text styles."""

from collections import defaultdict
from functools import cache, lru_cache

from PIL import Image, ImageChops

from psion_splitter.emulator._machine.errors import Code, OplError, Unsupported
from psion_splitter.emulator._screen.faces import (
    BOLD,
    CHARACTERS,
    DOUBLE_HEIGHT,
    FACES,
    FOLDER,
    ITALIC,
    MONOSPACED,
    OLD_IDS,
    SQUASHED,
    SQUASHED_BOLD,
    STYLE_BITS,
    SYMBOL_FONTS,
    UNDERLINE,
    Face,
)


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
    return Font(FACES[OLD_IDS.get(font_id, font_id)], style)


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


def load_font(font_id: int, style: int) -> Font:
    if font_id in SYMBOL_FONTS:
        raise Unsupported(f"the symbol font {font_id}")
    try:
        return find_font(font_id, style & STYLE_BITS)
    except KeyError:
        raise OplError(Code.FONT_NOT_LOADED, f"there is no font {font_id}") from None
