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


class PortraitField(forms.FileField):
    """Cleans to the bytes of a square WebP."""

    side = 480

    def clean(self, data: Any, initial: Any = None) -> bytes:
        upload = super().clean(data, initial)
        if upload.size > MAX_BYTES:
            raise forms.ValidationError(_("A picture can be %(size)s at most.") % {"size": filesizeformat(MAX_BYTES)})
        too_large = forms.ValidationError(_("That picture has too many pixels. Make it smaller and try again."))
        try:
            with Image.open(upload, formats=FORMATS) as image:
                if image.width * image.height > MAX_PIXELS:
                    raise too_large
                image.draft("RGB", (self.side * 2, self.side * 2))
                upright = ImageOps.exif_transpose(image).convert("RGBA")
        except (Image.DecompressionBombError, Image.DecompressionBombWarning):
            raise too_large from None
        except (OSError, ValueError, SyntaxError):
            raise forms.ValidationError(_("That file is not a picture. Use a JPEG, PNG, WebP or GIF.")) from None
        encoded = io.BytesIO()
        ImageOps.fit(upright, (self.side, self.side), centering=(0.5, 0.3)).save(encoded, "WEBP", quality=85)
        return encoded.getvalue()
