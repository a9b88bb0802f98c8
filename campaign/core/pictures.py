"""Uploaded pictures are decoded and written anew, which drops their metadata and anything hidden in them."""

import io
import math
import threading
from typing import IO, Any

from django import forms
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageCms, ImageOps

MAX_BYTES = 10 * 1024 * 1024  # of a stored picture
MAX_UPLOAD_BYTES = 32 * 1024 * 1024
MAX_PIXELS = 66_000_000  # a phone's "64 MP" is a little more than that, such as 9,248 × 6,936
MAX_SIDE = 30_000
DECODER_COPIES = {"WEBP": 4, "AVIF": 4}  # these take that many times the memory, and so get fewer pixels
MAX_SCANS = 200  # a progressive JPEG has about ten, and each is another pass over every pixel
STRIP = 32
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
CONTENT_TYPE = "image/webp"
HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypheim", b"ftypheis", b"ftypmif1", b"ftypmsf1")
GREY_LEVELS = range(2**16)

# Pillow holds pixels in blocks. glibc keeps a freed block of up to 32 MB for later, and returns larger ones at once.
Image.core.set_block_size(64 * 1024 * 1024)  # type: ignore[attr-defined]
_one_at_a_time = threading.Lock()  # or each of a worker's threads could hold the largest picture


def decode(upload: Any, side: int) -> Image.Image:
    """An upload in sRGB, the right way up, and not much larger than it takes to fill a square of that `side`."""
    if upload.size > MAX_UPLOAD_BYTES:
        problem = _("A picture can be %(size)s at most.")
        raise forms.ValidationError(problem % {"size": filesizeformat(MAX_UPLOAD_BYTES)})
    too_large = forms.ValidationError(_("That picture has too many pixels. Make it smaller and try again."))
    try:
        with _one_at_a_time, Image.open(upload, formats=FORMATS) as image:
            most = MAX_PIXELS // DECODER_COPIES.get(image.format or "", 1)
            if image.width * image.height > most or max(image.size) > MAX_SIDE:
                raise too_large
            if has_too_many_scans(image, upload):
                raise ValueError
            image.draft("RGB", (side, side))
            small = in_srgb(_reduced(image, side), image)
            small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
            image.close()
            return ImageOps.exif_transpose(small)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning, MemoryError):
        raise too_large from None
    except (OSError, ValueError, SyntaxError, RuntimeError):
        raise forms.ValidationError(why_unreadable(upload)) from None


def why_unreadable(upload: Any) -> str:
    upload.seek(4)
    if upload.read(8) in HEIC_BRANDS:
        return _(
            "That photo is in HEIC, which cannot be read here. Export it as a JPEG, or send a screenshot of it. "
            "An iPhone takes JPEGs if you choose Settings, Camera, Formats, Most Compatible."
        )
    return _("That file is not a picture. Use a JPEG, PNG, WebP or GIF.")


def has_too_many_scans(image: Image.Image, file: IO[bytes]) -> bool:
    if not image.info.get("progressive"):
        return False
    file.seek(0)
    return file.read().count(b"\xff\xda") > MAX_SCANS


def _reduced(image: Image.Image, side: int) -> Image.Image:
    """Shrink the image one strip at a time, since converting all of it at once would triple the memory used."""
    factor = max(min(image.size) // side, math.isqrt(image.width * image.height // (4 * side * side)), 1)
    mode = "CMYK" if image.mode == "CMYK" else "RGBA"  # a CMYK colour profile must be applied to CMYK pixels
    small = Image.new(mode, (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for top in range(0, small.height, STRIP):
        strip = image.crop((0, top * factor, image.width, min((top + STRIP) * factor, image.height)))
        small.paste(in_8_bits(strip).convert(mode).reduce(factor), (0, top))
    return small


def in_8_bits(image: Image.Image) -> Image.Image:
    """Pillow scales 16-bit colour by itself, but would turn every 16-bit grey above 255 white."""
    if not image.mode.startswith("I"):
        return image
    levels = image.convert("I")
    grey = levels.point(lambda level: level / 256).convert("L")
    if (clear := image.info.get("transparency")) is not None:
        grey.putalpha(levels.point([255 * (level != clear) for level in GREY_LEVELS], "L"))
    return grey


def in_srgb(image: Image.Image, original: Image.Image) -> Image.Image:
    """Convert to sRGB, as RGBA. A damaged or mismatched colour profile is ignored, as browsers ignore it."""
    plain = image.convert("RGBA") if image.mode == "CMYK" else image
    if not (icc := original.info.get("icc_profile")):
        return plain
    try:
        own = ImageCms.ImageCmsProfile(io.BytesIO(icc))
        source = image.convert("L") if Image.getmodebase(original.mode) == "L" else image
        converted = ImageCms.buildTransform(own, ImageCms.createProfile("sRGB"), source.mode, "RGBA").apply(source)
    except (OSError, ImageCms.PyCMSError):
        return plain
    converted.putalpha(plain.getchannel("A"))
    return converted


def encode(image: Image.Image, *, quality: int = 85, effort: int = 4) -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "WEBP", quality=quality, method=effort)
    return encoded.getvalue()


def square(image: Image.Image, side: int) -> Image.Image:
    """Crop to a square, centred a little above the middle, where faces are."""
    return ImageOps.fit(image, (side, side), centering=(0.5, 0.3))
