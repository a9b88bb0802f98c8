"""What the forms of a definition's parts have in common. Each is a command, and also draws the live sample."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.characters.homebrew.typed_formulas import FormulaField
from campaign.core import codec, store
from campaign.core.commands import Play, Stale, digest
from campaign.core.forms import LongText, PublicLine, Whole, hidden
from campaign.core.models import Campaign
from campaign.games.homebrew.design.commands import DesignForm, note_on_part, save_definition
from campaign.games.homebrew.design.name_picker import FormulaInput
from rules.frozen import replace
from rules.homebrew import redesign
from rules.homebrew.definition import Definition, Option
from rules.homebrew.limits import MAX_LABEL, MAX_TEXT
from rules.homebrew.redesign import NEW, Address
from rules.homebrew.state import Table
from rules.meters import MAX_VALUE
from rules.notes import Result
from rules.texts import one_line, storable
from rules.words import Refused, name_key


class Label(PublicLine):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"label": _("Name"), "max_length": MAX_LABEL, **options})

    def to_python(self, value: Any) -> str:
        return one_line(storable(super().to_python(value) or ""))


class PlainText(LongText):
    def __init__(self, label: Any, **options: Any) -> None:
        super().__init__(label=label, required=False, max_length=MAX_TEXT, **options)

    def to_python(self, value: Any) -> str:
        return storable(super().to_python(value))


def number(label: Any, **options: Any) -> Whole:
    return Whole(label=label, **{"required": False, "min_value": -MAX_VALUE, "max_value": MAX_VALUE, **options})


def choice_of(label: Any, choices: Iterable[tuple[str, Any]], *, blank: Any = "—", **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", blank), *choices], required=False, **options)


class Numbers(forms.CharField):
    """Such as `2, 1, 0, −1` or `d4 d6 d8`, cleaned to a tuple."""

    def __init__(self, label: Any, *, mark: str = "", **options: Any) -> None:
        super().__init__(label=label, required=False, max_length=200, **options)
        self.mark = mark

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(f"{self.mark}{one}" for one in value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[int, ...]:
        parts = re.findall(r"[^\s,;]+", super().clean(value).replace("−", "-").lower())
        if not all(re.fullmatch(r"[-+d]?[0-9]{1,7}", part) for part in parts):
            raise forms.ValidationError(gettext("Type whole numbers, with commas between them."))
        return tuple(int(part.removeprefix("d")) for part in parts)


class Options(PlainText):
    """One a line, as `Hard = 2`. An option keeps its key if its label stays, or if it is renamed where it stands."""

    def __init__(self, old: Sequence[Option]) -> None:
        hint = _("One a line. To give one a value for formulas, type it after an equals sign: Hard = 2")
        super().__init__(_("Options"), help_text=hint)
        self.old, self.max_length, self.validators = old, None, []

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, tuple):
            return value
        return "\n".join(one.label + (f" = {one.value}" if one.value or "=" in one.label else "") for one in value)

    def clean(self, value: Any) -> tuple[Option, ...]:
        lines = [line for one in super().clean(value).split("\n") if (line := one_line(one))][:200]
        found = [re.fullmatch(r"(.*?)(?: ?= ?([-+−]?[0-9]{1,7}))?", line[:200]) for line in lines]
        typed = {one[1]: int((one[2] or "0").replace("−", "-")) for one in found if one}
        keys = {one.label: one.key for one in self.old}
        renamed = [one.key for one in self.old if one.label not in typed] if len(typed) == len(self.old) else []
        options, taken = [], set(keys.values())
        for label, worth in typed.items():
            key = keys.get(label) or (renamed.pop(0) if renamed else redesign.key_for(label, taken))
            taken.add(key)
            options.append(Option(key, label, worth))
        return tuple(options)


@dataclass
class Group:
    """Fields that are drawn together: side by side in each of its `rows`, and under a fold if it is `folded`."""

    title: Any
    rows: list[list[Any]]
    folded: bool = False
    hint: Any = ""

    @property
    def has_errors(self) -> bool:
        return any(field.errors for row in self.rows for field in row)


class PartForm(DesignForm):
    """`was` is the digest of the part as the form found it. Other parts may change meanwhile."""

    kind = ""
    part = hidden()
    was = hidden(required=False)

    def __init__(self, *args: Any, campaign: Campaign, definition: Definition | None = None, **kwargs: Any) -> None:
        super().__init__(*args, campaign=campaign, **kwargs)
        self.game: Definition = definition or store.load(campaign).definition
        self.given: Mapping[str, Any] = self.data if self.is_bound else dict(self.initial)
        self.where = Address.read(self.kind, str(self.given.get("part", "")))
        self.saved_key = ""
        self._groups: list[Group] = []
        try:
            self.old = self.find_part(self.game)
        except Refused:
            self.old = None
        self.initial["was"] = self.fingerprint(self.old)
        self.add_fields()

    def add_fields(self) -> None:
        """They depend on the definition, so they are not declared on the class."""
        raise NotImplementedError

    def to_part(self, key: str) -> Any:
        """The part, from the cleaned data."""
        raise NotImplementedError

    def find_part(self, definition: Definition) -> Any:
        """None for a new part. Raises `Refused` if the part has been removed, or the check that it belongs to."""
        redesign.siblings(definition, self.where)
        return None if self.where.key == NEW else redesign.find(definition, self.where)

    def fingerprint(self, part: Any) -> str:
        return digest(codec.dump(part)) if part else ""

    def group(self, title: Any = "", *, folded: bool = False, hint: Any = "") -> None:
        self._groups.append(Group(title, [], folded, hint))

    def row(self, **fields: forms.Field | tuple[forms.Field, Any]) -> None:
        """Each field starts as the part's attribute of its name, unless it comes with a value."""
        if not self._groups:
            self.group()
        for name, one in fields.items():
            field, value = one if isinstance(one, tuple) else (one, getattr(self.old, name, one.initial))
            if isinstance(field, FormulaField):
                field.widget = FormulaInput(field.labels, field.widget.attrs)
            self.fields[name], self.initial[name] = field, value
        self._groups[-1].rows.append(list(fields))

    @property
    def groups(self) -> list[Group]:
        return [
            replace(one, rows=[[self[name] for name in row] for row in one.rows]) for one in self._groups if one.rows
        ]

    def cleaned(self, *names: str) -> dict[str, Any]:
        """Those of these that the form has."""
        return {name: self.cleaned_data[name] for name in names if name in self.fields}

    def namesakes(self, definition: Definition, part: Any) -> Iterable[Any]:
        """The parts from which its label must differ."""
        return redesign.siblings(definition, self.where)

    def require_distinct(self, definition: Definition, part: Any) -> None:
        others = (one for one in self.namesakes(definition, part) if one.key != part.key)
        is_renamed = self.old is None or self.old.label != part.label
        if is_renamed and any(name_key(one.label) == name_key(part.label) for one in others):
            raise Refused("design.label_taken", about="label", name=part.label)

    def new_definition(self, definition: Definition) -> Definition:
        """The definition with this form's part in it."""
        old = self.find_part(definition)
        self.saved_key = old.key if old else redesign.new_key(definition, self.where, self.cleaned_data["label"])
        part = self.to_part(self.saved_key)
        self.require_distinct(definition, part)
        return redesign.put(definition, self.where, part)

    def apply(self, play: Play[Table]) -> Result[Table]:
        old, label = self.find_part(play.state.definition), self.cleaned_data["label"]
        new, now = self.new_definition(play.state.definition), self.fingerprint(old)
        if self.cleaned_data["was"] not in ("", now) and new != play.state.definition:
            raise Stale("design.stale", now=now)
        former = getattr(old, "label", label)
        code = "design.added" if old is None else "design.changed" if former == label else "design.renamed"
        code = "design.game_changed" if self.kind == "game" else code
        return save_definition(play, new, note_on_part(code, self.kind, label, former=former))

    def destination(self, new_id: str) -> str:
        return self.list_url(self.where)
