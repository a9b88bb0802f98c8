"""A campaign's own classes, skills and conditions, from the editor to the table."""

import pickle
from itertools import product

import pytest
from django.utils import translation
from django.utils.html import escape

from campaign.catalogues import spreadsheet
from campaign.catalogues.merging import as_posted
from campaign.catalogues.ryuutama.catalogues import GOODS
from campaign.catalogues.ryuutama.classes import CLASSES, CONDITIONS, SKILLS
from campaign.core import lists, store
from campaign.exchange.imports.kinds import KINDS
from campaign.exchange.imports.plans import Fate
from campaign.forecasts.models import Forecast
from rules.ryuutama import figures
from rules.ryuutama.combatants import monster_die
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.growth import xp_for
from rules.ryuutama.journey_forecast import Trip, setting_out
from rules.ryuutama.tables import Condition, Skill, Stat, TravellerClass
from tests.builders import Always, Faces, count_of
from tests.web.archiving import exported, imported
from tests.web.by_post import declare, played
from tests.web.casts import PICKS
from tests.web.deeds import undo
from tests.web.diary import save_page
from tests.web.forecasting import forecast
from tests.web.pages import errors, text_of
from tests.web.test_drafts import text as draft
from tests.web.test_television import make_link

NAVIGATOR, SKY, CURSE = TravellerClass.new("Navigator"), Skill.new("Read the sky"), Condition.new("Cursed")
READING = {"first_stat": "int", "second_stat": "spi", "against_topography": "on", "mp_cost": 2, "once_a_day": "on"}
READING |= {"moments": ["direction"], "only_then": "on", "reach": "touch", "spread": "area"}
READING |= {"effects": "direction +2 (until dawn)", "on_critical": "direction +4 (until dawn)", "on_fumble": "dazed 5"}


def add(cast, shelf, name, **fields):
    response = cast.gm.post("new_listed", shelf.kind, name=name, **fields)
    assert response.status_code == 302, errors(response)


def change(cast, shelf, called, **fields):
    uuid = cast.listed(shelf, called)
    form = cast.gm.get("edit_listed", shelf.kind, uuid).context["form"]
    saved = {bound.name: as_posted(bound.field, bound.initial) for bound in form}
    return cast.gm.post("edit_listed", shelf.kind, uuid, **saved | fields)


def remove(cast, shelf, name, **fields):
    return cast.gm.post("remove_listed", shelf.kind, cast.listed(shelf, name), **fields)


def make_ana_a_navigator(cast, *skills):
    add(cast, CLASSES, "Navigator", emblem="navigator", skills=skills, text="At sea. {{A smuggler.}}")
    cast.gm.do("traveller.remove", character=cast.ana.traveller, confirmed="yes")
    cast.ana.character = cast.create_character(cast.ana, "Anabel", traveller_class=NAVIGATOR, roles=["guide"])


@pytest.fixture
def sailing(cast):
    add(cast, SKILLS, "Read the sky", **READING)
    add(cast, SKILLS, "Sea legs", passive="march +2; capacity +1")
    add(cast, CONDITIONS, "Cursed", type="apart", effects="STR -1; camp -2", relentless="on", lingers="on")
    make_ana_a_navigator(cast, SKY, Skill.new("Sea legs"))
    return cast


def until_direction(cast):
    cast.set_out()
    cast.gm.do("day.finish_step")
    cast.gm.do("day.finish_step")


def bonuses(sheet, roll):
    return [modifier.value for modifier in figures.circumstances(sheet, roll)]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("shelf", [CLASSES, SKILLS, CONDITIONS], ids=lambda shelf: shelf.kind)
def test_a_standard_entry_comes_through_its_form_unchanged(shelf, language):
    with translation.override(language):
        for entry in shelf.starters:
            form = shelf.form({bound.name: bound.value() for bound in shelf.form(None, entry)}, entry)
            assert form.is_valid(), form.errors
            assert form.entry() == entry


def test_each_list_reads_back_equal_from_its_file_and_from_an_archive(sailing):
    sailing.campaign.refresh_from_db()
    for shelf, language in product((CLASSES, SKILLS, CONDITIONS), ("en", "es")):
        with translation.override(language):
            file = spreadsheet.write(shelf, shelf.read(sailing.campaign).values())
            assert {line.fate for line in KINDS[shelf.kind].plan(file, sailing.campaign).lines} == {Fate.PRESENT}

    copy = store.load(imported(exported(sailing.campaign), sailing.gm.user))
    assert [skill.name for skill in copy.travellers[-1].skills] == ["Read the sky", "Sea legs"]


