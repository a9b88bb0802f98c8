"""The campaign's meters: naming them, tapping them, and the counters of older campaigns."""

import pytest

from campaign.core import store
from campaign.core.log import notes_of
from rules.dodecaedro import meters
from rules.frozen import replace
from tests.builders import Faces
from tests.web.deeds import undo
from tests.web.pages import errors, form_with, text_of
from tests.web.test_correcting_fights import asks, sending
from tests.web.test_printing import paper


def gauges(company):
    """Ana's, as names with values and maxima."""
    state = company.state
    found = meters.read(state.meters.in_use, *meters.stored(state, company.ana.character))
    return [(one.name, one.value, one.maximum) for one in found]


def name(company, name, kind, **more):
    company.gm.do("meter.save", name=name, kind=kind, **more)


def test_the_gm_names_a_meter_and_a_player_taps_it_on_the_sheet(company):
    ana = company.ana
    company.gm.tap("Add it", "meters", name="Mana", kind="pool", maximum=10)

    ana.tap("−", "sheet", ana.character, amount=3)
    ana.tap("+", "sheet", ana.character)

    pages = [company.ben.read(page) for page in ("party", "table")] + [paper(ana, ana.character)]
    assert ["Mana8/10" in text_of(page).replace(" ", "") for page in pages] == [True] * 3
    assert company.ben.send("meter.change", who=ana.character, take="Mana").status_code == 403


@pytest.mark.parametrize(
    ("kind", "maximum", "change", "value"),
    [
        ("track", 6, {"add": "It"}, 6),
        ("track", 6, {"take": "It"}, 0),
        ("pool", 6, {"add": "It"}, 6),
        ("pool", 6, {"take": "It"}, 0),
        ("figure", "", {"add": "It"}, 1_500),
    ],
)
def test_a_meter_stops_at_its_bounds(company, kind, maximum, change, value):
    name(company, "It", kind, maximum=maximum)

    company.ana.do("meter.change", who=company.ana.character, amount="1.500", **change)

    assert gauges(company)[0][1] == value


def test_a_lower_maximum_loses_no_value_and_a_full_pool_stays_full(company):
    name(company, "Wounds", "track", maximum=10)
    name(company, "Mana", "pool", maximum=4)
    company.ana.do("meter.change", who=company.ana.character, add="Wounds", amount=8)

    for key, maximum in (("Wounds", 5), ("Mana", 9)):
        company.ana.do("sheet.maximum", character=company.ana.character, meter=key, maximum=maximum)

    assert gauges(company) == [("Wounds", 8, 5), ("Mana", 9, 9)]


def test_a_renamed_meter_keeps_its_values_and_dice_know_both_names(company):
    name(company, "Luck", "figure")
    company.ana.do("meter.change", who=company.ana.character, add="Luck", amount=3)
    assert "In use by: Anabel." in company.gm.read("meters")

    name(company, "Suerte", "figure", meter="Luck")

    done = company.ana.do("dice", Faces(1), character=company.ana.character, dice="1d6+Luck+suerte")
    assert (gauges(company), notes_of(done.event)[0].roll.total) == ([("Suerte", 3, None)], 7)


def test_a_new_meter_with_anothers_old_name_starts_empty(company):
    name(company, "Luck", "figure")
    company.ana.do("meter.change", who=company.ana.character, add="Luck")
    name(company, "Gold", "figure", meter="Luck")

    name(company, "Luck", "figure")

    assert gauges(company) == [("Gold", 1, None), ("Luck", 0, None)]


@pytest.mark.parametrize("back", [("meter.restore", {"meter": "XP"}), ("meter.save", {"name": "XP", "kind": "figure"})])
def test_removing_a_meter_says_whom_it_touches_and_its_values_come_back(company, back):
    name(company, "XP", "figure")
    company.ana.do("meter.change", who=company.ana.character, add="XP", amount=40)

    asks(company, sending(company.gm, "meter.remove", meter="XP"), "is in use by: Anabel.")
    assert gauges(company) == []
    assert (
        "no longer in use" in errors(company.ana.send("meter.change", who=company.ana.character, add="XP"))["__all__"]
    )

    company.gm.do(back[0], **back[1])
    assert gauges(company) == [("XP", 40, None)]


