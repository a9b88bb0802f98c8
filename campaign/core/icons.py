"""Lucide's icons, read from the zip in its package. Its own template tag reopens that zip for every icon."""

import io
import re
from importlib.resources import files
from zipfile import ZipFile

from django.utils.safestring import SafeString

# In memory, since forked workers would share an open file's position.
_ARCHIVE = ZipFile(io.BytesIO((files("lucide") / "lucide.zip").read_bytes()))
_OPENING_TAG = '<svg class="icon" aria-hidden="true" width="24" height="24" viewBox="0 0 24 24">'


def svg(name: str) -> SafeString:
    """On one line, for use inside HTML, where the style of `.icon` paints it. Raises KeyError if there is none."""
    shapes = " ".join(_ARCHIVE.read(f"{name}.svg").decode().partition(">")[2].split())
    return SafeString(_OPENING_TAG + re.sub(r"(?<=>) | (?=/?>)", "", shapes))
