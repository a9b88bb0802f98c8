"""The house rules as one form: single settings, and rows of figures."""

from copy import copy
from dataclasses import asdict, dataclass, replace
from itertools import pairwise, zip_longest
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama import catalogues
from campaign.catalogues.ryuutama.forms import GoodForm
from campaign.core import codec
from campaign.core.commands import digest
from campaign.core.forms import Whole, hidden, lazy_label, tick
from campaign.core.models import Campaign
from campaign.core.wording import WORDS, label, word
from rules.notes import Note, note
from rules.ryuutama import goods
from rules.ryuutama.goods import Item, ItemKind
from rules.ryuutama.inventory import MAX_GOLD, MAX_QUANTITY
from rules.ryuutama.services import Grade
from rules.ryuutama.tables import DEFAULT_RULES, HouseRules
from rules.words import Param, say, term


@dataclass(frozen=True)
class Row:
    """A house rule that is several figures. Those of a `rising` one must each be above the one before."""

    label: Any
    low: int
    high: int
    rising: bool = False


ROWS = {
    "suggested_targets": Row(WORDS["house.suggested_targets"], 1, 99),
    "topography_bands": Row(WORDS["house.topography_bands"], 0, 99, rising=True),
    "topography_xp": Row(WORDS["house.topography_xp"], 0, 99_999),
    "meal_prices": Row(WORDS["house.meal_prices"], 0, 999_999),
    "meal_modifiers": Row(WORDS["house.meal_modifiers"], -9, 9),
    "inn_prices": Row(WORDS["house.inn_prices"], 0, 999_999),
    "inn_modifiers": Row(WORDS["house.inn_modifiers"], -9, 9),
    "ryuujin_told": Row(WORDS["house.ryuujin_told"], 0, 999, rising=True),
    "ryuujin_life": Row(WORDS["house.ryuujin_life"], 1, 99),
    "ryuujin_blessings": Row(WORDS["house.ryuujin_blessings"], 0, 20),
    "ryuujin_awakenings": Row(WORDS["house.ryuujin_awakenings"], 0, 20),
    "ryuujin_artefacts": Row(WORDS["house.ryuujin_artefacts"], 0, 20),
}
# These figures are kept in the catalogue of goods, and edited in either place.
UNCERTAIN_GOODS = {
    ItemKind.WATER: ("price",),
    ItemKind.SLEEPING_BAG: ("price",),
    ItemKind.LARGE_TENT: ("price", "size", "sleepers"),
    ItemKind.WATERSKIN: ("price", "size", "holds_water"),
    ItemKind.HERB_BOTTLE: ("price", "size", "holds_herbs"),
    ItemKind.COMPASS: ("price", "size", "bonus"),
    ItemKind.GRIMOIRE: ("price", "size"),
    ItemKind.RIDING_ANIMAL: ("price", "riders"),
    ItemKind.LARGE_RIDING_ANIMAL: ("price", "riders"),
    ItemKind.PACK_ANIMAL: ("price", "holds"),
    ItemKind.LARGE_PACK_ANIMAL: ("price", "holds"),
    ItemKind.PET: ("price",),
}
GRADES = [lazy_label(grade) for grade in Grade]
LEVELS = [format_lazy("{} {}", _("Level"), level) for level in range(1, len(DEFAULT_RULES.ryuujin_told) + 1)]
# Each section's title, its single settings, its rows, and the headings of their columns.
SECTIONS: tuple[tuple[Any, str, str, list[Any]], ...] = (
    (_("Fights and magic"), "open_figures least_damage spells_must_exceed", "", []),
    (_("Journeys and health"), "conditions_by_name day_km riding_bonus hardest_ride", "suggested_targets", []),
    (
        _("Travellers"),
        "heal_needs_herb heal_needs_water free_grimoire starting_gold training_bonus favour_total",
        "",
        [],
    ),
    (
        _("Towns"),
        "sale_percent repair_percent treatment_price",
        "meal_prices meal_modifiers inn_prices inn_modifiers",
        GRADES,
    ),
    (_("XP for the hardest topography"), "", "topography_bands topography_xp", []),
    (_("The Ryuujin"), "", " ".join(name for name in ROWS if name.startswith("ryuujin")), LEVELS),
)


def _figure(text: Any, low: int, high: int) -> Whole:
    return Whole(label=text, min_value=low, max_value=high)


