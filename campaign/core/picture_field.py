"""The form field that chooses, replaces or removes one picture. Its value is the picture's code.

The file is stored before the view runs, by `receive`. So a form needs no files, the campaign is not locked while a
picture is decoded, and a form that comes back with an error still has the picture.
"""

import re
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core import illustrations
from campaign.core.addresses import address
from campaign.core.locking import locked
from campaign.core.visibility import Viewer, player_of

# These follow the field's name, in the names of its other inputs.
UPLOAD, REMOVE, PROBLEM = "-upload", "-remove", "-problem"
MOST_UPLOADS = 10


def receive(request: HttpRequest, campaign_id: UUID) -> None:
    """Store the file of each picture field that was sent, and put its code, or what is wrong with it, in the POST."""
    names = [name.removesuffix(UPLOAD) for name in request.FILES if name.endswith(UPLOAD)]
    if not names:
        return
    viewer, data = player_of(request, campaign_id), request.POST.copy()
    for name in names[:MOST_UPLOADS]:
        try:
            data[name] = illustrations.add(viewer, request.FILES[name + UPLOAD])
            data.pop(name + REMOVE, None)
        except forms.ValidationError as error:
            data[name + PROBLEM] = error.messages[0]
    for name in names[MOST_UPLOADS:]:
        data[name + PROBLEM] = gettext("Only the first %(count)s pictures were added.") % {"count": MOST_UPLOADS}
    chosen = [str(data.get(name, "")) for name in names]
    with locked(campaign_id):
        illustrations.sweep(viewer.campaign, [*chosen, *re.findall(illustrations.CODE, str(data.get("text", "")))])
    request.POST = data  # type: ignore[assignment]


class Unreadable(str):
    """The code that a field had, when the file that was to replace it could not be used."""

    problem = ""


class PictureInput(forms.Widget):
    template_name = "forms/_picture.html"
    needs_multipart_form = True

    def __init__(self, campaign_id: object = None) -> None:
        """Without a campaign, it shows no thumbnail."""
        super().__init__()
        self.campaign_id = campaign_id

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        if problem := data.get(name + PROBLEM):
            value = Unreadable(data.get(name) or "")
            value.problem = problem
            return value
        return "" if data.get(name + REMOVE) else str(data.get(name) or "")

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        code = value if re.fullmatch(illustrations.CODE, value or "") else ""
        shown = code and self.campaign_id and address("illustration", self.campaign_id, code) + "?small"
        return super().get_context(name, code, attrs) | {"shown": shown}


class PictureField(forms.Field):
    """Cleans to a code that the `viewer` may use, or to "". Call `illustrations.keep` on saving it."""

    def __init__(self, viewer: Viewer, **options: Any) -> None:
        options.setdefault("label", _("Picture"))
        super().__init__(widget=PictureInput(viewer.campaign.pk), required=False, **options)
        self.viewer = viewer

    def clean(self, value: Any) -> str:
        if isinstance(value, Unreadable):
            raise forms.ValidationError(value.problem)
        stored = self.viewer.campaign.illustrations.filter(code=value)
        if value and not (stored.exists() and illustrations.may_place(self.viewer, value)):
            raise forms.ValidationError(gettext("That picture is no longer available. Choose it again, or remove it."))
        return str(value or "")
