"""The marbles: a ball, a diamond, a triangle and a square of glass, lit from the top left."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image, ImageDraw

from psion_splitter.epoc.graphics.palette import Rgb
from psion_splitter.maintenance.art.badges import badge

# How far a point is inside a shape that fills the square from -1 to 1; negative outside it.
Shape = Callable[[float, float], float]

# KMarbleSizes$ in opl/screen/tiles.opl repeats these.
SIZES = (3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 21, 24, 28, 36)
WHITE: Rgb = (255, 255, 255)
SAMPLES = 4  # to a pixel, each way


def rgb(code: int) -> Rgb:
    return code >> 16, code >> 8 & 255, code & 255


@dataclass(frozen=True)
class Glass:
    """One player's colours. ChooseInks: in opl/screen/paint.opl repeats those of the tiles."""

    lit: int
    shaded: int
    rim: int
    tile: int
    full_tile: int


@dataclass(frozen=True)
class Palette:
    players: tuple[Glass, ...]
    burst_tile: int
    spark: int


GREY = Palette(
    players=(
        Glass(0x2C2C2C, 0x000000, 0x000000, 0x999999, 0x999999),
        Glass(0xFFFFFF, 0xD4D4D4, 0x000000, 0xFFFFFF, 0xFFFFFF),
        Glass(0x606060, 0x202020, 0x000000, 0xBBBBBB, 0xBBBBBB),
        Glass(0xFFFFFF, 0xD0D0D0, 0x000000, 0x444444, 0x444444),
    ),
    burst_tile=0x111111,
    spark=0xFFFFFF,
)
COLOUR = Palette(
    players=(
        Glass(0xFF3333, 0x800000, 0x550000, 0xFFCCCC, 0xFF9999),
        Glass(0x66CCFF, 0x0055DD, 0x000066, 0xCCFFFF, 0x99CCFF),
        Glass(0x00BB44, 0x005500, 0x003300, 0xCCFFCC, 0x99CC66),
        Glass(0xFFFF33, 0xEE9900, 0x663300, 0xFFFFCC, 0xFFCC66),
    ),
    burst_tile=0x333333,
    spark=0xFFFF66,
)


def _polygon(rounding: float, *corners: tuple[float, float]) -> Shape:
    """A convex polygon, given clockwise, grown by the rounding."""
    edges = list(zip(corners, corners[1:] + corners[:1], strict=True))

    def depth(x: float, y: float) -> float:
        nearest = math.inf
        inside = True
        for (x0, y0), (x1, y1) in edges:
            dx, dy = x1 - x0, y1 - y0
            along = min(1, max(0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)))
            nearest = min(nearest, math.hypot(x - x0 - along * dx, y - y0 - along * dy))
            inside = inside and dx * (y - y0) >= dy * (x - x0)
        return rounding + (nearest if inside else -nearest)

    return depth


SHAPES: tuple[Shape, ...] = (
    lambda x, y: 1 - math.hypot(x, y),
    _polygon(0.24, (0, -0.79), (0.79, 0), (0, 0.79), (-0.79, 0)),
    _polygon(0.24, (0, -0.74), (0.78, 0.7), (-0.78, 0.7)),
    _polygon(0.3, (-0.58, -0.58), (0.58, -0.58), (0.58, 0.58), (-0.58, 0.58)),
)
GLINTS = ((-0.34, -0.4), (-0.17, -0.3), (-0.08, -0.18), (-0.38, -0.4))


def _mix(start: Rgb, end: Rgb, amount: float) -> Rgb:
    amount = min(1, max(0, amount))
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(start, end, strict=True))
    return red, green, blue


def _shade(player: int, glass: Glass, x: float, y: float, size: int) -> Rgb:
    """The colour inside the rim: a glint, shade beyond it, and light gathered at the far edge."""
    from_glint = math.hypot(x - GLINTS[player][0], y - GLINTS[player][1])
    colour = _mix(rgb(glass.lit), rgb(glass.shaded), (from_glint - 0.3) / 0.85)
    if size >= 12:
        near_edge = max(0, 1 - abs(SHAPES[player](x, y) - 2 / size - 0.1) / 0.16)
        colour = _mix(colour, _mix(rgb(glass.lit), WHITE, 0.25), near_edge * (0.4 * x + 0.8 * y))
    if size >= 5:
        colour = _mix(colour, WHITE, 0.4 * (1 - from_glint / 0.55))
        colour = _mix(colour, WHITE, (0.27 - from_glint) / 0.14)
    return colour


def marble(player: int, size: int, glass: Glass, rim: Rgb | None = None) -> Image.Image:
    """One marble on a clear ground. Players count from 0."""
    side = size * SAMPLES
    rim_depth = min(0.3, (2.0 if size < 24 else 2.6) / size)
    pixels = bytearray()
    for row in range(side):
        for column in range(side):
            x, y = (2 * column + 1) / side - 1, (2 * row + 1) / side - 1
            depth = SHAPES[player](x, y)
            inner = depth > rim_depth
            pixels += bytes(_shade(player, glass, x, y, size) if inner else rim or rgb(glass.rim))
            pixels.append(255 if depth >= 0 else 0)
    return Image.frombytes("RGBA", (side, side), bytes(pixels)).reduce(SAMPLES)


def spark(size: int, colour: Rgb) -> Image.Image:
    """The eight-pointed star at the heart of a bursting square."""
    half = size * SAMPLES / 2
    points = []
    for step in range(16):
        reach = half * (1.1, 0.34, 0.85, 0.34)[step % 4]
        angle = step * math.pi / 8
        points.append((half + reach * math.cos(angle) - 0.5, half + reach * math.sin(angle) - 0.5))
    picture = Image.new("RGBA", (size * SAMPLES, size * SAMPLES))
    ImageDraw.Draw(picture).polygon(points, fill=colour)
    return picture.reduce(SAMPLES)


def _sprite(player: int, size: int, glass: Glass) -> tuple[Image.Image, Image.Image]:
    """A marble and its mask, in which black is opaque. A white edge shows it up on dark tiles."""
    solid = marble(player, size, glass).getchannel("A").point(lambda alpha: 255 * (alpha > 100))
    sprite = Image.new("RGBA", (size, size), "white")
    edge = 1 if size >= 7 else 0
    sprite.alpha_composite(marble(player, size - 2 * edge, glass), (edge, edge))
    mask = Image.new("RGBA", (size, size), "black")
    sprite.putalpha(solid)
    mask.putalpha(solid)
    return sprite, mask


def sheet(size: int, palette: Palette) -> Image.Image:
    """A column for each player, with the rows that opl/screen/tiles.opl names.

    The tiles are painted in because gCOPY has no soft edges.
    """
    picture = Image.new("RGBA", (4 * size, 7 * size))
    star = spark(size, rgb(palette.spark))
    for player, glass in enumerate(palette.players):
        resting = marble(player, size, glass)
        flying = marble(player, size, glass, rim=WHITE)
        sprite, mask = _sprite(player, size, glass)
        cells = (
            (glass.tile, resting),
            (glass.full_tile, resting),
            (palette.burst_tile, flying),
            (palette.burst_tile, star),
            (0xFFFFFF, sprite),
            (0xFFFFFF, mask),
            (0xFFFFFF, badge(player, size, in_colour=palette is COLOUR)),
        )
        for row, (ground, figure) in enumerate(cells):
            cell = Image.alpha_composite(Image.new("RGBA", (size, size), rgb(ground)), figure)
            picture.paste(cell, (player * size, row * size))
    return picture.convert("RGB")
