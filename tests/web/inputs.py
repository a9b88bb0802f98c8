"""What people type and upload."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

JUNK = [
    *((junk, True) for junk in ("", "x", "-1", "9" * 30, "1.5", "\x00", "<b>", "é" * 700)),
    ("", False),
    ("\x00", False),
]


def picture(size=(900, 600), kind="JPEG"):
    data = io.BytesIO()
    Image.new("1" if kind == "PNG" else "RGB", size).save(data, kind)
    return SimpleUploadedFile("portrait.jpg", data.getvalue())
