"""What a secret check has spent is not there to spend again while it waits for the GM."""

import pytest

from rules.frozen import replace
from rules.held_rolls import HeldRoll
from rules.ryuutama import checks, clock, lasting, magic, play, secret_rolls
from rules.ryuutama.checks import NO_EFFORT, Check, Effort
from rules.ryuutama.effect_kinds import EffectKind, RollKind
from rules.ryuutama.effects import Effect, Span
from rules.ryuutama.starters.spells import SPELLS
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Stat
from rules.words import Refused
from tests.builders import Always, traveller
from tests.rules.test_effects import given

SONG = Effect(EffectKind.ROLL, subject=RollKind.ANY, value=1, span=Span.NEXT_ROLL)


def rolled(table, effort=NO_EFFORT):
    return checks.roll_check(table, "ana", Check("lock", (Stat.STR, Stat.DEX)), Always(4), effort)


def in_secret(table, effort=NO_EFFORT):
    return secret_rolls.hold(table, rolled(table, effort)[0], HeldRoll("id", "ana", ()))


def released(table):
    return secret_rolls.release(replace(table, held_rolls=()), table.held_rolls[0]).state.traveller("ana")


def test_a_bonus_for_the_next_roll_counts_once_unless_it_is_given_again():
    sung = lasting.add(Table((traveller(),)), "ana", "song", SONG).state
    held = in_secret(sung)
    again = lasting.add(held, "ana", "song", SONG).state

    assert held.travellers == sung.travellers
    assert [rolled(table)[1].total for table in (sung, held, again)] == [9, 8, 9]
    assert [len(released(table).effects) for table in (held, again)] == [0, 1]


def test_the_favour_comes_once_that_day_and_again_the_next():
    table = Table((traveller(favour=Table().calendar.season),))
    held = in_secret(table, Effort(favour=True))
    tomorrow = clock.dawn(held).state

    assert held.travellers == table.travellers
    assert [checks.favoured(one, one.traveller("ana")) for one in (held, tomorrow)] == [False, True]
    assert [len(released(one).marks) for one in (held, tomorrow)] == [1, 0]


def test_mp_spent_on_concentrating_cast_no_spell():
    spell = replace(next(one for one in SPELLS.values() if one.season and not one.ritual), cost=10)
    table = Table((traveller(seasons=(spell.season,)),))
    magic.require_castable(table, table.traveller("ana"), spell)
    held = in_secret(table, Effort(mind=True))

    with pytest.raises(Refused, match="no_mp"):
        magic.require_castable(held, held.traveller("ana"), spell)


def test_an_effect_on_a_fumble_goes_off_when_the_secret_fumble_is_released():
    table = given(Table((traveller(hp=10),)), "on a fumble: piercing damage 3 (until dawn)", "ana").state
    fumbled, _roll = checks.roll_check(table, "ana", Check("lock", (Stat.STR, Stat.DEX)), Always(1), NO_EFFORT)
    held = play.settle(secret_rolls.hold(table, fumbled, HeldRoll("id", "ana", ())), Always(1)).state

    told = secret_rolls.release(replace(held, held_rolls=()), held.held_rolls[0]).then(play.settle, Always(1))

    assert [one.traveller("ana").hp for one in (held, told.state)] == [10, 7]
