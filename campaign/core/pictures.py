"""Uploaded pictures are decoded and written anew, which drops their metadata and anything hidden in them."""

import io
from typing import Any

from django import forms
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

MAX_BYTES = 10 * 1024 * 1024
MAX_PIXELS = 64_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
CONTENT_TYPE = "image/webp"


def decode(upload: Any, side: int) -> Image.Image:
    """An upload the right way up. A JPEG is read no larger than it takes to fill `side`."""
    if upload.size > MAX_BYTES:
        raise forms.ValidationError(_("A picture can be %(size)s at most.") % {"size": filesizeformat(MAX_BYTES)})
    too_large = forms.ValidationError(_("That picture has too many pixels. Make it smaller and try again."))
    try:
        with Image.open(upload, formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            image.draft("RGB", (side, side))
            return ImageOps.exif_transpose(image).convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise forms.ValidationError(_("That file is not a picture. Use a JPEG, PNG, WebP or GIF.")) from None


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
