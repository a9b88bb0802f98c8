from campaign.catalogues.persona.catalogues import ENEMIES, ITEMS, SKILLS
from campaign.core.wording import word
from rules.frozen import replace
from tests.web.deeds import undo
from tests.web.test_entries_in_use import remove


def test_a_removed_item_is_still_used_and_that_is_undone(heroes):
    key, ana = next(iter(ITEMS.read(heroes.campaign))), heroes.ana.character
    heroes.gm.do("item.add", character=ana, item=key, count=2)
    heroes.gm.do("sheet.set", character=ana, figure="hp", value=1)
    before = heroes.state

    question = remove(heroes, ITEMS, key)
    heroes.ana.do("item.use", character=ana, what=key, target=ana)
    left = heroes.state.character(ana).items[key]
    undo(heroes)

    assert ("Once removed, it still works for: Anabel." in question, left, heroes.state) == (True, 1, before)


def test_an_enemy_keeps_a_skill_that_is_renamed_and_is_named_when_it_is_removed(heroes):
    kind, enemy = next(pair for pair in ENEMIES.read(heroes.campaign).items() if pair[1].skills)
    key = heroes.listed(SKILLS, word(enemy.skills[0]))

    SKILLS.write(heroes.campaign, key, replace(SKILLS.read(heroes.campaign)[key], name="Renamed"))

    assert ENEMIES.read(heroes.campaign)[kind].skills == ("Renamed", *enemy.skills[1:])
    assert word(enemy.name) in remove(heroes, SKILLS, key).split("it is lost to:")[1]
