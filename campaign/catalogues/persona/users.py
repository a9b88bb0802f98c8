"""Who uses the entries of Persona's catalogues."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from campaign.catalogues.uses import Hold, Use, copies
from campaign.core.models import Campaign
from campaign.core.wording import word
from rules.persona.fighters import Enemy, Foe, Skill, Weapon
from rules.persona.state import Table


def _foes(table: Table) -> tuple[Foe, ...]:
    return tuple(table.foes) if table.fighting else ()


def of_skills(campaign: Campaign, table: Table, entries: Mapping[str, Skill]) -> Iterator[Use]:
    yield from (Use(key, one.name, Hold.KEEPS) for one in (*table.characters, *_foes(table)) for key in one.skills)
    skills, enemies = (campaign.game.catalogues[kind] for kind in ("skills", "enemies"))
    known = skills.names(entries)
    for enemy in enemies.read(campaign).values():
        yield from (Use(key, enemy.name, Hold.NEEDS) for name in enemy.skills if (key := known.find(word(name))))


def of_weapons(campaign: Campaign, table: Table, entries: Mapping[str, Weapon]) -> Iterator[Use]:
    held = ((hero.name, hero.weapon.name) for hero in table.characters)
    return copies({key: weapon.name for key, weapon in entries.items()}, held)


def of_items(campaign: Campaign, table: Table, entries: Mapping[str, Skill]) -> Iterator[Use]:
    for hero in table.characters:
        yield from (Use(key, hero.name, Hold.KEEPS) for key, count in hero.items.items() if count)
    yield from (Use(lot.key, _("the spoils"), Hold.KEEPS) for lot in table.spoils.lots)


def of_enemies(campaign: Campaign, table: Table, entries: Mapping[str, Enemy]) -> Iterator[Use]:
    return (Use(foe.kind, _("the fight under way"), Hold.COPY) for foe in _foes(table))
