"""A hero with a dozen skills and every item, and the edits that change the most on their sheet."""

from campaign.catalogues.persona.catalogues import ITEMS, SKILLS
from campaign.characters.persona.commands import Describe
from tests.web.replies import each_undone, setting


def _veteran(cast):
    who, skills = cast.ana.character, SKILLS.read(cast.campaign)
    for skill in sorted(skills, key=lambda key: skills[key].harms)[:12]:  # the others are of use only in a fight
        cast.gm.do("skill.set", character=who, skill=skill, known=True)
    for item in ITEMS.read(cast.campaign):
        cast.gm.do("item.add", character=who, item=item, count=2)
    cast.gm.do("sheet.set", character=cast.ben.character, figure="hp", value=3)
    hero = cast.state.character(who)
    figures = setting(hp=(5, 0, hero.max_hp, 0, 5, hero.max_hp), sp=(0, hero.max_sp), xp=(5, 9_000, 0), level=(5, 1))
    stats = setting(luck=(9, 3), magic=(9, 5), endurance=(9, 5))
    wits = [("sheet.attribute", {"attribute": "attribute.wits", "value": value}) for value in (9, 0)]
    unknown, item = next(key for key in skills if key not in hero.skills), next(iter(ITEMS.read(cast.campaign)))
    new_forms = each_undone(
        ("sheet.describe", Describe.values_of(hero) | {"name": "Anabel the Bold", "fire": "weak"}),
        ("skill.set", {"skill": unknown, "known": True}),
        ("item.add", {"item": item, "count": -2}),
        ("item.give", {"item": item, "to": cast.ben.character}),
    )
    return [*figures, *stats, *wits, *new_forms]


HEAVY_SHEETS = {"hero": _veteran}
