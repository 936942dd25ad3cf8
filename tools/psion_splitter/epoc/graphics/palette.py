"""EPOC's display modes, their fixed palettes, and the nearest entry to any colour."""

from enum import Enum
from functools import cache

from psion_splitter.epoc.binary import FormatError

Rgb = tuple[int, int, int]

# The format documents disagree on entries 6 and 7, so 8-bit colour is the safer choice.
_SIXTEEN_COLOURS = (
    *(0x000000, 0x555555, 0x800000, 0x808000, 0x008000, 0xFF0000, 0xFFFF00, 0x00FF00),
    *(0xFF00FF, 0x0000FF, 0x00FFFF, 0x800080, 0x000080, 0x008080, 0xAAAAAA, 0xFFFFFF),
)
_CUBE_STEP = 0x33
_RAMP_STEP = 0x11


class Mode(Enum):
    """Bits a pixel, and whether they mean a colour or a grey."""

    GREY1 = (1, False)
    GREY2 = (2, False)
    GREY4 = (4, False)
    GREY8 = (8, False)
    COLOUR4 = (4, True)
    COLOUR8 = (8, True)
    # These have no palette. They are found in other programs' files, and OPL cannot create them.
    COLOUR12 = (12, True)
    COLOUR16 = (16, True)
    COLOUR24 = (24, True)

    def __init__(self, bits: int, is_colour: bool) -> None:
        self.bits = bits
        self.is_colour = is_colour
        self.pixel_size = (bits + 7) // 8

    def __str__(self) -> str:
        return self.name.lower()

    @classmethod
    def named(cls, name: str) -> "Mode":
        """The palette mode called `grey4`, `colour8` and so on, in either spelling and any case."""
        key = name.upper().replace("GRAY", "GREY").replace("COLOR", "COLOUR")
        for mode in PALETTE_MODES:
            if mode.name == key:
                return mode
        raise FormatError(f"{name!r} is not one of the modes {', '.join(map(str, PALETTE_MODES))}")

    @property
    def palette(self) -> tuple[Rgb, ...]:
        return _palette(self)

    def nearest(self, colour: Rgb) -> int:
        """The palette index closest to a colour. Whole numbers keep it alike on every host."""
        red, green, blue = colour
        if not self.is_colour:
            # These are the weights by which EPOC itself shows colours on a grey screen.
            return _round((2 * red + 5 * green + blue) * ((1 << self.bits) - 1), 8 * 255)
        candidates = self.palette if self is Mode.COLOUR4 else _nearby_of_256(red, green, blue)
        best = min(
            candidates, key=lambda c: (c[0] - red) ** 2 + (c[1] - green) ** 2 + (c[2] - blue) ** 2
        )
        return _indexes(self)[best]


PALETTE_MODES = tuple(mode for mode in Mode if mode.pixel_size == 1)


def _round(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


def _nearby_of_256(red: int, green: int, blue: int) -> tuple[Rgb, ...]:
    """The closest point of the cube and of each ramp: between them they are the whole palette."""
    cube = [_round(value, _CUBE_STEP) * _CUBE_STEP for value in (red, green, blue)]
    ramp = [_round(value, _RAMP_STEP) * _RAMP_STEP for value in (red, green, blue)]
    grey = _round(red + green + blue, 3 * _RAMP_STEP) * _RAMP_STEP
    return (
        (grey, grey, grey),
        (cube[0], cube[1], cube[2]),
        (ramp[0], 0, 0),
        (0, ramp[1], 0),
        (0, 0, ramp[2]),
    )


@cache
def _indexes(mode: Mode) -> dict[Rgb, int]:
    return {colour: index for index, colour in enumerate(mode.palette)}


@cache
def _palette(mode: Mode) -> tuple[Rgb, ...]:
    if mode not in PALETTE_MODES:
        raise ValueError(f"{mode} has no palette")
    if mode is Mode.COLOUR4:
        return tuple((rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF) for rgb in _SIXTEEN_COLOURS)
    if mode is Mode.COLOUR8:
        return _palette_of_256()
    return tuple((grey, grey, grey) for grey in range(0, 256, 255 // ((1 << mode.bits) - 1)))


def _palette_of_256() -> tuple[Rgb, ...]:
    """A 6x6x6 cube, red fastest, cut in half by the greys and primaries that it lacks."""
    steps = range(0, 256, _CUBE_STEP)
    cube = [(red, green, blue) for blue in steps for green in steps for red in steps]
    between = [value for value in range(0, 256, _RAMP_STEP) if value not in steps]
    axes = ((1, 1, 1), (1, 0, 0), (0, 1, 0), (0, 0, 1))
    dark = [(r * v, g * v, b * v) for r, g, b in axes for v in between[:5]]
    light = [(r * v, g * v, b * v) for r, g, b in reversed(axes) for v in between[5:]]
    return (*cube[:108], *dark, *light, *cube[108:])
