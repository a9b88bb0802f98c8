"""Telling whoever chose a file of the wrong kind what it is, and what to do."""

import io
import re

from django.utils.translation import gettext as _

from campaign.exchange.archives import unpacking
from campaign.exchange.imports.files import MAX_BYTES, ZIP, NotText, detect, text_of
from campaign.exchange.imports.plans import Unreadable

OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # and any workbook with a password
MARKUP = re.compile(r"(?i)\s*<(\?xml|!doctype|html|table)")


def _names_in(data: bytes) -> list[str]:
    try:
        return unpacking.open_zip(io.BytesIO(data), MAX_BYTES, unpacking.MAX_UNPACKED).namelist()
    except unpacking.Unreadable:
        return []


def is_plain_zip(data: bytes) -> bool:
    """Whether it is a zip of someone's files, and not a document that is stored as a zip."""
    names = _names_in(data) if data.startswith(ZIP) else []
    return bool(names) and not any(re.search(r"^(\[Content_Types]\.xml|mimetype)$|\.iwa$", name) for name in names)


def _what_it_is(data: bytes) -> str:
    """Nothing for an XLSX workbook, nor for what is not recognised."""
    mime = detect(data).get("mime_type") or ""
    if data.startswith(OLD_OFFICE):
        return _("This is an old Office file (.xls), or one with a password. Save it as XLSX or CSV, with none.")
    if mime.startswith("image/"):
        return _("This is a picture, and its words cannot be read. Type them into a spreadsheet.")
    if mime == "application/pdf":
        return _("This is a PDF. Copy its table into a spreadsheet, and import that.")
    if mime.endswith("opendocument.spreadsheet"):
        return _("This is an OpenDocument spreadsheet (.ods). Save it as XLSX or CSV, or paste its cells.")
    if mime.endswith(("opendocument.text", "wordprocessingml.document")):
        return _("This is a word processor's document. Copy its table, and paste the cells.")
    if data.startswith(ZIP) and any(name.endswith(".iwa") for name in _names_in(data)):
        return _("This is a Numbers file. In Numbers, choose File, Export To, Excel.")
    return _("This is a zip. Unpack it, and choose the table inside.") if is_plain_zip(data) else ""


def text_or_workbook(data: bytes) -> str | None:
    """Its text, or None for what may be an XLSX workbook."""
    if data.startswith((ZIP, OLD_OFFICE)):
        if problem := _what_it_is(data):
            raise Unreadable(problem)
        return None
    try:
        text = text_of(data)
    except NotText as error:
        raise Unreadable(_what_it_is(data) or error) from None
    if MARKUP.match(text):
        raise Unreadable(_("This is a web page or XML. Open it in a spreadsheet, and save it as XLSX or CSV."))
    return text
