from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET

from campaign.catalogues.persona.catalogues import ITEMS, SKILLS, WEAPONS
from campaign.characters import roster
from campaign.characters.persona import offers
from campaign.characters.persona.arcana import LINES, RESERVED
from campaign.characters.persona.commands import Create, Describe
from campaign.characters.views import sheet_page
from campaign.core.commands import digest
from campaign.core.pages import Page, live_page, page
from campaign.core.visibility import Viewer, player_of
from rules.persona import attributes
from rules.persona import sheet as rules
from rules.persona.fighters import Hero, Skill
from rules.persona.state import Table
from rules.persona.tables import POINTS_A_LEVEL, VARYING, Arcana, Element, Stat
from rules.shares import evenly

BLURBS = (
    _("Weapons and physical skills."),
    _("SP, magic and healing."),
    _("HP, and less damage taken."),
    _("Acting first, hitting and dodging."),
    _("Criticals, light and dark."),
)


def _options(table: Table, skills: dict[str, Skill]) -> list[tuple[str, Skill, list[Any]]]:
    return [(key, skill, offers.skill_facts(table.house, skill)) for key, skill in skills.items()]


@require_GET
def create(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    table: Table = viewer.state
    form, house = Create(campaign=viewer.campaign), table.house
    names, skills = list(form.attributes.values()), form.skills_listed
    context = {
        "form": form,
        "cards": roster.cards(viewer, table.party).values(),
        "house": house,
        "attributes": [
            (f"attribute_{index}", names[index], points)
            for index, points in enumerate(evenly(house.attribute_points, len(names)))
        ],
        "stats": list(zip(Stat, evenly(house.stat_points, len(Stat)), BLURBS, strict=True)),
        "weapons": [(key, w, offers.weapon_facts(w)) for key, w in WEAPONS.read(viewer.campaign).items()],
        "arcana": [
            (one, LINES[one], RESERVED.get(one), tuple(hero.name for hero in table.party if hero.arcana is one))
            for one in Arcana
        ],
        "skills": _options(table, skills if viewer.is_gm else rules.for_beginners(skills)),
    }
    return page(request, viewer, "characters/persona/create.html", context)


def rolls_of(table: Table, hero: Hero) -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "name": name,
            "points": hero.attributes.get(key, 0),
            "pending": hero.pending.get(key, 0),
            "bonus": attributes.bonus(hero, key),
        }
        for key, name in attributes.names(table.house, hero).items()
    ]


def _describe(viewer: Viewer, table: Table, who: str) -> dict[str, Any]:
    hero, campaign = table.character(who), viewer.campaign
    card = roster.cards(viewer, [hero])[who]
    context = {
        "card": card,
        "brief": roster.brief(card),
        "hero": hero,
        "at": offers.moment(table),
        "readonly": not card.playable,
        "arcana_line": LINES[hero.arcana],
        "next_xp": rules.next_xp(table.house, hero),
        "figures": {figure.value: (figure, value) for figure, value in rules.figures(hero).items()},
        "stats": [((stat, hero.stats[stat]), hero.stat(stat)) for stat in Stat],
        "affinities": [(element, hero.affinity(element)) for element in Element],
        "attributes": rolls_of(table, hero),
        "weapon_facts": offers.weapon_facts(hero.weapon),
        **offers.steady_offers(viewer, table, hero),
    }
    if not card.playable:
        return context
    values, skills = Describe.values_of(hero), SKILLS.read(campaign)
    describe = Describe(campaign=campaign, initial=values | {"was": digest(values)}, auto_id="trait_%s")
    return context | {
        "level_due": rules.level_due(table.house, hero),
        "level_points": POINTS_A_LEVEL,
        "picks": table.house.skills_a_level,
        "learnable": _options(table, rules.learnable(hero, skills)),
        "teachable": [(key, skill) for key, skill in skills.items() if key not in hero.skills and viewer.is_gm],
        "weapons": WEAPONS.read(campaign).items(),
        "wares": ITEMS.read(campaign).items(),
        "companions": [other for other in table.party if other.id != who],
        "describe": describe,
        "affinity_fields": [describe[element.value] for element in VARYING],
    }


@live_page
def sheet(request: HttpRequest, viewer: Viewer, character_id: UUID) -> Page:
    return sheet_page(viewer, character_id, _describe)
