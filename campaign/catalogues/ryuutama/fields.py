"""The fields that the forms of Ryuutama's catalogues share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import LongText, PublicLine, Whole, closed_secrets
from rules.ryuutama.inventory import MAX_QUANTITY


def name_field() -> forms.CharField:
    return PublicLine(label=_("Name"), max_length=60)


def prose_field(text: Any, **options: Any) -> LongText:
    return LongText(label=text, max_length=2_000, required=False, validators=[closed_secrets], **options)


def number_field(text: Any, low: int, high: int, initial: int | None = None) -> Whole:
    return Whole(label=text, min_value=low, max_value=high, initial=initial)


def optional_number(text: Any, low: int = 0, high: int = MAX_QUANTITY, **options: Any) -> Whole:
    return Whole(label=text, min_value=low, max_value=high, required=False, **options)


def filled_in(values: dict[str, Any]) -> dict[str, Any]:
    """The values of the fields that were not left blank."""
    return {name: value for name, value in values.items() if value is not None}