def test_a_draft_tells_of_them_by_name(sailing):
    until_direction(sailing)
    sailing.ana.do("skill.use", character=sailing.ana.traveller, what=SKY)
    sailing.gm.do("condition.add", character=sailing.ana.traveller, condition=CURSE, severity=3)

    assert "Anabel put a skill to good use: Read the sky. Something came over Anabel: Cursed." in draft(sailing)


def test_a_sheet_follows_a_changed_description_and_its_link_survives_a_rename(sailing):
    mayor, who = save_page(sailing.gm, name="Mayor"), sailing.ana.traveller
    sailing.ana.read("sheet", who)
    change(sailing, SKILLS, "Sea legs", text="Taught by [[Mayor]]. {{For a bribe.}}")
    assert "Taught by" in sailing.ana.read("sheet", who)

    save_page(sailing.gm, mayor, name="Maren")
    save_page(sailing.gm, name="Mayor")

    assert sailing.ana.url("topic", mayor.uuid) in sailing.ana.read("sheet", who)
    assert "bribe" not in sailing.gm.read("print_sheet", who)


def test_a_new_class_is_offered_and_shown_everywhere_without_its_secret(sailing):
    ana = sailing.sheet(sailing.ana)
    assert (bonuses(ana, RollKind.MARCH), figures.capacity(ana)) == ([2], 13)
    pages = [sailing.ben.read("create_character"), sailing.ben.read("sheet", ana.id)]
    for page in map(text_of, pages):
        assert all(words in page for words in ("Navigator", "At sea.", "Read the sky", "march +2"))
    assert "smuggler" not in "".join(pages)
    assert "Navigator" in sailing.ben.read("party")


@pytest.mark.parametrize(
    ("faces", "gained", "conditions"),
    [((4, 4), [2], {}), ((6, 6), [4], {}), ((4, 3), [], {}), ((1, 1), [], {"dazed": 5})],
)
def test_a_skill_is_a_check_a_cost_and_effects(sailing, faces, gained, conditions):
    until_direction(sailing)
    assert "Read the sky" in sailing.ana.read("table")

    sailing.ana.do("skill.use", Faces(*faces), character=sailing.ana.traveller, what=SKY)

    ana, ben = sailing.sheet(sailing.ana), sailing.sheet(sailing.ben)
    assert (bonuses(ben, RollKind.DIRECTION), ana.conditions, ana.mp) == (gained, conditions, 10)


def test_a_skill_is_refused_out_of_its_moment_beyond_ones_means_and_twice_a_day(sailing):
    def refusal():
        return " ".join(errors(sailing.ana.send("skill.use", character=sailing.ana.traveller, what=SKY)).values())

    assert "only used when finding the way" in refusal()
    until_direction(sailing)
    change(sailing, SKILLS, "Read the sky", mp_cost=40)
    assert "it costs 40 MP" in refusal()
    change(sailing, SKILLS, "Read the sky", mp_cost=1)
    sailing.ana.do("skill.use", character=sailing.ana.traveller, what=SKY)
    assert "today" in refusal()
    sailing.gm.do("day.finish")
    sailing.gm.do("day.begin", kind="travel", weather="clear")
    assert sailing.sheet(sailing.ana).skills_used == ()


def test_a_declared_day_uses_a_skill_at_its_moment(sailing):
    sailing.set_out()
    declare(sailing.ben, camps="on")
    declare(sailing.ana, skills=[SKY.value])

    commands = [command for _name, command, _how in played(sailing, 4)]
    assert commands == ["skill.use", "day.roll", "day.supper", "day.roll"]


def test_a_skill_without_a_roll_takes_a_turn_and_a_condition_weighs_on_a_monster(cast):
    add(cast, CONDITIONS, "Cursed", type="apart", effects="STR -1", relentless="on")
    add(cast, SKILLS, "Evil eye", moments=["fight"], gold_cost=5, reach="any_area", effects="cursed 1")
    make_ana_a_navigator(cast, Skill.new("Evil eye"))
    cast.gm.do("fight.begin", typed="wolf")
    cast.gm.do("fight.all_initiatives", Always(6))
    while cast.state.battle.current.id != cast.ana.traveller:
        cast.gm.do("fight.act", action="defend")
    before, gold = monster_die(cast.state.battle.combatant("A"), Stat.STR), cast.sheet(cast.ana).gold

    cast.ana.do("skill.use", Faces(), character=cast.ana.traveller, what=Skill.new("Evil eye"), target="A")

    assert monster_die(cast.state.battle.combatant("A"), Stat.STR) == before - 2
    assert cast.sheet(cast.ana).gold == gold - 5
    assert cast.state.battle.current.id != cast.ana.traveller


