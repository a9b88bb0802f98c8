"""The forms of a campaign and its members."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import hidden, tick
from campaign.core.games import installed_games
from campaign.core.models import MemberRole
from campaign.core.picture_field import PictureField
from campaign.core.visibility import Viewer


class CampaignForm(forms.Form):
    name = forms.CharField(label=_("Name of the campaign"), max_length=80)


class NewCampaignForm(CampaignForm):
    game = forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [(name, game.title) for name, game in installed_games().items()],
        required=False,
    )


class SettingsForm(CampaignForm):
    players_throw_by_hand = tick(_("Players may enter the faces of their own dice"))
    shows_odds = tick(_("Show the odds beside each roll"))
    was = hidden(required=False)

    def __init__(self, data: Any, viewer: Viewer, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        hint = _("It is shown among your campaigns, on the television and on the book's cover.")
        self.fields["picture"] = PictureField(viewer, label=_("The campaign's picture"), help_text=hint)
        self.order_fields(["name", "picture"])


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=MemberRole.choices)
