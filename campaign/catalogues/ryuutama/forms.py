"""A spell, a herb, a good and a monster as forms. A figure left blank takes the usual one."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.forms import EntryForm, Terms
from campaign.catalogues.illustrations import PictureCode
from campaign.catalogues.layout import Group
from campaign.catalogues.ryuutama.abilities import Abilities
from campaign.catalogues.ryuutama.effects import Effects
from campaign.core.forms import LongText, Whole, closed_secrets, die_of, lazy_label, one_of, tick
from campaign.core.wording import label, wordings
from rules.effects import Span
from rules.frozen import replace
from rules.ryuutama.effect_limits import Holder
from rules.ryuutama.effects import Reach, Spread
from rules.ryuutama.goods import GOODS, Category, Item, ItemKind, suiting
from rules.ryuutama.inventory import MAX_GOLD, MAX_QUANTITY
from rules.ryuutama.monsters import Ability, Monster, PictureShown, Trigger, first_ability
from rules.ryuutama.spells import Spell, Tier
from rules.ryuutama.tables import MONSTER_DICE, Condition, Season, Stat, Terrain, Weather
from rules.words import name_key


def _name() -> forms.CharField:
    return forms.CharField(label=_("Name"), max_length=60)


def _prose(text: Any, **options: Any) -> LongText:
    return LongText(label=text, max_length=2_000, required=False, validators=[closed_secrets], **options)


def _number(text: Any, low: int, high: int, initial: int) -> Whole:
    return Whole(label=text, min_value=low, max_value=high, initial=initial)


def _optional(text: Any, low: int = 0, high: int = MAX_QUANTITY) -> Whole:
    return Whole(label=text, min_value=low, max_value=high, required=False)


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


class SpellForm(EntryForm):
    GROUPS = (
        Group("", "name | season tier | text"),
        Group(_("What it does"), "cost reach spread | ritual | effects", legend=True),
    )
    SUMMARY = "season tier cost ritual effects"

    name = _name()
    season = one_of(Season, label=_("Season"), required=False)
    tier = one_of(Tier, label=_("List"), initial=Tier.LOW)
    cost = _number(_("MP"), 0, 999, 2)
    ritual = tick(_("Ritual"))
    reach = one_of(Reach, label=_("Range"), initial=Reach.TOUCH)
    spread = one_of(Spread, label=_("Targets"), initial=Spread.ONE)
    effects = Effects()
    text = _prose(_("Description"))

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

    name = _name()
    price = _number(_("Price"), 0, MAX_GOLD, GOODS[ItemKind.HERB].price)
    habitats = Terms(Terrain, _("Grows in"))
    effects = Effects()
    text = _prose(_("Description"))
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

    name = _name()
    price = _optional(_("Price"), high=MAX_GOLD)
    size = _optional(_("Size"))
    kind = one_of(
        [ItemKind.OTHER, *(k for k in ItemKind if k not in (ItemKind.OTHER, ItemKind.HERB, ItemKind.COMPANION))],
        label=_("Works as"),
        initial=ItemKind.OTHER,
    )
    suits = Terms([*Terrain, *Weather], _("Suits"))
    bonus = _optional(_("Bonus"))
    holds = _optional(_("Capacity"))
    holds_water = _optional(_("Water"))
    holds_herbs = _optional(_("Herbs"))
    sleepers = _optional(_("Sleepers"))
    riders = _optional(_("Riders"))
    defence = _optional(_("Defence"))
    dodge = _optional(_("Dodge"))
    hindrance = _optional(_("Penalty"))
    hit_bonus = _optional(_("To hit"))
    effects = Effects(Holder.ITEM)
    text = _prose(_("Description"))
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
        item = suiting(replace(GOODS[values["kind"]], **_given(values)), places)
        if isinstance(item.name, str) and item.kind is not ItemKind.OTHER:
            item = replace(item, name="") if name_key(item.name) in map(name_key, wordings(item.kind)) else item
        holder = item.kind is ItemKind.OTHER and item.is_holder
        return replace(item, durability=item.size, category=Category.CONTAINER if holder else item.category)


class MonsterForm(EntryForm):
    GROUPS = (
        Group("", "name level | description"),
        Group(_("In a fight"), "max_hp max_mp health initiative defence | str dex int spi"),
        Group(_("Its attack"), "first_hit_die second_hit_die hit_bonus | damage_die damage_bonus | ranged"),
        Group(
            _("Abilities"), "effects trigger ability_cost reach spread | abilities | ability", folded=True, legend=True
        ),
        Group(_("Immunities"), "immunities", folded=True),
        Group(_("Habitat and spoils"), "everywhere | habitat | category season | material material_price", folded=True),
        Group(_("Picture"), "picture | picture_shown", folded=True),
    )
    SUMMARY = "level max_hp defence category habitat everywhere season"
    FIRST_ABILITY = ("effects", "trigger", "ability_cost", "reach", "spread")  # columns that only a file has

    name = _name()
    level = _number(_("Level"), 1, 99, 1)
    max_hp = _number(_("HP"), 1, 9_999, 10)
    max_mp = _number(_("MP"), 0, 9_999, 8)
    health = _number(_("Health"), 0, 99, 6)
    initiative = _number(_("Initiative"), 0, 99, 6)
    first_hit_die = die_of(MONSTER_DICE, label=_("To hit: first die"), initial=6)
    second_hit_die = die_of(MONSTER_DICE, label=_("To hit: second die"), initial=6)
    hit_bonus = _number(_("Bonus to hit"), -99, 99, 0)
    damage_die = die_of(MONSTER_DICE, label=_("Damage die"), initial=6)
    damage_bonus = _number(_("Bonus to damage"), -99, 99, 0)
    defence = _number(_("Defence"), 0, 99, 0)
    ranged = tick(_("Ranged"))
    ranged.help_text = _("Attacks from the rear, as a bow does")
    description = _prose(_("Description"), help_text=_("Players read it once they recognise it."))
    ability = _prose(_("Special ability"))
    effects = Effects(Holder.MONSTER)
    trigger = one_of(Trigger, label=_("When"), required=False)
    ability_cost = _optional(_("Its cost in MP"))
    reach = one_of(Reach, label=_("Range"), required=False)
    spread = one_of(Spread, label=_("Targets"), required=False)
    category = forms.CharField(label=_("Category"), max_length=60, required=False)
    habitat = Terms(Terrain, _("Habitat"))
    season = one_of(Season, label=_("Season"), required=False)
    material = forms.CharField(label=_("Material"), max_length=60, required=False)
    material_price = _number(_("Its price"), 0, 999_999, 0)
    immunities = Terms(Condition, _("Immune to"))
    picture = PictureCode()
    picture_shown = one_of(PictureShown, label=_("Players see the picture"), required=False)
    picture_shown.help_text = _("Unless you choose, they see it once they recognise the creature.")
    everywhere = tick(_("Lives in every terrain"))
    abilities = Abilities()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for stat in Stat:
            self.fields[stat.value] = die_of(MONSTER_DICE, label=lazy_label(stat), initial=6)
        self.order_fields(["name", "level", *Stat])

    def use_ticks(self) -> None:
        """A page has one list of abilities, which begins with the one that a file gives in columns of its own."""
        super().use_ticks()
        self.fields = {name: field for name, field in self.fields.items() if name not in self.FIRST_ABILITY}
        self.fields["abilities"].label = _("Abilities")
        self.fields["ability"].label = _("Anything else that it can do, in words")
        if self.old:
            self.initial["abilities"] = self.old.all_abilities

    def pasted(self, values: dict[str, Any]) -> dict[str, Any]:
        first = {name: self.base_fields[name].clean(values.pop(name)) for name in self.FIRST_ABILITY if name in values}
        if first.get("effects"):
            further = self.fields["abilities"].clean(values.get("abilities"))
            values["abilities"] = (first_ability(**_given(first)), *further)
        return super().pasted(values)

    def cells_of(self, entry: Monster) -> dict[str, Any]:
        cells = super().cells_of(entry) | {stat.value: sides for stat, sides in entry.stats.items()}
        cells["first_hit_die"], cells["second_hit_die"] = entry.hit_dice
        cells["habitat"] = entry.habitats
        if not entry.picture and entry.picture_shown is PictureShown.RECOGNISED:
            cells["picture_shown"] = None
        return cells if entry.effects else cells | dict.fromkeys(("trigger", "ability_cost", "reach", "spread"))

    def normal(self) -> dict[str, Any]:
        return super().normal() | {"habitat": ", ".join(self.initial["habitat"])}

    def _in_columns(self, abilities: tuple[Ability, ...]) -> dict[str, Any]:
        """A page's list as a file has it, where the first ability has its own columns if they can hold it."""
        if self.old and abilities == self.old.all_abilities:
            return {name: getattr(self.old, name) for name in (*self.FIRST_ABILITY, "abilities")}
        if not abilities:
            return {}
        first = abilities[0]
        own: dict[str, Any] = {
            "effects": first.effects,
            "ability_cost": first.cost,
            "reach": first.reach,
            "spread": first.spread,
        }
        return own | {"abilities": abilities[1:]} if first_ability(**own) == first else {}

    def build(self, values: dict[str, Any]) -> Monster:
        values = _given(values)
        if "effects" not in self.fields:
            values |= self._in_columns(values["abilities"])
        hit_dice = (values.pop("first_hit_die"), values.pop("second_hit_die"))
        habitats, had = values["habitat"], self.old.habitats if self.old else ()
        habitats = had if set(habitats) == set(had) else habitats  # ticks come in the page's order
        values |= {"habitat": habitats[0] if habitats else None, "more_habitats": habitats[1:]}
        stats = {stat: values.pop(stat) for stat in Stat}
        return Monster(**values, stats=stats, hit_dice=hit_dice)
