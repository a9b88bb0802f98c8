"""A kind of enemy as the GM writes it down, and the groups that are made from it."""

from dataclasses import dataclass, field

from rules.dodecaedro import fight
from rules.dodecaedro.state import Group, Meters, Weapon
from rules.frozen import replace
from rules.words import NameIndex


@dataclass(frozen=True)
class Creature:
    """It names meters as the GM does, and not by their keys, so that it can be taken to another campaign.

    `rank_skills` and `rank_turns` give each rank by its name or its number.
    """

    name: str
    skills: dict[str, int] = field(default_factory=dict)
    maxima: dict[str, int] = field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()
    ranks: int | None = None
    rank_names: tuple[str, ...] = ()
    rank_skills: dict[str, dict[str, int]] = field(default_factory=dict)
    rank_turns: tuple[str, ...] = ()
    secret: bool = True
    text: str = ""
    picture: str = ""
    picture_secret: bool = False

    @property
    def meter_names(self) -> list[str]:
        return [*self.maxima, *(weapon.meter for weapon in self.weapons if weapon.cost)]

    @property
    def rank_labels(self) -> NameIndex[str]:
        """Finds a rank's label, which is its name or else its number, from either."""
        names = (*self.rank_names, *[""] * ((self.ranks or 1) - len(self.rank_names)))
        labels = [name or str(number) for number, name in enumerate(names, 1)]
        return NameIndex((*((one, one) for one in labels), *((str(n), one) for n, one in enumerate(labels, 1))))


def make_group(meters: Meters, creature: Creature, count: int) -> Group:
    """A group of `count` creatures. If they are too few for all its ranks, they fill those at the front."""

    def key(name: str) -> str:
        return meter.key if (meter := meters.named(name)) else name

    labels = creature.rank_labels
    skills = {labels.find(rank): own for rank, own in creature.rank_skills.items()}
    turns = {labels.find(rank) for rank in creature.rank_turns}
    plain = fight.in_ranks(count, min(creature.ranks or 1, count), creature.rank_names[:count])
    labelled = ((labels.find(str(number)), rank) for number, rank in enumerate(plain, 1))
    return Group(
        "",
        creature.name,
        tuple(replace(rank, skills=skills.get(label, {}), own_turn=label in turns) for label, rank in labelled),
        creature.skills,
        creature.secret,
        picture=creature.picture,
        picture_secret=creature.picture_secret,
        maxima={key(name): most for name, most in creature.maxima.items()},
        weapons=tuple(replace(weapon, meter=key(weapon.meter)) for weapon in creature.weapons),
    )


def creature_of(meters: Meters, group: Group) -> Creature:
    """The reverse of `make_group`, for correcting a group."""
    names = {meter.key: meter.name for meter in meters.every}
    ranks = dict(zip(group.rank_labels, group.ranks, strict=True))
    named = max((number for number, rank in enumerate(group.ranks, 1) if rank.name), default=0)
    return Creature(
        group.name,
        group.skills,
        {names.get(key, key): most for key, most in group.maxima.items()},
        tuple(replace(weapon, meter=names.get(weapon.meter, weapon.meter)) for weapon in group.weapons),
        len(group.ranks),
        tuple(rank.name for rank in group.ranks[:named]),
        {label: rank.skills for label, rank in ranks.items() if rank.skills},
        tuple(label for label, rank in ranks.items() if rank.own_turn),
        group.secret,
        picture=group.picture,
        picture_secret=group.picture_secret,
    )
