"""The forms of sections and conditions, and of the game's name and turns."""

from django.utils.translation import gettext as _

from campaign.characters.homebrew.typed_formulas import FormulaField, labelled
from campaign.core.forms import one_of, tick
from campaign.games.homebrew.design.part_form import Label, Numbers, PartForm, PlainText, choice_of, number
from rules.frozen import replace
from rules.homebrew import vocabulary
from rules.homebrew.definition import (
    Condition,
    Definition,
    FieldKind,
    Holder,
    Lasts,
    Section,
    Shift,
    TurnOrder,
    Turns,
)
from rules.homebrew.limits import MOST
from rules.homebrew.vocabulary import dice_names
from rules.words import say

SHIFTED = (FieldKind.NUMBER, FieldKind.DIE, FieldKind.DERIVED, FieldKind.SKILLS, FieldKind.POOL, FieldKind.TRACK)


class SectionForm(PartForm):
    kind = "section"

    def add_fields(self) -> None:
        self.row(label=Label())
        self.group(_("For a new character"))
        hint = _("Such as 2, 1, 0, −1 or d10, d8, d6. Each goes to one of the fields that are set to be shared out.")
        self.row(array=Numbers(_("Values to share out"), help_text=hint))
        self.row(
            points=number(
                _("Points to spend"), help_text=_("The most that the numbers which a player chooses can add up to.")
            )
        )

    def to_part(self, key: str) -> Section:
        return Section(key, **self.cleaned("label", "array", "points"))


class ConditionForm(PartForm):
    kind = "condition"

    def add_fields(self) -> None:
        old: Condition = self.old or Condition("", "")
        self.row(label=Label(), lasts=(one_of(Lasts, label=_("How long it lasts")), old.lasts))
        self.group(
            _("What it changes"), hint=_("A die moves by steps, a meter's maximum by points, and a roll in its total.")
        )
        shifted = {shift.what for shift in old.shifts}
        fields = [
            one
            for one in self.game.fields
            if one.key in shifted or (one.kind in SHIFTED and one.holder is not Holder.PARTY)
        ]
        names = labelled(
            {one.key: say("named.item", name=one.label) if one.holder is Holder.ITEMS else one.label for one in fields}
        )
        rolls = [(one.key, one.label) for one in self.game.checks if one.dice or one.key in shifted]
        choices = [(_("The sheet"), list(names.items())), (_("Rolls"), rolls)]
        for at, shift in enumerate((*old.shifts, None, None)[: MOST["shifts"]]):
            what = choice_of(_("Figure or roll"), [group for group in choices if group[1]])
            self.row(
                **{
                    f"what{at}": (what, shift and shift.what),
                    f"by{at}": (number(_("Changes by")), shift.amount if shift else -1),
                }
            )
        self.group()
        self.row(takes_out=tick(_("Its holder is out of the fight")))
        self.row(text=PlainText(_("What it means")))

    def to_part(self, key: str) -> Condition:
        pairs = ((self.cleaned_data.get(f"what{at}"), self.cleaned_data.get(f"by{at}")) for at in range(MOST["shifts"]))
        shifts = tuple(Shift(what, amount) for what, amount in pairs if what and amount)
        return Condition(key, shifts=shifts, **self.cleaned("label", "text", "lasts", "takes_out"))


class GameForm(PartForm):
    kind = "game"

    def find_part(self, definition: Definition) -> Definition:
        return Definition(name=definition.name, text=definition.text, picks=definition.picks, turns=definition.turns)

    def add_fields(self) -> None:
        turns = self.game.turns
        self.row(label=(Label(), self.game.name))
        self.row(text=PlainText(_("What it is about")))
        hint = _("From the gear that is marked as one to pick.")
        self.row(
            picks=number(_("Items that a new character picks"), min_value=0, max_value=MOST["gear"], help_text=hint)
        )
        self.group(_("Turns in a fight"))
        labels = labelled(vocabulary.of_sheet(self.game, dice=True) | vocabulary.of_party(self.game))
        initiative = FormulaField(
            labels, dice_names=dice_names(self.game), label=_("By a roll: what each one rolls"), example="d20"
        )
        self.row(
            order=(one_of(TurnOrder, label=_("Turns are taken")), turns.order),
            initiative=(initiative, turns.initiative),
        )
        self.row(lowest_first=(tick(_("By a roll: the lowest goes first")), turns.lowest_first))
        self.row(enemies_first=(tick(_("By sides: the enemies go first")), turns.enemies_first))

    def new_definition(self, definition: Definition) -> Definition:
        data, turns = self.cleaned_data, Turns(**self.cleaned("order", "initiative", "lowest_first", "enemies_first"))
        return replace(definition, name=data["label"], text=data["text"], picks=data["picks"] or 0, turns=turns)
