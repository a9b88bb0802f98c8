"""Persona's house rules, with its formulas."""

from collections.abc import Iterable, Mapping

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.house import HouseForm, figure, setting
from campaign.catalogues.persona.formulas import FormulaField, field_name
from campaign.core import store
from campaign.core.forms import Wordings
from campaign.core.wording import lazy_word
from rules.frozen import replace
from rules.notes import Audience, Note, note
from rules.persona import formula_editing, maxima
from rules.persona.formula_words import shown
from rules.persona.state import Table
from rules.persona.tables import USUAL_ATTRIBUTES, Formula, HouseRules
from rules.words import Text, say


class HouseRulesForm(HouseForm):
    RULES = HouseRules
    SECTIONS = (
        (_("Your table"), "attributes kills_as_printed show_damage"),
        (_("Our defaults for characters"), "attribute_points stat_points starting_skills skills_a_level xp_step"),
        (_("Our defaults for fights"), "party_wins_ties enemy_xp ailment_chance revival_percent leaving_percent"),
        (_("Formulas"), " ".join(map(field_name, Formula))),
    )

    attributes = Wordings(lazy_word("house.attributes"), USUAL_ATTRIBUTES, each=30, max_length=400, required=True)
    kills_as_printed = setting("kills_as_printed")
    show_damage = setting("show_damage")
    party_wins_ties = setting("party_wins_ties")
    attribute_points = figure("attribute_points", 0, 999)
    stat_points = figure("stat_points", 5, 999)
    starting_skills = figure("starting_skills", 0, 20)
    skills_a_level = figure("skills_a_level", 0, 20)
    xp_step = figure("xp_step", 1, 9_999)
    enemy_xp = figure("enemy_xp", 0, 9_999)
    ailment_chance = figure("ailment_chance", 1, 100)
    revival_percent = figure("revival_percent", 1, 100)
    leaving_percent = figure("leaving_percent", 0, 100)

    def extend(self) -> None:
        for formula in Formula:
            self.fields[field_name(formula)] = FormulaField(formula)
            self.initial[field_name(formula)] = self.old.formulas.get(formula, "")
            self.usual[field_name(formula)] = ""

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        typed = {one: data.get(field_name(one)) for one in Formula}
        data["formulas"] = {formula: stored for formula, stored in typed.items() if stored}
        if "try" in self.data:
            raise forms.ValidationError(_("Nothing is saved yet. Each formula's example is under it."))

    def users(self, state: Table) -> Mapping[str, Iterable[Text]]:
        heroes = [hero.name for hero in state.characters]
        return {"attributes": heroes, "xp_step": heroes}

    def warnings(self) -> list[Text]:
        same = self.cleaned_data["formulas"] == self.old.formulas
        return [*super().warnings(), *([] if same else self._formula_warnings(*self._tables()))]

    def _tables(self) -> tuple[Table, Table]:
        """The game under the old formulas, and under the new."""
        before = maxima.with_house(store.load(self.campaign), self.old)
        return before, maxima.with_house(before, replace(self.old, formulas=self.cleaned_data["formulas"]))

    def _formula_warnings(self, before: Table, after: Table) -> list[Text]:
        """Enemies are named without their figures, since the question is not marked as secret."""
        lines = maxima.touched(before, after)
        warnings: list[Text] = [line.text for line in lines if line.audience is Audience.EVERYONE]
        if foes := [line.text.params["who"] for line in lines if line.audience is Audience.GMS]:
            names = tuple(foe.name for foe in before.foes if foe.name in foes)
            warnings.append(say("formula.touches_foes", who=names))
        if lines:
            warnings.append(say("formula.trims"))
        if before.fighting:
            warnings.append(say("formula.mid_fight", who=tuple(one.name for one in (*before.heroes, *before.foes))))
        already = formula_editing.never_hitting(before.house.formulas)
        never = (one for one in formula_editing.never_hitting(after.house.formulas) if one not in already)
        return [*warnings, *(say("formula.never_hits", what=formula) for formula in never)]

    def save(self) -> list[Note]:
        notes = [line for line in super().save() if line.text.params["what"] != say("house.formulas")]
        old, new = self.old.formulas, self.cleaned_data["formulas"]
        if new == old:
            return notes
        for formula in (one for one in Formula if old.get(one) != new.get(one)):
            was, now = (shown(formula, stored.get(formula, "")) for stored in (old, new))
            notes.append(note("house.changed", what=formula, before=was, after=now))
        before, after = self._tables()
        trimmed = maxima.trim(after)
        self.changes = store.diff(self.campaign, after, trimmed.state)
        return [*notes, *maxima.touched(before, after), *trimmed.notes]
