"""The commands that write a sheet, and those that roll its skills."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.dodecaedro.fields import NAME_LENGTH
from campaign.characters import texts
from campaign.characters.commands import CharacterForm, NewCharacterForm
from campaign.characters.dodecaedro import choices
from campaign.characters.roster import require_plays
from campaign.core.commands import Play, SecretRollForm
from campaign.core.forms import Ids, PublicLine, Whole, hidden, lazy_label, one_of
from campaign.core.runner import Invalid
from campaign.core.skills import Skills
from campaign.prose.commands import DocumentCommand
from campaign.prose.documents import Document, document
from campaign.prose.forms import DocumentForm
from rules import roster
from rules.dice import Modifier
from rules.dodecaedro import checks, sheet, weapons
from rules.dodecaedro.sheet import Part
from rules.dodecaedro.state import Adventurer, Table
from rules.notes import Result, note
from rules.words import Refused, say

MAX_NUMBER = 99
MODIFIER_ROWS = 4
PROSE = (Part.ABILITIES, Part.SPELLS, Part.GEAR)
LINES = (Part.NAME, Part.ABOUT)
SKILLS = "skills"
OTHER, OPPONENT = "other", "opponent"
SHEET_CHANGES = ("sheet.edited", "fight.out", "fight.back")


class Create(NewCharacterForm, DocumentForm):
    name = texts.NAME
    about = texts.ABOUT
    skills = Skills(help_text=_("One a line, with its value: “Climb 6”. Name them as you like."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for part in PROSE:
            self.fields[part.value] = texts.prose_field(lazy_label(part))

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = {name: self.cleaned_data[name] for name in ("name", "about", "skills")}
        data |= {part.value: self.whole_text(play.viewer, None, part.value) for part in PROSE}
        if self.errors:
            raise Invalid(self)
        return roster.join(play.state, Adventurer(play.new_id, **data))


def document_of(adventurer: Adventurer, part: str) -> Document:
    """One `Part` of a sheet, or its `SKILLS`, as a document that can be merged and versioned."""
    if part == SKILLS:
        return document(f"sheet-{part}:{adventurer.id}", skills=Skills().prepare_value(adventurer.skills))
    return texts.text_document(adventurer.id, part, getattr(adventurer, part))


class Write(texts.WriteText):
    part = one_of(Part, widget=forms.HiddenInput)

    def write(self, state: Table, who: str, part: Part, text: str) -> Result[Table]:
        return sheet.write(state, who, part, text)

    def document(self, state: Table, new_id: str) -> Document:
        return document_of(state.character(self.cleaned_data["character"]), self.cleaned_data["part"])


class SetSkills(CharacterForm, DocumentCommand):
    skills = Skills()

    def document(self, state: Table, new_id: str) -> Document:
        return document_of(state.character(self.cleaned_data["character"]), SKILLS)

    def apply(self, play: Play[Table]) -> Result[Table]:
        who = self.who(play)
        return sheet.set_skills(play.state, who, self.merged_data(play)["skills"])


class ModifiersForm(SecretRollForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for row in range(MODIFIER_ROWS):
            value = Whole(label=_("Modifier"), min_value=-MAX_NUMBER, max_value=MAX_NUMBER, required=False)
            self.fields[f"modifier_{row}"] = value
            self.fields[f"reason_{row}"] = PublicLine(label=_("Why"), max_length=60, required=False)

    def clean(self) -> None:
        for row in range(MODIFIER_ROWS):
            if self.cleaned_data.get(f"reason_{row}") and self.cleaned_data.get(f"modifier_{row}", 1) in (0, None):
                self.add_error(f"modifier_{row}", _("Say how much it helps or hinders."))

    def modifiers(self) -> list[Modifier]:
        rows = ((self.cleaned_data[f"modifier_{r}"], self.cleaned_data[f"reason_{r}"]) for r in range(MODIFIER_ROWS))
        return [Modifier(value, reason or say("reason.situation")) for value, reason in rows if value]

    def restrict_audience(self, play: Play[Table], result: Result[Table]) -> Result[Table]:  # type: ignore[override]
        """A weapon's cost and damage would give a secret roll away, so they are left for the table to apply."""
        if result.state != play.state and (self.cleaned_data["private"] or self.cleaned_data["blind"]):
            rolled = (line for line in result.notes if line.text.code not in SHEET_CHANGES)
            result = Result.of(play.state, *rolled, note("weapon.unapplied"))
        return super().restrict_audience(play, result)


class Check(ModifiersForm):
    """Roll a skill or a weapon. `roller` is `id:skill` or `id#weapon`, or an id whose choice is among the `skills`.

    `against` is another `id:skill`, a difficulty, `other`, or `opponent`, whose skill is then among the `guards`.
    `number` is a difficulty that is not on the ladder or, with `other`, the skill of an opponent who has no sheet.
    """

    players_throw_first_only = True

    roller = hidden()
    skills = Ids(required=False)
    against = hidden(required=False)
    opponent = hidden(required=False)
    guards = Ids(required=False)
    number = Whole(label=_("Number"), min_value=-MAX_NUMBER, max_value=MAX_NUMBER, required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, table = self.cleaned_data, play.state
        require_plays(play.viewer, choices.roller_of(data["roller"]))
        actor = choices.attempt(
            table, choices.picked(data["skills"], data["roller"]) or data["roller"], self.modifiers()
        )
        other, opposed, theirs = self._against().partition(":")
        if opposed:
            result = weapons.opposed(table, actor, checks.attempt(table, other, theirs), play.dice)
        elif other == OTHER:
            result = weapons.opposed(table, actor, checks.stranger(self._number()), play.dice)
        else:
            difficulty = int(other) if re.fullmatch("[0-9]{1,2}", other) else self._number() if other else None
            result = weapons.check(table, actor, difficulty, play.dice)
        return self.restrict_audience(play, result)

    def _against(self) -> str:
        data = self.cleaned_data
        if data["against"] != OPPONENT:
            return str(data["against"])
        if not data["opponent"]:
            raise Refused("refused.no_target")
        return choices.picked(data["guards"], data["opponent"]) or f"{data['opponent']}:"

    def _number(self) -> int:
        if self.cleaned_data["number"] is None:
            raise Refused("refused.range", about="number", low=0, high=MAX_NUMBER)
        return int(self.cleaned_data["number"])


class GroupCheck(ModifiersForm):
    gm_only = True

    who = Ids(error_messages={"required": _("Tick at least one.")})
    skill = PublicLine(label=_("Skill"), max_length=NAME_LENGTH)
    difficulty = Whole(label=_("Difficulty"), min_value=1, max_value=MAX_NUMBER)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, table = self.cleaned_data, play.state
        attempts = [checks.attempt(table, who, data["skill"], self.modifiers()) for who in dict.fromkeys(data["who"])]
        return self.restrict_audience(play, checks.group_check(table, attempts, data["difficulty"], play.dice))
