"""Wrong passwords, and the rate of requests."""

from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.db.models import F
from django.test import Client, RequestFactory

from campaign.accounts import resets
from campaign.accounts.models import User
from campaign.limits import rates
from campaign.limits.clients import address_of
from tests.web.deeds import PASSWORD, sign_up

TABLE, ELSEWHERE = "192.0.2.1", "198.51.100.7"  # documentation addresses, only ever written in a request


@pytest.fixture
def gm(db):
    User.objects.create_user("ana", password=PASSWORD)
    return User.objects.create_user("Íñigo", password=PASSWORD)


def sign_in(name, password=PASSWORD, at=TABLE, **headers):
    data = {"username": name, "password": password}
    return Client(headers=headers, REMOTE_ADDR=at).post("/accounts/login/", data)


def guess(name="Íñigo", times=10):
    """Neither another spelling, nor another browser, nor a forged header starts the count again."""
    spellings = (name, name.upper(), f" {name.lower()} ")
    forged = [{"User-Agent": f"browser {n % 2}", "X-Forwarded-For": f"203.0.113.{n}"} for n in range(times)]
    return [sign_in(spellings[n % 3], "a guess", **headers).status_code for n, headers in enumerate(forged)]


def let_pass(**time):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(**time))


def test_ten_wrong_passwords_lock_one_name_at_one_address(gm):
    assert guess() == [200] * 9 + [429]
    assert sign_in("Íñigo").status_code == 429
    assert (sign_in("ana").status_code, sign_in("Íñigo", at=ELSEWHERE).status_code) == (302, 302)


def test_a_name_that_nobody_has_is_locked_alike_and_nothing_typed_is_kept(gm):
    assert guess("nobody") == [200] * 9 + [429]
    kept = str(list(AccessAttempt.objects.values())).lower()
    assert ("nobody" in kept, "a guess" in kept) == (False, False)


def test_the_wait_is_told_in_the_readers_language_and_trying_does_not_lengthen_it(gm):
    guess()
    let_pass(minutes=10, seconds=1)

    refused = sign_in("Íñigo", **{"Accept-Language": "es"})

    assert "Vuelve a intentarlo dentro de 5 minutos." in refused.text
    assert ('value="Íñigo"' in refused.text, 0 < int(refused["Retry-After"]) <= 300) == (True, True)
    let_pass(minutes=5)
    assert sign_in("Íñigo").status_code == 302


def test_signing_in_forgets_the_slips_before_it(gm):
    guess(times=9)
    sign_in("íñigo")

    assert guess(times=9) == [200] * 9


def test_a_reset_lifts_the_lock(gm):
    guess()
    Client(REMOTE_ADDR=ELSEWHERE).post(resets.path_for(gm), {"password": "new road 9", "again": "new road 9"})

    assert sign_in("Íñigo", "new road 9").status_code == 302


@pytest.mark.parametrize(("url", "field"), [("/accounts/delete/", "password"), ("/accounts/password/", "old_password")])
def test_a_phone_left_signed_in_cannot_be_used_to_guess(gm, client, url, field):
    client.force_login(gm)
    new = dict.fromkeys(("new_password1", "new_password2"), "new road 9")

    replies = [client.post(url, {field: typed, **new}) for typed in (*["a guess"] * 10, PASSWORD)]

    assert [reply.status_code for reply in replies] == [200] * 9 + [429] * 2
    assert ("Too many wrong passwords" in replies[-1].text, client.get("/").status_code) == (True, 200)
    assert "road" not in AccessAttempt.objects.get().post_data


@pytest.mark.parametrize(
    ("behind_proxy", "remote", "forwarded", "address"),
    [
        (False, TABLE, ELSEWHERE, TABLE),
        (True, "127.0.0.1", f"203.0.113.9, {ELSEWHERE}", ELSEWHERE),
        (True, TABLE, "", TABLE),
        (True, TABLE, "not an address", TABLE),
        (False, "2001:db8:1:2:3:4:5:6", "", "2001:db8:1:2::"),
        (False, f"::ffff:{TABLE}", "", TABLE),
    ],
)
def test_a_clients_address(settings, behind_proxy, remote, forwarded, address):
    settings.BEHIND_PROXY = behind_proxy

    assert address_of(RequestFactory().get("/", REMOTE_ADDR=remote, HTTP_X_FORWARDED_FOR=forwarded)) == address


