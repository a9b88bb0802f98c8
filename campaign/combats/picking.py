"""Choosing enemies from a catalogue of any size: by typing their names, or by counting them on one page of it."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.contents import Contents
from campaign.catalogues.listing import Listing, listing_of
from campaign.catalogues.shelves import Shelf
from campaign.combats.typed_enemies import read_groups
from campaign.core.commands import CommandForm
from campaign.core.forms import Whole, lazy_label
from rules.encounters import Encounter, Group
from rules.words import Text, say

T = TypeVar("T")
PAGE_SIZE = 24
COUNT, HIDE = "count", "hide"


def page_of(contents: Contents[Any], query: Mapping[str, Any]) -> Listing:
    return listing_of(contents.find, query, total=len(contents.entries), size=PAGE_SIZE)


class PickerForm(CommandForm, Generic[T]):
    """It has a field for each column of each row on show: the entries counted so far, and then one page of the rest.

    A field is named for its column and its entry, as `count_<id>`. `typed` takes a list of names.
    """

    gm_only = True
    shelf: Shelf[T]
    most: int
    columns: tuple[str, ...] = (COUNT,)

    typed = forms.CharField(label=_("Enemies"), max_length=300, required=False)

    @classmethod
    def initial_in(cls, state: Any) -> dict[str, Any]:
        """What a blank form starts with, in this state of the game."""
        return {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        values = self.data if self.is_bound else self.initial
        named = (name.partition("_") for name, value in values.items() if value not in (None, "", 0, "0"))
        counted = {key for column, _, key in named if column in self.columns}
        contents = self.shelf.contents(self.campaign)
        self.entries, self.listing = dict(contents.entries), page_of(contents, values)
        if not counted <= self.entries.keys():  # what was counted still counts, though it has been removed since
            removed = self.shelf.read(self.campaign, removed=True)
            self.entries |= {key: entry for key, entry in removed.items() if key in counted}
        first = [key for key in self.entries if key in counted] if counted else []
        self.shown = list(dict.fromkeys((*first, *self.listing.keys)))
        for key in self.shown:
            name: Text = self.shelf.name(self.entries[key])
            for column in self.columns:
                label = lazy_label(say("foe.hidden", name=name) if column == HIDE else name)
                self.fields[f"{column}_{key}"] = Whole(label=label, min_value=0, max_value=self.most, required=False)

    def picker(self) -> dict[str, Any]:
        """What `combats/_picker.html` shows. It is plain data, so that it can go through `{% fragment %}`."""
        values = self.data if self.is_bound else self.initial
        rows = [
            {"key": key, "entry": self.entries[key]}
            | {column: values.get(f"{column}_{key}") or "" for column in self.columns}
            for key in self.shown
        ]
        return {
            "rows": rows,
            "listing": self.listing,
            "typed": values.get("typed") or "",
            "hiding": HIDE in self.columns,
        }

    def clean_typed(self) -> str:
        self.typed_groups = read_groups(self.cleaned_data["typed"], self.entries)
        return str(self.cleaned_data["typed"])

    def counts(self, column: str) -> dict[str, int]:
        counts = ((key, self.cleaned_data.get(f"{column}_{key}")) for key in self.shown)
        return {key: count for key, count in counts if count}

    def picked(self) -> dict[str, int]:
        """How many of each, typed or counted, with the typed ones first."""
        totals: dict[str, int] = {}
        for key, count in (*self.typed_groups, *self.counts(COUNT).items()):
            totals[key] = totals.get(key, 0) + count
        return {key: count for key, count in totals.items() if count}

    def groups(self) -> tuple[Group, ...]:
        seen = (Group(uuid, count) for uuid, count in self.picked().items())
        return (*seen, *(Group(uuid, count, hidden=True) for uuid, count in self.counts(HIDE).items()))

    def encounter(self) -> Encounter:
        return Encounter(self.groups(), self.cleaned_data.get("name", ""))
