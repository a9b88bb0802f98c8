"""How an entry is shown: its fields in groups on its own page, and in one line in its catalogue's list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms

from campaign.catalogues.illustrations import PictureCode
from campaign.catalogues.merging import readable
from campaign.core.wording import word
from rules.markup import SECRET
from rules.texts import excerpt
from rules.words import say


@dataclass(frozen=True)
class Group:
    """`rows` has field names, with a bar between rows. With `legend`, the game's `_legend.html` follows them."""

    title: Any
    rows: str
    folded: bool = False
    legend: bool = False

    @property
    def names(self) -> list[str]:
        return self.rows.replace("|", " ").split()


def summary(fields: Iterable[forms.BoundField]) -> str:
    """The fields that hold something, in one line and without secrets. A figure goes with its label."""
    parts = []
    for bound in (bound for bound in fields if bound.value()):
        if isinstance(bound.field, forms.BooleanField):
            parts.append(str(bound.label))
        elif isinstance(bound.field, PictureCode):
            parts.append(word(say("value.yes")))
        elif text := excerpt(SECRET.sub("", readable(bound.field, bound.value())), 60):
            parts.append(f"{bound.label} {text}" if isinstance(bound.field, forms.IntegerField) else text)
    return " · ".join(parts)


def grouped(form: forms.Form, groups: Sequence[Group]) -> list[dict[str, Any]]:
    """What `_fields.html` draws. A field that no group names comes last, so that saving never blanks it."""
    named = {name for group in groups for name in group.names}
    rest = Group("", " | ".join(bound.name for bound in form.visible_fields() if bound.name not in named))
    drawn = []
    for group in (*groups, rest):
        rows = [[form[name] for name in row.split() if name in form.fields] for row in group.rows.split("|")]
        if fields := [bound for row in rows for bound in row]:
            drawn.append(
                {
                    "title": group.title,
                    "rows": [row for row in rows if row],
                    "folded": group.folded,
                    "legend": group.legend,
                    "summary": excerpt(summary(fields), 90) if group.folded else "",
                    "open": any(bound.errors for bound in fields),
                }
            )
    return drawn
