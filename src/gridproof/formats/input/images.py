"""Opening an image with Pillow, within a limit and with clear errors."""

import warnings
from io import BytesIO

from PIL import ExifTags, Image, ImageChops, ImageOps, UnidentifiedImageError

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
            if image.format == "PNG" and "transparency" in image.info:
                _mend_transparency(image, data)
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


def _mend_transparency(image: Image.Image, data: bytes) -> None:
    """Make a PNG's transparent colour apply. Pillow scales the pixels to 8 bits, but not that colour."""
    bits = data[_PNG_BIT_DEPTH_OFFSET]
    transparent = image.info["transparency"]
    if image.mode == "L" and transparent < 2**bits:
        image.info["transparency"] *= 255 // (2**bits - 1)
    elif image.mode == "RGB" and bits == 16:
        # Pillow has kept each level's high byte. Decoding in the other byte order gives the low ones.
        require_room(3 * _bytes_for_pixels(image))
        low = Image.open(BytesIO(data), formats=["PNG"])
        low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
        low.load()
        image.info["transparency"] = tuple(level // 256 for level in transparent)
        low.info["transparency"] = tuple(level % 256 for level in transparent)
        image.putalpha(ImageChops.lighter(*(half.convert("RGBA").getchannel("A") for half in (image, low))))
        del image.info["transparency"]


def flatten_on_white(image: Image.Image) -> Image.Image:
    """Return the image in RGB, as it looks on a white background."""
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip; 65535 / 257 = 255
        transparent = image.info.get("transparency")
        greys = [255 if level == transparent else level // 257 for level in range(2**16)]
        image = image.convert("I").point(greys, "L")
        image.info.pop("transparency", None)
    if not image.has_transparency_data:
        return image.convert("RGB")
    background = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(background, image.convert("RGBA")).convert("RGB")
