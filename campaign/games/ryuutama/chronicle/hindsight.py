"""A creature whose name the GM gives during a fight is told by that name from the start, as the party would tell it."""

from collections.abc import Iterable, Iterator
from typing import Any

from campaign.journal.drafts import Told
from rules.fights import ENDING_NOTES, counted
from rules.words import Phrase, say

ARRIVALS = ("fight.began", "fight.enemies_joined")


def _names(fight: Iterable[Told], *codes: str) -> list[Any]:
    """One for each of the foes that these notes count, and None for an unknown one."""
    groups: list[Any] = [phrase.params["foes"] for _event, phrase in fight if phrase.code in codes]
    return [one.params.get("name") for foes in groups for one in foes for _each in range(one.params.get("count", 0))]


def _without(names: list[Any], others: list[Any]) -> list[Any]:
    return [name for at, name in enumerate(names) if name and names[: at + 1].count(name) > others.count(name)]


def _retold(fight: list[Told]) -> Iterator[Told]:
    """A knowledge check is a moment of the story, so those that it names stay unknown until then."""
    values = (value for _event, phrase in fight for value in phrase.params.values() if isinstance(value, Phrase))
    by_letter: dict[Any, Phrase] = {foe.params["letter"]: foe for foe in values if foe.code == "foe.named"}
    learnt: list[Any] = [foe.params["name"] for foe in by_letter.values()]
    learnt += _without(_names(fight, *ENDING_NOTES.values()), learnt)
    learnt = _without(learnt, _names(fight, *ARRIVALS, "fight.allies_joined", "fight.recognised"))
    all_alike = learnt and learnt.count(learnt[0]) == _names(fight, *ARRIVALS).count(None)
    any_of_them = say("foe.named", name=learnt[0], letter="") if all_alike else None

    def known(value: Any) -> Any:
        is_unknown = isinstance(value, Phrase) and value.code == "foe.unknown"
        return by_letter.get(value.params["letter"], any_of_them or value) if is_unknown else value

    for event, phrase in fight:
        params = {name: known(value) for name, value in phrase.params.items()}
        if phrase.code in ARRIVALS and None in (names := _names([(event, phrase)], phrase.code)):
            params["foes"] = counted([name or (learnt.pop(0) if learnt else None) for name in names])
        yield event, Phrase(phrase.code, params)


def named(notes: Iterable[Told]) -> Iterator[Told]:
    fight: list[Told] = []
    for event, phrase in notes:
        if phrase.code == "fight.began":
            yield from _retold(fight)
            fight = []
        fight.append((event, phrase))
    yield from _retold(fight)
