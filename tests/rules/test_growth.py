"""Adventures, XP, levels and the Ryuujin (R80–R82)."""

import pytest

from rules.adventures import begin, play_scene
from rules.fights import Ending
from rules.frozen import replace
from rules.ryuutama import (
    adventures,
    clock,
    day,
    day_start,
    fight,
    figures,
    growth,
    health,
    levels,
    ryuujin,
    sheet,
    spells,
    turns,
)
from rules.ryuutama.adventures import Award
from rules.ryuutama.calendar import Calendar
from rules.ryuutama.checks import Effort
from rules.ryuutama.day_state import DayKind
from rules.ryuutama.effects import Span
from rules.ryuutama.levels import Gain, Growth
from rules.ryuutama.ryuujin import RyuujinFigure
from rules.ryuutama.sheet import Figure
from rules.ryuutama.starters.shorthand import guard, heal
from rules.ryuutama.starters.spells import SPELLS
from rules.ryuutama.story import Colour, Gift, GiftKind, Tale
from rules.ryuutama.tables import DEFAULT_RULES, Archetype, Condition, Season, Terrain, Weather
from tests.builders import (
    Always,
    Faces,
    count_of,
    fighter,
    foe,
    in_fight,
    of_class,
    on_day,
    party,
    public,
    refused,
    rolls,
    traveller,
)


@pytest.mark.parametrize(
    ("level", "xp", "gains"),
    [
        (2, 100, "stat"),
        (3, 600, "specialty"),
        (4, 1_200, "stat immunity"),
        (5, 2_000, "class"),
        (6, 3_000, "stat archetype"),
        (7, 4_200, "specialty"),
        (8, 5_800, "stat"),
        (9, 7_500, "favour"),
        (10, 10_000, "stat"),
    ],
)
def test_the_table_of_levels(level, xp, gains):
    table = sheet.set_figure(party(traveller(xp=xp - 1)), "ana", Figure.XP, xp).state

    ana = table.traveller("ana")
    assert (levels.next_level(ana), list(levels.options(table, ana))) == (level, gains.split())


def test_from_level_1_to_10():
    table = sheet.set_figure(party(traveller(archetypes=(Archetype.ATTACK,))), "ana", Figure.XP, 10_000).state
    stats, places = iter(["str", "str", "str", "dex", "spi"]), iter(["woods", "rain"])
    fixed = {Gain.IMMUNITY: "sick", Gain.CLASS: "farmer", Gain.ARCHETYPE: "magic", Gain.FAVOUR: "winter"}

    while options := levels.options(table, table.traveller("ana")):
        picks = {gain: fixed.get(gain) or next(stats if gain is Gain.STAT else places) for gain in options}
        table = levels.level_up(table, "ana", Growth(2, picks)).state

    ana = table.traveller("ana")
    assert (ana.max_hp, ana.max_mp, list(ana.stats.values()), figures.capacity(ana)) == (30, 25, [12, 8, 6, 8], 27)
    assert (ana.classes, ana.archetypes) == (("artisan", "farmer"), ("attack", "magic"))
    assert (ana.specialties, ana.immunity, ana.favour) == (("woods", "rain"), "sick", "winter")
    assert (count_of(ana, "grimoire"), spells.picks_left(ana, SPELLS)) == (1, 10)
    assert list(levels.open_choices(ana)) == ["seasons", "mastered", "side_job", "craft"]
    with refused("no_level"):
        levels.level_up(table, "ana", Growth(2, {}))


@pytest.mark.parametrize(
    ("growing", "reason"),
    [
        (Growth(4, {Gain.STAT: "dex"}), "range"),
        (Growth(3, {}), "pick_one"),
        (Growth(3, {Gain.STAT: "str"}), "pick_one"),
    ],
)
def test_a_level_gives_3_points_and_no_stat_passes_d12(growing, reason):
    with refused(reason):
        levels.level_up(party(traveller(stats=(12, 6, 6, 6), xp=100, levels_due=1)), "ana", growing)


