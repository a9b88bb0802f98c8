"""An uploaded picture keeps its colours, whatever made it."""

import io
import struct

import pytest
from django import forms
from django.core.files.base import ContentFile
from PIL import Image, ImageCms

from campaign.core import pictures


def upload(mode, colour, kind="PNG", size=(40, 40), **options):
    Image.new(mode, size, colour).save(file := io.BytesIO(), kind, **options)
    return ContentFile(file.getvalue())


def stored_colour(file):
    stored = Image.open(io.BytesIO(pictures.encode(pictures.decode(file, 20))))
    assert "icc_profile" not in stored.info
    return stored.convert("RGBA").getpixel((5, 5))


def profile(space, **tags):
    """An ICC profile with the header of the usual one, and these tags."""
    header = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()[:128].replace(b"RGB ", space)
    table, data, start = b"", b"", 132 + 12 * len(tags)
    for name, tag in tags.items():
        table += struct.pack(">4sII", name.encode(), start + len(data), len(tag))
        data += tag
    return struct.pack(">I", start + len(data)) + header[4:] + struct.pack(">I", len(tags)) + table + data


def xyz(*values):
    return struct.pack(">4sI3i", b"XYZ ", 0, *(round(value * 65_536) for value in values))


LINEAR = struct.pack(">4sII", b"curv", 0, 0)
# sRGB's primaries with red and blue exchanged, and no gamma.
ODD_RGB = profile(
    b"RGB ",
    rXYZ=xyz(0.1431, 0.0606, 0.7141),
    gXYZ=xyz(0.3851, 0.7169, 0.0971),
    bXYZ=xyz(0.4361, 0.2225, 0.0139),
    **dict.fromkeys(("rTRC", "gTRC", "bTRC"), LINEAR),
)
LINEAR_GREY = profile(b"GRAY", kTRC=LINEAR)
# A press that prints mid-grey whatever its inks: 4 channels in, 3 out, and the same colour at each of 16 corners.
UNCHANGED = bytes(range(256))
ALL_GREY = struct.pack(">4sI4B9i", b"mft1", 0, 4, 3, 2, 0, *(65_536 * (n % 4 == 0) for n in range(9)))
GREY_PRESS = profile(b"CMYK", A2B0=ALL_GREY + UNCHANGED * 4 + bytes([128] * 3 * 16) + UNCHANGED * 3)
GREY_PRESS = GREY_PRESS[:12] + b"prtrCMYKLab " + GREY_PRESS[24:]


@pytest.mark.parametrize(
    ("file", "colour"),
    [
        pytest.param(upload("I;16", 0x3000), (48, 48, 48, 255), id="16-bit grey"),
        pytest.param(upload("I;16", 0xFFFF, transparency=0x3000), (255, 255, 255, 255), id="16-bit white"),
        pytest.param(upload("I;16", 0x3000, icc_profile=LINEAR_GREY), (120, 120, 120, 255), id="grey with a profile"),
        pytest.param(upload("RGBA", (128, 0, 0, 99), icc_profile=ODD_RGB), (0, 0, 188, 99), id="PNG with a profile"),
        pytest.param(upload("RGB", (128, 0, 0), "JPEG", icc_profile=ODD_RGB), (0, 0, 188, 255), id="JPEG with one"),
        pytest.param(upload("CMYK", (255, 0, 0, 0), "JPEG", icc_profile=GREY_PRESS), (119, 119, 119, 255), id="inks"),
        pytest.param(upload("CMYK", (255, 0, 0, 0), "JPEG"), (0, 255, 255, 255), id="inks with no profile"),
        pytest.param(upload("RGB", (128, 0, 0), icc_profile=b"noise"), (128, 0, 0, 255), id="a damaged profile"),
        pytest.param(upload("RGB", (128, 0, 0), icc_profile=LINEAR_GREY), (128, 0, 0, 255), id="a profile for grey"),
        pytest.param(upload("RGB", (128, 0, 0), icc_profile=GREY_PRESS), (128, 0, 0, 255), id="a profile for inks"),
    ],
)
def test_a_picture_looks_as_it_did(file, colour):
    assert stored_colour(file) == pytest.approx(colour, abs=4)


def test_the_clear_level_of_a_16_bit_grey_stays_clear():
    assert stored_colour(upload("I;16", 0x3000, transparency=0x3000))[3] == 0


def test_a_phones_64_megapixel_photo_is_taken():
    photo = upload("L", 90, "JPEG", (9_248, 6_936)).read().ljust(25_000_000, b"\0")

    assert stored_colour(ContentFile(photo)) == pytest.approx((90, 90, 90, 255), abs=2)


def test_a_heic_photo_is_named_with_what_to_do():
    with pytest.raises(forms.ValidationError, match=r"HEIC.*Export it as a JPEG"):
        pictures.decode(ContentFile(b"\0\0\0\x1cftypheic\0\0\0\0mif1heicmiaf" + bytes(300)), 20)
