"""A picture from a camera or the clipboard, made fit to keep in the library."""

import warnings
from io import BytesIO
from pathlib import Path

from crusade_manager.core.errors import Refusal, at
from crusade_manager.exchange.files import MEGABYTE, read_bytes

SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp", ".gif", ".tif", ".tiff")
UNREADABLE_SUFFIXES = (".heic", ".heif")
MAX_BYTES = 50 * MEGABYTE
MAX_MEGAPIXELS = 120
LONGEST_SIDE = 800
LIMITS = (
    f"JPEG, PNG, WebP, BMP, GIF or TIFF, up to {MAX_BYTES // MEGABYTE} MB and {MAX_MEGAPIXELS} "
    f"megapixels. A copy of at most {LONGEST_SIDE} pixels a side is kept."
)
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF")


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES + UNREADABLE_SUFFIXES


def read_photo(path: Path) -> bytes:
    data = read_bytes(path, MAX_BYTES)
    with at(path.name):
        return fitted(data)


def fitted(data: bytes, turns: int = 0) -> bytes:
    """A JPEG that is upright, scaled down, and without the camera's tags, such as its position.

    `turns` are further quarter turns, clockwise.
    """
    from PIL import Image, ImageOps, UnidentifiedImageError

    too_large = Refusal(f"the picture is too large: the limit is {MAX_MEGAPIXELS} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(BytesIO(data), formats=_FORMATS)
            if opened.width * opened.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_large
            opened.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            picture = ImageOps.exif_transpose(opened)
        if picture.mode.startswith("I"):
            picture = picture.convert("I").point(lambda level: level / 256)
        picture = picture.convert("RGBA")
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Refusal("this is not a picture that can be read. Save it as JPEG or PNG") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal("the picture is damaged or cut short") from None
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture)
    jpeg = BytesIO()
    flat.rotate(-90 * turns, expand=True).save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()