@pytest.fixture
def clock(settings, monkeypatch):
    """The rates are on, and their time stands still until `clock[0]` is moved."""
    now, settings.RATE_LIMIT = [0.0], 1_200
    monkeypatch.setattr(rates, "monotonic", lambda: now[0])
    caches["rates"].clear()
    yield now
    caches["rates"].clear()


def test_past_the_rate_a_member_waits_and_the_rest_of_the_table_does_not(cast, clock, settings):
    poll = cast.ana.get("table").context["poll_url"]
    settings.RATE_LIMIT = 3

    replies = [cast.ana.client.get("/waiting/") for _ in range(4)]

    assert ([reply.status_code for reply in replies], replies[-1]["Retry-After"]) == ([200, 200, 200, 429], "20")
    assert (cast.ben.get("table").status_code, cast.visitor.client.get("/accounts/login/").status_code) == (200, 200)
    assert {cast.ana.client.get(poll).status_code for _ in range(5)} == {205}
    clock[0] += 20
    assert [cast.ana.client.get("/waiting/").status_code for _ in range(2)] == [200, 429]


def test_a_form_that_came_too_fast_is_kept_and_can_be_sent_again(cast, clock, settings):
    cast.ana.client.post("/accounts/language/", {"language": "es"})
    settings.RATE_LIMIT, url = 1, cast.ana.url("new_entry")
    cast.ana.get("table")

    tapped = cast.ana.send("dice", dice="d6")
    page = cast.ana.client.post(url, "number=1&title=Day&text=Long+%3Cb%3E", "application/x-www-form-urlencoded")

    assert (tapped.status_code, 'id="errors"' in tapped.text, "dentro de 1 minuto" in tapped.text) == (429, True, True)
    assert (page.status_code, "Long &lt;b&gt;</textarea>" in page.text) == (429, True)
    clock[0] += 60
    cast.ana.client.post(
        url, {f["name"]: f["value"] for f in BeautifulSoup(page.text, "html.parser").select("main input")}
    )
    assert cast.campaign.entries.get().text == "Long <b>"


def test_a_refusal_never_repeats_a_password(db, clock, settings, client):
    settings.RATE_LIMIT = 1
    client.get("/accounts/login/")

    reply = client.post("/accounts/login/", f"username=ana&password={'x' * 70}", "application/x-www-form-urlencoded")

    assert (reply.status_code, "xxx" * 9 in reply.text) == (429, False)


def test_counting_writes_nothing_and_its_memory_is_bounded(clock, settings):
    """Without the `db` fixture, any query would fail."""
    for client in range(11_000):
        rates.spend(rates.Rate("requests", 5, 60), str(client))

    assert 5_000 < len(caches["rates"]._cache) <= 10_000


def test_one_address_makes_thirty_accounts_an_hour(db, clock):
    assert {sign_up(Client(), username=f"Eva {n}").status_code for n in range(30)} == {302}

    refused = sign_up(Client(), username="One more")

    assert (refused.status_code, refused["Retry-After"], 'value="One more"' in refused.text) == (429, "120", True)
    assert sign_up(Client(REMOTE_ADDR=ELSEWHERE), username="One more").status_code == 302


def test_only_so_many_forms_wait_for_a_sign_in_and_the_others_are_handed_back(cast, clock):
    def send(at, text="Every word"):
        return Client(REMOTE_ADDR=at).post(cast.ana.url("new_entry"), {"text": text})

    assert [send(TABLE, text).status_code for text in ("語" * 100_000, "a" * 1_000_000)] == [302, 403]
    assert [send(TABLE).status_code for _ in range(10)] == [302] * 9 + [403]
    assert [send(f"203.0.113.{n}").status_code for n in range(91)] == [302] * 90 + [403]
    assert ("Every word</textarea>" in send(ELSEWHERE).text, Session.objects.count()) == (True, 100)


def test_one_address_asks_for_twenty_links_an_hour(db, clock, settings, client):
    settings.EMAIL_HOST = "127.0.0.1"

    assert [client.post("/accounts/forgotten/", {"who": "x"}).status_code for _ in range(21)] == [302] * 20 + [429]


def test_zero_turns_every_rate_off(clock, settings):
    settings.RATE_LIMIT = 0

    assert [rates.spend(rates.Rate("sign-ups", 1, 60), TABLE) for _ in range(3)] == [0, 0, 0]
