"""What push tells a device, through a stand-in that verifies and decrypts."""

import pytest
from cryptography.hazmat.primitives.asymmetric.ec import derive_private_key
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.http import http_date

from campaign.accounts.models import User
from campaign.core.models import Campaign
from campaign.notifications import push
from campaign.notifications.models import Device
from campaign.play_by_post.orders import waits
from campaign.table import campaigns
from rules.words import say
from tests.push_service import CURVE, decode, decrypt
from tests.web.notices import another_browser, change_device, turn_on, write


def titles(browser):
    return [notice["title"] for notice in browser.take()]


def test_the_stand_in_decrypts_the_example_in_rfc_8291():
    key = derive_private_key(int.from_bytes(decode("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94")), CURVE)
    body = decode(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6Tlz"
        "AC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )

    assert decrypt(body, key, decode("BTBZMqHH6r4Tts7J_aSIgg")) == b"When I grow up, I want to be a watermelon"


def test_a_turn_reaches_each_device_once_with_no_mail_server(cast, pushes, later):
    phone, bens = turn_on(cast.ana, pushes), turn_on(cast.ben, pushes)
    laptop = turn_on(cast.ana, pushes, client=another_browser(cast.ana), host="web.push.apple.com")
    waits.sync(cast.campaign, [waits.Due("a", say("call.plain", check="Climb"), cast.ana.character, "Anabel")])
    later(minutes=1)
    assert phone.take() == []

    later(minutes=2)
    later(hours=1)

    (notice,) = phone.take()
    assert (notice["title"], notice["path"]) == ("Your turn in The Long Road", cast.ana.url("table"))
    assert all(words in notice["body"] for words in ("Anabel", "Climb"))
    assert (laptop.take(), bens.take()) == ([notice], [])
    assert pushes.claims["sub"] == "mailto:andanzas@table.example"


@pytest.mark.parametrize(
    ("sender", "site", "contact"),
    [
        ("Andanzas <gm@mail.example>", "http://localhost:8000", "gm@mail.example"),
        ("gm@nas.local", "https://table.example", "andanzas@table.example"),
        ("andanzas@localhost", "http://localhost:8000", "andanzas@example.com"),
        ("andanzas@localhost", "https://192.168.1.20", "andanzas@example.com"),
        ("gm@nas", "https://nas.home.arpa", "andanzas@example.com"),
    ],
)
def test_the_contact_is_at_a_public_domain_as_apple_demands(cast, pushes, later, settings, sender, site, contact):
    turn_on(cast.ana, pushes)
    settings.DEFAULT_FROM_EMAIL, settings.PUBLIC_URL = sender, site
    Device.objects.update(test_due=True)
    later()

    assert pushes.claims["sub"] == f"mailto:{contact}"


def test_a_turn_gives_its_time_left_in_the_readers_language(cast, pushes, later):
    phone = turn_on(cast.ana, pushes)
    User.objects.update(language="es")
    cast.fight()
    waits.set_deadline(cast.campaign, 24)
    later(minutes=30)

    (notice,) = phone.take()
    assert (notice["title"], notice["body"][:25]) == ("Te toca en The Long Road", "Tiempo restante: 23\xa0horas")


def test_a_turn_waits_while_its_player_is_at_the_table(cast, pushes, later):
    phone = turn_on(cast.ana, pushes)
    cast.fight()
    cast.ana.read("table")
    later(minutes=4)
    assert phone.take() == []

    later(minutes=2)
    assert len(phone.take()) == 1


def test_each_campaign_has_its_own_notice(cast, pushes, later):
    phone, second = turn_on(cast.gm, pushes), campaigns.create_campaign("Another road", cast.gm.user, "ryuutama")
    for campaign in (cast.campaign, second):
        waits.sync(campaign, [waits.Due("a", say("call.plain", check="A ruling"))])
    later(minutes=3)
    later(minutes=3)

    assert [notice["path"] for notice in phone.take()] == [f"/c/{one.pk}/" for one in (cast.campaign, second)]


def test_a_whisper_and_a_mention_reach_only_those_they_are_for(cast, pushes, later):
    write(cast.gm, "From before she asked", to=[cast.ana])
    gm, ana, ben = (turn_on(person, pushes) for person in (cast.gm, cast.ana, cast.ben))
    write(cast.gm, "Nothing for anyone.")
    whisper = write(cast.gm, "The bell is **cursed**, @ben.", to=[cast.ana])
    write(cast.ana, "Your call, @ben. Or mine, @ana?", voice="character", speaker="Anabel")
    write(cast.ben, "I pocket it.", to=[], voice="character", speaker="Benito")
    later(minutes=2)
    later(minutes=2)

    (notice,) = ana.take()
    assert (notice["title"], notice["body"]) == (
        "A whisper from Narrator in The Long Road",
        "The bell is cursed, @ben.",
    )
    assert str(whisper.uuid) in cast.ana.client.get(notice["path"]).url
    assert titles(ben) == ["Anabel mentions you in The Long Road"]
    assert titles(gm) == ["A whisper from Benito in The Long Road"]


def test_nothing_is_told_that_was_taken_back_or_read_or_is_stale(cast, pushes, later):
    phone = turn_on(cast.ana, pushes)
    write(cast.gm, "Yesterday's", to=[cast.ana])
    later(deliver=False, hours=25)
    slip = write(cast.gm, "A slip", to=[cast.ana])
    later(seconds=30)
    slip.thread.posts.filter(pk=slip.pk).update(removed=True)
    later(minutes=2)
    seen = write(cast.gm, "Seen already", to=[cast.ana])
    cast.ana.client.get(cast.ana.url("post_link", seen.uuid), follow=True)
    later(minutes=2)

    assert phone.take() == []


def test_a_device_hears_only_of_what_is_ticked(cast, pushes, later):
    phone = turn_on(cast.ana, pushes)
    change_device(cast.ana, **{"push-mentions": "on"})
    cast.fight()
    write(cast.gm, "Hush", to=[cast.ana])
    write(cast.gm, "Well, @ana?")
    later(minutes=10)

    assert titles(phone) == ["Narrator mentions you in The Long Road"]


@pytest.mark.parametrize("how", ["leaves", "deleted"])
def test_a_campaign_that_is_left_or_deleted_tells_nothing(cast, pushes, later, how):
    phone = turn_on(cast.ana, pushes)
    cast.fight()
    post = write(cast.gm, "Hush, @ana", to=[cast.ana])
    if how == "leaves":
        cast.gm.post("remove_member", cast.ana.member.uuid)
    else:
        Campaign.objects.update(deleted=post.created)
    later(minutes=10)

    assert phone.take() == []


def test_the_longest_notice_fits_and_is_text(cast, pushes, later):
    phone = turn_on(cast.ana, pushes)
    write(cast.gm, "<b>竜</b> " + "竜🐉" * 5_000, to=[cast.ana], voice="npc", speaker="竜" * 150)
    later(minutes=2)

    (notice,) = phone.take()
    assert notice["body"].startswith("<b>竜</b> 竜🐉")
    assert int(pushes.requests[0]["Content-Length"]) < 2_000


def test_a_notice_gives_no_spoiler_away(cast, pushes, later):
    phone = turn_on(cast.ana, pushes)
    write(cast.gm, "@ana, it was ||the miller||.")
    later(minutes=2)

    (notice,) = phone.take()
    assert ("it was" in notice["body"], "miller" in notice["body"]) == (True, False)


def test_a_quiet_round_writes_nothing(cast, pushes, later):
    turn_on(cast.ana, pushes)
    write(cast.gm, "Nothing for anyone.")
    later(minutes=2)
    with CaptureQueriesContext(connection) as queries:
        assert later(minutes=2)

    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(cast, pushes, later, status):
    turn_on(cast.ana, pushes).answer = status, {}
    change_device(cast.ana, test="")
    later()

    assert not Device.objects.exists()


@pytest.mark.parametrize("status", [None, 307, 403, 429, 503])
def test_a_failure_is_shown_and_tried_again_and_no_redirect_is_followed(cast, pushes, later, status):
    phone = turn_on(cast.ana, pushes)
    phone.answer = status, {"Retry-After": 90, "Location": f"{pushes.url}/elsewhere"}
    change_device(cast.ana, test="")
    later()
    later(seconds=30)
    assert (len(pushes.requests), "will try again" in cast.ana.client.get("/accounts/notices/").text) == (1, True)

    phone.answer = None
    later(minutes=2)
    assert titles(phone) == ["Andanzas"]


def test_a_busy_service_may_give_a_date_to_try_again(cast, pushes, later):
    phone = turn_on(cast.ana, pushes)
    phone.answer = 429, {"Retry-After": http_date(timezone.now().timestamp() + 600)}
    Device.objects.update(test_due=True)
    later()
    phone.answer = None

    later(minutes=8)
    assert titles(phone) == []
    later(minutes=3)
    assert titles(phone) == ["Andanzas"]


def test_one_service_that_is_down_holds_up_no_other(cast, pushes, later):
    turn_on(cast.ana, pushes).answer = None, {}
    firefox = turn_on(cast.ben, pushes, host="updates.push.services.mozilla.com")
    Device.objects.update(test_due=True)
    later()

    assert titles(firefox) == ["Andanzas"]


def test_an_endpoint_is_checked_again_before_sending(cast, pushes, later):
    turn_on(cast.ana, pushes)
    Device.objects.update(endpoint="https://push.example/send/a", test_due=True)
    later()

    assert (pushes.requests, Device.objects.exists()) == ([], False)


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://jmt17.google.com/fcm/send/a", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a=", True),
        ("https://web.push.apple.com/Qa", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/fcm/send/a", False),
        ("https://fcm.googleapis.com:8443/fcm/send/a", False),
        ("https://fcm.googleapis.com.example/a", False),
        ("https://fcm.googleapis.com@push.example/a", False),
        ("https://push.example/.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://jmt17.google.com/other", False),
        ("https://fcm.googleapis.com/a\n", False),
        ("https://fcm.googleapis.com/ñ", False),
        ("https://localhost/a", False),
    ],
)
def test_only_the_browsers_own_services_are_endpoints(endpoint, allowed):
    assert push.is_endpoint(endpoint) is allowed
