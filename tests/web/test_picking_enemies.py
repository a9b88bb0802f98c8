"""Choosing enemies by name or from the list, with a catalogue of any size."""

import pytest
from bs4 import BeautifulSoup
from django.forms import ValidationError

from campaign.catalogues.contents import Contents
from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.catalogues.shelves import MAX_ENTRIES
from campaign.combats.picking import PAGE_SIZE
from campaign.combats.ryuutama.setups import FIGHTS
from campaign.combats.typed_enemies import read_groups
from campaign.core.wording import word
from rules.frozen import replace
from tests.builders import monster
from tests.games.kit import kits
from tests.web.casts import new_cast
from tests.web.forecasting import forecast
from tests.web.pages import form_with

NAMES = (
    "Grok, the Mighty",
    "Grok",
    "Peña",
    "Pena",
    "Cañón",
    "7 Sins",
    "Sin",
    "Unit x2",
    "Salt + Pepper",
    "バン",
    "パン",
)
KNOWN = {name: monster(name) for name in NAMES}


@pytest.mark.parametrize(
    ("typed", "groups"),
    [
        ("Grok, the Mighty", [("Grok, the Mighty", 1)]),
        ("2 × grok,the mighty, Grok", [("Grok, the Mighty", 2), ("Grok", 1)]),
        ("Grok, Grok, the Mighty x3", [("Grok", 1), ("Grok, the Mighty", 3)]),
        ("salt + pepper + sin", [("Salt + Pepper", 1), ("Sin", 1)]),
        ("Peña, Pena, 2 peñas, 3 penas", [("Peña", 1), ("Pena", 1), ("Peña", 2), ("Pena", 3)]),
        ("パン, バン", [("パン", 1), ("バン", 1)]),
        ("2 canones", [("Cañón", 2)]),
        ("7 Sins, 2 × 7 sins, 3 sins", [("7 Sins", 1), ("7 Sins", 2), ("Sin", 3)]),
        ("Unit x2", [("Unit x2", 1)]),
    ],
)
def test_a_whole_name_is_read_before_its_commas_numbers_or_accents(typed, groups):
    assert read_groups(typed, KNOWN) == groups


def test_a_loose_name_that_fits_two_is_not_guessed():
    with pytest.raises(ValidationError, match="could be: Peña; Pena"):
        read_groups("péna", KNOWN)


@pytest.mark.parametrize(("typed", "found"), [("Pena", ["Pena", "Peña"]), ("mighty grok", ["Grok, the Mighty"])])
def test_finding_is_loose_with_the_exact_name_first(typed, found):
    assert Contents(MONSTERS, 0, KNOWN).find(typed) == found


def test_the_bestiary_holds_two_names_that_differ_in_an_accent(cast):
    for name in ("Peña", "Pena"):
        cast.gm.post(
            "new_listed", "monsters", **form_with(cast.gm.read("new_listed", "monsters"), "Save")[1] | {"name": name}
        )

    assert {"Peña", "Pena"} <= {one.name for one in MONSTERS.read(cast.campaign).values() if type(one.name) is str}


def fill(people, shelf):
    """To the limit, with names from Beast 0000 up. Returns their ids."""
    starters = shelf.read(people.campaign)
    like = next(iter(starters.values()))
    shelf.add(people.campaign, (replace(like, name=f"Beast {n:04}") for n in range(MAX_ENTRIES - len(starters))))
    return [key for key in shelf.read(people.campaign) if key not in starters]


@pytest.fixture(params=[game for game, kit in kits().items() if kit.bestiary])
def crowded(request, db):
    people = new_cast(request.param)
    people.beasts = fill(people, people.kit.bestiary)
    return people


def press(person, page, words, **typed):
    """As a browser without JavaScript would."""
    action, data = form_with(page, words)
    return person.client.post(action, data | typed)


def foes(people):
    battle = people.state.battle
    if hasattr(battle, "foes"):
        return [word(foe.species) for foe in battle.foes]
    return [word(one.monster.name) for one in battle.combatants if one.monster]


def test_a_fight_begins_and_grows_from_a_full_catalogue_without_javascript(crowded):
    gm, first, last = crowded.gm, f"count_{crowded.beasts[30]}", f"count_{crowded.beasts[900]}"

    page = press(gm, gm.read("begin_fight"), "Find", find="beast", typed="Beast 0001").text
    page = press(gm, page, "Next").text
    assert first in page
    page = press(gm, page, "Find", find="0900", **{first: 2}).text
    assert press(gm, page, "Begin the fight", **{last: 1}).status_code == 303
    page = press(gm, gm.read("fight"), "Find", find="0900").text
    assert press(gm, page, "Add as enemies", **{last: 1}).status_code == 303

    assert foes(crowded) == ["Beast 0001", "Beast 0030", "Beast 0030", "Beast 0900", "Beast 0900"]


def test_htmx_gets_one_page_of_the_list_after_what_was_counted(crowded):
    counted = {f"count_{crowded.beasts[900]}": 3}

    reply = crowded.gm.post("pick_enemies", htmx=True, find="beast", page=2, **counted)

    boxes = BeautifulSoup(reply.text, "html.parser").select("[name^=count_]")
    shown = [crowded.beasts[900], *crowded.beasts[PAGE_SIZE : 2 * PAGE_SIZE]]
    assert ([box["name"] for box in boxes], boxes[0]["value"]) == ([f"count_{key}" for key in shown], "3")


def test_a_forecast_from_a_full_catalogue_can_be_begun(crowded):
    page = forecast(crowded.gm, "fight", **{f"count_{crowded.beasts[900]}": 1}).text

    press(crowded.gm, page, "Begin the fight")

    assert foes(crowded) == ["Beast 0900"]


def test_a_prepared_fight_keeps_what_is_on_other_pages(cast):
    beasts = fill(cast, MONSTERS)
    page = press(cast.gm, cast.gm.read("prepare_fight"), "Find", find="0900", name="Ambush", typed="wolf").text
    press(cast.gm, page, "Save", **{f"hide_{beasts[900]}": 2})
    [(uuid, saved)] = FIGHTS.read(cast.campaign).items()

    page = press(cast.gm, cast.gm.read("prepare_fight", uuid), "Next").text
    press(cast.gm, page, "Save", name="The ambush")

    assert (saved.name, [(group.count, group.hidden) for group in saved.groups]) == ("Ambush", [(1, False), (2, True)])
    [again] = FIGHTS.read(cast.campaign).values()
    assert (again.name, set(again.groups)) == ("The ambush", set(saved.groups))


def test_a_monster_that_was_counted_comes_though_it_has_just_been_removed(cast):
    wolf = cast.listed(MONSTERS, "Wolf")
    MONSTERS.mark_removed(cast.campaign, [wolf])

    cast.gm.do("fight.begin", typed="moss boar", **{f"count_{wolf}": 1})

    assert foes(cast) == ["Moss boar", "Wolf"]


def test_the_bestiary_is_paged_and_searched(cast):
    fill(cast, MONSTERS)

    pages = [
        cast.gm.read("catalogue", "monsters", **query)
        for query in ({}, {"find": "0900"}, {"find": "lobo", "page": "x"})
    ]

    assert [page.count('class="portrait tint') for page in pages] == [PAGE_SIZE, 1, 1]