def test_a_standard_rule_works_under_another_name_with_other_figures(cast):
    add(cast, SKILLS, "Fishing", works_as="hunt", figure=2, first_stat="spi", second_stat="spi", target=5)
    make_ana_a_navigator(cast, Skill.new("Fishing"))
    cast.set_out()
    before = sum(count_of(one, "ration") for one in cast.state.travellers)

    cast.ana.do("skill.use", Faces(4, 3), character=cast.ana.traveller, what=Skill.new("Fishing"))

    assert sum(count_of(one, "ration") for one in cast.state.travellers) + cast.state.today.spare_food == before + 4


def test_a_class_with_a_standard_skill_is_asked_its_question(cast):
    add(cast, CLASSES, "Navigator", emblem="sailor", skills=["weapon_training", "side_job"])
    picks = PICKS | {"name": "Uxía", "traveller_class": NAVIGATOR}

    assert cast.ana.send("traveller.create", **picks).status_code == 422
    who = cast.ana.do("traveller.create", **picks, trained="bow", side_job="hunt").new_id
    assert (cast.state.traveller(who).trained, cast.state.traveller(who).skills[-1].key) == ("bow", "hunt")


def test_an_own_class_can_be_the_second(sailing):
    who = sailing.ben.traveller
    sailing.gm.do("sheet.set", character=who, figure="level", value=4)
    sailing.gm.do("sheet.set", character=who, figure="xp", value=xp_for(5))
    assert "Navigator" in sailing.ben.read("growth", who)

    sailing.ben.do("traveller.level_up", character=who, hp=1, **{"class": NAVIGATOR})

    assert bonuses(sailing.sheet(sailing.ben), RollKind.MARCH) == [2]


def test_a_curse_adds_to_other_conditions_and_outlasts_the_dawn(sailing):
    for condition in (CURSE, "injured"):
        sailing.gm.do("condition.add", character=sailing.ana.traveller, condition=condition, severity=2)
    assert len(sailing.sheet(sailing.ana).conditions) == 2

    sailing.set_out()
    sailing.gm.do("day.finish_step")

    ana = sailing.sheet(sailing.ana)
    assert (ana.conditions, figures.die(ana, Stat.STR), bonuses(ana, RollKind.CAMP)) == ({CURSE: 2}, 4, [-2])
    assert "rest does not cure it" in sailing.ana.read("sheet", ana.id)


def test_a_fumbled_dawn_asks_for_nothing_when_no_condition_is_offered(cast):
    cast.gm.post("remove_starters", "conditions", confirmed="yes")
    cast.set_out()
    cast.gm.do("day.finish_step", Always(1))

    assert (cast.state.today.step, cast.sheet(cast.ana).conditions) == ("march", {})


def test_changing_and_removing_say_whom_they_touch_and_leave_undo_and_the_log_whole(sailing):
    until_direction(sailing)
    sailing.gm.do("condition.add", character=sailing.ana.traveller, condition=CURSE, severity=3)
    sailing.ana.do("skill.use", character=sailing.ana.traveller, what=SKY)
    change(sailing, SKILLS, "Read the sky", name="Stargazing")

    for shelf, name in ((SKILLS, "Stargazing"), (SKILLS, "Sea legs"), (CONDITIONS, "Cursed"), (CLASSES, "Navigator")):
        asked = remove(sailing, shelf, name)
        assert (asked.status_code, "Anabel" in asked.text) == (428, True)
        remove(sailing, shelf, name, confirmed="yes")

    ana = sailing.sheet(sailing.ana)
    assert (ana.classes, ana.skills, figures.die(ana, Stat.STR)) == ((NAVIGATOR,), [], 4)
    assert "Anabel uses Stargazing" in text_of(sailing.ben.read("table"))
    assert "Navigator" not in text_of(sailing.ben.read("create_character"))
    undo(sailing)
    undo(sailing)
    ana = sailing.sheet(sailing.ana)
    assert (ana.mp, ana.effects, ana.conditions, ana.skills_used) == (12, (), {}, ())


