"""Turning push on and off, what ends it, and installing on a home screen."""

import io

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from campaign.notifications import push, push_forms
from campaign.notifications.models import Device
from tests.web.notices import SUBSCRIBE, another_browser, change_device, turn_on

PAGE, PASSWORD, NEW = "/accounts/notices/", "a-long-password", "another-long-password"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile Safari/537.36"


def sign_in(client, person, password=PASSWORD):
    assert client.post("/accounts/login/", {"username": person.user.username, "password": password}).status_code == 302


def hears(browser, later):
    Device.objects.update(test_due=True)
    later()
    return bool(browser.take())


@pytest.fixture
def cast(cast):
    for person in (cast.ana, cast.ben):
        person.user.set_password(PASSWORD)
        person.user.save()
        person.client.force_login(person.user)
    return cast


def test_a_device_is_listed_tested_and_removed_by_its_owner_alone(cast, pushes, later):
    cast.ana.client.defaults["HTTP_USER_AGENT"] = ANDROID
    phone = turn_on(cast.ana, pushes)
    page = cast.ana.client.get(PAGE, secure=True).text
    assert ("Android · Chrome" in page, "This device" in page, phone.fields["endpoint"] in page) == (True, True, False)

    cast.ben.client.post("/accounts/notices/device/", {"device": Device.objects.get().pk, "remove": ""})
    change_device(cast.ana, test="")
    later()
    assert [notice["path"] for notice in phone.take()] == [PAGE]

    change_device(cast.ana, remove="")
    assert not Device.objects.exists()
    assert cast.ana.client.post(SUBSCRIBE, phone.fields | {"renew": 1}).status_code == 410
    assert not Device.objects.exists()


def test_asking_again_replaces_the_browsers_subscription(cast, pushes, later):
    old, new = turn_on(cast.ana, pushes), turn_on(cast.ana, pushes)

    assert (hears(new, later), old.take(), Device.objects.count()) == (True, [], 1)


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [
        ({"endpoint": "https://push.example/a"}, "does not know this browser"),
        ({"endpoint": ""}, "could not be turned on"),
        ({"p256dh": "B" + "A" * 86}, "could not be turned on"),
        ({"auth": "short"}, "could not be turned on"),
        ({"auth": "ñ" * 22}, "could not be turned on"),
        ({"server_key": "an-older-key"}, "could not be turned on"),
    ],
)
def test_a_bad_subscription_is_refused_with_advice(cast, pushes, wrong, advice):
    reply = cast.ana.client.post(SUBSCRIBE, pushes.subscribe(push.public_key()).fields | wrong)

    assert (reply.status_code, advice in reply.text, Device.objects.exists()) == (422, True, False)


def test_there_is_a_limit_of_devices(cast, pushes, monkeypatch):
    monkeypatch.setattr(push_forms, "MOST_DEVICES", 1)
    turn_on(cast.ana, pushes)
    turn_on(cast.ana, pushes)

    reply = another_browser(cast.ana).post(SUBSCRIBE, pushes.subscribe(push.public_key()).fields)

    assert ("Remove one first" in reply.text, Device.objects.count()) == (True, 1)


def test_signing_out_ends_that_device_and_deleting_the_account_ends_all(cast, pushes, later):
    other = another_browser(cast.ana)
    phone, laptop = turn_on(cast.ana, pushes), turn_on(cast.ana, pushes, client=other)

    cast.ana.client.post("/accounts/logout/")
    assert (hears(phone, later), len(laptop.take())) == (False, 1)

    other.post("/accounts/delete/", {"password": PASSWORD})
    assert not Device.objects.exists()


def test_another_account_on_the_browser_ends_the_firsts_notices(cast, pushes, later):
    phone, browser = turn_on(cast.ana, pushes), cast.ana.client
    del browser.cookies["sessionid"]  # her sign-in ran out
    sign_in(browser, cast.ana)
    assert hears(phone, later)

    sign_in(browser, cast.ben)
    assert not hears(phone, later)


def test_an_endpoint_belongs_to_the_account_that_asked_last(cast, pushes):
    cast.ben.client.post(SUBSCRIBE, turn_on(cast.ana, pushes).fields)

    assert Device.objects.get().user == cast.ben.user


def test_a_new_password_pauses_the_other_devices_until_they_sign_in(cast, pushes, later):
    other = another_browser(cast.ana)
    phone, lost = turn_on(cast.ana, pushes), turn_on(cast.ana, pushes, client=other)
    passwords = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW, "password": NEW}
    assert cast.ana.client.post("/accounts/password/", passwords).status_code == 302
    assert (hears(lost, later), len(phone.take())) == (False, 1)
    assert "Paused until" in cast.ana.client.get(PAGE).text

    assert other.get(PAGE).status_code == 302
    sign_in(other, cast.ana, NEW)
    assert hears(lost, later)


def test_a_new_secret_key_pauses_a_device_until_its_browser_renews(cast, pushes, later, settings):
    old = turn_on(cast.ana, pushes)
    push._key_pair.cache_clear()  # as in another worker, or after a restart
    assert hears(old, later)

    settings.SECRET_KEY = "that of the machine where the backup was restored"
    sign_in(cast.ana.client, cast.ana)
    assert (hears(old, later), len(pushes.requests)) == (False, 1)

    new = pushes.subscribe(push.public_key())
    assert cast.ana.client.post(SUBSCRIBE, new.fields | {"renew": 1}).status_code == 204
    assert hears(new, later)


@pytest.mark.parametrize("secure", [False, True])
def test_on_plain_http_the_page_says_what_to_do(cast, secure):
    page = cast.ana.client.get(PAGE, secure=secure).text

    assert ("Turn on notices" in page, "address begins with https://" in page) == (secure, not secure)


@pytest.mark.parametrize(("language", "shortcut"), [("en", "My campaigns"), ("es", "Mis campañas")])
def test_the_manifest_is_in_the_readers_language_and_its_icons_are_as_it_says(cast, client, language, shortcut):
    cast.ana.client.post("/accounts/language/", {"language": language})
    head = BeautifulSoup(cast.ana.read("table"), "html.parser").head
    manifest = client.get(head.find(rel="manifest")["href"]).json()  # a browser asks without cookies
    apple = {"src": head.find(rel="apple-touch-icon")["href"], "sizes": "180x180"}

    assert (manifest["lang"], manifest["shortcuts"][0]["name"]) == (language, shortcut)
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    for icon in (*manifest["icons"], apple):
        assert "{}x{}".format(*Image.open(io.BytesIO(client.get(icon["src"]).getvalue())).size) == icon["sizes"]


@pytest.mark.parametrize("path", ["/offline/", "/service-worker.js", "/manifest.webmanifest"])
def test_what_a_device_keeps_is_the_same_for_everyone(cast, client, path):
    assert cast.gm.client.get(path).content == client.get(path).content
