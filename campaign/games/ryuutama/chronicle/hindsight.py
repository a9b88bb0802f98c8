"""A creature that the GM reveals during a fight is told by its name from the start, as the party would tell it."""

from collections.abc import Iterable
from typing import Any

from campaign.journal.drafts import Told
from rules.fights import counted
from rules.words import Phrase

ARRIVALS = ("fight.began", "fight.enemies_joined")


def _names(foes: Any) -> list[Any]:
    """One for each of those that a note counts, and None for an unknown one."""
    return [group.params.get("name") for group in foes for _one in range(group.params.get("count", 0))]


def _reveal(fight: list[Told], foe: Any) -> None:
    unknown = Phrase("foe.unknown", {"letter": foe.params["letter"]})
    if any(foe in phrase.params.values() or phrase.code == "fight.recognised" for _event, phrase in fight):
        return  # they knew its name already
    to_count = True
    for at, (event, phrase) in enumerate(fight):
        params = {name: foe if value == unknown else value for name, value in phrase.params.items()}
        if to_count and phrase.code in ARRIVALS and None in (names := _names(params["foes"])):
            names[names.index(None)] = foe.params["name"]
            params["foes"], to_count = counted(names), False
        fight[at] = event, Phrase(phrase.code, params)


def named(notes: Iterable[Told]) -> list[Told]:
    earlier: list[Told] = []
    fight: list[Told] = []
    for event, phrase in notes:
        if phrase.code == "fight.began":
            earlier += fight
            fight = []
        elif phrase.code == "fight.revealed" and getattr(foe := phrase.params["who"], "code", "") == "foe.named":
            _reveal(fight, foe)
        fight.append((event, phrase))
    return earlier + fight