def test_a_level_typed_over_is_a_correction_and_earns_no_choices():
    assert sheet.set_figure(party(), "ana", Figure.LEVEL, 5).state.traveller("ana").levels_due == 0


def test_specialties_in_a_terrain_and_a_weather_add_up_and_an_immunity_holds():
    ana = traveller(specialties=(Terrain.WOODS, Weather.RAIN), immunity=Condition.SICK)

    assert rolls(day.roll(on_day("march", ana, weather="rain"), "ana", Faces(2, 2)))[0].total == 8
    assert health.afflict(party(ana), "ana", Condition.SICK, 20).state.traveller("ana").conditions == {}


def test_the_dragons_favour_is_a_10_once_a_day_in_its_season():
    table, favour = on_day("march", traveller(favour=Season.SPRING)), Effort(favour=True)

    marched = day.roll(table, "ana", Faces(), favour).then(day.settle)

    assert (rolls(marched)[0].total, rolls(marched)[0].outcome) == (10, "success")
    assert rolls(marched.then(clock.dawn).then(day.roll, "ana", Faces(), favour))[-1].total == 10
    for other in (marched.state, replace(table, calendar=Calendar(season=Season.SUMMER))):
        with refused("no_favour"):
            day.roll(other, "ana", Faces(), favour)


@pytest.mark.parametrize(
    ("topography", "xp"), [(6, 100), (7, 100), (8, 200), (10, 200), (11, 300), (14, 300), (15, 500), (19, 500)]
)
def test_xp_for_the_hardest_topography(topography, xp):
    assert growth.awards(DEFAULT_RULES, [6, topography], 0, []) == (xp, 0, 0)


def xp_lines(table):
    return [award.xp for award in adventures.xp_awards(table)]


def test_only_a_day_of_travel_counts_as_topography_crossed():
    def crossed(*days):
        table = on_day("night")
        for kind, weather in days:
            table = day_start.begin(table, "day", DayKind(kind), Weather(weather)).then(day.finish_day, Always(6)).state
        return xp_lines(table)[0]

    assert crossed(("halt", "storm")) == 0
    assert crossed(("halt", "storm"), ("travel", "clear")) == 200
    assert crossed(("travel", "storm"), ("travel", "clear")) == 300


@pytest.mark.parametrize(("ending", "xp"), [(Ending.PARLEY, 30), (Ending.PARTY_RETREATED, 30), (Ending.VICTORY, 70)])
def test_only_the_highest_monster_that_was_defeated_counts(ending, xp):
    table = in_fight([traveller()], fighter(), foe("A", hp=0, level=3), foe("B", hp=0, level=3), foe("C", level=7))

    assert xp_lines(turns.end(table, ending).state)[2] == xp
    assert xp_lines(fight.leave(table, "A").then(fight.leave, "B").then(turns.end, ending).state)[2] == xp


def with_ryuujin(*gifts, told=0):
    result = ryuujin.describe(party(traveller(hp=1), traveller("ben")), name="Orvalle", colour=Colour.GREEN)
    result = result.then(ryuujin.set_figure, RyuujinFigure.TOLD, told)
    for gift in gifts:
        result = result.then(ryuujin.write_gift, gift)
    return result


@pytest.mark.parametrize(
    ("told", "rank"),
    [
        ((0,), (1, 3, 1, 0, 1)),
        ((1, 2), (2, 3, 1, 1, 1)),
        ((3, 6), (3, 5, 2, 2, 1)),
        ((7, 11), (4, 5, 3, 3, 2)),
        ((12, 99), (5, 10, 4, 4, 2)),
    ],
)
def test_the_ryuujins_table(told, rank):
    for found in (ryuujin.rank(DEFAULT_RULES, count) for count in told):
        assert (found.level, found.max_life, found.blessings, found.awakenings, found.artefacts) == rank


