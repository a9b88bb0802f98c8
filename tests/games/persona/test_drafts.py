"""A Persona fight, as the diary drafts it."""

from campaign.journal import drafts
from tests.builders import Always
from tests.games.persona.deeds import burn, hero_picks


def test_an_all_out_attack_credits_whoever_struck_the_last_blow(heroes):
    heroes.gm.do("fight.begin", typed="2 lost umbrella")
    heroes.gm.do("sheet.set", character="A", figure="hp", value=1)
    for foe in "AB":
        heroes.gm.do("fight.stance", character=foe, stance="down")

    heroes.ana.do("fight.all_out", Always(1), character=heroes.ana.character)

    assert "Anabel brought down one of the lost umbrellas." in drafts.draft(heroes.campaign).text


def test_a_death_by_poison_is_not_credited_to_whoever_acted_before_it(heroes):
    heroes.gm.do("fight.begin", typed="2 lost umbrella")
    heroes.gm.do("sheet.set", character="A", figure="hp", value=1)
    heroes.gm.do("fight.ailment", character="A", ailment="poison", turns=2)
    heroes.ana.do("fight.pass", character=heroes.ana.character)

    burn(heroes, heroes.ben, "B")

    assert "We saw one of the lost umbrellas go down." in drafts.draft(heroes.campaign).text


def test_a_weakness_is_discovered_once_for_each_kind_of_enemy(heroes):
    heroes.gm.do("fight.begin", typed="3 late homework")

    burn(heroes, heroes.ana, "A")
    burn(heroes, heroes.ben, "B")

    assert drafts.draft(heroes.campaign).text.count("fire") == 1


def test_a_heros_own_weakness_is_no_discovery(heroes):
    picks = hero_picks(heroes, "Cora") | {"weakness": "fire", "resistance": "ice"}
    heroes.gm.do("character.create", **picks)
    heroes.gm.do("fight.begin", typed="lost umbrella")
    heroes.gm.do("fight.ailment", character=heroes.ana.character, ailment="confusion", turns=2)

    burn(heroes, heroes.ana, heroes.state.party[-1].id)

    assert ("is weak to fire" in heroes.ana.read("fight"), "We found" in drafts.draft(heroes.campaign).text) == (
        True,
        False,
    )