@pytest.mark.parametrize(
    ("sent", "field", "problem"),
    [
        ({"name": "wounds"}, "name", "already a meter"),
        ({"name": "Wounds, Mana"}, "name", "one meter at a time"),
        ({"name": "Gold", "kind": "figure", "takes_damage": "on"}, "kind", "plain figure"),
    ],
)
def test_a_meter_that_cannot_be_is_refused_in_words(company, sent, field, problem):
    name(company, "Wounds", "track")

    assert problem in errors(company.gm.send("meter.save", **{"kind": "track"} | sent))[field]


def test_a_stale_form_does_not_overwrite_a_meter(company):
    name(company, "Wounds", "track")
    action, data = form_with(company.gm.read("meters"), "Save", "Wounds")
    name(company, "Heridas", "track", meter="Wounds")

    assert company.gm.client.post(action, data).status_code == 409


def test_an_older_campaigns_counters_are_its_meters_and_undo_goes_back_to_them(company):
    company.gm.do("fight.begin", name="Guards", count=2)
    now = company.state
    sheet = replace(now.character(company.ana.character), counters={"Stress": 1, "Wounds": 2})
    old = now.with_fight(counters=("Wounds", "Fear")).with_character(sheet)
    store.write(company.campaign, store.diff(company.campaign, now, old))
    counted = [("Wounds", 2, None), ("Fear", 0, None), ("Stress", 1, None)]
    assert gauges(company) == counted

    name(company, "Heridas", "track", meter="Wounds")
    undo(company)
    assert company.state == old

    company.gm.do("fight.end", ending="victory")
    company.gm.do("fight.begin", name="Rats", count=2)
    assert gauges(company) == counted


def test_an_older_campaigns_counter_stays_when_its_last_value_is_rubbed_out(company):
    now = company.state
    old = now.with_character(replace(now.character(company.ana.character), counters={"Stress": 1}))
    store.write(company.campaign, store.diff(company.campaign, now, old))

    company.ana.do("meter.change", who=company.ana.character, take="Stress")

    assert gauges(company) == [("Stress", 0, None)]


def test_someone_is_out_for_as_long_as_any_meter_that_puts_out_says_so(company):
    ana = company.ana.character
    for meter in ("Wounds", "Fear"):
        name(company, meter, "track", maximum=3, puts_out=True)
        company.ana.do("meter.change", who=ana, add=meter, amount=3)

    def is_out_after(command, **args):
        company.gm.do(command, **args)
        return ana in company.state.battle.out

    assert is_out_after("fight.begin", name="Rats", count=2)
    assert is_out_after("meter.change", who=ana, take="Wounds")
    assert not is_out_after("sheet.maximum", character=ana, meter="Fear", maximum=5)
    assert is_out_after("meter.save", meter="Wounds", name="Wounds", kind="track", maximum=2, puts_out=True)
    assert not is_out_after("meter.remove", meter="Wounds", confirmed="yes")


def test_removing_a_meter_names_the_creatures_that_have_it(company):
    name(company, "Life", "pool")
    company.gm.tap("Save", "new_listed", "creatures", name="Wolf", maxima="life 4")

    asks(company, sending(company.gm, "meter.remove", meter="Life"), "is in use by: Wolf.")


def test_wounds_that_become_life_in_a_fight_heal_nobody_and_hurt_nobody(company):
    name(company, "Wounds", "track", maximum=10, puts_out=True)
    company.gm.do("fight.begin", name="Rats", count=2, maxima="Wounds 3")
    company.gm.do("fight.mark", who=[company.ana.character, "A1"], add="Wounds", amount=3)
    before = company.state

    name(company, "Life", "pool", meter="Wounds", maximum=10, puts_out=True)

    assert (gauges(company), company.state.battle.out) == ([("Life", 7, 10)], ("A1",))
    name(company, "Wounds", "track", meter="Wounds", maximum=10, puts_out=True)
    assert (company.state.characters, company.state.battle) == (before.characters, before.battle)
