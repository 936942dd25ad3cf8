"""The badges that mark a corner of a square, in the order of opl/screen/marks.opl."""

from PIL import Image, ImageDraw

_GRID = 60  # the units in which a sign is drawn
_Points = tuple[tuple[int, int], ...]


def _bar(left: int, top: int, right: int, bottom: int) -> _Points:
    return (left, top), (right, top), (right, bottom), (left, bottom)


_STAR: _Points = (
    *((30, 0), (35, 19), (52, 8), (41, 25), (60, 30), (41, 35), (52, 52), (35, 41)),
    *((30, 60), (25, 41), (8, 52), (19, 35), (0, 30), (19, 25), (8, 8), (25, 19)),
)
_CROSS: tuple[_Points, ...] = (
    ((14, 5), (55, 46), (46, 55), (5, 14)),
    ((46, 5), (55, 14), (14, 55), (5, 46)),
)
# The sign's polygons, then its ground and ink in grey, and in colour.
_BADGES: tuple[tuple[tuple[_Points, ...], tuple[str, str], tuple[str, str]], ...] = (
    ((_bar(22, 5, 38, 36), _bar(22, 44, 38, 56)), ("black", "white"), ("#cc0000", "white")),
    (_CROSS, ("white", "black"), ("#009933", "white")),
    ((_STAR,), ("black", "white"), ("#333333", "#ffff66")),
    (
        (_bar(10, 5, 19, 57), ((19, 4), (56, 21), (19, 38))),
        ("white", "black"),
        ("white", "#333333"),
    ),
)


def badge(kind: int, size: int, in_colour: bool) -> Image.Image:
    """Danger, would be captured, would burst or just captured, counted from 0."""
    polygons, grey, colour = _BADGES[kind]
    ground, ink = colour if in_colour else grey
    sign = Image.new("RGBA", (_GRID, _GRID), ground)
    for points in polygons:
        ImageDraw.Draw(sign).polygon(points, ink)
    picture = Image.new("RGBA", (size, size), "black" if ground == "white" else "white")
    picture.paste(sign.resize((size - 2, size - 2), Image.Resampling.BOX), (1, 1))
    return picture
