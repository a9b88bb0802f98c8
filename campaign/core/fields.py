"""Columns that must behave alike on both databases."""

import json
from typing import Any

from django.db import models


def as_stored(value: Any) -> str:
    """The text that an `OrderedJSON` column holds."""
    return json.dumps(value, separators=(",", ":"))


class OrderedJSON(models.JSONField):
    """For whatever holds a mapping that is shown or played in order. PostgreSQL's own `jsonb` would sort its keys."""

    def db_type(self, connection: Any) -> str:
        return "text"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return as_stored(value)
