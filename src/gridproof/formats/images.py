"""Opening an image with Pillow, within a limit and with clear errors."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from gridproof.models.validation import PuzzleError

_KINDS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM")  # none that calls another program


def opened(data: bytes, most_pixels: int, smallest_needed: int | None = None) -> Image.Image:
    too_large = PuzzleError(f"the image is too large: the limit is {most_pixels:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=_KINDS)
            if image.width * image.height > most_pixels:
                raise too_large
            if smallest_needed:  # a JPEG can be decoded at a fraction of its size
                image.draft(None, (smallest_needed, smallest_needed))
            image.load()
            _scale_transparent_grey(image, data)
            return ImageOps.exif_transpose(image)
    except PuzzleError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise PuzzleError("it is not an image, or is damaged") from None
    except Exception as error:  # Pillow passes on whatever a damaged file provokes
        raise PuzzleError(f"the image is damaged: {error}") from None


def _scale_transparent_grey(image: Image.Image, data: bytes) -> None:
    """Pillow widens a PNG's 2 or 4 bits of grey to 8, but not the level that stands for transparent."""
    if image.format == "PNG" and image.mode == "L":
        lightest = 2 ** data[24] - 1
        if image.info.get("transparency", 256) <= lightest:
            image.info["transparency"] *= 255 // lightest


def flattened(image: Image.Image) -> Image.Image:
    """In RGB, as it looks on white."""
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