def test_blessings_are_picked_for_an_adventure_used_once_and_earn_50_xp():
    wind, luck = (
        Gift("1", GiftKind.BLESSING, "wind", effects=(guard(1, Span.ADVENTURE),)),
        Gift("2", GiftKind.BLESSING, "luck"),
    )
    table = with_ryuujin(wind, luck).state
    with refused("pick_at_most"):
        ryuujin.pick_blessing(table, "2", True)

    table = ryuujin.use(table, "1", Faces()).state

    assert (xp_lines(table)[1], [figures.defence(one) for one in table.travellers]) == (50, [1, 1])
    for gift in "12":
        with refused("illegal"):
            ryuujin.use(table, gift, Faces())
    closed = adventures.close(table, Tale("t", "A tale"), [], []).then(ryuujin.pick_blessing, "2", True).state
    assert ([figures.defence(one) for one in closed.travellers], closed.ryuujin.told) == ([0, 0], 1)


def test_an_awakening_costs_life_points_which_a_tale_gives_back():
    rescue = Gift("1", GiftKind.AWAKENING, "rescue", effects=(heal(bonus=5),), cost=2)
    with refused("too_many"):
        with_ryuujin(rescue)

    table = with_ryuujin(rescue, told=2).then(ryuujin.use, "1", Faces()).state

    assert (table.ryuujin.life, table.traveller("ana").hp, xp_lines(table)[1]) == (1, 6, 0)
    with refused("no_life"):
        ryuujin.use(table, "1", Faces())
    assert ryuujin.grow(table).state.ryuujin.life == 5


def test_players_know_nothing_of_a_ryuujin_until_it_is_introduced_nor_a_blessing_until_it_is_used():
    written = with_ryuujin(Gift("1", GiftKind.BLESSING, "wind"), Gift("2", GiftKind.ARTEFACT, "vane"))
    assert (public(written), ryuujin.as_known(written.state.ryuujin)) == ([], None)

    known = written.then(ryuujin.introduce)
    assert [gift.name for gift in ryuujin.as_known(known.state.ryuujin).gifts] == ["vane"]
    assert len(ryuujin.as_known(known.then(ryuujin.use, "1", Faces()).state.ryuujin).gifts) == 2


def test_closing_awards_those_named_and_starts_a_new_tally():
    table = party(of_class("minstrel", song_learnt=True), traveller("ben")).with_tally(blessings=("wind",))
    table = begin(table, Tale("tale", "A bell")).then(play_scene, "scene", "The forge", "").state.with_party_recorded()
    with refused("adventure_first"):
        begin(table, Tale("other", "Another"))

    table = adventures.close(table, Tale("unused", ""), [Award("road", 150), Award("less", -30)], ["ana"]).state

    [tale], ana = table.tales_told, table.traveller("ana")
    assert (tale.title, tale.xp, tale.grown, len(tale.scenes), table.tale) == ("A bell", 120, ("ana",), 1, None)
    assert (ana.xp, ana.levels_due, ana.song_learnt, table.traveller("ben").xp) == (120, 1, False, 0)
    assert xp_lines(table) == [0, 0, 0]
    with refused("adventure_closed"):
        begin(table, Tale("tale", "A bell"))


def test_xp_that_is_mistyped_and_put_right_earns_no_level_twice():
    result = sheet.set_figure(party(traveller(xp=650)), "ana", Figure.XP, 65)
    assert levels.next_level(result.state.traveller("ana")) is None

    assert levels.next_level(result.then(sheet.set_figure, "ana", Figure.XP, 650).state.traveller("ana")) is None
    assert levels.next_level(result.then(sheet.set_figure, "ana", Figure.XP, 1_200).state.traveller("ana")) == 4


def test_a_level_typed_over_keeps_the_choices_that_were_waiting():
    result = sheet.set_figure(party(), "ana", Figure.XP, 650).then(sheet.set_figure, "ana", Figure.LEVEL, 5)

    assert levels.next_level(result.state.traveller("ana")) == 2
