"""The tactic that plays Persona's fights in a forecast."""

from decimal import Decimal

import pytest

from campaign.forecasts.worker import SeededDice
from rules.fights import Ending
from rules.forecasts import MAX_ROUNDS
from rules.frozen import replace
from rules.persona import fight as persona_fight
from rules.persona import fight_forecast as persona
from rules.persona import starters
from rules.persona.fighters import Skill, Weapon
from rules.persona.tables import Element
from tests.games.persona import builders as shadows
from tests.rules.test_forecasts import runs


def test_a_hopeless_persona_fight_is_lost_in_its_first_round():
    brute = shadows.foe(strength=99, endurance=99, weapon=Weapon("", accuracy=200))

    bouts = runs(persona.Clash(shadows.in_fight(shadows.hero(), brute), {}))

    assert {(bout.ending, bout.rounds, bout.fell) for bout in bouts} == {(Ending.DEFEAT, 1, ("ana",))}


@pytest.mark.parametrize("affinity", ["null", "absorb"])
def test_a_persona_stalemate_is_left_undecided(affinity):
    proof = {"affinities": {"strike": affinity}}

    bout = persona.Clash(shadows.in_fight(shadows.hero(**proof), shadows.foe(**proof)), {}).play(SeededDice(0))

    assert (bout.ending, bout.rounds) == (None, MAX_ROUNDS + 1)


def test_heroes_learn_what_is_useless_and_find_the_weakness():
    flare = Skill("flare", element=Element.FIRE, multiplier=Decimal(9))
    enemy = shadows.foe(affinities={"strike": "null", "fire": "weak"}, weapon=Weapon("", accuracy=-99))
    table = shadows.in_fight(shadows.hero(magic=20, agility=30, skills=("flare",)), enemy)

    assert {(b.ending, b.rounds) for b in runs(persona.Clash(table, {"flare": flare}))} == {
        (Ending.VICTORY, 1),
        (Ending.VICTORY, 2),
    }


@pytest.mark.parametrize("index", range(len(starters.ENEMIES)))
def test_the_tactic_is_legal_with_every_starter_skill_and_ailment(index):
    skills = {str(number): skill for number, skill in enumerate(starters.SKILLS)}
    ills = ("confusion", "rage", "fear", "silence")
    heroes = tuple(shadows.hero(ill, ailments=[ill], skills=tuple(skills)) for ill in ills)
    table = replace(shadows.in_fight(*heroes), fight=None)
    begun = persona_fight.begin(table, "f", [persona_fight.Band("kind", starters.ENEMIES[index], 3, tuple(skills))])

    assert all(bout.rounds >= 1 for bout in runs(persona.Clash(begun.state, skills), 5))
