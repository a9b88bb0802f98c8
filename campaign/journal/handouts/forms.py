from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import PublicLine
from campaign.core.picture_field import PictureField
from campaign.core.visibility import Viewer
from campaign.journal import visibility
from campaign.journal.audiences import PlayersField
from campaign.journal.handouts import showing
from campaign.journal.models import Topic


class ShowForm(forms.Form):
    """It shows a `page` or a `picture`: to the players in `to`, or with none to everyone."""

    page = forms.UUIDField(required=False, widget=forms.HiddenInput)
    caption = PublicLine(label=_("Caption"), max_length=200, required=False)

    def __init__(self, data: Any, viewer: Viewer) -> None:
        super().__init__(data)
        self.viewer = viewer
        self.fields["picture"] = PictureField(viewer)
        self.fields["to"] = PlayersField(viewer, label=_("Only to these players"))

    def clean_page(self) -> Topic | None:
        found = visibility.topics(self.viewer).filter(uuid=self.cleaned_data["page"]).first()
        if self.cleaned_data["page"] and not found:
            raise forms.ValidationError(gettext("This page is no longer available."))
        return found

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["page"] or self.cleaned_data["picture"]):
            self.add_error("picture", gettext("Choose a picture first."))

    def save(self) -> None:
        data, gm = self.cleaned_data, self.viewer.member
        if data["page"]:
            showing.show(gm, data["to"], page=data["page"])
        else:
            showing.show(gm, data["to"], picture=data["picture"], caption=data["caption"])
