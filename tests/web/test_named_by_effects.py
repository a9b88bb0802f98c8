"""What effects name, when it is removed, renamed or mistyped, and a fight full of them in an archive."""

import pytest
from bs4 import BeautifulSoup

from campaign.catalogues import versions
from campaign.catalogues.ryuutama.catalogues import GOODS, MONSTERS
from campaign.catalogues.ryuutama.classes import CONDITIONS
from campaign.catalogues.ryuutama.effects import parse
from campaign.catalogues.ryuutama.lands import TERRAINS, WEATHERS
from campaign.core.undo import undoable
from campaign.exchange.imports.kinds import KINDS
from rules.ryuutama.tables import Terrain
from tests.web.archiving import exported, imported
from tests.web.casts import Person, seat
from tests.web.test_abilities import as_sent
from tests.web.test_classes import add, change, remove
from tests.web.undoing import pieces_in_play

WITCH = """Call | caster, no roll, besides its action | summon 1 × “Imp”; weather turns to Gale (2 rounds)
Hex | no roll | heal 1, only in Sea; heal 1, only while Seasick; sleep (2 rounds)"""


def add_monster(cast, name, **fields):
    blank = {bound.name: bound.value() or 0 for bound in MONSTERS.form(None, None) if bound.field.required}
    add(cast, MONSTERS, **blank | fields | {"name": name})


@pytest.fixture
def witch(cast):
    add(cast, CONDITIONS, "Seasick", type="apart", effects="DEX -1")
    add(cast, TERRAINS, "Sea", difficulty=8, speed=TERRAINS.form.base_fields["speed"].initial, scenery="sea")
    add(cast, WEATHERS, "Gale", adds=1, sky="cloudy")
    add_monster(cast, "Imp")
    add_monster(cast, "Witch", initiative=40, abilities=WITCH)
    return cast.listed(MONSTERS, "Witch")


def test_a_removed_entry_stays_in_the_effects_that_name_it_and_is_offered_to_no_other(cast, witch):
    before = MONSTERS.read(cast.campaign)[witch]
    for shelf, name in ((CONDITIONS, "Seasick"), (TERRAINS, "Sea"), (WEATHERS, "Gale")):
        assert "it still works for: Witch" in remove(cast, shelf, name).text
        remove(cast, shelf, name, confirmed="yes")

    page = cast.gm.read("edit_listed", "monsters", witch)
    reply = cast.gm.post("edit_listed", "monsters", witch, **as_sent(page))

    own = BeautifulSoup(page, "html.parser").select("option[value*=':']")
    assert [option.has_attr("selected") for option in own] == [True] * 3
    assert (reply.status_code, MONSTERS.read(cast.campaign)[witch]) == (302, before)


def test_a_name_that_a_removed_entry_had_means_the_one_that_has_it_now(cast):
    remove(cast, TERRAINS, "swamp", confirmed="yes")
    change(cast, TERRAINS, "desert", name="Swamp")

    assert parse("heal 1, only in swamp")[0].only_in is Terrain.DESERT


@pytest.mark.parametrize(
    ("shelf", "old", "new"), [(CONDITIONS, "sick", "Fuego"), (TERRAINS, "desert", "snow"), (WEATHERS, "fog", "Swamp")]
)
def test_a_name_that_an_effect_would_read_as_something_else_is_refused(cast, shelf, old, new):
    assert "could not tell the two apart" in change(cast, shelf, old, name=new).text


def test_neither_a_copy_nor_an_earlier_version_brings_a_weather_that_is_named_as_a_terrain(cast):
    other = seat(cast.campaign.game_name)
    for each in (other, cast):
        add(each, WEATHERS, "Mire", adds=1, sky="cloudy")
    change(cast, WEATHERS, "Mire", name="Haze")
    change(cast, TERRAINS, "desert", name="Mire")
    version = versions.of(WEATHERS, cast.campaign).get()

    copied = cast.gm.post("copy_catalogue", WEATHERS.kind, source=other.campaign.pk)
    restored = cast.gm.post("catalogue_versions", WEATHERS.kind, version=version.uuid)

    assert ["Mire: A terrain has that name." in reply.text for reply in (copied, restored)] == [True, True]
    assert "Mire" not in [weather.name for weather in WEATHERS.read(cast.campaign).values()]


def test_a_creature_with_quotes_in_its_name_is_still_summoned_after_its_summoner_is_saved(cast, witch):
    for old, new in (("Imp", "Imp | «Ash»"), ("Imp | «Ash»", 'Imp | "Soot"')):
        change(cast, MONSTERS, old, name=new)
        cast.gm.post("edit_listed", "monsters", witch, **as_sent(cast.gm.read("edit_listed", "monsters", witch)))
    cast.fight("Witch")

    cast.gm.do("fight.ability", ability=0)

    assert cast.state.battle.combatant("B").monster.name == 'Imp | "Soot"'


def test_an_import_points_out_a_summons_that_neither_the_bestiary_nor_the_file_has(cast):
    table = "Name,Level,HP,Effects\nImp,1,5,\nWitch,2,9,summon 1 × “Imp”; summon 1 × “Lobo”; summon 1 × “Wlof”\n"

    notes = KINDS["monsters"].plan(table.encode(), cast.campaign).notes

    assert ["“Wlof”" in note for note in notes if "The bestiary has no" in note] == [True]


def test_an_archive_made_in_mid_fight_comes_back_equal_and_undoes(cast, witch):
    add(cast, GOODS, "Ring", kind="other", effects="immune to Seasick (while worn); each round: heal 1 (while worn)")
    cast.gm.do("item.add", character=cast.ana.traveller, kind=cast.listed(GOODS, "Ring"))
    cast.gm.do("item.equip", character=cast.ana.traveller, item=cast.sheet(cast.ana).items[-1].id)
    cast.set_out()
    cast.fight("Witch")
    before = pieces_in_play(cast.campaign)
    cast.gm.do("fight.ability", ability=0)
    cast.gm.do("fight.ability", ability=1, target=cast.ana.traveller)

    copy = imported(exported(cast.campaign), cast.gm.user)

    assert len(cast.sheet(cast.ana).standing_effects) == 4  # the ring's, her sleep, and the weather to come back
    assert pieces_in_play(copy) == pieces_in_play(cast.campaign) != before
    for _ in range(2):
        Person(copy, "gm", "gm").do("undo", event=str(undoable(copy).uuid))
    assert pieces_in_play(copy) == before
