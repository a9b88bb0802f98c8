"""The commands that bring a traveller in, and the guide that goes with creation."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama import catalogues
from campaign.characters.commands import NewCharacterForm
from campaign.characters.forms import chosen_player, player_choices
from campaign.characters.ryuutama.choices import BLURBS, Option, incantations, option_of, questions
from campaign.core.commands import Play
from campaign.core.forms import Ids, PublicLine, Whole, die_of, lazy_label, one_of, some_of, tick
from campaign.core.models import Campaign, Membership
from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama import creation, levels, spells
from rules.ryuutama.crafts import CRAFTS
from rules.ryuutama.creation import FOR_SALE, PACKS, Pack, Picks
from rules.ryuutama.figures import capacity, load
from rules.ryuutama.growth import LEVEL_XP
from rules.ryuutama.packing import SLOTS
from rules.ryuutama.sheet import Trait
from rules.ryuutama.state import Table
from rules.ryuutama.tables import (
    NOBLE_WEAPONS,
    STEPS,
    WEAPONS,
    Archetype,
    Role,
    Season,
    Skill,
    Stat,
    TravellerClass,
    Weapon,
)
from rules.ryuutama.traveller import Traveller
from rules.words import Refused, say


class PicksForm(NewCharacterForm):
    dice: tuple[int, ...] = STEPS

    name = PublicLine(label=_("Name"), max_length=40)
    traveller_class = one_of(TravellerClass, label=_("Class"))
    archetype = one_of(Archetype, label=_("Archetype"))
    weapon = one_of(Weapon, label=_("Mastered weapon"))
    second_weapon = one_of(Weapon, label=_("Second mastered weapon (attack archetype)"), required=False)
    trained = one_of(NOBLE_WEAPONS, label=_("Weapon training (noble)"), required=False)
    roles = some_of(Role, label=_("Roles in the party"))
    favourite = PublicLine(label=_("Favourite object"), max_length=80, required=False)
    pack = one_of(Pack, label=_("Starting gear"), initial=Pack.NONE)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for stat in Stat:
            self.fields[stat.value] = die_of(self.dice, label=lazy_label(stat), initial=6)

    def picks(self) -> Picks:
        data = self.cleaned_data
        return Picks(
            name=data["name"],
            traveller_class=data["traveller_class"],
            archetype=data["archetype"],
            stats={stat: data[stat] for stat in Stat},
            weapon=data["weapon"],
            second_weapon=data["second_weapon"],
            trained=data["trained"],
            roles=tuple(dict.fromkeys(data["roles"])),
            favourite=data["favourite"],
            pack=data["pack"],
            purchases={kind: count for kind in FOR_SALE if (count := data.get(f"buy_{kind}"))},
        )


class Create(PicksForm):
    """Create a traveller. First choices and incantations are optional, and ignored where they do not apply."""

    dice = (4, 6, 8)

    spells = Ids(required=False)
    seasons = one_of(Season, label=lazy_label(Trait.SEASONS), required=False)
    side_job = one_of(Skill, label=lazy_label(Trait.SIDE_JOB), required=False)
    craft = one_of(CRAFTS, label=lazy_label(Trait.CRAFT), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for kind in FOR_SALE:
            self.fields[f"buy_{kind}"] = Whole(label=lazy_label(kind), min_value=0, max_value=99, required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, goods = self.cleaned_data, catalogues.usual_goods(self.campaign)
        traveller = creation.create(play.new_id, self.picks(), play.state.house, goods, play.state.lists)
        result = creation.join(play.state, traveller)
        for trait in levels.open_choices(traveller):
            if data.get(trait):
                result = result.then(levels.choose, traveller.id, trait, data[trait])
        if spells.is_caster(traveller):
            result = result.then(spells.learn, traveller.id, catalogues.SPELLS.read(self.campaign), data["spells"])
        return result


class Enter(PicksForm):
    gm_only = True

    level = Whole(label=_("Level"), min_value=1, max_value=len(LEVEL_XP), initial=1)
    max_hp = Whole(label=_("Max HP"), min_value=1, max_value=999, required=False)
    max_mp = Whole(label=_("Max MP"), min_value=1, max_value=999, required=False)
    gold = Whole(label=_("Gold"), min_value=0, max_value=999_999_999, required=False)
    ally = tick(_("An ally: someone who travels and fights with the party"))
    played_by = forms.ChoiceField(label=_("Player"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["played_by"].choices = player_choices(self.campaign)  # type: ignore[attr-defined]

    def apply(self, play: Play[Table]) -> Result[Table]:
        figures = {name: self.cleaned_data[name] for name in ("level", "max_hp", "max_mp", "ally")}
        figures |= {"goods": catalogues.usual_goods(self.campaign), "lists": play.state.lists}
        traveller = creation.enter(play.new_id, self.picks(), gold=self.cleaned_data["gold"] or 0, **figures)
        return creation.join(play.state, traveller)

    def player(self, play: Play[Table]) -> Membership | None:
        return chosen_player(self.campaign, self.cleaned_data["played_by"])


def guide(campaign: Campaign, table: Table) -> dict[str, Any]:
    """Each choice with what it brings, and who in the party has already made it (R15)."""

    def options(members: Iterable[StrEnum], picks: Callable[[Traveller], tuple[StrEnum, ...]]) -> list[Option]:
        found = (option_of(table.lists, member) for member in members)
        return [replace(one, picked_by=tuple(t.name for t in table.party if one.value in picks(t))) for one in found]

    usual, on_sale = catalogues.usual_goods(campaign), catalogues.on_sale(campaign)
    catalogue = catalogues.SPELLS.read(campaign)
    first = spells.first_incantations(catalogue)
    return {
        "classes": options(table.lists.classes.offered, lambda traveller: traveller.classes),
        "archetypes": options(Archetype, lambda traveller: traveller.archetypes),
        "roles": options(Role, lambda traveller: traveller.roles),
        "stats": [(stat, BLURBS[stat]) for stat in Stat],
        "dice": Create.dice,
        "weapons": WEAPONS.items(),
        "noble_weapons": NOBLE_WEAPONS,
        "first_choices": {
            one.name.value: one for one in questions(levels.first_choices(table), catalogue, table.lists)
        },
        "picks": min(spells.INCANTATIONS_A_LEVEL, len(first)),
        "learnable": incantations(first),
        "packs": [
            (
                pack,
                creation.price(goods, usual),
                tuple(say("value.several", count=n, item=kind) if n > 1 else kind for kind, n in goods.items()),
            )
            for pack, goods in PACKS.items()
        ],
        "goods": [
            usual[kind] for kind in FOR_SALE if kind in on_sale and usual[kind].price <= table.house.starting_gold
        ],
        "gold": table.house.starting_gold,
    }


def preview(campaign: Campaign, table: Table, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """The sheet that these choices would make, or why they would not."""
    form = Create({**dict(chosen.items()), "name": "-", "roles": [], "spells": []}, campaign=campaign)
    if not form.is_valid():
        return {}
    try:
        traveller = creation.create("", form.picks(), table.house, catalogues.usual_goods(campaign), table.lists)
    except Refused as refusal:
        return {"problem": refusal.reason}
    idle = tuple(item.label for item in traveller.items if item.category in SLOTS and not item.worn)
    return {"preview": traveller, "idle": idle, "load": load(traveller), "capacity": capacity(traveller)}
