"""Four travellers, one for each role."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama import catalogues
from campaign.table.portraits import person
from campaign.table.ready_made.contents import ReadyCharacter
from campaign.table.staging import Stage
from rules.ryuutama.starters.spells import SPELLS


def _sheet(name: str, calling: str, archetype: str, dice: tuple[int, ...], role: str, **more: Any) -> dict[str, Any]:
    stats = dict(zip(("str", "dex", "int", "spi"), dice, strict=True))
    picks = {"name": name, "traveller_class": calling, "archetype": archetype, "roles": [role], "pack": "wayfarer"}
    return picks | stats | more


TRAVELLERS = (
    ReadyCharacter(
        _sheet("Maite", "hunter", "attack", (6, 8, 6, 4), "leader", weapon="bow", second_weapon="light_blade")
        | {"favourite": _("A heron's feather")},
        _("A hunter with a quick bow. She leads the way, and finds supper."),
        partial(person, "#b9d3b0", "#2f5d46", "#e2b088", "#8a3f22", "braid", "feather"),
    ),
    ReadyCharacter(
        _sheet("Bruno", "farmer", "attack", (8, 6, 4, 6), "quartermaster", weapon="polearm", second_weapon="axe")
        | {"pack": "muleteer", "favourite": _("His grandmother's ladle")},
        _("A farmer, strong and patient. He looks after the mule and the food."),
        partial(person, "#a9cfe0", "#a2552f", "#c98f6b", "#4a3324", "beard", "straw hat"),
    ),
    ReadyCharacter(
        _sheet("Iria", "minstrel", "technical", (4, 6, 8, 6), "guide", weapon="light_blade", buy_light_shield=1)
        | {"favourite": _("A map with one corner burnt")},
        _("A minstrel who reads the map, and has a song for every road."),
        partial(person, "#e9c0b4", "#6a4a8c", "#9c6644", "#241c1a", "curls", "flower"),
    ),
    ReadyCharacter(
        _sheet("Teo", "healer", "magic", (6, 6, 6, 6), "chronicler", weapon="blade", buy_light_shield=1)
        | {"favourite": _("A tin of buttons")},
        _("A healer who knows a little magic. He writes everything down."),
        partial(person, "#f0d99a", "#3f6f8f", "#f0c9a6", "#c79a4a", "glasses"),
    ),
)


def create(stage: Stage, sheet: Mapping[str, Any]) -> str:
    """With every first choice made. Those that do not apply to a traveller are ignored."""
    wanted = (SPELLS["hearth_spark"], SPELLS["needle_north"])
    spells = [key for key, spell in catalogues.SPELLS.read(stage.campaign).items() if spell in wanted]
    return stage.do(stage.gm, "traveller.create", side_job="repair", seasons="spring", spells=spells, **sheet)
