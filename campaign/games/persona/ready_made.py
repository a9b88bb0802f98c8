"""Persona's first evening: four students, and two scenes on a train."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.persona.catalogues import ENEMIES, SKILLS, WEAPONS
from campaign.catalogues.shelves import Shelf
from campaign.core import codec
from campaign.core.models import Campaign
from campaign.table import sketches
from campaign.table.portraits import person
from campaign.table.ready_made.contents import ReadyCharacter, ReadyMade, ReadyScene
from campaign.table.staging import Stage
from rules.encounters import Encounter, Group
from rules.persona.tables import Stat
from rules.words import Phrase, Refused

# Name, Persona, arcana, weapon, the five stats, weakness, resistance and skills.
_HEROES = (
    ("Noa", "Ícaro", "fool", "umbrella", (4, 7, 4, 7, 3), "ice", "fire", "match_flare static"),
    ("Kenji", "Atlas", "chariot", "baseball_bat", (8, 2, 6, 6, 3), "wind", "strike", "door_slam static"),
    ("Lucía", "Eco", "priestess", "club_bow", (3, 8, 4, 5, 5), "fire", "ice", "cold_shoulder kind_word"),
    ("Dani", "Puck", "devil", "garden_shears", (5, 5, 5, 5, 5), "light", "dark", "match_flare bitter_pill"),
)


def sheet(number: int) -> dict[str, Any]:
    name, persona, arcana, weapon, stats, weak, firm, skills = _HEROES[number]
    picks = {"name": name, "persona": persona, "arcana": arcana, "weakness": weak, "resistance": firm}
    figures = {f"attribute_{index}": (index + number) % 5 + 1 for index in range(5)}
    return picks | figures | dict(zip(Stat, stats, strict=True)) | {"weapon": weapon, "skills": skills}


def starter(campaign: Campaign, shelf: Shelf[Any], code: str) -> str:
    """The entry's id, or nothing if the campaign has renamed or removed it."""
    return next((key for key, one in shelf.read(campaign).items() if one.name == Phrase(f"shadow.{code}")), "")


def with_ids(campaign: Campaign, picks: Mapping[str, Any]) -> dict[str, Any]:
    skills = [starter(campaign, SKILLS, code) for code in picks["skills"].split()]
    if not all(skills):
        raise Refused("refused.gone")
    return {**picks, "weapon": starter(campaign, WEAPONS, picks["weapon"]), "skills": skills}


def _create(stage: Stage, picks: Mapping[str, Any]) -> str:
    return stage.do(stage.gm, "character.create", **with_ids(stage.campaign, picks))


def _umbrellas(campaign: Campaign) -> dict[str, Any]:
    umbrella = starter(campaign, ENEMIES, "lost_umbrella")
    return {"fight": codec.dump(Encounter((Group(umbrella, 3),)))} if umbrella else {}


READY_MADE = ReadyMade(
    blurb=_("A first night, ready to play: two scenes, a fight, and four students with their Personas."),
    adventure={
        "title": _("The last train"),
        "goal": _("Find where the last train goes, and be back before the first bell."),
    },
    scenes=(
        ReadyScene(
            {
                "title": _("The doors open"),
                "senses": _(
                    "The last train slows down where it never stops. Its doors open on a platform with **no name**."
                ),
                "happens": _("Ask each player why they are out so late, and who steps off first."),
                "checks": _("Wits, to read the timetable. On a partial success, it lists their own names."),
            },
            "platform",
        ),
        ReadyScene(
            {
                "title": _("Lost property"),
                "senses": _("Shelves up to the ceiling, and everything on them is dripping."),
                "happens": _("The umbrellas want to be taken home. Let the players find their weakness."),
            },
            starts=_umbrellas,
        ),
    ),
    first_check={"attribute": "attribute.wits", "reason": _("Read the timetable")},
    characters=(
        ReadyCharacter(
            sheet(0),
            _("Quick and curious. She fights with fire, and is looking for her brother."),
            partial(person, "#4a5a9c", "#1f2a55", "#f0c9a6", "#2a2a35", "long"),
        ),
        ReadyCharacter(
            sheet(1),
            _("The baseball team's best batter. He hits hard, and thinks later."),
            partial(person, "#c2457a", "#1f2a55", "#e2b088", "#241c1a", "cap"),
        ),
        ReadyCharacter(
            sheet(2),
            _("Top of the class. She freezes enemies, and heals friends."),
            partial(person, "#3fa58a", "#1f2a55", "#c98f6b", "#4a3324", "braid", "glasses"),
        ),
        ReadyCharacter(
            sheet(3),
            _("Good at a little of everything, and above all at trouble."),
            partial(person, "#e0a030", "#1f2a55", "#9c6644", "#6a3a8c", "curls"),
        ),
    ),
    create=_create,
    pictures={"platform": partial(sketches.town, "#141c4a", "#c2457a", "#120f24", seed=4)},
)
