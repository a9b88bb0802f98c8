"""Reading Ryuutama's blows from the log."""

from collections.abc import Iterator

from campaign.combats.blows import Blow, BlowReader
from rules.words import Phrase, say


def _read(lines: list[Phrase]) -> Iterator[Blow]:
    """A traveller's hit has no line of its own: it is followed by the roll for damage."""
    hit = any(line.code == "attack.hit" or line.params.get("check") == say("check.damage") for line in lines)
    for line in lines:
        if line.code == "attack.made":
            yield Blow(line.params["target"], "hit" if hit or say("attack.critical") in lines else "miss")
        elif line.code == "effect.strikes":
            yield Blow(line.params["who"], "hit")


BLOWS = BlowReader(frozenset({"attack.made", "attack.hit", "attack.critical", "check.rolled", "effect.strikes"}), _read)
