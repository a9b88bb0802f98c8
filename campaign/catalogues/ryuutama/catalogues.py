"""Ryuutama's catalogues."""

from collections.abc import Mapping
from functools import lru_cache

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.contents import Contents
from campaign.catalogues.ryuutama import users
from campaign.catalogues.ryuutama.effects import legend
from campaign.catalogues.ryuutama.forms import GoodForm, HerbForm, SpellForm
from campaign.catalogues.ryuutama.monster_form import MonsterForm
from campaign.catalogues.ryuutama.named import NamedBy
from campaign.catalogues.shelves import Shelf
from campaign.core.models import Campaign
from rules.ryuutama import goods
from rules.ryuutama.effect_kinds import EffectKind
from rules.ryuutama.goods import Category, Item, ItemKind
from rules.ryuutama.monsters import Monster
from rules.ryuutama.spells import Spell, Tier
from rules.ryuutama.starters import goods as starter_goods
from rules.ryuutama.starters import monsters, spells
from rules.ryuutama.tables import Season

CATEGORIES = tuple(Category)
ICONS = {
    Category.SUPPLY: "apple",
    Category.SHELTER: "tent",
    Category.CONTAINER: "backpack",
    Category.ANIMAL: "paw-print",
    Category.CLOTHING: "shirt",
    Category.WEAPON: "sword",
    Category.ARMOUR: "shield",
    Category.SHIELD: "shield",
}
SUMMONED = NamedBy(EffectKind.SUMMON, users.of_monsters)
MADE = NamedBy(EffectKind.MAKE, users.of_items)

SPELLS = Shelf(
    "spells",
    Spell,
    _("Spells"),
    name=lambda spell: spell.name,
    group=lambda spell: ([None, *Season].index(spell.season), list(Tier).index(spell.tier)),
    form=SpellForm,
    users=users.of_spells,
    icon=lambda entry: "sparkles",
    legend=legend,
    starters=tuple(spells.SPELLS.values()),
)
HERBS = Shelf(
    "herbs",
    Item,
    _("Herbs"),
    name=lambda herb: herb.label,
    secret=lambda herb: herb.unlisted,
    form=HerbForm,
    users=MADE.users,
    renamed=MADE.renamed,
    icon=lambda entry: "sprout",
    legend=legend,
    starters=tuple(starter_goods.HERBS.values()),
)
GOODS = Shelf(
    "goods",
    Item,
    _("Goods"),
    name=lambda good: good.label,
    group=lambda good: (CATEGORIES.index(good.category), list(ItemKind).index(good.kind)),
    secret=lambda good: good.unlisted,
    form=GoodForm,
    users=MADE.users,
    renamed=MADE.renamed,
    icon=lambda good: ICONS.get(good.category, "package"),
    legend=legend,
    starters=starter_goods.WARES,
)
MONSTERS = Shelf(
    "monsters",
    Monster,
    _("Monsters"),
    name=lambda monster: monster.name,
    group=lambda monster: monster.level,
    gms_only=True,
    form=MonsterForm,
    users=SUMMONED.users,
    renamed=SUMMONED.renamed,
    icon=lambda entry: "paw-print",
    legend=legend,
    starters=tuple(monsters.MONSTERS.values()),
)


def wares(campaign: Campaign, *, unlisted: bool = False) -> dict[str, Item]:
    """Goods and herbs, by category. Only a GM may be shown the `unlisted`."""
    return dict(wares_in(GOODS.contents(campaign), HERBS.contents(campaign), unlisted))


@lru_cache(maxsize=16)
def wares_in(goods: Contents[Item], herbs: Contents[Item], unlisted: bool) -> Mapping[str, Item]:
    shown = (pair for pair in {**goods.entries, **herbs.entries}.items() if unlisted or not pair[1].unlisted)
    return dict(sorted(shown, key=lambda pair: CATEGORIES.index(pair[1].category)))


def on_sale(campaign: Campaign) -> dict[ItemKind, Item]:
    return goods.standard(GOODS.read(campaign).values())


def usual_goods(campaign: Campaign) -> dict[ItemKind, Item]:
    """One of every kind, for what the rules themselves hand out: the campaign's, or else the standard one."""
    return goods.GOODS | on_sale(campaign)
