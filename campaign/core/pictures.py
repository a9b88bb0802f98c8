"""Uploaded pictures are decoded and written anew, which drops their metadata and anything hidden in them."""

import io
import math
import threading
from typing import Any

from django import forms
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageOps

MAX_BYTES = 10 * 1024 * 1024
MAX_PIXELS = 64_000_000
MAX_SIDE = 30_000
DECODER_COPIES = {"WEBP": 4, "AVIF": 4}  # these take that many times the memory, and so get fewer pixels
MAX_SCANS = 200  # a progressive JPEG has about ten, and each is another pass over every pixel
STRIP = 32
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
CONTENT_TYPE = "image/webp"

_one_at_a_time = threading.Lock()  # or each of a worker's threads could hold the largest picture


def decode(upload: Any, side: int) -> Image.Image:
    """An upload the right way up, and not much larger than it takes to fill a square of that `side`."""
    if upload.size > MAX_BYTES:
        raise forms.ValidationError(_("A picture can be %(size)s at most.") % {"size": filesizeformat(MAX_BYTES)})
    too_large = forms.ValidationError(_("That picture has too many pixels. Make it smaller and try again."))
    try:
        with _one_at_a_time, Image.open(upload, formats=FORMATS) as image:
            most = MAX_PIXELS // DECODER_COPIES.get(image.format or "", 1)
            if image.width * image.height > most or max(image.size) > MAX_SIDE:
                raise too_large
            if image.info.get("progressive") and _scans(upload) > MAX_SCANS:
                raise ValueError
            image.draft("RGB", (side, side))
            small = _reduced(image, side)
            small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
            image.close()
            return ImageOps.exif_transpose(small)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning, MemoryError):
        raise too_large from None
    except (OSError, ValueError, SyntaxError, RuntimeError):
        raise forms.ValidationError(_("That file is not a picture. Use a JPEG, PNG, WebP or GIF.")) from None


def _scans(upload: Any) -> int:
    upload.seek(0)
    return bytes(upload.read()).count(b"\xff\xda")


def _reduced(image: Image.Image, side: int) -> Image.Image:
    """A strip at a time, since converting the whole would take as much memory again, twice."""
    factor = max(min(image.size) // side, math.isqrt(image.width * image.height // (4 * side * side)), 1)
    small = Image.new("RGBA", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for top in range(0, small.height, STRIP):
        strip = image.crop((0, top * factor, image.width, min((top + STRIP) * factor, image.height)))
        small.paste(strip.convert("RGBA").reduce(factor), (0, top))
    return small


def encode(image: Image.Image) -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()


def square(image: Image.Image, side: int) -> Image.Image:
    """Cut a little above the middle, where faces are."""
    return ImageOps.fit(image, (side, side), centering=(0.5, 0.3))


class PortraitField(forms.FileField):
    """Cleans to the bytes of a square WebP."""

    side = 480

    def clean(self, data: Any, initial: Any = None) -> bytes:
        return encode(square(decode(super().clean(data, initial), self.side * 2), self.side))
