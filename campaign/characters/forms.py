from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import LongText
from campaign.core.models import Campaign, MemberRole, Membership
from campaign.prose.forms import DocumentForm


def player_choices(campaign: Campaign) -> list[tuple[str, Any]]:
    members = campaign.memberships.exclude(role=MemberRole.READER).select_related("user")
    return [("", _("Nobody yet: the GM runs it")), *((str(member.uuid), member.user.username) for member in members)]


def chosen_player(campaign: Campaign, choice: str) -> Membership | None:
    return campaign.memberships.get(uuid=choice) if choice else None


class PlayerForm(forms.Form):
    OFFERED = "offered"

    player = forms.ChoiceField(label=_("Player"), required=False)

    def __init__(self, *args: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        nobody, *members = player_choices(campaign)
        offered = (self.OFFERED, _("Offer it: any player may take it"))
        self.fields["player"].choices = [nobody, offered, *members]  # type: ignore[attr-defined]


class NotesForm(DocumentForm):
    text = LongText(label=_("Notes"), max_length=20_000, required=False)


class PortraitForm(forms.Form):
    portrait = forms.FileField(label=_("Portrait"))
