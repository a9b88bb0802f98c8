"""A spell, a herb and a good as forms. A figure left blank takes the usual one."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.forms import EntryForm, Terms
from campaign.catalogues.layout import Group
from campaign.catalogues.ryuutama.effects import Effects
from campaign.catalogues.ryuutama.fields import filled_in, name_field, number_field, optional_number, prose_field
from campaign.core.forms import one_of, tick
from campaign.core.wording import label, wordings
from rules.effects import Span
from rules.frozen import replace
from rules.ryuutama.effect_limits import Holder
from rules.ryuutama.effects import Reach, Spread
from rules.ryuutama.goods import GOODS, Category, Item, ItemKind, suiting
from rules.ryuutama.inventory import MAX_GOLD
from rules.ryuutama.spells import Spell, Tier
from rules.ryuutama.tables import Season, Terrain, Weather
from rules.words import name_key


class SpellForm(EntryForm):
    GROUPS = (
        Group("", "name | season tier | text"),
        Group(_("What it does"), "cost reach spread | ritual | effects", legend=True),
    )
    SUMMARY = "season tier cost ritual effects"

    name = name_field()
    season = one_of(Season, label=_("Season"), required=False)
    tier = one_of(Tier, label=_("List"), initial=Tier.LOW)
    cost = number_field(_("MP"), 0, 999, 2)
    ritual = tick(_("Ritual"))
    reach = one_of(Reach, label=_("Range"), initial=Reach.TOUCH)
    spread = one_of(Spread, label=_("Targets"), initial=Spread.ONE)
    effects = Effects()
    text = prose_field(_("Description"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        season: Any = self.fields["season"]
        season.choices = [("", _("Incantation")), *season.choices[1:]]

    def build(self, values: dict[str, Any]) -> Spell:
        return Spell(**values)


class HerbForm(EntryForm):
    GROUPS = (
        Group("", "name price | text | unlisted"),
        Group(_("What it does"), "effects", legend=True),
        Group(_("Where it is found"), "habitats", folded=True),
    )
    SUMMARY = "price effects habitats unlisted"

    name = name_field()
    price = number_field(_("Price"), 0, MAX_GOLD, GOODS[ItemKind.HERB].price)
    habitats = Terms(Terrain, _("Grows in"))
    effects = Effects()
    text = prose_field(_("Description"))
    unlisted = tick(_("Secret"))

    def build(self, values: dict[str, Any]) -> Item:
        return replace(GOODS[ItemKind.HERB], **values)


class GoodForm(EntryForm):
    GROUPS = (
        Group("", "name kind | price size | text | unlisted"),
        Group(_("On the road"), "suits | bonus sleepers riders", folded=True),
        Group(_("What it holds"), "holds holds_water holds_herbs", folded=True),
        Group(_("In a fight"), "defence dodge hindrance hit_bonus", folded=True),
        Group(_("What it does"), "effects", folded=True, legend=True),
    )
    SUMMARY = "price size suits holds defence effects unlisted"
    FIGURES = (
        "holds",
        "holds_water",
        "holds_herbs",
        "sleepers",
        "riders",
        "defence",
        "dodge",
        "hindrance",
        "hit_bonus",
    )

    name = name_field()
    price = optional_number(_("Price"), high=MAX_GOLD)
    size = optional_number(_("Size"))
    kind = one_of(
        [ItemKind.OTHER, *(k for k in ItemKind if k not in (ItemKind.OTHER, ItemKind.HERB, ItemKind.COMPANION))],
        label=_("Works as"),
        initial=ItemKind.OTHER,
    )
    suits = Terms([*Terrain, *Weather], _("Suits"))
    bonus = optional_number(_("Bonus"))
    holds = optional_number(_("Capacity"))
    holds_water = optional_number(_("Water"))
    holds_herbs = optional_number(_("Herbs"))
    sleepers = optional_number(_("Sleepers"))
    riders = optional_number(_("Riders"))
    defence = optional_number(_("Defence"))
    dodge = optional_number(_("Dodge"))
    hindrance = optional_number(_("Penalty"))
    hit_bonus = optional_number(_("To hit"))
    effects = Effects(Holder.ITEM)
    text = prose_field(_("Description"))
    unlisted = tick(_("Secret"))

    def cells_of(self, entry: Item) -> dict[str, Any]:
        cells = super().cells_of(entry) | {"name": label(entry.label), "suits": entry.suited}
        idle = [name for name in self.FIGURES if not cells[name] and not getattr(GOODS[entry.kind], name)]
        return cells | dict.fromkeys([*idle, *([] if entry.gives_bonus else ["bonus"])])

    def normal(self) -> dict[str, Any]:
        return super().normal() | {"suits": ", ".join(self.initial["suits"])}

    def clean(self) -> None:
        if self.errors:
            return
        item = self.entry()
        usual, holding = GOODS[item.kind], ("holds", "holds_water", "holds_herbs")
        if item.size < 1 and item.category is not Category.ANIMAL:
            self.add_error("size", _("Only an animal has no size."))
        elif item.category is Category.SUPPLY and item.size != usual.size:
            self.add_error("size", _("A day's food or water is always size 1."))
        if (item.category is Category.CLOTHING) != (item.suits is not None):
            self.add_error("suits", _("Shoes, hats, capes and staffs suit a terrain or a weather. Nothing else does."))
        if item.when_used and not item.usable:
            self.add_error(
                "effects",
                _(
                    "An item that is used up works as “something else”, and holds nothing."
                    " Any other needs effects that last while it is worn or carried."
                ),
            )
        elif item.usable and any(effect.stands and effect.span is not Span.CARRIED for effect in item.effects):
            self.add_error("effects", _("An item that is used up cannot be worn: choose “while carried”."))
        for name in holding:
            if getattr(item, name) and not getattr(usual, name) and item.kind is not ItemKind.OTHER:
                self.add_error(name, _("This kind of item cannot hold that."))
        if item.holds_herbs and (item.holds or item.holds_water):
            self.add_error("holds_herbs", _("A herb bottle holds nothing else."))

    def build(self, values: dict[str, Any]) -> Item:
        places, had = values["suits"], self.old.suited if self.old else ()
        places = had if set(places) == set(had) else places  # ticks come in the page's order
        item = suiting(replace(GOODS[values["kind"]], **filled_in(values)), places)
        if isinstance(item.name, str) and item.kind is not ItemKind.OTHER:
            item = replace(item, name="") if name_key(item.name) in map(name_key, wordings(item.kind)) else item
        holder = item.kind is ItemKind.OTHER and item.is_holder
        return replace(item, durability=item.size, category=Category.CONTAINER if holder else item.category)
