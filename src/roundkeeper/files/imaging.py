"""Decoding and encoding pictures. Pillow loads with this module, so import it only once there is one."""

import warnings
from collections.abc import Collection
from dataclasses import dataclass
from io import BytesIO
from math import ceil, floor

from PIL import Image, ImageOps, UnidentifiedImageError

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.scenery import Frame
from roundkeeper.engine.squares import Square
from roundkeeper.files.limits import LARGEST_PICTURE, MOST_MEGAPIXELS, PICTURE_TOO_LARGE

_FORMATS = ("PNG", "JPEG", "WEBP")
_LONGEST_SIDE = 4096
_LONGEST_FOGGED_SIDE = 2560
"""The players' map is encoded anew at each change of the fog, so it is kept smaller."""
_PORTRAIT_SIDE = 384
_FACE = (0.5, 0.2)
"""Where a portrait is cropped round: faces are near the top."""
_FEW_COLOURS = 64
"""Fewer than a photograph in greys has, which would be huge if it were kept exact."""
_NOTHING = (0, 0, 0, 0)
_TOO_MANY_PIXELS = f"A picture is at most {MOST_MEGAPIXELS} megapixels. Save it smaller."


@dataclass(frozen=True)
class Encoded:
    """Both are WebP."""

    width: int
    height: int
    portrait: bytes
    whole: bytes


def decoded(data: bytes) -> Image.Image:
    """Its size is checked from its header, before any pixel is read."""
    if len(data) > LARGEST_PICTURE:
        raise Malformed(PICTURE_TOO_LARGE)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                raise Malformed(_TOO_MANY_PIXELS)
            image.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
    except Malformed:
        raise
    except Image.DecompressionBombError:
        raise Malformed(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise Malformed("A picture must be a PNG, JPEG or WebP file. Save it as one of those.") from None
    except Exception as error:  # A damaged file can make a decoder fail in any way.
        raise Malformed("This picture is damaged or cut short. Save it again.") from error
    return image


def _webp(image: Image.Image) -> bytes:
    """Drawn art with few colours stays exact. No metadata is written."""
    image.info, file = {}, BytesIO()
    is_drawn = image.getcolors(_FEW_COLOURS) is not None
    image.save(file, "WEBP", lossless=is_drawn, quality=20 if is_drawn else 86, method=2)
    return file.getvalue()


def encoded_afresh(data: bytes) -> Encoded:
    image = decoded(data)
    if image.mode.startswith("I"):  # Greys of 16 bits, which converting would clip to white.
        image = image.point(lambda level: level / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.LANCZOS)
    side = min(_PORTRAIT_SIDE, *image.size)
    portrait = ImageOps.fit(image, (side, side), centering=_FACE)
    return Encoded(*image.size, _webp(portrait), _webp(image))


def _wipe(image: Image.Image, frame: Frame, squares: Collection[Square]) -> None:
    """Take out every pixel that touches one of the squares."""
    left, top, width, height = frame
    across, down = image.width / width, image.height / height
    for x, y in squares:
        x0, y0 = max(0, floor((x - left) * across)), max(0, floor((y - top) * down))
        x1 = min(image.width, ceil((x + 1 - left) * across))
        y1 = min(image.height, ceil((y + 1 - top) * down))
        if x0 < x1 and y0 < y1:
            image.paste(_NOTHING, (x0, y0, x1, y1))


def under_fog(data: bytes, frame: Frame, width: int, height: int, fog: Collection[Square]) -> bytes:
    """A stored picture cut to a map's edges, and transparent wherever there is fog."""
    source, (left, top, across, down) = Image.open(BytesIO(data)).convert("RGBA"), frame
    # First, so that scaling cannot blur anything out from under the fog.
    _wipe(source, frame, fog)
    side = min(ceil(source.width / across), _LONGEST_FOGGED_SIDE // max(width, height))
    board = Image.new("RGBA", (width * side, height * side), _NOTHING)
    x0, y0, x1, y1 = max(0, left), max(0, top), min(width, left + across), min(height, top + down)
    size = round(x1 * side) - round(x0 * side), round(y1 * side) - round(y0 * side)
    if min(size) > 0:
        xs = [min(1, (x - left) / across) * source.width for x in (x0, x1)]
        ys = [min(1, (y - top) / down) * source.height for y in (y0, y1)]
        board.paste(
            source.resize(size, box=(xs[0], ys[0], xs[1], ys[1])), (round(x0 * side), round(y0 * side))
        )
    _wipe(board, (0, 0, width, height), fog)
    return _webp(board)
