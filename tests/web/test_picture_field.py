from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import RequestFactory

from campaign.core import illustrations, picture_field
from campaign.core.visibility import Viewer
from campaign.table.television.models import TelevisionLink
from tests.web.diary import save_entry, upload
from tests.web.inputs import picture


def sent(person, **data):
    request = RequestFactory().post("/", data)
    request.user, request.session = person.member.user, {}
    picture_field.receive(request, person.member.campaign_id)
    form = forms.Form(request.POST)
    form.fields["face"] = picture_field.PictureField(Viewer(person.member))
    return form


def test_a_picture_is_chosen_kept_and_removed(cast):
    form = sent(cast.ana, **{"face-upload": picture()})
    code = cast.campaign.illustrations.get().code
    assert (form.is_valid(), form.cleaned_data) == (True, {"face": code})
    assert f"{code}/?small" in str(form["face"])

    kept, removed = sent(cast.ana, face=code), sent(cast.ana, face=code, **{"face-remove": "on"})

    assert [form.is_valid() and form.cleaned_data["face"] for form in (kept, removed)] == [code, ""]


def test_a_file_that_is_no_picture_is_refused_and_the_old_picture_stays(cast):
    code = upload(cast.ana)

    form = sent(cast.ana, face=code, **{"face-upload": SimpleUploadedFile("notes.jpg", b"words")})

    assert "not a picture" in form.errors["face"][0]
    assert f'value="{code}"' in str(form["face"])


def test_the_code_of_a_hidden_or_missing_picture_is_refused(cast):
    assert [sent(cast.ana, face=code).is_valid() for code in (upload(cast.gm), "0123456789", "<b>")] == [False] * 3


def test_the_television_gets_only_the_pictures_that_every_player_may_see(cast, client):
    link = TelevisionLink.objects.create(campaign=cast.campaign, language="en")
    shown, hidden = upload(cast.gm, (20, 20)), upload(cast.gm, (20, 21))
    save_entry(cast.gm, text=f"![](img:{shown}) {{{{![](img:{hidden})}}}}")
    screen = Viewer.onlooker(cast.campaign, link.token)

    assert [client.get(illustrations.url(screen, code)).status_code for code in (shown, hidden)] == [200, 404]
