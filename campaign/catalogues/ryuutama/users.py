"""Who uses the entries of Ryuutama's catalogues."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from campaign.catalogues.uses import Hold, Use, copies
from campaign.core.models import Campaign
from rules.ryuutama import spells
from rules.ryuutama.goods import Item
from rules.ryuutama.monsters import Monster
from rules.ryuutama.state import Table


def of_spells(campaign: Campaign, table: Table, entries: Mapping[str, spells.Spell]) -> Iterator[Use]:
    return (Use(key, one.name, Hold.NEEDS) for one in table.travellers for key in spells.known(one, entries))


def of_items(campaign: Campaign, table: Table, entries: Mapping[str, Item]) -> Iterator[Use]:
    held = [(one.name, item.label) for one in table.travellers for item in one.items]
    held += [(_("the spoils"), lot.item.label) for lot in table.spoils.lots]
    yield from copies({key: item.label for key, item in entries.items()}, held)
    markets = {market.id: market for market in table.markets if market.id and market.wares}
    for town, name in campaign.topics.filter(uuid__in=markets).values_list("uuid", "name"):
        shop = _("the shop in %(town)s") % {"town": name}
        yield from (Use(ware.id, shop, Hold.NEEDS) for ware in markets[str(town)].wares)


def of_monsters(campaign: Campaign, table: Table, entries: Mapping[str, Monster]) -> Iterator[Use]:
    if table.fighting:
        fighting = (*(one.monster for one in table.battle.combatants if one.monster), *table.battle.lurking)
        held = ((_("the fight under way"), monster.name) for monster in fighting)
        yield from copies({key: monster.name for key, monster in entries.items()}, held)
    if table.sighting:
        yield Use(table.sighting.monster, _("today's encounter"), Hold.KEEPS)
