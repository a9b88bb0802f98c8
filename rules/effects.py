"""What every game's effects have in common: when one happens, to whom and for how long. Each game says what it does."""

from collections.abc import Sequence
from enum import StrEnum

from rules.words import Phrase, say, term


class When(StrEnum):
    """`USED` is when a spell is cast or an item used. The rest are things that happen to whoever has the effect."""

    USED = "used"
    EACH_ROUND = "each_round"
    EACH_DAWN = "each_dawn"
    HIT = "hit"
    CRITICAL = "critical"
    BEING_HIT = "being_hit"
    ATTACKING = "attacking"
    BEING_ATTACKED = "being_attacked"
    FUMBLE = "fumble"
    FIGHT_START = "fight_start"
    DEFEATED = "defeated"
    WEARING_OFF = "wearing_off"


class Whom(StrEnum):
    """`TARGET` is whoever was aimed at, the other party to a hit or, failing those, whoever has the effect."""

    TARGET = "target"
    USER = "user"
    ALLIES = "allies"
    ENEMIES = "enemies"
    OTHERS = "others"


class Span(StrEnum):
    NEXT_ROLL = "next_roll"
    ROUNDS = "rounds"
    FIGHT = "fight"
    HOURS = "hours"
    DAYS = "days"
    DAWN = "dawn"
    ADVENTURE = "adventure"
    WORN = "worn"
    CARRIED = "carried"
    ALWAYS = "always"


COUNTED = {Span.ROUNDS: "time.rounds", Span.HOURS: "time.hours", Span.DAYS: "time.days"}


def sentence(
    what: Phrase,
    when: When = When.USED,
    whom: Whom = Whom.TARGET,
    span: Span | None = None,
    count: int = 0,
    options: Sequence[Phrase] = (),
) -> Phrase:
    """A whole effect in words, such as `each round: heal 2, on oneself (3 rounds)`. Typed back, it is that effect."""
    for option in options if whom is Whom.TARGET else (*options, term(whom)):
        what = say("effect.and", first=what, second=option)
    if span is not None:
        what = say("effect.lasting", what=what, lasts=say(COUNTED[span], count=count) if span in COUNTED else span)
    return what if when is When.USED else say("effect.when", when=when, what=what)
