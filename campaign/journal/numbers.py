"""An entry's number. It is whole, or has up to two decimals to place an evening between two others."""

import re
from typing import Any

from django import forms
from django.db import models

from campaign.core.forms import Whole

MAX_NUMBER = 999_999


def tidy(number: float) -> float:
    """A whole number is an `int`, so that it is written as 12 and never as 12.0."""
    number = round(number, 2)
    return int(number) if number == int(number) else number


class NumberColumn(models.FloatField):
    def from_db_value(self, value: float | None, expression: Any, connection: Any) -> float | None:
        return None if value is None else tidy(value)


class NumberField(forms.FloatField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=MAX_NUMBER, **options)

    def to_python(self, value: Any) -> float | None:  # type: ignore[override]
        if re.fullmatch("[0-9]{1,9}[.,][0-9]{1,2}", typed := str(value).strip()):
            return tidy(float(typed.replace(",", ".")))
        return Whole().to_python(value)


class NumberConverter:
    regex = r"[0-9]{1,99}(?:\.[0-9]{1,2})?"

    def to_python(self, value: str) -> float:
        return tidy(float(value))

    def to_url(self, value: float | str) -> str:
        return str(value)
