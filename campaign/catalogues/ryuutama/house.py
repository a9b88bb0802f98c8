"""The house rules as one form: single settings, and rows of figures."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from campaign.catalogues import uses
from campaign.catalogues.house import HouseForm, changed, figure, setting
from campaign.catalogues.ryuutama import catalogues
from campaign.catalogues.ryuutama.fields import number_field
from campaign.catalogues.ryuutama.forms import GoodForm
from campaign.core.forms import lazy_label
from campaign.core.wording import label, lazy_word
from rules.frozen import replace
from rules.notes import Note
from rules.ryuutama import goods
from rules.ryuutama.goods import Item, ItemKind
from rules.ryuutama.inventory import MAX_GOLD, MAX_QUANTITY
from rules.ryuutama.services import Grade
from rules.ryuutama.state import Table
from rules.ryuutama.tables import DEFAULT_RULES, HouseRules
from rules.words import Text, term


@dataclass(frozen=True)
class Row:
    """A house rule that is several figures. Those of a `rising` one must each be above the one before."""

    label: Any
    low: int
    high: int
    rising: bool = False


ROWS = {
    "suggested_targets": Row(lazy_word("house.suggested_targets"), 1, 99),
    "topography_bands": Row(lazy_word("house.topography_bands"), 0, 99, rising=True),
    "topography_xp": Row(lazy_word("house.topography_xp"), 0, 99_999),
    "meal_prices": Row(lazy_word("house.meal_prices"), 0, 999_999),
    "meal_modifiers": Row(lazy_word("house.meal_modifiers"), -9, 9),
    "inn_prices": Row(lazy_word("house.inn_prices"), 0, 999_999),
    "inn_modifiers": Row(lazy_word("house.inn_modifiers"), -9, 9),
    "ryuujin_told": Row(lazy_word("house.ryuujin_told"), 0, 999, rising=True),
    "ryuujin_life": Row(lazy_word("house.ryuujin_life"), 1, 99),
    "ryuujin_blessings": Row(lazy_word("house.ryuujin_blessings"), 0, 20),
    "ryuujin_awakenings": Row(lazy_word("house.ryuujin_awakenings"), 0, 20),
    "ryuujin_artefacts": Row(lazy_word("house.ryuujin_artefacts"), 0, 20),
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
LAYOUT: tuple[tuple[Any, str, str, list[Any]], ...] = (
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


class HouseRulesForm(HouseForm):
    RULES = HouseRules
    SECTIONS = tuple((title, singles) for title, singles, _rows, _headings in LAYOUT)

    open_figures = setting("open_figures")
    least_damage = setting("least_damage")
    spells_must_exceed = setting("spells_must_exceed")
    conditions_by_name = setting("conditions_by_name")
    day_km = figure("day_km", 4, 500)
    riding_bonus = figure("riding_bonus", 0, 9)
    hardest_ride = figure("hardest_ride", 0, 99)
    heal_needs_herb = setting("heal_needs_herb")
    heal_needs_water = setting("heal_needs_water")
    free_grimoire = setting("free_grimoire")
    starting_gold = figure("starting_gold", 0, 999_999)
    training_bonus = figure("training_bonus", 0, 9)
    favour_total = figure("favour_total", 0, 99)
    sale_percent = figure("sale_percent", 0, 100)
    repair_percent = figure("repair_percent", 0, 100)
    treatment_price = figure("treatment_price", 0, 99_999)

    def extend(self) -> None:
        listed = catalogues.GOODS.read(self.campaign)
        usual = goods.standard(listed.values())
        self.goods = {uuid: i for uuid, i in listed.items() if i.kind in UNCERTAIN_GOODS and i is usual.get(i.kind)}
        self.initial["least_damage"] = bool(self.old.least_damage)
        for name, row in ROWS.items():
            for index, value in enumerate(getattr(self.old, name)):
                self.fields[f"{name}_{index}"] = number_field(
                    format_lazy("{} {}", row.label, index + 1), row.low, row.high
                )
                self.initial[f"{name}_{index}"] = value
                self.usual[f"{name}_{index}"] = getattr(DEFAULT_RULES, name)[index]
        for item in self.goods.values():
            for name in UNCERTAIN_GOODS[item.kind]:
                high, text = MAX_GOLD if name == "price" else MAX_QUANTITY, GoodForm.base_fields[name].label
                self.fields[f"{item.kind}_{name}"] = number_field(text, int(name == "size"), high)
                self.initial[f"{item.kind}_{name}"] = getattr(item, name)
                self.usual[f"{item.kind}_{name}"] = getattr(goods.GOODS[item.kind], name)

    def _cells(self, name: str) -> list[str]:
        return [f"{name}_{index}" for index in range(len(getattr(DEFAULT_RULES, name)))]

    def sections(self) -> list[dict[str, Any]]:
        sections = super().sections()
        for section, (_title, _singles, rows, headings) in zip(sections, LAYOUT, strict=True):
            section["rows"] = [self._row(name, headings) for name in rows.split()]
        return [*sections, {"title": _("Goods"), "rows": [self._good(item) for item in self.goods.values()]}]

    def _row(self, name: str, headings: list[Any]) -> tuple[Any, list[tuple[Any, forms.BoundField]], tuple[int, ...]]:
        cells = (self[cell] for cell in self._cells(name))
        return ROWS[name].label, list(zip_longest(headings, cells)), getattr(DEFAULT_RULES, name)

    def _good(self, item: Item) -> tuple[str, list[tuple[Any, forms.BoundField]], list[int]]:
        names = UNCERTAIN_GOODS[item.kind]
        cells = [self[f"{item.kind}_{name}"] for name in names]
        return label(item.label), [(c.label, c) for c in cells], [getattr(goods.GOODS[item.kind], n) for n in names]

    def clean(self) -> None:
        data = self.cleaned_data
        for name, row in ROWS.items():
            for before, cell in pairwise(self._cells(name) if row.rising else ()):
                if before in data and cell in data and data[cell] <= data[before]:
                    self.add_error(cell, _("Each figure must be above the one before."))
            data[name] = [data.get(cell) for cell in self._cells(name)]
        super().clean()

    def users(self, state: Table) -> Mapping[str, Iterable[Text]]:
        ryuujin = [state.ryuujin.name] if state.ryuujin else []
        return {
            "training_bonus": [one.name for one in state.travellers if one.trained],
            "conditions_by_name": [one.name for one in state.travellers if one.conditions],
        } | {name: ryuujin for name in ROWS if name.startswith("ryuujin")}

    def _changed_goods(self) -> dict[str, Item]:
        edited = (
            (uuid, replace(item, **{n: self.cleaned_data[f"{item.kind}_{n}"] for n in UNCERTAIN_GOODS[item.kind]}))
            for uuid, item in self.goods.items()
        )
        return {uuid: replace(item, durability=item.size) for uuid, item in edited if item != self.goods[uuid]}

    def warnings(self) -> list[Text]:
        return [*super().warnings(), *catalogues.GOODS.warnings(self.campaign, self._changed_goods(), uses.of_change)]

    def save(self) -> list[Note]:
        notes = super().save()
        for uuid, new in self._changed_goods().items():
            catalogues.GOODS.write(self.campaign, uuid, new)
            figures = (tuple(getattr(item, n) for n in UNCERTAIN_GOODS[new.kind]) for item in (self.goods[uuid], new))
            notes.append(changed(term(new.kind), *figures))
        return notes
