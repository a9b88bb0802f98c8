"""Persona's catalogues."""

from collections.abc import Callable, Mapping, Sequence

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.persona import users
from campaign.catalogues.persona.forms import EnemyForm, ItemForm, SkillForm, WeaponForm
from campaign.catalogues.shelves import Shelf
from campaign.core.models import Campaign
from campaign.core.wording import word
from rules.frozen import replace
from rules.persona import starters
from rules.persona.fighters import Enemy, Skill, Weapon
from rules.words import NameIndex, Text


def find_skills(skills: Mapping[str, Skill], names: Sequence[Text]) -> tuple[tuple[str, ...], tuple[Text, ...]]:
    """Look skills up by name, in any language. Returns the ids that were found, and the names that were not."""
    known = SKILLS.names(skills if names else {})
    found = [(name, known.find(word(name))) for name in names]
    return tuple(key for _name, key in found if key), tuple(name for name, key in found if not key)


def _missing_skills(campaign: Campaign) -> Callable[[Enemy], dict[str, str]]:
    known = SKILLS.names(SKILLS.read(campaign))

    def check(enemy: Enemy) -> dict[str, str]:
        missing = [word(name) for name in enemy.skills if not known.find(word(name))]
        return {"skills": gettext("The catalogue has no “%(name)s”.") % {"name": missing[0]}} if missing else {}

    return check


def _rename_skills(campaign: Campaign, names: Mapping[str, Text]) -> None:
    """Enemies hold their skills by name, and so take the new ones."""
    new_names, listed, changed = NameIndex(names.items()), SKILLS.names(SKILLS.read(campaign)), {}
    for key, enemy in ENEMIES.read(campaign).items():
        skills = tuple(name if listed.find(word(name)) else new_names.find(word(name)) or name for name in enemy.skills)
        if skills != enemy.skills:
            changed[key] = replace(enemy, skills=skills)
    ENEMIES.write_many(campaign, changed)


SKILLS = Shelf(
    "skills",
    Skill,
    _("Skills"),
    name=lambda skill: skill.name,
    group=lambda skill: skill.level,
    form=SkillForm,
    users=users.of_skills,
    renamed=_rename_skills,
    icon=lambda entry: "sparkles",
    starters=starters.SKILLS,
)
WEAPONS = Shelf(
    "weapons",
    Weapon,
    _("Weapons"),
    name=lambda w: w.name,
    form=WeaponForm,
    users=users.of_weapons,
    icon=lambda entry: "sword",
    starters=starters.WEAPONS,
)
ITEMS = Shelf(
    "items",
    Skill,
    _("Items"),
    name=lambda item: item.name,
    form=ItemForm,
    users=users.of_items,
    icon=lambda entry: "flask-round",
    starters=starters.ITEMS,
)
ENEMIES = Shelf(
    "enemies",
    Enemy,
    _("Enemies"),
    name=lambda enemy: enemy.name,
    group=lambda enemy: enemy.level,
    gms_only=True,
    form=EnemyForm,
    users=users.of_enemies,
    icon=lambda entry: "ghost",
    starters=starters.ENEMIES,
    checker=_missing_skills,
)
