"""Pictures in the host's formats, read and written through Pillow."""

import io
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from psion_splitter.epoc.binary import FormatError
from psion_splitter.epoc.graphics.bitmap import MAX_PIXELS, MAX_SIDE
from psion_splitter.support.files import read_bytes
from psion_splitter.support.foreign import foreign_kind

# Some of Pillow's other decoders run outside programs.
_FORMATS = ("PNG", "BMP", "GIF", "JPEG", "PPM")


def read_picture(path: Path) -> Image.Image:
    """Read a picture as RGBA, or say why it cannot be read."""
    data = read_bytes(path)
    too_large = FormatError(
        f"{path}: over the limit of {MAX_SIDE:,} pixels a side or {MAX_PIXELS:,} in all"
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if max(image.size) > MAX_SIDE or image.width * image.height > MAX_PIXELS:
                raise too_large
            return _as_rgba(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        other = f", but {kind}" if (kind := foreign_kind(data)) else ""
        reason = f"not a picture in {', '.join(_FORMATS)} format{other}"
        raise FormatError(f"{path}: {reason}") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise FormatError(f"{path}: the picture is cut short or corrupt: {error}") from None


def read_pictures(paths: Iterable[Path]) -> Iterator[Image.Image]:
    """Read the pictures for one file, stopping as soon as they are too many pixels for it."""
    pixels = 0
    for path in paths:
        image = read_picture(path)
        pixels += image.width * image.height
        if pixels > MAX_PIXELS:
            raise FormatError(
                f"{path}: brings the pictures over the limit of {MAX_PIXELS:,} pixels"
            )
        yield image


def write_png(image: Image.Image) -> bytes:
    output = io.BytesIO()
    image.save(output, "PNG")
    return output.getvalue()


def _as_rgba(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit greys to 255 rather than scale them.
        high_bytes = image.convert("I").tobytes("raw", "I;16B")[::2]
        image = Image.frombytes("L", image.size, high_bytes)
    return image.convert("RGBA")
