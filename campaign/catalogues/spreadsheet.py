"""A catalogue as a CSV file, in the reader's language, that imports back equal."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import get_language

from campaign.catalogues.illustrations import IN_A_FILE, PictureCode
from campaign.catalogues.shelves import Shelf
from campaign.core.wording import word
from rules.words import say

EXAMPLES = 3
NO_CHOICE = "—"
# A spreadsheet that expects another separator starts a cell after any of these, whatever is in quotes.
CELL_START = r"(?:^|(?<=[;,\t\r\n]))"
FORMULA = r"""(?=["']*[-=+@])"""


def defused(text: str) -> str:
    """The text with an apostrophe before anything that a spreadsheet could run as a formula."""
    return re.sub(CELL_START + FORMULA, "'", text)


def as_written(text: str) -> str:
    """The reverse of `defused`."""
    return re.sub(f"{CELL_START}'{FORMULA}", "", text)


def _decimal_comma() -> bool:
    return get_language() == "es"


def shown(bound: forms.BoundField) -> str:
    """A field's value as a person would type it."""
    value = bound.value()
    if isinstance(bound.field, forms.BooleanField):
        return word(say("value.yes")) if value else ""
    if isinstance(bound.field, forms.ChoiceField):
        names = {str(choice): str(name) for choice, name in getattr(bound.field, "choices", ())}
        return names.get(str(value or ""), "").replace(NO_CHOICE, "")
    if isinstance(bound.field, PictureCode):
        return f"{IN_A_FILE}{value}" if value else ""
    if isinstance(value, Decimal):
        return f"{value.normalize():f}".replace(".", "," if _decimal_comma() else ".")
    return "" if value is None else str(value)


def differences(shelf: Shelf[Any], old: Any, new: Any) -> list[tuple[Any, str, str]]:
    """The label, the new value and the old one of each field that differs."""
    pairs = zip(shelf.form(None, new), shelf.form(None, old), strict=True)
    values = ((now.label, shown(now), shown(was)) for now, was in pairs)
    return [(label, now, was) for label, now, was in values if now != was]


def examples(shelf: Shelf[Any]) -> Sequence[Any]:
    return shelf.starters[:: max(len(shelf.starters) // EXAMPLES, 1)][:EXAMPLES]


def write(shelf: Shelf[Any], entries: Iterable[Any]) -> bytes:
    """The CSV file. It has a byte-order mark and the separator of this language, so that Excel opens it directly."""
    file = io.StringIO()
    writer = csv.writer(file, delimiter=";" if _decimal_comma() else ",")
    writer.writerow(bound.label for bound in shelf.form(None, None))
    for entry in entries:
        writer.writerow(
            shown(bound) if isinstance(bound.field, forms.IntegerField) else defused(shown(bound))
            for bound in shelf.form(None, entry)
        )
    return file.getvalue().encode("utf-8-sig")
