"""A first evening that fits any game of one's own: a light that has gone out, and four people to see to it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.characters.homebrew.creation import Create
from campaign.games.homebrew import checks
from campaign.table import sketches
from campaign.table.portraits import person
from campaign.table.ready_made.contents import ReadyCharacter, ReadyMade, ReadyScene
from campaign.table.staging import Stage


def _create(stage: Stage, sheet: Mapping[str, Any]) -> str:
    if not stage.state.definition.name:
        stage.do(stage.gm, "design.start", starter="lantern_keepers")
    choices = Create(campaign=stage.campaign).example(len(stage.state.characters))
    return stage.do(stage.gm, "character.create", **choices, **sheet)


READY_MADE = ReadyMade(
    blurb=_(
        "Two scenes and four characters, made with your game's rules. If you have not chosen a game yet, it brings "
        "The Lantern Keepers."
    ),
    adventure={"title": _("The cold beacon"), "goal": _("Light the beacon again before the next travellers come by.")},
    scenes=(
        ReadyScene(
            {
                "title": _("No light tonight"),
                "senses": _(
                    "The beacon has burned every night for ninety years, and tonight it is dark. Its door stands "
                    "open, and the keeper's supper is still warm."
                ),
                "happens": _("Ask each player who their character is expecting home tonight."),
                "checks": _("Whoever makes the climb finds the keeper's boots, side by side on the top step."),
            },
            "beacon",
        ),
        ReadyScene(
            {
                "title": _("The lamp room"),
                "senses": _("Something has made its nest in the great lamp, and the keeper is singing it to sleep."),
                "happens": _(
                    "It only wants to be warm. Let the players find it a better bed, or start a fight with any of "
                    "your game's enemies."
                ),
            }
        ),
    ),
    first_check={"purpose": _("Climb in the dark")},
    choose_check=checks.first,
    characters=(
        ReadyCharacter(
            {"name": "Alba", "about": _("First through every door")},
            _("She acts at once, and apologises afterwards."),
            partial(person, "#9cc9cf", "#b5392a", "#c98f6b", "#241c1a", "curls"),
        ),
        ReadyCharacter(
            {"name": "Nico", "about": _("Mends things with string")},
            _("He has taken apart everything he owns, and most of it still works."),
            partial(person, "#f3cd6e", "#28506b", "#f0c9a6", "#8a3f22", "cap"),
        ),
        ReadyCharacter(
            {"name": "Uxía", "about": _("Everybody's cousin")},
            _("She can talk to anyone, and usually does."),
            partial(person, "#e9b9a0", "#4f8a72", "#9c6644", "#2a2a35", "braid", "flower"),
        ),
        ReadyCharacter(
            {"name": "Gaspar", "about": _("Remembers the last time")},
            _("He knows an old story about everything, and some are true."),
            partial(person, "#b9d29a", "#6a4a8c", "#e2b088", "#cfcac0", "beard", "glasses"),
        ),
    ),
    create=_create,
    pictures={"beacon": partial(sketches.hills, "#1d2a4d", "#d98f6b", "#27463f")},
)
