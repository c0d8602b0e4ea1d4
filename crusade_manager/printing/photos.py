"""A card's photo, made ready to be drawn."""

from io import BytesIO

from PIL import Image, ImageOps


def flat_photo(data: bytes, most: tuple[float, float]) -> Image.Image | None:
    """The whole picture, upright, on white and within `most` pixels. None if it is broken."""
    try:
        picture = ImageOps.exif_transpose(Image.open(BytesIO(data))).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    picture.thumbnail(most)
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
