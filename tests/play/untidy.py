"""Playing a campaign at random, and going back to the few moments that between them show all that went wrong."""

from dataclasses import fields, is_dataclass

from django.db import transaction

from campaign.core.dice import ServerDice
from campaign.core.games import installed_games
from rules.words import Refused
from tests.play import dodecaedro, persona, ryuutama

PLAYERS = {"ryuutama": ryuutama.Game, "persona": persona.Game, "dodecaedro": dodecaedro.Game}
MOST_ACTIONS = 2_000
MISHAP_ONE_IN = 12


def _marks(value):
    if is_dataclass(value):
        for field in fields(value):
            held = getattr(value, field.name)
            if held and held != field.default:
                yield f"{type(value).__name__}.{field.name}"
            yield from _marks(held)
    elif isinstance(value, tuple):
        for one in value:
            yield from _marks(one)


def marks(state):
    """Each field that is in use, as `Traveller.dead`. Of a fight that is over, only its ending counts."""
    found = set(_marks(state))
    if state.fight and not state.fighting:
        found = found - set(_marks(state.fight)) | {"Fight.ending"}
    return found


def mishaps(game, table, chance):
    """What the random players seldom or never bring upon themselves."""
    who = chance.choice(installed_games()[game].characters(table))
    if who.away or len(table.party) > 2:
        yield "character.aside", {"character": who.id, "away": not who.away}
    yield "dice", {"dice": "2d6+1", chance.choice(["private", "blind"]): True}
    secret = {"private": chance.choice([True, False])}
    if game == "ryuutama":
        yield "check", {"character": who.id, "tap": "str+dex", "mind": True} | secret
        yield "effect.impose", {"who": [who.id], "effects": "poisoned 9; suspend poisoned (6 hours)"}
        if len(table.party) > 2:
            yield "sheet.set", {"character": who.id, "figure": "hp", "value": chance.choice([0, -40])}
        for foe in [one for one in table.battle.combatants if one.monster][:1] if table.fighting else ():
            yield "effect.impose", {"who": [foe.id], "effects": "sick 20; to hit -2 (3 rounds)"}
    if game == "persona":
        yield "check", {"character": who.id, "attribute": next(iter(who.attributes)), "modifier": -90} | secret
        for one in (who, *table.foes[:1]) if table.fighting else ():
            yield "fight.ailment", {"character": one.id, "ailment": "poison", "turns": 3}


def moments(cast, wanted, seed):
    """Puts the campaign in one state after another, until each of the `wanted` marks has been shown.

    Gives each state after its number and how many there are.
    """
    game = cast.campaign.game_name
    player, saved, missing, table = PLAYERS[game](cast, seed), [], set(wanted), cast.state
    chance, dice = player.random, ServerDice(player.random)
    for _ in range(MOST_ACTIONS):
        if chance.randrange(MISHAP_ONE_IN):
            name, args = player.next_command(table)
        else:
            name, args = chance.choice(list(mishaps(game, table, chance)))
        try:
            cast.gm.do(name, dice, **args)
        except Refused:
            continue
        table = cast.state
        saved.append((transaction.savepoint(), marks(table)))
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
