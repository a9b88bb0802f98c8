"""Checking a line's plain values against the columns that will hold them."""

from datetime import UTC, date, datetime
from typing import Any
from uuid import UUID

from django.db import models

from campaign.core.forms import is_uuid
from campaign.exchange.archives.validation import MAX_TEXT, check_json, invalid, require
from campaign.journal.numbers import NumberColumn, tidy
from rules.calendar import MAX_YEAR

YEARS = range(1900, 9000)  # with room to add a deadline


def moment(value: Any, name: str) -> datetime:
    try:
        found = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        raise invalid(name) from None
    require(found.tzinfo and found.year in YEARS, name)
    return found.astimezone(UTC)


def cleaned(field: Any, value: Any, name: str) -> Any:
    """The value as its model has it. It is not for relations or pictures."""
    if value is None:
        require(field.null, name)
    elif isinstance(field, models.JSONField):
        check_json(value, name, typed=name in ("arguments", "fields"))
    elif isinstance(field, models.CharField | models.TextField):
        require(isinstance(value, str) and len(value) <= (field.max_length or MAX_TEXT), name)
        require(not field.choices or value == field.default or any(value == key for key, _ in field.choices), name)
    elif isinstance(field, models.BooleanField):
        require(isinstance(value, bool), name)
    elif isinstance(field, models.UUIDField):
        require(is_uuid(value), name)
        return UUID(value)
    elif isinstance(field, models.DateTimeField):
        return moment(value, name)
    elif isinstance(field, models.DateField):
        try:
            return date.fromisoformat(value)
        except (TypeError, ValueError):
            raise invalid(name) from None
    elif isinstance(field, NumberColumn):
        require(type(value) in (int, float) and 0 <= value < 2**30 and value == tidy(value), name)
    else:
        bits = 15 if isinstance(field, models.PositiveSmallIntegerField) else 30
        least = -MAX_YEAR if name == "date_year" else 0
        require(type(value) is int and least <= value < 2**bits, name)
    return value
