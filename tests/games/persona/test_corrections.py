"""Correcting enemies in a fight, and the questions asked before something is lost."""

import pytest

from campaign.catalogues.persona.catalogues import SKILLS, WEAPONS
from campaign.core.wording import word
from rules.persona.tables import Affinity, Element, Stat
from tests.web.pages import errors, text_of
from tests.web.test_correcting_fights import asks, correcting, sending


def test_a_persona_enemy_is_corrected_with_its_figures_unseen(heroes):
    heroes.gm.do("fight.begin", typed="late homework")
    save = correcting(heroes)
    assert "has no “Nothing”" in errors(save(skills="Nothing"))["skills"]

    save(name="Essay", endurance=0, ice="repel", accuracy=55, skills="Kind word")

    [foe] = heroes.state.battle.foes
    assert (word(foe.name), foe.stats[Stat.ENDURANCE], foe.hp, foe.weapon.accuracy) == ("Essay A", 0, 10, 55)
    assert (foe.affinity(Element.ICE), foe.skills) == (Affinity.REPEL, (heroes.listed(SKILLS, "Kind word"),))
    seen = text_of(heroes.ana.read("fight"))
    assert ("is now called Essay A" in seen, "→" in seen) == (True, False)


@pytest.mark.parametrize(
    ("command", "args", "question"),
    [
        ("fight.leave", {"character": "A"}, "Nobody earns its"),
        ("fight.end", {"ending": "called_off"}, "XP of the enemies already defeated"),
        ("world.leave", {}, "The fight ends as a retreat"),
    ],
)
def test_personas_gm_is_asked(heroes, command, args, question):
    heroes.gm.do("fight.begin", typed="2 × late homework")
    heroes.gm.do("sheet.set", character="A", figure="hp", value=0)

    asks(heroes, sending(heroes.gm, command, **args), question)


def test_a_player_is_asked_before_knocking_their_own_hero_out(heroes):
    hp = {"character": heroes.ana.character, "figure": "hp"}
    heroes.ana.send("sheet.set", **hp, value=1)
    assert heroes.state.character(heroes.ana.character).hp == 1

    asks(heroes, sending(heroes.ana, "sheet.set", **hp, value=0), "Anabel falls unconscious")


def test_a_player_is_asked_before_putting_down_a_weapon_that_is_not_to_be_had_again(heroes):
    WEAPONS.mark_removed(heroes.campaign, [heroes.listed(WEAPONS, "Umbrella")])
    other = next(iter(WEAPONS.read(heroes.campaign)))

    asks(heroes, sending(heroes.ana, "sheet.wield", character=heroes.ana.character, weapon=other), "Umbrella is not in")
