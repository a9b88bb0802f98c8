"""The Dodecaedro's first evening: four neighbours, and a canal that has run dry."""

from functools import partial
from typing import Any
from uuid import uuid4

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.dodecaedro.bestiary import CREATURES
from campaign.core import codec
from campaign.core.models import Campaign
from campaign.core.skills import Skills
from campaign.table import sketches
from campaign.table.portraits import person
from campaign.table.ready_made.contents import ReadyCharacter, ReadyMade, ReadyScene
from rules.dodecaedro.bestiary import Creature
from rules.encounters import Encounter, Group

CHARACTERS = (
    ReadyCharacter(
        {
            "name": "Berta",
            "about": _("A lock-keeper with a boathook"),
            "skills": _("Attack 10, Parry 8, Swim 9, Notice 4"),
            "abilities": _("Never loses her footing on anything wet."),
            "gear": _("Boathook, lantern, the key to Lock Nine."),
        },
        _("She keeps the lock, and is the best of you in a fight."),
        partial(person, "#9db8c4", "#2f4a63", "#e2b088", "#8a3f22", "bun"),
    ),
    ReadyCharacter(
        {
            "name": "Oto",
            "about": _("A failed notary, and a fair wizard"),
            "skills": _("Attack 3, Dodge 5, Sorcery 10, Notice 7"),
            "spells": _("Small Print: whoever reads his page aloud must do as it says, for one round."),
        },
        _("He casts spells in small print, and stays at the back."),
        partial(person, "#d8c49a", "#6a4a8c", "#f0c9a6", "#8c8780", "glasses"),
    ),
    ReadyCharacter(
        {"name": "Yune", "about": _("A chimney sweep"), "skills": _("Attack 6, Dodge 10, Climb 11, Notice 8")},
        _("She climbs anything, and misses nothing."),
        partial(person, "#e9c0b4", "#3b3f4a", "#9c6644", "#241c1a", "braid", "cap"),
    ),
    ReadyCharacter(
        {"name": "Ferro", "about": _("A retired bell-founder"), "skills": _("Attack 9, Parry 9, Smithing 12")},
        _("He knows every metal by its ring, and still swings a hammer."),
        partial(person, "#e8b98a", "#7a3b2e", "#c98f6b", "#cfcac0", "beard"),
    ),
)

# They have only skills, since meters and damage are each table's own.
ENEMIES = (
    (_("Tin soldiers"), _("Attack 5, Parry 4")),
    (_("The Drum Major"), _("Attack 9, Parry 8")),
    (_("Mud eels"), _("Attack 4, Dodge 7")),
)


def _guards(campaign: Campaign) -> dict[str, Any]:
    """The fight under the foundry. A creature that the bestiary has by that name is used as it is."""
    own, ids = CREATURES.names(CREATURES.read(campaign)), []
    for name, skills in ENEMIES:
        if (found := own.exactly(str(name))) is None:
            CREATURES.write(campaign, found := str(uuid4()), Creature(str(name), Skills().clean(str(skills))))
        ids.append(found)
    return {"fight": codec.dump(Encounter((Group(ids[0], 6), Group(ids[1], 1))))}


READY_MADE = ReadyMade(
    blurb=_("An opening, ready to play: two scenes, a fight, and four neighbours with their skills."),
    adventure={"title": _("The dry canal"), "goal": _("Find out who is draining the canal.")},
    scenes=(
        ReadyScene(
            {
                "title": _("Barges in the mud"),
                "senses": _(
                    "At dawn the canal is empty. The barges lie on their sides, and somewhere below the street a "
                    "drum is beating."
                ),
                "happens": _("Ask each player what their character has lost with the water."),
                "checks": _("Notice against 15 finds small, square footprints that lead to the foundry."),
            },
            "canal",
        ),
        ReadyScene(
            {
                "title": _("Under the foundry"),
                "senses": _("All the canal's water turns one wheel, and the wheel winds up a hundred tin soldiers."),
                "happens": _("Let the players say how they stop it, and choose a skill and a difficulty for each."),
            },
            starts=_guards,
        ),
    ),
    first_check={"skill": _("Notice"), "against": "15", "purpose": _("Search the canal bed")},
    characters=CHARACTERS,
    more_texts=[name for name, _skills in ENEMIES],
    create=lambda stage, sheet: stage.do(stage.gm, "character.create", **sheet),
    pictures={"canal": partial(sketches.town, "#35505a", "#f0b46a", "#3d2a22", seed=12)},
)
