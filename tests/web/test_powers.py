"""Skills, spells, herbs and levels, from the pages that offer them."""

import pytest

from campaign.catalogues.ryuutama.catalogues import HERBS, SPELLS
from campaign.core.log import notes_of
from tests.builders import Always, count_of
from tests.web.by_post import declare
from tests.web.casts import PICKS


def last_codes(cast):
    return [note.text.code for note in notes_of(cast.campaign.events.first())]


def join(cast, calling, archetype="technical"):
    picks = PICKS | {"traveller_class": calling, "archetype": archetype, "trained": "bow"}
    cast.ana.character = cast.ana.do("traveller.create", name="Carmen", **picks).new_id
    return cast.ana.traveller


def to_step(cast, step):
    cast.set_out()
    while cast.state.today.step != step:
        cast.gm.do("day.finish_step")


@pytest.mark.parametrize(
    ("calling", "skill", "button", "typed"),
    [
        ("minstrel", "Lore", "Roll", {"difficulty": 7}),
        ("minstrel", "Music", "Roll", {}),
        ("hunter", "Track", "Roll", {}),
        ("hunter", "Hunt", "Roll", {}),
        ("hunter", "Butcher", "Creature A", {}),
        ("healer", "Heal", "Benito", {}),
        ("healer", "First aid", "Benito", {}),
        ("healer", "Gather herbs", "Ditch mint", {}),
        ("artisan", "Craft", "Sleeping bag", {}),
        ("artisan", "Repair", "Blade (Benito)", {}),
        ("noble", "Etiquette", "Roll", {"versus": "d6+d6"}),
        ("noble", "Learning", "Roll", {}),
    ],
)
def test_every_rolled_skill_works_from_the_sheet(cast, calling, skill, button, typed):
    who, ben = join(cast, calling), cast.ben.traveller
    to_step(cast, "march")
    cast.gm.do("effect.impose", who=[ben], effects="piercing damage 3; injured 9")
    cast.gm.do("item.set", character=ben, item=1, figure="durability", value=1)
    cast.gm.do("item.add", character=who, kind=cast.listed(HERBS, "Knitleaf"))
    cast.gm.do("fight.begin", typed="wolf")
    cast.gm.do("fight.set", who="A", figure="hp", value=0)
    if calling == "minstrel":
        cast.ana.tap("Learn", "sheet", who, within="Learn a song")
    if calling == "artisan":
        cast.ana.tap("Shelter", "growth", who)

    assert cast.ana.tap(button, "sheet", who, within=skill, **typed).status_code == 200
    assert f"Carmen · {skill}" in cast.ben.read("table")


@pytest.mark.parametrize(
    ("calling", "step", "skill", "offered"),
    [
        ("hunter", "march", "hunt", False),
        ("hunter", "forage", "hunt", True),
        ("hunter", "camp", "hunt", True),
        ("healer", "march", "gather", True),
        ("healer", "camp", "gather", False),
    ],
)
def test_a_skill_is_offered_at_its_step_and_only_to_its_player(cast, calling, step, skill, offered):
    join(cast, calling)
    to_step(cast, step)

    field = f'name="what" value="{skill}"'
    assert (field in cast.ana.read("table"), field in cast.ben.read("table")) == (offered, False)


@pytest.fixture
def caster(cast):
    who = join(cast, "healer", "magic")
    assert "Carmen has something left to choose" in cast.ana.read("table")
    cast.ana.tap("Summer", "growth", who)
    picks = [cast.listed(SPELLS, name) for name in ("Bark coat", "Jar of light")]
    cast.ana.tap("Write them", "growth", who, spells=picks)
    return who


def test_a_new_caster_picks_a_season_and_a_grimoire_and_casts_from_the_sheet(cast, caster):
    assert "Carmen has something" not in cast.ana.read("table")

    cast.ana.tap("Benito", "sheet", caster, within="Bark coat")

    assert cast.sheet(cast.ana).mp == 14
    assert "spell.cast" in last_codes(cast)


