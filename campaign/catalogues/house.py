"""A game's house rules as one form."""

from dataclasses import asdict
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext as _

from campaign.catalogues.forms import require_unchanged
from campaign.core import codec, store
from campaign.core.commands import digest
from campaign.core.forms import Whole, hidden, tick
from campaign.core.models import Campaign
from campaign.core.wording import lazy_word
from rules.notes import Note, note
from rules.words import Param, Text, say


def setting(name: str) -> forms.BooleanField:
    return tick(lazy_word(f"house.{name}"))


def figure(name: str, low: int, high: int) -> Whole:
    return Whole(label=lazy_word(f"house.{name}"), min_value=low, max_value=high)


class HouseForm(forms.Form):
    """Its fields have the names of those of `RULES`, whose words are `house.<name>`. `SECTIONS` groups them."""

    RULES: ClassVar[type[Any]]
    SECTIONS: ClassVar[tuple[tuple[Any, str], ...]]

    changes: store.Changes | None = None  # what `save` wants done to the pieces in play

    was = hidden(required=False)

    def __init__(self, data: Any, campaign: Campaign, *, editable: bool) -> None:
        super().__init__(data)
        self.campaign, self.old = campaign, codec.parse(self.RULES, campaign.house_rules)
        self.initial = {name: getattr(self.old, name) for name in asdict(self.old)}
        self.extend()
        self.initial["was"] = digest(self.initial)
        for name, default in asdict(self.RULES()).items():
            if isinstance(self.fields.get(name), Whole):
                self.fields[name].help_text = _("Usually %(figure)s") % {"figure": default}
        for field in self.fields.values():
            field.disabled = not editable

    def extend(self) -> None:
        """Add any fields that are not simply one rule, with their initial values."""

    def sections(self) -> list[dict[str, Any]]:
        return [
            {
                "title": title,
                "ticks": [self[name] for name in names.split() if self[name].widget_type == "checkbox"],
                "figures": [self[name] for name in names.split() if self[name].widget_type != "checkbox"],
            }
            for title, names in self.SECTIONS
        ]

    def clean(self) -> None:
        require_unchanged(self, self.cleaned_data.get("was"))

    def save(self) -> list[Note]:
        """Returns a note for each rule that changed."""
        new = codec.parse(self.RULES, self.cleaned_data)
        Campaign.objects.filter(pk=self.campaign.pk).update(house_rules=codec.dump(new))
        pairs = ((name, getattr(self.old, name), getattr(new, name)) for name in asdict(new))
        return [changed(say(f"house.{name}"), before, after) for name, before, after in pairs if before != after]


def changed(what: Text, before: Any, after: Any) -> Note:
    return note("house.changed", what=what, before=_shown(before), after=_shown(after))


def _shown(value: Any) -> Param:
    if isinstance(value, bool):
        return say("value.yes" if value else "value.no")
    if isinstance(value, tuple):
        return tuple(str(part) if isinstance(part, int) else part for part in value)
    return str(value)
