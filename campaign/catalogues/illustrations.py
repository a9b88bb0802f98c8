"""The pictures of a catalogue's entries, which keep their code in `picture`. Players see them only in a fight."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.core import illustrations
from campaign.core.models import Campaign
from campaign.core.picture_field import PictureInput, Unreadable
from campaign.core.visibility import Viewer
from rules.frozen import replace

T = TypeVar("T", bound=Any)
IN_A_FILE = "img:"  # goes before the code, or a spreadsheet could take it for a number


class PictureCode(forms.Field):
    """A picture field for forms that only GMs send, and that files are read through. What is no code is no picture."""

    widget = PictureInput

    def __init__(self, **options: Any) -> None:
        super().__init__(label=_("Picture"), required=False, **options)

    def prepare_value(self, value: Any) -> str:
        return _code_in(value)

    def clean(self, value: Any) -> str:
        if isinstance(value, Unreadable):
            raise forms.ValidationError(value.problem)
        return _code_in(value)


def _code_in(value: Any) -> str:
    code = str(value or "").removeprefix(IN_A_FILE)
    return code if re.fullmatch(illustrations.CODE, code) else ""


def with_thumbnail(form: forms.Form, campaign: Campaign) -> None:
    """Let the form's picture field show the picture that it has."""
    form.fields["picture"].widget.campaign_id = campaign.pk


def _codes(entries: Iterable[Any]) -> set[str]:
    return {getattr(entry, "picture", "") for entry in entries} - {""}


def kept(campaign: Campaign, entries: Iterable[T]) -> list[T]:
    """Keep the pictures of entries that are being saved. Returns them without any that the campaign does not have."""
    entries = list(entries)
    if not (wanted := _codes(entries)):
        return entries
    illustrations.keep(campaign, *wanted)
    lacking = wanted - set(campaign.illustrations.filter(code__in=wanted).values_list("code", flat=True))
    return [replace(entry, picture="") if getattr(entry, "picture", "") in lacking else entry for entry in entries]


def copy(source: Campaign, campaign: Campaign, entries: Iterable[Any]) -> None:
    """Give a campaign the pictures of entries that it takes from another."""
    wanted = _codes(entries) - set(campaign.illustrations.values_list("code", flat=True))
    for picture in source.illustrations.filter(code__in=wanted).iterator(chunk_size=20):
        picture.pk, picture.campaign, picture.uploader = None, campaign, None
        picture.save()


def named_in(stored: Iterable[Any]) -> set[str]:
    """The codes that are whole values in some stored JSON."""
    return {code for data in stored for code in re.findall(f"'({illustrations.CODE})'", str(data))}


def shows(viewer: Viewer, code: str) -> bool:
    return False


def codes(campaign: Campaign) -> set[str]:
    return named_in(campaign.catalogue.values_list("data", "versions__data"))