class HouseRulesForm(forms.Form):
    was = hidden(required=False)
    open_figures = tick(WORDS["house.open_figures"])
    least_damage = tick(WORDS["house.least_damage"])
    spells_must_exceed = tick(WORDS["house.spells_must_exceed"])
    conditions_by_name = tick(WORDS["house.conditions_by_name"])
    day_km = _figure(WORDS["house.day_km"], 4, 500)
    riding_bonus = _figure(WORDS["house.riding_bonus"], 0, 9)
    hardest_ride = _figure(WORDS["house.hardest_ride"], 0, 99)
    heal_needs_herb = tick(WORDS["house.heal_needs_herb"])
    heal_needs_water = tick(WORDS["house.heal_needs_water"])
    free_grimoire = tick(WORDS["house.free_grimoire"])
    starting_gold = _figure(WORDS["house.starting_gold"], 0, 999_999)
    training_bonus = _figure(WORDS["house.training_bonus"], 0, 9)
    favour_total = _figure(WORDS["house.favour_total"], 0, 99)
    sale_percent = _figure(WORDS["house.sale_percent"], 0, 100)
    repair_percent = _figure(WORDS["house.repair_percent"], 0, 100)
    treatment_price = _figure(WORDS["house.treatment_price"], 0, 99_999)

    def __init__(self, data: Any, campaign: Campaign, *, editable: bool) -> None:
        self.campaign, listed = campaign, catalogues.GOODS.read(campaign)
        usual = goods.standard(listed.values())
        self.goods = {uuid: i for uuid, i in listed.items() if i.kind in UNCERTAIN_GOODS and i is usual.get(i.kind)}
        was = digest([campaign.house_rules, [codec.dump(item) for item in self.goods.values()]])
        initial = asdict(codec.parse(HouseRules, campaign.house_rules)) | {"was": was}
        super().__init__(data, initial=initial | {"least_damage": bool(initial["least_damage"])})
        for name, row in ROWS.items():
            for index, figure in enumerate(initial[name]):
                self.fields[f"{name}_{index}"] = _figure(format_lazy("{} {}", row.label, index + 1), row.low, row.high)
                self.initial[f"{name}_{index}"] = figure
        for item in self.goods.values():
            for name in UNCERTAIN_GOODS[item.kind]:
                high, text = MAX_GOLD if name == "price" else MAX_QUANTITY, GoodForm.base_fields[name].label
                self.fields[f"{item.kind}_{name}"] = _figure(text, int(name == "size"), high)
                self.initial[f"{item.kind}_{name}"] = getattr(item, name)
        for name, default in asdict(DEFAULT_RULES).items():
            if isinstance(self.fields.get(name), Whole):
                self.fields[name].help_text = _("Usually %(figure)s") % {"figure": default}
        for field in self.fields.values():
            field.disabled = not editable

    def _cells(self, name: str) -> list[str]:
        return [f"{name}_{index}" for index in range(len(getattr(DEFAULT_RULES, name)))]

    def sections(self) -> list[dict[str, Any]]:
        return [
            {
                "title": title,
                "ticks": [self[name] for name in singles.split() if self[name].widget_type == "checkbox"],
                "figures": [self[name] for name in singles.split() if self[name].widget_type != "checkbox"],
                "rows": [
                    (
                        ROWS[name].label,
                        list(zip_longest(headings, (self[cell] for cell in self._cells(name)))),
                        getattr(DEFAULT_RULES, name),
                    )
                    for name in rows.split()
                ],
            }
            for title, singles, rows, headings in SECTIONS
        ] + [{"title": _("Goods"), "rows": [self._good(item) for item in self.goods.values()]}]

    def _good(self, item: Item) -> tuple[str, list[tuple[Any, forms.BoundField]], list[int]]:
        names = UNCERTAIN_GOODS[item.kind]
        cells = [self[f"{item.kind}_{name}"] for name in names]
        return label(item.label), [(c.label, c) for c in cells], [getattr(goods.GOODS[item.kind], n) for n in names]

    def clean(self) -> None:
        data = self.cleaned_data
        for name in (name for name, row in ROWS.items() if row.rising):
            for before, cell in pairwise(self._cells(name)):
                if before in data and cell in data and data[cell] <= data[before]:
                    self.add_error(cell, _("Each figure must be above the one before."))
        if data.get("was") not in ("", self.initial["was"]):
            self.data = copy(self.data)
            self.data["was"] = self.initial["was"]  # type: ignore[index]
            raise forms.ValidationError(word(say("stale.sheet")))

    def save(self) -> list[Note]:
        """Says what changed."""
        data, old = self.cleaned_data, codec.parse(HouseRules, self.campaign.house_rules)
        house = codec.parse(HouseRules, data | {name: [data[cell] for cell in self._cells(name)] for name in ROWS})
        Campaign.objects.filter(pk=self.campaign.pk).update(house_rules=codec.dump(house))
        changes = [(say(f"house.{name}"), getattr(old, name), now) for name, now in asdict(house).items()]
        for uuid, item in self.goods.items():
            figures = {name: data[f"{item.kind}_{name}"] for name in UNCERTAIN_GOODS[item.kind]}
            if (new := replace(item, **figures)) != item:
                catalogues.GOODS.write(self.campaign, uuid, replace(new, durability=new.size))
                changes.append((term(item.kind), tuple(getattr(item, n) for n in figures), tuple(figures.values())))
        return [
            note("house.changed", what=what, before=_shown(before), after=_shown(after))
            for what, before, after in changes
            if before != after
        ]


def _shown(value: Any) -> Param:
    if isinstance(value, bool):
        return say("value.yes" if value else "value.no")
    return " / ".join(map(str, value)) if isinstance(value, tuple) else str(value)
