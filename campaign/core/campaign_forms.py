"""The forms of a campaign and its members."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import hidden, tick
from campaign.core.games import installed_games
from campaign.core.models import MemberRole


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


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=MemberRole.choices)
