"""What an entry says of its session besides its text: dates, who was there, the featured player and a credit."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import PublicLine
from campaign.journal import dates
from campaign.journal.models import Entry
from rules.calendar import Date

PRESENT, SET_ASIDE = "present", "aside"
PARTS = [(PRESENT, _("Present")), (SET_ASIDE, _("Set aside")), ("", "—")]
LINES = ("days", "featured", "featured_for", "credit_title", "credit_author", "credit_url")


def part_field(character_id: str) -> str:
    return f"part_{character_id}"


@dataclass(frozen=True)
class Details:
    played_on: date | None = None
    attendance: tuple[tuple[str, str, str], ...] = ()
    days: str = ""
    featured: str = ""
    featured_for: str = ""
    credit_title: str = ""
    credit_author: str = ""
    credit_url: str = ""
    game_date: Date | None = None

    @classmethod
    def of(cls, entry: Entry) -> "Details":
        attendance = tuple((who, name, part) for who, name, part in entry.attendance)
        return cls(
            entry.played_on, attendance, game_date=entry.game_date, **{name: getattr(entry, name) for name in LINES}
        )

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(name for _who, name, part in self.attendance if part == PRESENT)

    @property
    def set_aside(self) -> tuple[str, ...]:
        return tuple(name for _who, name, part in self.attendance if part == SET_ASIDE)

    def as_typed(self) -> dict[str, str]:
        typed = {name: getattr(self, name) for name in LINES}
        typed["played_on"] = self.played_on.isoformat() if self.played_on else ""
        return typed | dates.as_typed(self.game_date) | {part_field(who): part for who, _name, part in self.attendance}


def usual_parts(sheets: Iterable[Any]) -> dict[str, str]:
    return {part_field(sheet.id): SET_ASIDE if sheet.away else PRESENT for sheet in sheets}


class WebAddress(PublicLine):
    default_validators = [URLValidator(schemes=["http", "https"])]

    def to_python(self, value: Any) -> str:
        address = super().to_python(value) or ""
        return f"https://{address}" if address and ":" not in address else address


class DetailsForm(dates.DatedForm):
    played_on = forms.DateField(label=_("Played on"), required=False, widget=forms.DateInput({"type": "date"}))
    days = PublicLine(label=_("Days in the story"), max_length=200, required=False)
    featured = PublicLine(
        label=_("Featured player"), max_length=150, required=False, widget=forms.TextInput({"list": "players"})
    )
    featured_for = PublicLine(label=_("The reason"), max_length=500, required=False)
    credit_title = PublicLine(label=_("Published adventure"), max_length=200, required=False)
    credit_author = PublicLine(label=_("Its author"), max_length=200, required=False)
    credit_url = WebAddress(
        label=_("Where to find it"),
        max_length=500,
        required=False,
        widget=forms.URLInput({"placeholder": "https://"}),
    )

    def ask_about(self, characters: Mapping[str, str]) -> None:
        """Add a field for each character, given by id and name."""
        self.characters = characters
        for who, name in characters.items():
            self.fields[part_field(who)] = forms.ChoiceField(label=name, choices=PARTS, required=False, initial="")

    def parts(self) -> list[forms.BoundField]:
        return [self[part_field(who)] for who in self.characters]

    def folds_at_fault(self) -> set[str]:
        """The first word of each invalid field's name, which tells the page which folded sections to open."""
        return {name.partition("_")[0] for name in self.errors}

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data.get("featured_for") and data.get("featured") == "":
            self.add_error("featured", gettext("Say who it was."))
        if (data.get("credit_author") or data.get("credit_url")) and data.get("credit_title") == "":
            self.add_error("credit_title", gettext("Say what the adventure is called."))

    def details(self) -> Details:
        data = self.cleaned_data
        attendance = tuple(
            (who, name, part) for who, name in self.characters.items() if (part := data[part_field(who)])
        )
        return Details(data["played_on"], attendance, game_date=self.game_date, **{name: data[name] for name in LINES})
