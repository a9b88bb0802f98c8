"""A class, a skill and a condition as forms."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.forms import EntryForm, Terms, listable_name
from campaign.catalogues.layout import Group
from campaign.catalogues.ryuutama.effects import Effects
from campaign.catalogues.ryuutama.fields import optional_number, prose_field
from campaign.core.forms import one_of, tick
from rules.ryuutama.classes import (
    FIGURES,
    OWN_RULES,
    ROLLED_RULES,
    ClassEntry,
    ConditionEntry,
    ConditionType,
    Emblem,
    Moment,
    SkillEntry,
)
from rules.ryuutama.effects import Reach, Spread
from rules.ryuutama.notation import LIMIT
from rules.ryuutama.tables import Skill, Stat

NEED_A_TARGET = (Skill.MUSIC, Skill.TRADE, Skill.TRACK, Skill.HUNT, Skill.GATHER)
SET_THEIR_TARGET = (Skill.BUTCHER, Skill.FIRST_AID, Skill.CRAFT, Skill.REPAIR, Skill.ETIQUETTE)
MAY_BE_ZERO = (Skill.CRAFT, Skill.REPAIR, Skill.SIDE_JOB)


class ClassForm(EntryForm):
    GROUPS = (Group("", "name emblem | text | skills"),)
    SUMMARY = "skills"

    name = listable_name()
    skills = Terms(Skill, _("Skills"), help_text=_("To give it a new one, first add that under Skills."))
    emblem = one_of(Emblem, label=_("Emblem"), initial=Emblem.TRAVELLER)
    text = prose_field(_("Description"))

    def build(self, values: dict[str, Any]) -> ClassEntry:
        return ClassEntry(**values)


class SkillForm(EntryForm):
    GROUPS = (
        Group("", "name | text"),
        Group(_("Its check"), "first_stat second_stat bonus | target against_topography", folded=True),
        Group(_("Its cost"), "hp_cost mp_cost gold_cost | once_a_day", folded=True),
        Group(_("Its moment"), "moments | only_then", folded=True),
        Group(_("When it works"), "effects | reach spread", folded=True, legend=True),
        Group(_("On a critical or a fumble"), "on_critical | on_fumble", folded=True),
        Group(_("Always"), "passive", folded=True),
        Group(_("A standard skill's rule"), "works_as figure", folded=True),
    )
    SUMMARY = "first_stat second_stat target hp_cost mp_cost gold_cost effects passive text"

    name = listable_name()
    first_stat = one_of(Stat, label=_("First stat"), required=False, help_text=_("Blank if it needs no roll."))
    second_stat = one_of(Stat, label=_("Second stat"), required=False)
    bonus = optional_number(_("Bonus"), -LIMIT, LIMIT)
    target = optional_number(_("Target"), 1, LIMIT, help_text=_("Blank for the GM to give one each time."))
    against_topography = tick(_("Against the topography"))
    hp_cost = optional_number(_("HP"), 0, 999)
    mp_cost = optional_number(_("MP"), 0, 999)
    gold_cost = optional_number(_("Gold"), 0, 999_999)
    once_a_day = tick(_("Once a day"))
    moments = Terms(Moment, _("The table offers it"))
    only_then = tick(_("Only then"), help_text=_("Otherwise the sheet also offers it at any time outside a fight."))
    effects = Effects()
    reach = one_of(Reach, label=_("Range"), required=False, help_text=_("Blank for its own user."))
    spread = one_of(Spread, label=_("Targets"), required=False, help_text=_("Outside a fight, an area is the party."))
    on_critical = Effects(label=_("On a critical, instead"))
    on_fumble = Effects(label=_("On a fumble, to its user"))
    passive = Effects("trait", label=_("Without being used"))
    works_as = one_of(OWN_RULES, label=_("Works as"), required=False)
    works_as.help_text = _("A skill of fishing can work as Hunt.")
    figure = optional_number(_("Its figure"), 0, 100)
    figure.help_text = _("The number in that rule, such as rations for each point. Blank for the usual one.")
    text = prose_field(_("Description"))

    def cells_of(self, entry: SkillEntry) -> dict[str, Any]:
        cells = super().cells_of(entry) | dict(zip(("first_stat", "second_stat"), entry.stats, strict=False))
        blank = [name for name in ("bonus", "hp_cost", "mp_cost", "gold_cost") if not cells[name]]
        blank += [name for name in ("reach", "spread") if cells[name] is getattr(SkillEntry, name)]
        return cells | dict.fromkeys(blank if entry.works_as in FIGURES else [*blank, "figure"])

    def clean(self) -> None:
        if self.errors:
            return
        skill = self.entry()
        rule, has_target = skill.works_as, bool(skill.target or skill.against_topography)
        rolls = rule in ROLLED_RULES or has_target or skill.bonus or skill.on_critical or skill.on_fumble
        if rule and rule not in ROLLED_RULES and (skill.stats or skill.effects or skill.costs):
            self.add_error("works_as", _("That skill is never used, so it has no check, cost or effects of use."))
        elif rolls and not skill.stats:
            self.add_error("first_stat", _("Choose the stats that it rolls."))
        elif rule in NEED_A_TARGET and not (skill.target if rule is Skill.TRADE else has_target):
            self.add_error("target", _("That rule needs a target."))
        elif rule in SET_THEIR_TARGET and has_target:
            self.add_error("target", _("That rule sets its own target."))
        if rule in FIGURES and rule not in MAY_BE_ZERO and not skill.figure:
            self.add_error("figure", _("It must be at least 1."))
        elif rule not in FIGURES and skill.figure:
            self.add_error("figure", _("That rule has no figure."))
        if rule and (skill.reach, skill.spread) != (Reach.CASTER, Spread.ONE):
            self.add_error("reach", _("With a standard rule, its effects fall on its patient or its user."))

    def build(self, values: dict[str, Any]) -> SkillEntry:
        stats = tuple(filter(None, (values.pop("first_stat"), values.pop("second_stat"))))
        given = {name: value for name, value in values.items() if value is not None}
        return SkillEntry(**{"figure": FIGURES.get(values["works_as"], 0), **given}, stats=stats)


class ConditionForm(EntryForm):
    GROUPS = (
        Group("", "name type | text"),
        Group(_("While it is in force"), "effects", legend=True),
        Group(_("How it comes and goes"), "relentless | lingers | after_fumble", folded=True),
    )
    SUMMARY = "effects type relentless lingers"

    name = listable_name()
    type = one_of(ConditionType, label=_("Type"), initial=ConditionType.APART)
    type.help_text = _("Of two of one type, only the more severe is kept.")
    effects = Effects("trait")
    relentless = tick(_("Always in force"), help_text=_("Otherwise, only while its severity is at least one's health."))
    lingers = tick(_("Rest does not cure it"), help_text=_("It takes a spell, a herb, a healer in town, or the GM."))
    after_fumble = tick(_("A choice after a fumbled health check"))
    text = prose_field(_("Description"))

    def build(self, values: dict[str, Any]) -> ConditionEntry:
        return ConditionEntry(**values)
