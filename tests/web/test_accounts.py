from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone
from django.utils.html import escape

from campaign.accounts import resets
from campaign.accounts.models import User
from tests.web.casts import Person
from tests.web.deeds import PASSWORD, sign_up


def test_signing_up_signs_in_and_keeps_the_browsers_language(db):
    client = Client(headers={"Accept-Language": "es-MX"})

    assert sign_up(client, next="/join/x/").url == "/join/x/"
    assert (client.get("/").status_code, User.objects.get().language) == (200, "es")


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"username": "GM"}, "username"),
        ({"username": "<b>"}, "username"),
        ({"password": "short", "again": "short"}, "password"),
        ({"password": "password", "again": "password"}, "password"),
        ({"again": "something else"}, "again"),
    ],
)
def test_a_bad_sign_up_is_told_beside_its_field(cast, client, changes, field):
    response = sign_up(client, **changes)

    assert f'id="id_{field}_error"' in response.text
    assert f'value="{escape(changes.get("username", "Eva"))}"' in response.text


def test_signing_in_ignores_letter_case(db, client):
    sign_up(Client(), username="Íñigo José")

    assert client.post("/accounts/login/", {"username": "íñigo josé", "password": PASSWORD}).status_code == 302


@pytest.mark.parametrize("elsewhere", ["https://example.com/", "//example.com/", "/\\example.com"])
def test_next_never_leads_off_the_site(db, client, elsewhere):
    assert sign_up(client, next=elsewhere).url == "/"


def test_changing_the_password_keeps_this_session_and_ends_the_others(db, client):
    sign_up(client)
    phone = Client()
    phone.login(username="Eva", password=PASSWORD)

    client.post(
        "/accounts/password/", {"old_password": PASSWORD, "new_password1": "new road 9", "new_password2": "new road 9"}
    )

    assert (client.get("/").status_code, phone.get("/").status_code) == (200, 302)
    assert Client().login(username="Eva", password="new road 9")


def test_each_user_has_their_own_language_on_every_device(cast):
    cast.ana.do("check", character=cast.ana.traveller, tap="str+dex")
    cast.ana.client.post("/accounts/language/", {"language": "es"})

    assert "Anabel · FUE+DES" in Person(cast.campaign, "ana").read("table")
    assert "Anabel · STR+DEX" in cast.ben.read("table")


def test_signing_in_leads_to_the_only_table(cast):
    assert cast.visitor.client.get("/").url == "/accounts/login/"
    assert cast.ana.client.get("/start/").url == cast.ana.url("table")
    assert cast.outsider.client.get("/start/").url == "/"


def test_an_expired_login_sends_htmx_to_sign_in_and_back(cast):
    here = cast.ana.url("party")
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{here}"}

    response = cast.visitor.client.post(cast.ana.url("do", "check"), headers=headers)

    assert response["HX-Redirect"] == f"/accounts/login/?next={here}"


def test_a_kept_form_waits_a_day_and_the_sign_in_that_follows_lasts_as_any_other(cast, client, settings):
    Session.objects.create(session_key="stale", expire_date=timezone.now())
    editor = cast.gm.url("new_listed", "goods") + "?page=2"
    resets.set_password(cast.gm.user, PASSWORD)

    sent = client.post(editor, {"text": "Every word"})
    assert [session.expire_date < timezone.now() + timedelta(days=1) for session in Session.objects.all()] == [True]

    assert client.post(sent.url, {"username": "gm", "password": PASSWORD}).url == editor
    assert client.session.get_expiry_age() == settings.SESSION_COOKIE_AGE


def test_an_outdated_form_hands_back_any_long_text_and_no_secret(db):
    sent = {name: name * 20 for name in ("happens", "password", "address", "packed")}

    page = Client(enforce_csrf_checks=True).post("/accounts/login/", sent).text

    assert [name for name, value in sent.items() if value in page] == ["happens"]


def test_pages_are_never_cached(cast):
    response = cast.gm.get("table")

    assert ("no-store" in response["Cache-Control"], "HX-Request" in response["Vary"]) == (True, True)
