"""Travellers of level 10 with two classes and full packs, and the edits that change the most on their sheets."""

from functools import partial

from campaign.catalogues.ryuutama import catalogues
from campaign.characters.ryuutama.edits import Describe
from rules.ryuutama import spells
from rules.ryuutama.crafts import CRAFTS
from tests.web.replies import each_undone, setting

FIGURES = setting(
    hp=(5, 0, 30, 0, 5, 30),
    mp=(20, 1, 0, 1, 30, 0, 30),
    max_hp=(20, 30),
    health=(11, 2, 7),
    fumble_points=(1, 2, 0),
    gold=(0, 5_000),
    xp=(31_000, 30_000),
    hungry_days=(2, 0),
    rest_modifier=(1, 0),
    level=(1, 4, 7, 3, 1, 10),
)
CONDITIONS = [
    ("condition.add", {"condition": "sick", "severity": 9}),  # which lowers every die
    *setting(health=(11, 7)),
    ("condition.add", {"condition": "poisoned", "severity": 8}),
    ("condition.cure", {"condition": "sick"}),
    ("condition.cure", {"condition": "poisoned"}),
]


def _veteran(cast, **traits):
    gm, who = cast.gm, cast.ana.character
    gm.do("sheet.describe", character=who, **Describe.initial_for(cast.sheet(cast.ana)) | traits)
    for _command, fields in setting(level=[10], max_hp=[30], hp=[30], max_mp=[30], mp=[30], health=[7]):
        gm.do("sheet.set", character=who, **fields)
    gm.do("sheet.set", character=cast.ben.character, figure="hp", value=3)
    for kind in ("pack_animal", "grimoire", "compass", "tent", "bow", "light_armour", "light_shield"):
        gm.do("item.add", character=who, kind=kind)
    shield = cast.sheet(cast.ana).last_item_id
    for herb in list(catalogues.HERBS.read(cast.campaign))[:6]:
        gm.do("item.add", character=who, kind=herb)
    if spells.is_caster(traveller := cast.sheet(cast.ana)):
        every = spells.learnable(traveller, catalogues.SPELLS.read(cast.campaign))
        gm.do("spell.learn", character=who, spells=list(every))
    gm.do("item.move", character=who, item=shield)
    wear = [("item.set", {"item": shield, "figure": "durability", "value": value}) for value in (0, 3)]
    equipping = [("item.equip", {"item": shield}), ("item.move", {"item": shield})]

    def describing(**changes):
        values = Describe.initial_for(traveller) | changes
        return "sheet.describe", {name: value for name, value in values.items() if value is not None}

    new_forms = each_undone(
        describing(name="Anabel the Bold", str=12, int=12),
        describing(first_class="farmer", second_class="minstrel", side_job="heal"),
        describing(first_class="hunter", second_class="healer"),
        describing(first_archetype="attack" if spells.is_caster(traveller) else "magic", first_season="summer"),
        ("item.add", {"kind": list(catalogues.HERBS.read(cast.campaign))[6]}),
        ("item.add", {"kind": "backpack"}),
        ("item.give", {"item": shield, "to": cast.ben.character}),
    )
    return [*FIGURES, *CONDITIONS, *equipping, *wear, *new_forms]


MAGIC = {"first_archetype": "magic", "first_season": "spring", "second_season": "winter"}
HEAVY_SHEETS = {
    "healer": partial(_veteran, first_class="healer", second_class="hunter", **MAGIC),
    "minstrel": partial(_veteran, first_class="minstrel", second_class="noble"),
    "merchant": partial(_veteran, first_class="merchant", second_class="artisan", craft=CRAFTS[0]),
}
