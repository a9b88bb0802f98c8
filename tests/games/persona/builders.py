"""States for the tests of Persona's rules."""

from rules.frozen import replace
from rules.persona.fighters import Foe, Hero, Weapon
from rules.persona.state import Fight, Table
from rules.persona.tables import Affinity, Ailment, Arcana, Element, Stance, Stat


def _fighter(cls, name, *, affinities=(), ailments=(), stance="up", **given):
    """All five stats are 5, HP and SP are full, and each ailment has 3 turns left."""
    fighter = cls(
        id=name,
        name=name,
        arcana=Arcana.FOOL,
        stats={stat: given.pop(stat, 5) for stat in Stat},
        affinities={Element(element): Affinity(value) for element, value in dict(affinities).items()},
        ailments=dict.fromkeys(map(Ailment, ailments), 3),
        stance=Stance(stance),
        **{"hp": 0, "sp": 0, "weapon": Weapon("stick")} | given,
    )
    return replace(fighter, hp=given.get("hp", fighter.max_hp), sp=given.get("sp", fighter.max_sp))


def hero(name="ana", **given):
    return _fighter(Hero, name, persona="Echo", **given)


def foe(name="A", **given):
    return _fighter(Foe, name, **{"kind": name, "species": "shadow", "xp": 20} | given)


def in_fight(*fighters, **changes):
    """The first one's turn has begun, and the others follow in this order."""
    heroes, foes = (tuple(one for one in fighters if isinstance(one, cls)) for cls in (Hero, Foe))
    fight = Fight("fight", tuple(h.id for h in heroes), foes, 1, tuple(f.id for f in fighters), begun=True)
    return Table(heroes, fight=replace(fight, letters_used=len(foes)), **changes)
