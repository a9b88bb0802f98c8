"""How a run of results came out, in a few short sentences made from the lines that its reader may read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.core.log import Line, LogEntry
from campaign.core.wording import label, word
from rules.words import Phrase

SENTENCES = 4


class Weight(IntEnum):
    DETAIL = 1  # told only if nothing else is
    ROUTINE = 2
    NOTABLE = 3
    DECISIVE = 4


@dataclass(frozen=True)
class Headline:
    """How the notes of one code are told. A note replaces an earlier one with the same `topic`, `who` and `what`.

    `words` replace the note's own. A figure whose `after` is above its `before` is told as `risen` has it.
    The topics that it `settles` are no longer worth telling, whoever they were about.
    """

    weight: Weight
    topic: str = ""
    words: Any = None
    risen: "Headline | None" = None
    settles: tuple[str, ...] = ()


ENDINGS = ("victory", "defeat", "party_retreated", "enemies_retreated", "parley")
SHARED = {
    "fight.began": Headline(Weight.DECISIVE),
    **{f"fight.{how}": Headline(Weight.DECISIVE, settles=("fight.began", "foe", "fight.round")) for how in ENDINGS},
    "fight.enemies_joined": Headline(Weight.NOTABLE),
    "fight.round": Headline(Weight.DETAIL),
    "foe.defeated": Headline(Weight.NOTABLE, "foe"),
    "status.fainted": Headline(Weight.DECISIVE, "health"),
    "status.woke": Headline(Weight.NOTABLE, "health"),
    "adventure.began": Headline(Weight.NOTABLE),
    "adventure.scene": Headline(Weight.NOTABLE),
    "adventure.closed": Headline(Weight.DECISIVE),
    "level.reached": Headline(Weight.DECISIVE),
    "party.entered": Headline(Weight.NOTABLE, "party"),
    "party.left": Headline(Weight.NOTABLE, "party"),
    "sheet.edited": Headline(Weight.ROUTINE),
}


@dataclass(frozen=True)
class Outcome:
    text: str
    secret: bool


def outcome(
    events: Sequence[LogEntry], headlines: Mapping[str, Headline], retell: Callable[[Phrase], Phrase]
) -> Outcome:
    """`headlines` are the game's, and `retell` puts a note in story words.

    What was undone does not count, and secret lines do only if there are no others.
    """
    standing = [line for event in events if not event.undone for line in event.lines]
    if not standing:
        return Outcome(capfirst(_("undone")), all(event.secret for event in events))
    lines = [line for line in standing if not line.secret] or standing
    told = _weightiest([retell(line.text) for line in lines], SHARED | dict(headlines)) or [_in_brief(lines[-1])]
    return Outcome(" ".join(text if text[-1:] in ".!?…" else f"{text}." for text in told), lines[0].secret)


def _weightiest(phrases: list[Phrase], headlines: Mapping[str, Headline]) -> list[str]:
    """In the order that they happened. Among equals the latest are chosen."""
    said = _still_true([phrase for phrase in phrases if phrase.code in headlines], headlines)
    weighed = sorted((_headline(phrase, headlines).weight, place) for place, phrase in enumerate(said))
    chosen = [place for weight, place in weighed if weight > Weight.DETAIL] or [place for _weight, place in weighed]
    return [_sentence(said[place], _headline(said[place], headlines)) for place in sorted(chosen[-SENTENCES:])]


def _still_true(phrases: list[Phrase], headlines: Mapping[str, Headline]) -> list[Phrase]:
    """The last word on each topic. A figure goes from its first value to its last, unless they are equal."""
    last: dict[tuple[str, str, str], Phrase] = {}
    for phrase in phrases:
        headline, params = headlines[phrase.code], phrase.params
        about = (headline.topic or phrase.code, word(params.get("who")), word(params.get("what")))
        earlier = last.pop(about, None)
        if earlier and "before" in earlier.params and "before" in params:
            params = params | {"before": earlier.params["before"]}
        last = {other: said for other, said in last.items() if other[0] not in headline.settles}
        if "before" not in params or params["before"] != params.get("after"):
            last[about] = Phrase(phrase.code, params)
    return list(last.values())


def _headline(phrase: Phrase, headlines: Mapping[str, Headline]) -> Headline:
    headline = headlines[phrase.code]
    params: Any = phrase.params
    return headline.risen if headline.risen and params["after"] > params["before"] else headline


def _sentence(phrase: Phrase, headline: Headline) -> str:
    return capfirst(word(phrase, {phrase.code: headline.words} if headline.words else None))


def _in_brief(line: Line) -> str:
    if (roll := line.roll) is None:
        return label(line.text)
    verdict = roll.verdict or roll.outcome
    return f"{label(line.text)}: {roll.total}" + (f", {word(verdict)}" if verdict else "")
