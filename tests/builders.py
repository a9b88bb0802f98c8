"""States and dice for the rules' tests."""

from collections import deque
from contextlib import contextmanager

import pytest

from rules.dice import Die
from rules.frozen import replace
from rules.notes import Audience
from rules.ryuutama import packing, qualities, turns
from rules.ryuutama.day_state import Day, DayKind, Step
from rules.ryuutama.fight_state import Combatant, Fight, Side, Zone
from rules.ryuutama.goods import GOODS, Item, ItemKind, Quality
from rules.ryuutama.journey_state import Journey, Leg
from rules.ryuutama.monsters import Monster
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Archetype, Stat, Terrain, TravellerClass, Weapon, Weather
from rules.ryuutama.traveller import Traveller
from rules.words import Refused


class Faces:
    """Dice that show these faces, in this order."""

    def __init__(self, *faces):
        self.faces = deque(faces)

    def roll(self, sides, purpose):
        dice = tuple(Die(size, self.faces.popleft()) for size in sides)
        assert all(1 <= die.face <= die.sides for die in dice), dice
        return dice


class Always:
    """Dice that all show one face, or their highest if they are too small for it."""

    def __init__(self, face):
        self.face = face

    def roll(self, sides, purpose):
        return tuple(Die(size, min(self.face, size)) for size in sides)


def traveller(name="ana", stats=(6, 6, 6, 6), goods=(), **changes):
    """`goods` are items, kinds, or kinds with a quantity, and are packed as a player's would be."""
    health = changes.pop("health", 7)
    sheet = Traveller(
        id=name,
        name=name,
        stats=dict(zip(Stat, stats, strict=True)),
        classes=(TravellerClass.ARTISAN,),
        archetypes=(Archetype.MAGIC,),
        max_hp=12,
        hp=12,
        max_mp=12,
        mp=12,
        health=health,
        morning_health=health,
        mastered=(Weapon.BLADE,),
    )
    sheet = replace(sheet, **changes)
    for good in goods:
        kind, quantity = good if isinstance(good, tuple) else (good, 1)
        sheet = packing.acquire(sheet, good if isinstance(good, Item) else item(kind, quantity=quantity))
    return sheet


def item(kind, *made_with, **changes):
    return qualities.with_qualities(replace(GOODS[ItemKind(kind)], **changes), map(Quality, made_with))


def of_class(calling, *args, **changes):
    return traveller(*args, classes=(TravellerClass(calling),), **changes)


def count_of(sheet, kind):
    return sum(item.quantity for item in sheet.items if item.kind == kind)


@contextmanager
def refused(code):
    with pytest.raises(Refused) as refusal:
        yield
    assert refusal.value.reason.code == f"refused.{code}"


def item_of(sheet, kind):
    return next(item for item in sheet.items if item.kind == kind)


def party(*travellers):
    return Table(travellers or (traveller(),))


def journey(*legs, **changes):
    return Journey("road", "Here", "There", tuple(Leg(Terrain(terrain), km) for terrain, km in legs), **changes)


def on_day(step, *travellers, terrain="woods", weather="clear", road=None, **changes):
    day = Day("day", 1, changes.pop("kind", DayKind.TRAVEL), Terrain(terrain), Weather(weather), Step(step), **changes)
    return replace(party(*travellers), day=day, journey=road or journey((terrain, 1_000)))


def monster(name="wolf", **changes):
    plain = Monster(name, 2, dict.fromkeys(Stat, 6), 10, 8, health=6, initiative=6, hit_dice=(6, 6), damage_die=6)
    return replace(plain, **changes)


def foe(letter="A", zone=Zone.FRONT, side=Side.ENEMIES, hp=None, **figures):
    sheet = monster(**figures)
    return Combatant(letter, side, zone, sheet.initiative, monster=sheet, hp=sheet.max_hp if hp is None else hp)


def fighter(name="ana", initiative=9, zone=Zone.FRONT, **changes):
    return Combatant(name, Side.PARTY, zone, initiative, **changes)


def in_fight(travellers, *combatants, **changes):
    """A fight in its first round."""
    return turns.settle(replace(party(*travellers), fight=Fight("fight", 8, combatants, **changes))).state


def codes(result):
    return [note.text.code for note in result.notes]


def rolls(result):
    return [note.roll for note in result.notes if note.roll]


def public(result):
    return [note for note in result.notes if note.audience is Audience.EVERYONE]