def test_a_forecast_takes_the_lists_to_its_process(sailing):
    sailing.set_out()
    trip = pickle.loads(pickle.dumps(Trip(setting_out(sailing.state))))

    assert bonuses(trip.table.traveller(sailing.ana.traveller), RollKind.MARCH) == [2]
    assert trip.play(Always(5)).arrived == 3


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"works_as": "hunt"}, "first_stat"),
        ({"target": 7}, "first_stat"),
        ({"works_as": "hunt", "first_stat": "dex"}, "target"),
        ({"works_as": "craft", "first_stat": "dex", "target": 7}, "target"),
        ({"works_as": "first_aid", "first_stat": "dex", "figure": 0}, "figure"),
        ({"figure": 3}, "figure"),
        ({"works_as": "side_job", "first_stat": "dex"}, "works_as"),
        ({"works_as": "heal", "first_stat": "dex", "spread": "area"}, "reach"),
        ({"name": "Ropes, knots"}, "name"),
    ],
)
def test_a_skill_that_could_not_be_played_is_refused_at_the_field_to_mend(fields, field):
    assert list(SKILLS.form({"name": "Knots"} | fields, None).errors) == [field]


def test_a_condition_and_a_skill_can_go_off_at_each_dawn(cast):
    add(cast, CONDITIONS, "Cursed", type="apart", effects="each dawn: piercing damage 3", relentless="on", lingers="on")
    add(cast, SKILLS, "Mending sleep", passive="each dawn: heal 1")
    make_ana_a_navigator(cast, Skill.new("Mending sleep"))
    cast.gm.do("sheet.set", character=cast.ana.traveller, figure="hp", value=5)
    cast.gm.do("effect.impose", who=[cast.ben.traveller], effects="cursed 2")

    cast.set_out()

    assert (cast.sheet(cast.ana).hp, cast.sheet(cast.ben).hp) == (6, 9)


def test_names_stay_text_on_the_sheet_the_board_the_television_and_in_the_book(cast):
    odd = '<i>"Sea" 100%: a/b'
    add(cast, CONDITIONS, f"{odd} ill", type="apart", effects="STR -1")
    add(cast, SKILLS, f"{odd} art", first_stat="int", moments=["fight"])
    make_ana_a_navigator(cast, Skill.new(f"{odd} art"))
    change(cast, CLASSES, "Navigator", name=f"{odd} pilot")
    cast.gm.do("condition.add", character=cast.ana.traveller, condition=Condition.new(f"{odd} ill"), severity=9)
    cast.fight()
    pages = {
        "art": cast.ana.read("sheet", cast.ana.traveller),
        "ill": cast.visitor.client.get(make_link(cast)).text,
        "pilot": cast.ana.get("book_party").getvalue().decode(),
    }

    for name, page in pages.items():
        assert escape(f"{odd} {name}") in page
        assert odd not in page
    cast.ana.do("skill.use", character=cast.ana.traveller, what=Skill.new(f"{odd} art"))
    assert escape(f"{odd} art") in cast.gm.read("table")
    assert cast.state.battle.declared


def test_an_imported_target_takes_the_place_of_the_topography(cast):
    (line,) = KINDS[SKILLS.kind].plan(b"Name,Target\nHunt,9", cast.campaign).lines

    assert (line.normal["target"], line.normal.get("against_topography")) == (9, None)


def test_a_class_with_many_long_names_of_skills_reads_back_from_its_file(cast):
    names = [f"{number} {'long ' * 10}skill" for number in range(9)]
    for name in names:
        add(cast, SKILLS, name)
    add(cast, CLASSES, "Sage", emblem="scholar", skills=list(map(Skill.new, names)))
    cast.campaign.refresh_from_db()
    lists.activate(cast.campaign)

    file = spreadsheet.write(CLASSES, CLASSES.read(cast.campaign).values())

    assert not KINDS[CLASSES.kind].plan(file, cast.campaign).changes


def test_a_forecast_makes_the_campaigns_own_food(cast):
    add(cast, GOODS, "Ship's biscuit", kind="ration")
    add(cast, SKILLS, "Bake", effects="make 2 × “Ship's biscuit”")
    make_ana_a_navigator(cast, Skill.new("Bake"))

    forecast(cast.gm, "journey", road="typed", terrain_0="grassland", km_0=300, known_0="on", refill_days=1)

    assert not any(run["hungry"] for run in Forecast.objects.get().runs[0])
