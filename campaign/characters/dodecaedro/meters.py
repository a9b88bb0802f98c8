"""The GM's page of meters, and the commands that name meters and change them."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.dodecaedro import bestiary
from campaign.characters import meters as shared
from campaign.characters.commands import CharacterForm
from campaign.core import codec
from campaign.core.commands import CommandForm, Play, digest, require_same
from campaign.core.forms import PublicLine, Whole, hidden, one_of, tick
from campaign.core.models import Campaign
from campaign.core.pages import Page, live_page
from campaign.core.visibility import Viewer, gm_of
from rules.dodecaedro import meters
from rules.dodecaedro.state import CampaignMeter, Table
from rules.meters import MAX_VALUE, MeterKind
from rules.notes import Result
from rules.texts import one_line
from rules.words import Text, say

METER_NAME_LENGTH = 20


def _maximum() -> Whole:
    return Whole(label=_("Maximum"), min_value=0, max_value=MAX_VALUE, required=False)


def _users(campaign: Campaign, table: Table, key: str) -> tuple[Text, ...]:
    return tuple(dict.fromkeys((*meters.users(table, key), *bestiary.using(campaign, table, key))))


class SaveMeter(CommandForm):
    """`meter` is the key of the one that it changes, and is empty for a new one."""

    gm_only = True

    meter = hidden(required=False)
    was = hidden(required=False)
    name = PublicLine(label=_("Name"), max_length=METER_NAME_LENGTH)
    kind = one_of(MeterKind)
    maximum = _maximum()
    takes_damage = tick("")
    puts_out = tick("")

    def clean_name(self) -> str:
        if set(name := one_line(self.cleaned_data["name"])) & set(",;"):  # they separate meters in the bestiary
            raise forms.ValidationError(_("A meter's name has no commas. Add one meter at a time."))
        return name

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        if old := play.state.meters.get(data["meter"]):
            require_same(data["was"], codec.dump(old))
        figures = {name: data[name] for name in ("name", "kind", "maximum", "takes_damage", "puts_out")}
        return meters.save(play.state, CampaignMeter(data["meter"], **figures))


class RemoveMeter(CommandForm):
    gm_only = True

    meter = hidden()

    def apply(self, play: Play[Table]) -> Result[Table]:
        key = self.cleaned_data["meter"]
        if (meter := play.state.meters.get(key)) and (users := _users(self.campaign, play.state, key)):
            play.confirm(say("ask.meter_removed", meter=meter.name, who=users))
        return meters.remove(play.state, key)


class RestoreMeter(RemoveMeter):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return meters.restore(play.state, self.cleaned_data["meter"])


class ChangeMeter(shared.ChangeMeter):
    def change(self, play: Play[Table], who: str, key: str, amount: int) -> Result[Table]:
        return meters.change(play.state, [who], key, amount)


class SetMaximum(CharacterForm):
    """A character's own maximum for one meter. Left blank, it is the meter's usual one."""

    meter = hidden()
    maximum = _maximum()

    def apply(self, play: Play[Table]) -> Result[Table]:
        return meters.set_maximum(play.state, self.who(play), self.cleaned_data["meter"], self.cleaned_data["maximum"])


@live_page
def page(request: HttpRequest, viewer: Viewer) -> Page:
    gm_of(request, viewer.campaign.id)
    table: Table = viewer.state
    context: dict[str, Any] = {
        "meters": [
            (one, digest(codec.dump(one)), _users(viewer.campaign, table, one.key)) for one in table.meters.in_use
        ],
        "removed": [one for one in table.meters.every if one.removed],
        "undamaged": table.meters.in_use and table.meters.for_damage is None,
        "blank": CampaignMeter("", ""),
        "kinds": list(MeterKind),
    }
    return "characters/dodecaedro/meters.html", context
