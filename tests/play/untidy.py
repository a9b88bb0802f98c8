"""Playing a campaign at random, and going back to the few moments that between them show all that went wrong."""

from dataclasses import fields, is_dataclass

from django.db import transaction

from campaign.core.dice import ServerDice
from rules.words import Refused

MOST_ACTIONS = 2_000
MISHAP_ONE_IN = 12


def _fields_in_use(value):
    if is_dataclass(value):
        for field in fields(value):
            held = getattr(value, field.name)
            if held and held != field.default:
                yield f"{type(value).__name__}.{field.name}"
            yield from _fields_in_use(held)
    elif isinstance(value, tuple):
        for one in value:
            yield from _fields_in_use(one)


def fields_in_use(state):
    """Each field that is in use, as `Traveller.dead`. Of a fight that is over, only its ending counts."""
    found = set(_fields_in_use(state))
    if state.fight and not state.fighting:
        found = found - set(_fields_in_use(state.fight)) | {"Fight.ending"}
    return found


def mishaps(cast, table, chance):
    """What the random players seldom or never bring upon themselves."""
    who = chance.choice(cast.campaign.game.characters(table))
    if who.away or len(table.party) > 2:
        yield "character.aside", {"character": who.id, "away": not who.away}
    yield "dice", {"dice": "2d6+1", chance.choice(["private", "blind"]): True}
    yield from cast.kit.mishaps(table, who, {"private": chance.choice([True, False])}, chance)


def moments(cast, wanted, seed):
    """Puts the campaign in one state after another, until each of the `wanted` fields has been shown.

    Gives each state after its number and how many there are.
    """
    player, saved, missing, table = cast.kit.random_player(cast, seed), [], set(wanted), cast.state
    chance, dice = player.random, ServerDice(player.random)
    for _ in range(MOST_ACTIONS):
        if chance.randrange(MISHAP_ONE_IN):
            name, args = player.next_command(table)
        else:
            name, args = chance.choice(list(mishaps(cast, table, chance)))
        try:
            cast.gm.do(name, dice, **args)
        except Refused:
            continue
        table = cast.state
        saved.append((transaction.savepoint(), fields_in_use(table)))
        if not (missing := missing - saved[-1][1]):
            break
    assert not missing, "random play never got there"

    chosen, missing = [], set(wanted)
    while missing:
        chosen.append(max(range(len(saved)), key=lambda at: (len(missing & saved[at][1]), len(saved[at][1]))))
        missing -= saved[chosen[-1]][1]
    for number, at in enumerate(sorted(chosen, reverse=True)):  # a savepoint goes back, and never forward
        transaction.savepoint_rollback(saved[at][0])
        yield number, len(chosen), cast.state
