"""The catalogues of classes, skills and conditions, and who uses an entry."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.catalogues.ryuutama.class_forms import ClassForm, ConditionForm, SkillForm
from campaign.catalogues.ryuutama.effects import legend
from campaign.catalogues.ryuutama.named import keys_named, name_checker
from campaign.catalogues.shelves import Shelf
from campaign.catalogues.uses import Hold, Use
from campaign.core.models import Campaign
from campaign.core.wording import label
from rules.ryuutama.classes import ClassEntry, ConditionEntry, SkillEntry
from rules.ryuutama.combatants import true_name
from rules.ryuutama.effect_kinds import DamageKind
from rules.ryuutama.starters import classes as standard
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Condition, Skill, TravellerClass
from rules.words import Text


def _uses(entries: Mapping[str, Any], held: Iterable[tuple[Any, Text]], hold: Hold) -> Iterator[Use]:
    """`held` pairs a key with whoever has it."""
    ids = {entry.key: uuid for uuid, entry in entries.items()}
    return (Use(ids[key], who, hold) for key, who in held if key in ids)


def _of_classes(campaign: Campaign, table: Table, entries: Mapping[str, ClassEntry]) -> Iterator[Use]:
    return _uses(entries, ((key, one.name) for one in table.travellers for key in one.classes), Hold.KEEPS)


def _of_skills(campaign: Campaign, table: Table, entries: Mapping[str, SkillEntry]) -> Iterator[Use]:
    held: list[tuple[Any, Text]] = [(skill.key, one.name) for one in table.travellers for skill in one.skills]
    for calling in map(table.lists.classes.__getitem__, table.lists.classes.offered):
        held += [(key, gettext("the class “%(name)s”") % {"name": label(calling.name)}) for key in calling.skills]
    return _uses(entries, held, Hold.NEEDS)


def _of_conditions(campaign: Campaign, table: Table, entries: Mapping[str, ConditionEntry]) -> Iterator[Use]:
    held: list[tuple[Any, Text]] = [
        (key, one.name) for one in table.travellers for key in (*one.conditions, one.immunity)
    ]
    for monster in table.battle.combatants if table.fighting else ():
        held += [(key, true_name(table, monster)) for key in monster.conditions]
    held += [(key, one.name) for one in MONSTERS.read(campaign).values() for key in one.immunities]
    return _uses(entries, (*held, *keys_named(campaign)), Hold.KEEPS)


CLASSES = Shelf(
    "classes",
    ClassEntry,
    _("Classes"),
    name=lambda entry: entry.name,
    form=ClassForm,
    icon=lambda entry: entry.emblem,
    starters=tuple(standard.CLASSES.values()),
    users=_of_classes,
    keys=TravellerClass,
    standard=standard.CLASSES,
)
SKILLS = Shelf(
    "class_skills",
    SkillEntry,
    _("Skills"),
    name=lambda entry: entry.name,
    form=SkillForm,
    icon=lambda entry: "dices" if entry.stats else "hand" if entry.is_action else "award",
    legend=legend,
    starters=tuple(standard.SKILLS.values()),
    users=_of_skills,
    keys=Skill,
    standard=standard.SKILLS,
)
CONDITIONS = Shelf(
    "conditions",
    ConditionEntry,
    _("Conditions"),
    name=lambda entry: entry.name,
    form=ConditionForm,
    icon=lambda entry: "thermometer",
    legend=legend,
    starters=tuple(standard.CONDITIONS.values()),
    checker=name_checker(DamageKind, _("A kind of damage has that name.")),
    users=_of_conditions,
    keys=Condition,
    standard=standard.CONDITIONS,
)
