"""A game's house rules as one form."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext as _

from campaign.catalogues.merging import as_posted, fill, merge, readable
from campaign.catalogues.uses import named
from campaign.core import codec, store
from campaign.core.forms import Whole, tick
from campaign.core.models import Campaign
from campaign.core.wording import lazy_word, word
from rules.notes import Note, note
from rules.words import Param, Text, say


def setting(name: str) -> forms.BooleanField:
    return tick(lazy_word(f"house.{name}"))


def figure(name: str, low: int, high: int) -> Whole:
    return Whole(label=lazy_word(f"house.{name}"), min_value=low, max_value=high)


class HouseForm(forms.Form):
    """Its fields have the names of those of `RULES`, whose words are `house.<name>`. `SECTIONS` groups them.

    `usual` has each field's default. Sending a section's number as `reset` puts that section back to them.
    """

    RULES: ClassVar[type[Any]]
    SECTIONS: ClassVar[tuple[tuple[Any, str], ...]]
    PAGE: ClassVar[str] = "catalogues/house_rules.html"

    changes: store.Changes | None = None  # what `save` wants done to the pieces in play

    def __init__(self, data: Any, campaign: Campaign, *, editable: bool) -> None:
        super().__init__(data)
        self.campaign, self.old = campaign, codec.parse(self.RULES, campaign.house_rules)
        self.initial = {name: getattr(self.old, name) for name in asdict(self.old)}
        defaults = self.RULES()
        self.usual = {name: getattr(defaults, name) for name in self.initial}
        self.extend()
        for name in asdict(defaults):
            if isinstance(self.fields.get(name), Whole):
                self.fields[name].help_text = _("Usually %(figure)s") % {"figure": self.usual[name]}
        for number, section in enumerate(self.sections() if "reset" in self.data else ()):
            if self.data["reset"] == str(number):
                fill(self, {bound.name: self.usual[bound.name] for bound in self._fields_of(section)})
        self.clashes = merge(self)
        for field in self.fields.values():
            field.disabled = not editable

    def extend(self) -> None:
        """Add any fields that are not simply one rule, with their initial and usual values."""

    def sections(self) -> list[dict[str, Any]]:
        """A game may add `rows` of figures to a section: each has a title, its headed fields and its usual values."""
        return [
            {
                "title": title,
                "ticks": [self[name] for name in names.split() if self[name].widget_type == "checkbox"],
                "figures": [self[name] for name in names.split() if self[name].widget_type != "checkbox"],
            }
            for title, names in self.SECTIONS
        ]

    def _fields_of(self, section: dict[str, Any]) -> list[forms.BoundField]:
        cells = (bound for _title, cells, _usual in section.get("rows", ()) for _heading, bound in cells)
        fields = (*section.get("ticks", ()), *section.get("figures", ()), *cells)
        return [bound for bound in fields if bound.name in self.usual]

    def _differs(self, bound: forms.BoundField) -> bool:
        return as_posted(bound.field, bound.initial) != as_posted(bound.field, self.usual[bound.name])

    def _differences(self, section: dict[str, Any]) -> list[tuple[Any, str, str]]:
        """The label, the usual value and the saved one of each rule that differs. A row of figures is one rule."""
        rows = [(title, [bound for _heading, bound in cells]) for title, cells, _usual in section.get("rows", ())]
        in_rows = {bound.name for _title, fields in rows for bound in fields}
        singles = [(bound.label, [bound]) for bound in self._fields_of(section) if bound.name not in in_rows]
        return [
            (
                title,
                ", ".join(readable(bound.field, self.usual[bound.name]) for bound in fields),
                ", ".join(readable(bound.field, bound.initial) for bound in fields),
            )
            for title, fields in (*singles, *rows)
            if any(map(self._differs, fields))
        ]

    def folds(self) -> list[dict[str, Any]]:
        """The sections as the page draws them: with what differs, and open if they have an error."""
        return [
            {"ticks": (), "figures": (), "rows": ()}
            | section
            | {
                "differences": self._differences(section),
                "open": any(bound.errors for bound in self._fields_of(section)),
            }
            for section in self.sections()
        ]

    def clean(self) -> None:
        for name, clash in self.clashes.items():
            self.add_error(name, clash)

    def users(self, state: Any) -> Mapping[str, Iterable[Text]]:
        """By rule, the names of those whose sheets it bears on."""
        return {}

    def warnings(self) -> list[Text]:
        """Whom a valid form's changes touch. The GM is asked before they are saved."""
        new, users = codec.parse(self.RULES, self.cleaned_data), self.users(store.load(self.campaign))
        touched = ((name, named(who)) for name, who in users.items() if getattr(new, name) != getattr(self.old, name))
        said = _("Changing “%(rule)s” touches: %(who)s.")
        return [said % {"rule": word(say(f"house.{name}")), "who": who} for name, who in touched if who]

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