def casters_turn(cast, caster):
    cast.gm.do("fight.begin", typed="wolf")
    cast.ana.do("fight.initiative", Always(6), who=caster)
    cast.gm.do("fight.all_initiatives")


def test_on_the_board_a_spell_takes_the_turn_and_a_stale_one_is_refused(cast, caster):
    casters_turn(cast, caster)
    stale = {"character": caster, "what": cast.listed(SPELLS, "Nettle whip"), "target": "A"}
    stale["at"] = cast.ana.get("fight").context["board"]["at"]

    cast.ana.tap("Creature A", "fight", within="Nettle whip")

    assert (cast.sheet(cast.ana).mp, cast.state.battle.current.id == caster) == (14, False)
    assert cast.ana.send("spell.cast", **stale).status_code == 409


def test_a_spell_that_is_all_text_waits_for_the_gms_ruling(cast, caster):
    casters_turn(cast, caster)
    cast.ana.do("spell.cast", character=caster, what=cast.listed(SPELLS, "Jar of light"), target=caster)
    assert "Waiting for the GM to say" in cast.ben.read("fight")

    cast.gm.tap("End the turn", "fight", text="The wolf blinks.")

    assert cast.state.battle.current.id != caster


def test_a_herb_is_used_from_the_sheet_and_the_gm_can_end_its_effect(cast):
    who = cast.ana.traveller
    cast.ana.do("item.add", character=who, kind=cast.listed(HERBS, "Mulefoot"))
    assert "spoils in 24 hours" in cast.ana.read("sheet", who)

    cast.ana.tap("Benito", "sheet", who, within="1 left")
    assert (count_of(cast.sheet(cast.ana), "herb"), "March +2" in cast.ben.read("table")) == (0, True)

    cast.gm.tap("End it", "sheet", cast.ben.traveller)
    assert cast.sheet(cast.ben).effects == ()


def test_a_monster_uses_its_ability_from_the_board(cast):
    cast.fight("hedge witch")
    for player in (cast.ana, cast.ben):
        player.do("fight.act", action="pass")

    cast.gm.tap("Anabel", "fight", within="Special ability")

    assert (cast.state.battle.combatant("A").mp, cast.state.battle.round) == (12, 2)


def test_a_level_up_is_guided_and_happens_once(cast):
    who = cast.ana.traveller
    cast.gm.do("sheet.set", character=who, figure="xp", value=600)
    assert "Anabel has 2 levels to go up" in cast.ana.read("table")
    assert cast.ben.get("growth", who).status_code == 404

    assert cast.ana.tap("Level up", "growth", who, hp=3).status_code == 422
    cast.ana.tap("Level up", "growth", who, hp=3, stat="str")
    assert cast.ana.send("traveller.level_up", character=who, level=2, hp=3, stat="str").status_code == 409
    cast.ana.tap("Level up", "growth", who, hp=0, specialty="woods")

    ana = cast.sheet(cast.ana)
    assert (ana.max_hp, ana.max_mp, ana.stats["str"], ana.specialties) == (15, 15, 8, ("woods",))


def test_a_fallen_friend_is_carried_from_the_table(cast):
    cast.gm.do("sheet.set", character=cast.ben.traveller, figure="hp", value=0)

    cast.ana.tap("Anabel", "table")

    assert "Carried by Anabel" in cast.ben.read("sheet", cast.ben.traveller)


def test_a_declared_spell_never_falls_back_on_its_own_side(cast):
    caster, spark = join(cast, "healer", "magic"), cast.listed(SPELLS, "Hearth spark")
    cast.ana.tap("Summer", "growth", caster)
    cast.ana.tap("Write them", "growth", caster, spells=[spark, cast.listed(SPELLS, "Jar of light")])
    casters_turn(cast, caster)
    cast.gm.do("fight.reshape", grounds="The roof")
    cast.gm.do("fight.place", who=caster, zone="front", ground=1)

    declare(cast.ana, move=f"spell.cast:{spark}", target="*", fallback="*")

    assert not cast.campaign.events.filter(command="spell.cast").exists()
    assert "Its target has fallen or is out of reach." in cast.ana.read("fight")
