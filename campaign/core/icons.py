"""Lucide's icons, read from the zip in its package. Its own template tag reopens that zip for every icon."""

import io
import re
from importlib.resources import files
from zipfile import ZipFile

from django.utils.safestring import SafeString

# In memory, since forked workers would share an open file's position.
_ARCHIVE = ZipFile(io.BytesIO((files("lucide") / "lucide.zip").read_bytes()))


def svg(name: str) -> SafeString:
    """On one line, for use inside HTML. Raises KeyError if Lucide has no such icon."""
    text = " ".join(_ARCHIVE.read(f"{name}.svg").decode().split())
    text = text.replace('xmlns="http://www.w3.org/2000/svg"', 'class="icon" aria-hidden="true"', 1)
    return SafeString(re.sub(r"(?<=>) | (?=/?>)", "", text))
