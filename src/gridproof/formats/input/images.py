"""Opening an image with Pillow, within a limit and with clear errors."""

import warnings
from io import BytesIO

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from gridproof.models.validation import PuzzleError
from gridproof.system.limits import Stopped
from gridproof.system.watchdog import require_room

_IMAGE_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM")  # none that calls another program
_PNG_BIT_DEPTH_OFFSET = 24  # in bytes from the start of the file
_UPRIGHT = 1  # as an Exif orientation


def open_image(data: bytes, most_pixels: int, smallest_needed: int | None = None) -> Image.Image:
    """Decode an image and turn it upright, if it has at most `most_pixels` and there is memory for it.

    With `smallest_needed`, the image may come at a smaller scale that keeps both sides at least that many
    pixels long.
    """
    too_large = PuzzleError(f"the image is too large: the limit is {most_pixels:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=_IMAGE_FORMATS)
            if image.width * image.height > most_pixels:
                raise too_large
            decoder_bytes = _bytes_for_decoder(image)
            if smallest_needed:  # a JPEG can be decoded at a fraction of its size
                image.draft(None, (smallest_needed, smallest_needed))  # None keeps the colour mode
            require_room(_bytes_for_pixels(image) + decoder_bytes)
            image.load()
            _scale_transparent_grey(image, data)
            if image.getexif().get(ExifTags.Base.Orientation, _UPRIGHT) != _UPRIGHT:
                require_room(_bytes_for_pixels(image))
                return ImageOps.exif_transpose(image)
            return image
    except (PuzzleError, Stopped, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise PuzzleError("it is not an image, or is damaged") from None
    except Exception as error:  # Pillow passes on whatever a damaged file provokes
        raise PuzzleError(f"the image is damaged: {error}") from None


def _bytes_for_pixels(image: Image.Image) -> int:
    """Return the memory that Pillow takes for the decoded image."""
    if image.mode in ("1", "L", "P"):
        bytes_per_pixel = 1
    elif image.mode.startswith("I;16"):
        bytes_per_pixel = 2
    else:
        bytes_per_pixel = 4
    return bytes_per_pixel * image.width * image.height


def _bytes_for_decoder(image: Image.Image) -> int:
    """Estimate what the decoder holds beside the image. Most decoders work a few rows at a time."""
    if image.format == "WEBP":
        return 3 * _bytes_for_pixels(image)
    if image.format == "TIFF":  # one strip may be the whole image
        return _bytes_for_pixels(image)
    if image.info.get("progressive"):  # a JPEG's coefficients, at full size even for a draft
        return 2 * len(image.getbands()) * image.width * image.height
    return 0


def _scale_transparent_grey(image: Image.Image, data: bytes) -> None:
    """Widen a PNG's transparent level of grey to 8 bits.

    Pillow widens pixels of 2 or 4 bits, but not the level that stands for transparent.
    """
    if image.format == "PNG" and image.mode == "L":
        lightest = 2 ** data[_PNG_BIT_DEPTH_OFFSET] - 1
        if "transparency" in image.info and image.info["transparency"] <= lightest:
            image.info["transparency"] *= 255 // lightest


def flatten_on_white(image: Image.Image) -> Image.Image:
    """Return the image in RGB, as it looks on a white background."""
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip; 65535 / 257 = 255
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    if not image.has_transparency_data:
        return image.convert("RGB")
    background = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(background, image.convert("RGBA")).convert("RGB")
