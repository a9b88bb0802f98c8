"""Everything that a reply holds, as text, however it was packed."""

import io
import re
import zipfile
from base64 import b64decode


def body(response):
    """Streams are read, archives opened and pictures decoded. Fonts are dropped: they are not the campaign's."""
    data = response.getvalue()
    if response.get("Content-Type") == "application/zip":
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            data = b"\n".join(name.encode() + b"\n" + archive.read(name) for name in archive.namelist())
    packed = rb"data:(\w+)/[\w+]+;base64,([\w+/=]+)"
    return re.sub(packed, lambda found: b"" if found[1] == b"font" else b64decode(found[2]), data).decode(
        errors="ignore"
    )
