"""A picture from a camera or the clipboard, made fit to keep in the library."""

import warnings
from io import BytesIO
from math import ceil, floor
from pathlib import Path

from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.miniatures import WHOLE, Crop
from crusade_manager.exchange.files import MEGABYTE, read_bytes

SUFFIXES = (
    *(".jpg", ".jpeg", ".jfif", ".heic", ".heif", ".hif", ".avif"),
    *(".png", ".webp", ".bmp", ".gif", ".tif", ".tiff"),
)
MAX_BYTES = 50 * MEGABYTE
MAX_MEGAPIXELS = 120
LONGEST_SIDE = 800
LIMITS = (
    f"JPEG, HEIC, AVIF, PNG, WebP, BMP, GIF or TIFF, up to {MAX_BYTES // MEGABYTE} MB and "
    f"{MAX_MEGAPIXELS} megapixels. A copy of at most {LONGEST_SIDE} pixels a side is kept."
)


def is_picture(path: Path) -> bool:
    """Whether a file's extension is one that a photo may have."""
    return path.suffix.lower() in SUFFIXES


def read_photo(path: Path, longest: int = LONGEST_SIDE) -> bytes:
    """A picture file as `stored_jpeg` makes it."""
    data = read_bytes(path, MAX_BYTES)
    with at(path.name):
        return stored_jpeg(data, longest=longest)


def stored_jpeg(
    data: bytes, turns: int = 0, crop: Crop = WHOLE, longest: int = LONGEST_SIDE
) -> bytes:
    """An upright, scaled-down JPEG in sRGB, without the camera's tags, such as its position.

    `crop` is the part to keep, and `turns` are further quarter turns, clockwise. Raises nothing
    but a Refusal for bad data.
    """
    from PIL import Image, UnidentifiedImageError

    from crusade_manager.app.miniatures.photo_decoding import decoded

    try:
        with warnings.catch_warnings(action="ignore"):
            picture = decoded(data, longest, MAX_MEGAPIXELS * 1_000_000)
    except Image.DecompressionBombError:
        limit = f"the limit is {MAX_MEGAPIXELS} megapixels"
        raise Refusal(f"the picture is too large: {limit}") from None
    except UnidentifiedImageError:
        raise Refusal("this is not a picture that can be read. Save it as JPEG or PNG") from None
    except MemoryError:
        raise Refusal("there is not enough memory to read the picture") from None
    except Exception:  # On bad data, Pillow's decoders raise errors of every type.
        raise Refusal("the picture is damaged or cut short") from None
    left, top, right, bottom = (side * n for side, n in zip(crop, picture.size * 2, strict=True))
    picture = picture.crop((floor(left), floor(top), ceil(right), ceil(bottom)))
    jpeg = BytesIO()
    picture.rotate(-90 * turns, expand=True).save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()
