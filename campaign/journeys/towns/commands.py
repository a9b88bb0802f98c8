"""The commands of the shop and of a town's services."""

import re
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama import catalogues
from campaign.characters.roster import plays_any, require_plays
from campaign.characters.ryuutama.checks import EffortForm
from campaign.characters.ryuutama.edits import SheetForm
from campaign.core.commands import Forbidden, Play, Stale
from campaign.core.forms import Ids, Whole, hidden, lazy_label, one_of
from campaign.journeys.towns.shops import Shop, shop_here
from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama import losses, markets, qualities, services, shop
from rules.ryuutama.checks import NO_EFFORT
from rules.ryuutama.goods import Item, Quality
from rules.ryuutama.inventory import MAX_QUANTITY
from rules.ryuutama.services import Grade, Service
from rules.ryuutama.shop import Till
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Condition
from rules.words import Refused

QUALITY_PICKS = ("quality", "also")


def _count(label: Any) -> Whole:
    return Whole(label=label, min_value=0, max_value=MAX_QUANTITY, required=False)


class DealForm(SheetForm, EffortForm):
    """Any merchant in the party can be asked to haggle, but only their own player spends their MP or points on it.

    `was` is the fingerprint of the prices that the customer saw.
    """

    was = hidden(required=False)
    haggler = hidden(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in () if self.data.get("haggler") else ("mind", "fumble_point", "favour"):
            self.fields[name].widget = forms.HiddenInput()

    def require_prices(self, here: Shop) -> None:
        if self.cleaned_data["was"] not in ("", here.fingerprint):
            raise Stale("stale.prices", now=here.fingerprint)

    def haggling(self, play: Play[Table]) -> dict[str, Any]:
        if self.cleaned_data["haggler"] and self.effort() != NO_EFFORT:
            require_plays(play.viewer, self.cleaned_data["haggler"])
        return {"haggler": self.cleaned_data["haggler"], "effort": self.effort()}

    def quote(self, table: Table, who: str, here: Shop) -> Till:
        raise NotImplementedError

    def till(self, table: Table, here: Shop) -> Till:
        """What this deal would come to, or why it would not do."""
        customer = table.traveller(self.data["character"])
        if not self.is_valid():
            return shop.empty_till(customer, str(next(iter(self.errors.values()))[0]))
        try:
            return self.quote(table, customer.id, here)
        except Refused as refusal:
            return shop.empty_till(customer, refusal.reason)


class Buy(DealForm):
    """A buyer who has `browsed` has a list of wares that the live page leaves alone, so the shop is opened afresh."""

    browsed = hidden(required=False)

    def __init__(self, *args: Any, wares: dict[str, Item] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.wares = catalogues.wares(self.campaign, unlisted=True) if wares is None else wares
        named = (name.removeprefix("buy_") for name in self.data if name.startswith("buy_") and self.data[name])
        self.lines = [uuid for uuid in named if uuid in self.wares]
        for uuid in self.lines:
            item = self.wares[uuid]  # an unlisted one is not named, since the party may not be where it is sold
            self.fields[f"buy_{uuid}"] = _count(_("How many") if item.unlisted else lazy_label(item.label))
            for pick in QUALITY_PICKS if qualities.possible(item) else ():
                self.fields[f"{pick}_{uuid}"] = one_of(Quality, label=_("Quality"), required=False)

    def counts(self) -> dict[str, int]:
        return {uuid: count for uuid in self.lines if (count := self.cleaned_data[f"buy_{uuid}"])}

    def basket(self, here: Shop) -> list[Item]:
        """Refused unless this shop has it all."""
        counts = self.counts()
        if not counts.keys() <= here.wares.keys():
            raise Refused("refused.not_sold_here")
        markets.require_in_stock(here.market, counts, here.wares)
        return [
            qualities.with_qualities(
                replace(here.wares[uuid], quantity=count),
                filter(None, (self.cleaned_data.get(f"{p}_{uuid}") for p in QUALITY_PICKS)),
            )
            for uuid, count in counts.items()
        ]

    def quote(self, table: Table, who: str, here: Shop) -> Till:
        return shop.quote_purchase(table, who, self.basket(here), here.prices)

    def apply(self, play: Play[Table]) -> Result[Table]:
        who, here = self.traveller(play).id, shop_here(play.viewer)
        self.require_prices(here)
        bought = shop.buy(play.state, who, self.basket(here), play.dice, prices=here.prices, **self.haggling(play))
        return bought.then(markets.take_from_stock, here.market.id, self.counts())

    def destination(self, new_id: str) -> str | None:
        data = self.cleaned_data
        return f"{reverse('shop', args=[self.campaign.id])}?for={data['character']}" if data["browsed"] else None


class Sell(DealForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lines = [name for name in self.data if re.fullmatch("sell_[0-9]{1,9}", name) and self.data[name]]
        self.fields.update({name: _count(_("How many")) for name in self.lines})

    def counts(self) -> dict[int, int]:
        return {int(name.removeprefix("sell_")): count for name in self.lines if (count := self.cleaned_data[name])}

    def quote(self, table: Table, who: str, here: Shop) -> Till:
        return shop.quote_sale(table, who, self.counts(), here.prices)

    def apply(self, play: Play[Table]) -> Result[Table]:
        table, who, counts = play.state, self.traveller(play).id, self.counts()
        here = shop_here(play.viewer)
        self.require_prices(here)
        play.confirm(*losses.of_parting(table, shop.after_sale(table, who, counts), who, counts))
        return shop.sell(table, who, counts, play.dice, prices=here.prices, **self.haggling(play))


class Serve(SheetForm):
    service = one_of(Service, widget=forms.HiddenInput)
    grade = one_of(Grade, widget=forms.HiddenInput)
    guests = Ids(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        """Anyone can treat a friend, but the worst that a town offers is for each player to accept."""
        data, payer = self.cleaned_data, self.traveller(play).id
        for guest in data["guests"] if data["grade"] is Grade.WRETCHED else ():
            if not plays_any(play.viewer, [guest]):
                raise Forbidden("forbidden.wretched", about="guests", who=play.state.traveller(guest).name)
        return services.serve(play.state, payer, data["guests"], data["service"], data["grade"])


class Treat(SheetForm):
    patient = hidden()
    condition = one_of(Condition, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        return services.treat(play.state, self.traveller(play).id, data["patient"], data["condition"])


class Repair(SheetForm):
    owner = hidden()
    item = Whole(widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        return services.repair(play.state, self.traveller(play).id, data["owner"], data["item"])
