"""What a player's pages must not give away, even indirectly."""

import pytest

from campaign.catalogues.persona.catalogues import ENEMIES, SKILLS
from rules.frozen import replace
from rules.persona.tables import Affinity, Element, Stat
from tests.builders import Always, Faces
from tests.web.pages import board_and_log
from tests.web.test_odds import told
from tests.web.test_secret_rolls import release


def test_a_players_board_does_not_depend_on_an_enemys_stats_or_untried_affinities(heroes):
    def board(figure, affinity):
        stats = dict.fromkeys(Stat, figure) | {Stat.AGILITY: figure // 10}
        enemy = replace(ENEMIES.starters[0], name="Twin", stats=stats, affinities={Element.FIRE: Affinity(affinity)})
        heroes.campaign.catalogue.filter(kind="enemies").delete()
        ENEMIES.add(heroes.campaign, [enemy])
        heroes.gm.do("fight.begin", typed="twin")
        heroes.gm.do("fight.ailment", character="A", ailment="poison", turns=figure)
        heroes.ana.do("fight.attack", Faces(50, 10, 50), character=heroes.ana.character, target="A")
        page = board_and_log(heroes.ben)
        heroes.gm.do("fight.end", ending="called_off")
        return page

    assert heroes.listed(SKILLS, "Match flare") in board(11, "weak") == board(12, "repel")


def attribute(heroes, face, **options):
    key = next(iter(heroes.state.character(heroes.ana.character).attributes))
    done = heroes.ana.do("check", Always(face), character=heroes.ana.character, attribute=key, **options)
    rolled = next(said["roll"] for said in done.event.notes if "roll" in said)
    return sum(modifier["value"] for modifier in rolled["modifiers"]) - 45


def pending(heroes):
    return list(heroes.state.character(heroes.ana.character).pending.values())


@pytest.mark.parametrize("tick", ["private", "blind"])
def test_personas_bonus_comes_on_release(heroes, tick):
    before = heroes.ben.revision()

    attribute(heroes, 90, **{tick: True})

    assert (pending(heroes), heroes.ben.revision()) == ([], before)
    release(heroes)
    assert pending(heroes) == [10]


def test_personas_bonus_is_used_once_and_a_late_release_spares_a_new_one(heroes):
    attribute(heroes, 90)

    assert (attribute(heroes, 10, private=True), pending(heroes)) == (10, [10])
    assert attribute(heroes, 90) == 0
    release(heroes)
    assert pending(heroes) == [10]

    attribute(heroes, 10, private=True)
    release(heroes)
    assert pending(heroes) == []


def test_a_player_is_told_nothing_of_a_blow_on_a_persona_enemy(heroes):
    heroes.gm.do("fight.begin", typed="late homework")
    blow = {"character": heroes.ana.character, "target": "A", "what": heroes.listed(SKILLS, "Match flare")}

    assert [told(heroes.ana, name, **blow) for name in ("fight.attack", "skill.use")] == ["", ""]
    assert [told(heroes.gm, name, **blow)[:3] for name in ("fight.attack", "skill.use")] == ["94%", "90%"]
