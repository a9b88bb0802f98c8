"""A fight that has yet to begin. A game may extend it with its battlefield."""

from dataclasses import dataclass

from rules.words import Refused


@dataclass(frozen=True)
class Group:
    """`count` enemies of one kind. `monster` is its id in the campaign's bestiary."""

    monster: str
    count: int
    hidden: bool = False


@dataclass(frozen=True)
class Encounter:
    groups: tuple[Group, ...]
    name: str = ""

    @property
    def counts(self) -> dict[str, int]:
        """Of those that are in sight, by id."""
        return {group.monster: group.count for group in self.groups if not group.hidden}


def check_size(encounter: Encounter, most: int) -> None:
    if not any(encounter.counts.values()):
        raise Refused("refused.no_monsters", about="typed")
    if sum(group.count for group in encounter.groups) > most:
        raise Refused("refused.crowded", about="typed", most=most)
