"""The Ryuujin's page, and the GM's commands on it."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET

from campaign.catalogues.ryuutama.effects import Effects, legend
from campaign.core.commands import CommandForm, FigureForm, Play
from campaign.core.forms import LongText, PublicLine, Whole, closed_secrets, hidden, one_of
from campaign.core.pages import page
from campaign.core.visibility import Viewer, gm_of, viewer_of
from campaign.prose.commands import DocumentCommand
from campaign.prose.documents import Document, document
from campaign.prose.views import History, history_page
from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama import ryuujin as rules
from rules.ryuutama.ryuujin import RyuujinFigure
from rules.ryuutama.state import Table
from rules.ryuutama.story import Colour, Gift, GiftKind, Ryuujin

TALES: dict[Colour, Any] = {
    Colour.GREEN: _("It feeds its dragon on tales of travel and discovery."),
    Colour.BLUE: _("It feeds its dragon on tales of love, friendship and family."),
    Colour.RED: _("It feeds its dragon on tales of battles and dungeons."),
    Colour.BLACK: _("It feeds its dragon on tales of suspense and tragedy."),
}
KINDS: dict[GiftKind, tuple[Any, Any]] = {
    GiftKind.BLESSING: (_("Blessings"), _("Picked for each adventure, and used once. Each one used earns 50 XP.")),
    GiftKind.AWAKENING: (_("Awakenings"), _("A direct rescue, paid for in life points.")),
    GiftKind.ARTEFACT: (_("Artefacts"), _("A standing change to the rules.")),
}


class RyuujinForm(CommandForm):
    gm_only = True


class Describe(RyuujinForm, DocumentCommand):
    SHEET = ("name", "colour", "shape", "appearance", "home", "goal")

    name = PublicLine(label=_("Name"), max_length=60)
    colour = one_of(Colour, label=_("Colour"))
    shape = PublicLine(label=_("Other shape"), max_length=200, required=False)
    home = PublicLine(label=_("Home"), max_length=200, required=False)
    appearance = LongText(label=_("Appearance"), max_length=2_000, required=False, validators=[closed_secrets])
    goal = LongText(label=_("Goal"), max_length=2_000, required=False, validators=[closed_secrets])

    @classmethod
    def sheet_of(cls, ryuujin: Ryuujin | None) -> dict[str, Any]:
        return {name: getattr(ryuujin, name) for name in cls.SHEET} if ryuujin else {}

    def document(self, state: Table, new_id: str) -> Document | None:
        return _sheet(state.ryuujin) if state.ryuujin else None

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.merged_data(play)
        return rules.describe(play.state, **{name: data[name] for name in self.SHEET})


def _sheet(ryuujin: Ryuujin) -> Document:
    return replace(document("ryuujin", **Describe.sheet_of(ryuujin)), gm_only=True)


class Introduce(RyuujinForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return rules.introduce(play.state)


class SetFigure(RyuujinForm, FigureForm):
    figure = one_of(RyuujinFigure, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        self.require_unchanged(getattr(rules.of(play.state), self.cleaned_data["figure"]))
        return rules.set_figure(play.state, self.cleaned_data["figure"], self.cleaned_data["value"])


def _written(gift: Gift) -> Document:
    values = {"name": gift.name, "text": gift.text, "effects": Effects().prepare_value(gift.effects)}
    return replace(document(f"gift:{gift.id}", **values, cost=gift.cost or None), gm_only=True)


def _gift(table: Table, gift_id: str) -> Gift | None:
    return next((gift for gift in table.ryuujin.gifts if gift.id == gift_id), None) if table.ryuujin else None


class WriteGift(RyuujinForm, DocumentCommand):
    gift = hidden(required=False)
    kind = one_of(GiftKind, widget=forms.HiddenInput)
    name = PublicLine(label=_("Name"), max_length=60)
    text = LongText(label=_("What it does"), max_length=2_000, required=False, validators=[closed_secrets])
    effects = Effects()
    cost = Whole(label=_("Its cost in life points"), required=False)

    def document(self, state: Table, new_id: str) -> Document | None:
        gift = _gift(state, self.cleaned_data["gift"] or new_id)
        return _written(gift) if gift else None

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.merged_data(play)
        old = rules.of(play.state).gift(data["gift"]) if data["gift"] else None
        gift_id, kind = (old.id, old.kind) if old else (play.new_id, data["kind"])
        gift = Gift(gift_id, kind, data["name"], data["text"], data["effects"], data["cost"] or 0)
        return rules.write_gift(play.state, gift)


class GiftForm(RyuujinForm):
    gift = hidden()


class DropGift(GiftForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return rules.drop_gift(play.state, self.cleaned_data["gift"])


class PickBlessing(GiftForm):
    chosen = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return rules.pick_blessing(play.state, self.cleaned_data["gift"], self.cleaned_data["chosen"])


class UseGift(GiftForm):
    on = hidden(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return rules.use(play.state, self.cleaned_data["gift"], play.dice, self.cleaned_data["on"])


def ready_blessings(viewer: Viewer, table: Table) -> list[Gift]:
    """For the GM to have at hand on the table."""
    own = table.ryuujin if viewer.is_gm else None
    return [gift for gift in own.gifts_of(GiftKind.BLESSING) if rules.usable(own, gift)] if own else []


@require_GET
def ryuujin(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    table: Table = viewer.state
    seen = table.ryuujin if viewer.is_gm else rules.as_known(table.ryuujin)
    context: dict[str, Any] = {"ryuujin": seen}
    if viewer.is_gm:
        was = _sheet(seen).fingerprint(with_secrets=True) if seen else ""
        form = Describe(campaign=viewer.campaign, initial=Describe.sheet_of(seen) | {"was": was})
        context |= {"form": form, "colours": TALES.items(), "legend": legend(), "party": table.party}
    if seen:
        context |= {
            "rank": rules.rank(table.house, seen.told),
            "feeds": TALES[seen.colour],
            "tales": [tale.title for tale in table.tales_told],
            "to_pick": rules.blessings_to_pick(table.house, seen) if viewer.is_gm else 0,
            "kinds": [
                {
                    "kind": kind,
                    "title": title,
                    "hint": hint,
                    "room": viewer.is_gm and rules.room_for(table.house, seen, kind),
                    "gifts": [
                        (g, rules.usable(seen, g), _written(g).fingerprint(with_secrets=True))
                        for g in seen.gifts_of(kind)
                    ],
                }
                for kind, (title, hint) in KINDS.items()
            ],
        }
    return page(request, viewer, "adventures/ryuutama/ryuujin.html", context)


@require_GET
def history(request: HttpRequest, campaign_id: UUID, gift_id: UUID | None = None) -> HttpResponse:
    """The page of earlier versions of the Ryuujin's sheet, or of one of its gifts."""
    viewer = gm_of(request, campaign_id)
    table: Table = viewer.state
    url = reverse("ryuujin", args=[campaign_id])
    if gift := _gift(table, str(gift_id)):
        edit_url, fixed = reverse("do", args=[campaign_id, "ryuujin.write"]), {"gift": gift.id, "kind": gift.kind}
        found = History(_written(gift), gift.name, url, WriteGift.base_fields, edit_url, fixed)
    elif table.ryuujin and not gift_id:
        edit_url = reverse("do", args=[campaign_id, "ryuujin.describe"])
        found = History(_sheet(table.ryuujin), table.ryuujin.name, url, Describe.base_fields, edit_url)
    else:
        raise Http404
    return history_page(request, viewer, found)
