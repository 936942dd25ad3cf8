"""Rasterise the screen fonts: `splitter fonts FOLDER`.

FOLDER holds the Liberation 2.1.5 TrueType files. The strips are committed, so that screenshots
do not depend on a machine's fonts or its FreeType. Their licence is fonts/OFL.txt.
"""

import struct
from collections.abc import Sequence
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from psion_splitter.emulator.toolkit import faces

Rows = list[tuple[int, ...]]

_SOURCES = {
    "sans": "LiberationSans-Regular.ttf",
    "sansbold": "LiberationSans-Bold.ttf",
    "serif": "LiberationSerif-Regular.ttf",
    "serifbold": "LiberationSerif-Bold.ttf",
    "mono": "LiberationMono-Regular.ttf",
    "monobold": "LiberationMono-Bold.ttf",
    "narrow": "LiberationSans-Regular.ttf",
    "narrowbold": "LiberationSans-Regular.ttf",
    "tall": "LiberationMono-Bold.ttf",
}
_NARROW_WIDTHS = {"narrow": 3, "narrowbold": 4}
_TALL_WIDTH = 10
_PAD = 24
_SNAPPED_HEIGHTS = range(11, 19)
_MAX_INSTRUCTIONS_OFFSET = 26


def _difference(first: Sequence[int], second: Sequence[int]) -> int:
    return sum(a != b for a, b in zip(first, second, strict=True))


def _squeeze(lines: Rows, length: int, tolerance: int = 255) -> Rows:
    """Shorten a glyph by dropping the lines most like a neighbour, which keeps stems crisp."""
    lines = list(lines)
    # Ties go to each end in turn, starting at the top, where an ascender has rows to spare.
    for direction in islice(cycle((1, -1)), max(0, len(lines) - max(length, 1))):
        places = range(1, len(lines))[::direction]
        index = min(places, key=lambda i: _difference(lines[i], lines[i - 1]))
        if _difference(lines[index], lines[index - 1]) > tolerance:
            break
        del lines[index - (sum(lines[index - 1]) < sum(lines[index]))]
    return lines


def _trim(lines: Rows) -> Rows:
    inked = [index for index, line in enumerate(lines) if any(line)]
    return lines[inked[0] : inked[-1] + 1] if inked else []


def _fit_height(rows: Rows, baseline: int, face: faces.Face) -> Rows:
    """EPOC's cells have no room above a capital, so accented ones are made shorter."""
    blank = (0,) * len(rows[0])
    above, below = rows[:baseline], rows[baseline:]
    while above and not any(above[0]):
        del above[0]
    while below and not any(below[-1]):
        del below[-1]
    descent = face.height - face.ascent
    above = _squeeze(above, face.ascent)
    below = _squeeze(below, descent)[:descent]
    return [blank] * (face.ascent - len(above)) + above + below + [blank] * (descent - len(below))


def _glyph(font: ImageFont.FreeTypeFont, character: str, face: faces.Face) -> Rows:
    """One character's columns, with its spacing."""
    # Pillow can place a line a pixel too high, so an H far to the right marks the baseline.
    side, line = face.size + 2 * _PAD, character + " " * 4 * _PAD + "H"
    image = Image.new("1", (side + round(font.getlength(line, mode="1")), side))
    ImageDraw.Draw(image).text((_PAD, side - _PAD), line, 1, font, anchor="ls")
    marker = image.crop((side, 0, image.width, side)).getbbox()
    baseline = marker[3] if marker else side - _PAD
    pixels = image.crop((0, 0, side, side)).convert("L").tobytes()
    rows = [tuple(pixels[y * side : (y + 1) * side]) for y in range(side)]
    columns: Rows = list(zip(*_fit_height(rows, baseline, face), strict=True))
    ink = _trim(columns)
    blank = (0,) * face.height
    advance = round(font.getlength(character, mode="1"))
    if face.family in _NARROW_WIDTHS:
        width = _NARROW_WIDTHS[face.family]
        return [*_squeeze(ink, width, tolerance=0), blank] if ink else [blank] * (width - 1)
    if face.family == "tall":
        cell = columns[_PAD + 2 : _PAD + advance - 2]
        return [blank, *(cell[x * len(cell) // _TALL_WIDTH] for x in range(_TALL_WIDTH)), blank]
    if face.family.startswith("sans") and face.height in _SNAPPED_HEIGHTS:
        # Snapping spoils the spacing. The smallest size is set tight, with wider spaces to match.
        tight = face.height == _SNAPPED_HEIGHTS[0]
        advance += tight and not ink
        if character.isalpha():
            solid_edge = sum(map(bool, ink[0])) * 3 >= face.ascent
            return [blank] * (solid_edge and not tight) + ink + [blank]
    if face.family.startswith("mono"):
        ink = _squeeze(ink, advance)
    elif ink:
        gap = face.family.startswith("sans") and face.height > 8
        advance = max(advance, len(ink) + gap)
    bearing = next((x for x, column in enumerate(columns) if any(column)), _PAD) - _PAD
    left = max(0, min(bearing, advance - len(ink) - 1))
    return [blank] * left + ink + [blank] * (advance - left - len(ink))


def _without_hints(path: Path) -> BytesIO:
    """Hide a font's own hints, which suit smoothed text, so that FreeType's snap it to pixels."""
    data = bytearray(path.read_bytes().replace(b"fpgm", b"fpgM", 1).replace(b"prep", b"preP", 1))
    (limits,) = struct.unpack_from(">I", data, data.index(b"maxp") + 8)
    struct.pack_into(">H", data, limits + _MAX_INSTRUCTIONS_OFFSET, 0)
    return BytesIO(data)


def _strip(folder: Path, face: faces.Face) -> Image.Image:
    """Every glyph side by side, above a row with a dot under each one's last column."""
    path = folder / _SOURCES[face.family]
    source = _without_hints(path) if face.height in _SNAPPED_HEIGHTS else path
    font = ImageFont.truetype(source, face.size, layout_engine=ImageFont.Layout.BASIC)
    data = bytearray()
    for character in faces.CHARACTERS:
        columns = _glyph(font, character if character.isprintable() else " ", face)
        for x, column in enumerate(columns, 1):
            data += bytes([*column, 255 * (x == len(columns))])
    strip = Image.frombytes("L", (face.height + 1, len(data) // (face.height + 1)), bytes(data))
    return strip.transpose(Image.Transpose.TRANSPOSE).convert("1")


def make_fonts(folder: Path) -> None:
    for face in {*faces.FACES.values(), faces.SQUASHED_BOLD}:
        _strip(folder, face).save(faces.FOLDER / face.file_name, optimize=True)
