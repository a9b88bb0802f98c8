"""A game whose dice wear down as they are used and come back with a rest, and whose rolls find things."""

import pytest

from campaign.core.wording import word
from rules.frozen import replace
from rules.homebrew import checks
from rules.homebrew.belongings import with_gear
from rules.homebrew.definition import (
    Ask,
    AskKind,
    Check,
    Effect,
    Enemy,
    Field,
    FieldKind,
    Gear,
    Holder,
    Section,
    SheetChange,
)
from rules.homebrew.figures import Figures
from rules.homebrew.sheets import Item, Sheet
from rules.words import Refused
from tests.builders import Always
from tests.games.homebrew.deeds import company_of, figure
from tests.games.homebrew.designs import game, table_of

TORCH = Gear("torch", "Torch", values={"burn": "d4 + @{grit}"})
GAME = game(
    Field("climb", "Climb", FieldKind.DIE, section="talents", start="10"),
    Field("grit", "Grit", section="talents", start="2", maximum=9),
    Field("knacks", "Knacks", FieldKind.SKILLS, section="talents", steps=(4, 6, 8)),
    Field("burn", "Burn", FieldKind.DICE, Holder.ITEMS),
    Field("wick", "Wick", FieldKind.POOL, Holder.ITEMS, formula="3"),
    sections=(Section("talents", "Talents"),),
    gear=(TORCH,),
    checks=(
        Check(
            "strain",
            "Strain",
            dice="@{ask.stat} + 1",
            asks=(Ask("stat", "Stat", AskKind.STAT, ("climb", "grit", "knacks")),),
            effects=(Effect(SheetChange.HARM, "ask.stat", "1"),),
        ),
        Check("rest", "Rest", effects=(Effect(SheetChange.RESTORE, "section.talents"),)),
        Check("search", "Search", dice="d6", effects=(Effect(SheetChange.GAIN, "torch"),)),
        Check("light", "Light", dice="d6", effects=(Effect(SheetChange.HARM, "wick", "1"),)),
        Check("hurl", "Hurl", dice="d6", effects=(Effect(SheetChange.USE_UP, "torch"),)),
        Check("wave", "Wave", dice="max(1, @{item.burn})"),
    ),
)


def after(sheet, *made):
    for key, _bar, stat in (one.partition("|") for one in made):
        sheet = (
            checks.perform(table_of(GAME, sheet), key, "ana", {"stat": stat}, Always(2)).state.character("ana").sheet
        )
    return sheet


def test_a_rest_gives_back_what_harm_took_and_no_more():
    fresh = Sheet({"climb": 10, "grit": 2}, {"knacks": {"Knots": 8}})
    worn = after(fresh, *["strain|climb"] * 5, "strain|grit", "strain|knacks:Knots")

    assert (worn.values["climb"], worn.values["grit"], worn.skills) == (4, 1, {"knacks": {"Knots": 6}})
    assert after(worn, "rest") == after(worn, "rest", "rest") == fresh


@pytest.mark.parametrize(("typed", "rested"), [(4, 10), (10, 10), (12, 12)])
def test_a_worn_die_that_is_changed_by_hand_rests_to_the_better_of_the_two(typed, rested):
    worn = after(Sheet(), "strain|climb")

    assert after(Figures(GAME, worn).set("climb", typed), "rest").values == {"climb": rested}


def test_what_is_found_joins_its_like_and_a_full_sheet_refuses_no_roll():
    full = Sheet(items=tuple(Item(f"i{at}", f"Thing {at}") for at in range(100)))

    assert [(one.name, one.count) for one in after(Sheet(), "search", "search").items] == [("Torch", 2)]
    assert after(full, "search") == full


def test_an_item_is_used_up_one_at_a_time_until_there_is_none():
    assert after(Sheet(), "search", "search", "hurl").items[0].count == 1
    with pytest.raises(Refused, match="lacks_item"):
        after(Sheet(), "search", "hurl", "hurl")


@pytest.mark.parametrize("blind", [False, True])
def test_using_one_of_several_wears_only_that_one(db, blind):
    cast, seen = company_of(GAME), []
    for tap in ("search", "search", "search", "light", "hurl"):
        cast.ana.do("check", Always(2), character=cast.ana.character, tap=tap, blind=blind)
        for held in cast.state.held_rolls:
            cast.gm.do("roll.release", roll=held.id)
        seen.append([(one.count, one.values.get("wick", 3)) for one in cast.state.sheet_of(cast.ana.character).items])

    assert seen[2:] == [[(3, 3)], [(1, 2), (2, 3)], [(2, 3)]]


def test_gear_that_a_roll_finds_is_no_secret():
    armed = replace(GAME, enemies=(Enemy("thief", "Thief", gear=("torch",)),))

    assert (armed.is_secret(TORCH), replace(armed, checks=()).is_secret(TORCH)) == (False, True)


def test_a_secret_rolls_wear_and_finds_wait_for_the_gm(db):
    cast = company_of(GAME)
    for tap in ("strain|climb", "search"):
        cast.ana.do("check", Always(2), character=cast.ana.character, tap=tap, blind=True)
    assert (figure(cast, cast.ana, "climb"), cast.state.sheet_of(cast.ana.character).items) == (10, ())

    for held in cast.state.held_rolls:
        cast.gm.do("roll.release", roll=held.id)
    assert (figure(cast, cast.ana, "climb"), cast.state.sheet_of(cast.ana.character).items[0].name) == (8, "Torch")

    cast.ana.do("check", character=cast.ana.character, tap="rest")
    assert figure(cast, cast.ana, "climb") == 10
    assert "everything in Talents" in cast.ben.read("house_rules")


def test_a_sum_reads_as_its_rule_was_written():
    def rolled(key):
        return checks.perform(table_of(GAME, with_gear(Sheet(), TORCH)), key, "ana", {}, Always(2)).notes[0].roll

    assert rolled("wave").working.notation == "max(1, d4 + Grit)"
    assert [word(one.reason) for one in rolled("strain").modifiers] == ["by the rule"]
