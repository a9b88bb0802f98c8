"""Mail, through a real SMTP server."""

from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaign.accounts.models import User
from campaign.core.models import Campaign, Membership
from campaign.notifications import digests, emails, smtp
from campaign.notifications.models import Mailbox
from campaign.play_by_post.orders import waits
from campaign.table.deadlines import tick
from tests.web.casts import new_cast
from tests.web.deeds import undo
from tests.web.notices import SITE, choose, link_in, subscribe, write

PAGE = "/accounts/notices/"


def defend(*people):
    for person in people:
        person.do("fight.act", action="defend")


def test_the_page_explains_itself_and_keeps_nothing_without_a_mail_server(cast):
    assert PAGE in cast.ana.read("table")
    assert "This site cannot send mail" in choose(cast.ana).text
    assert not Mailbox.objects.exists()


def test_an_address_gets_only_its_confirmation_until_the_button_is_pressed(cast, office, later):
    cast.fight()
    choose(cast.ana, digest="daily")
    assert office.mails == []  # never within the request
    later(days=2)
    (mail,) = office.take()
    assert (mail["To"], mail["Subject"]) == ("ana@example.org", "Confirm your address for Andanzas")
    assert "The Long Road" not in mail.get_content()

    stranger = Client(enforce_csrf_checks=True)
    assert "Confirm my address" in stranger.get(link_in(mail, "confirm")).text
    later(hours=1)
    assert office.take() == []

    assert "is confirmed" in stranger.post(link_in(mail, "confirm")).text
    later()
    assert [mail["Subject"] for mail in office.take()] == ["Your turn in The Long Road"]


def test_a_link_confirms_only_the_address_that_it_was_sent_to_and_only_for_a_while(cast, office, later, monkeypatch):
    for address in ("first@example.org", "second@example.org"):
        choose(cast.ana, address=address)
        later()
    first, second = (link_in(mail, "confirm") for mail in office.take())

    assert Client().post(first).status_code == 404
    monkeypatch.setattr(emails, "CONFIRM_WITHIN", timedelta(seconds=-1))
    assert Client().post(second).status_code == 404
    assert not Mailbox.objects.get().confirmed


def test_confirmations_are_few_even_if_the_address_is_removed_in_between(cast, office, later):
    for _ in range(7):
        reply = choose(cast.ana, again="")
        later()
        cast.ana.client.post("/accounts/mail/remove/")

    assert (len(office.take()), reply.status_code) == (5, 422)
    later(days=1)
    assert choose(cast.ana).status_code == 302


@pytest.mark.parametrize(
    "typed",
    [
        {"address": "a@example.org\nBcc: b@example.org"},
        {"address": "a@example.org, b@example.org"},
        {"address": "=?utf-8?q?a?=@example.org"},
        {"address": ""},
        {"time_zone": "Middle/Earth"},
    ],
)
def test_bad_choices_are_refused(cast, office, typed):
    assert choose(cast.ana, **typed).status_code == 422
    assert not Mailbox.objects.exists()


def test_a_turn_is_told_once_after_a_short_delay_and_only_to_its_player(cast, office, later):
    subscribe(cast.ana, office, time_zone="Europe/Madrid")
    subscribe(cast.ben, office)
    cast.fight()
    waits.set_deadline(cast.campaign, 24)
    later(minutes=1)
    assert office.take() == []

    later(minutes=2)
    later(hours=2)

    (mail,) = office.take()
    assert mail["To"] == "ana@example.org"
    assert mail.get_content().splitlines()[:4] == [
        "The Long Road is waiting for you:",
        "- Anabel: a turn in round 1",
        "You have until Thursday, January 3 at 13:00 (Madrid time). Then it is played for you.",
        SITE + cast.ana.url("table"),
    ]


def test_a_paused_deadline_is_not_threatened(cast, office, later):
    subscribe(cast.ana, office)
    cast.fight()
    waits.set_deadline(cast.campaign, 24)
    waits.pause_deadlines(cast.campaign, paused=True)
    later(minutes=3)

    assert "You have until" not in office.take()[0].get_content()


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda cast: defend(cast.ana), id="played"),
        pytest.param(undo, id="undone"),
        pytest.param(lambda cast: cast.ana.post("remove_member", cast.ana.member.uuid), id="left"),
        pytest.param(lambda cast: cast.gm.post("set_role", cast.ana.member.uuid, role="reader"), id="now a reader"),
        pytest.param(lambda cast: choose(cast.ana, turns=""), id="turned off"),
        pytest.param(lambda cast: cast.ana.client.post("/accounts/mail/remove/"), id="address removed"),
        pytest.param(lambda cast: User.objects.filter(username="ana").update(is_active=False), id="account closed"),
    ],
)
def test_a_turn_that_is_no_longer_theirs_is_not_told(cast, office, later, change):
    subscribe(cast.ana, office)
    cast.fight()
    change(cast)
    later(hours=1)

    assert office.take() == []


def test_someone_at_the_table_is_not_mailed_until_they_have_gone(cast, office, later):
    subscribe(cast.ana, office)
    cast.fight()
    cast.ana.read("table")
    later(minutes=15)
    assert office.take() == []

    later(minutes=6)
    assert len(office.take()) == 1


def test_the_next_turn_waits_for_the_floor(cast, office, later):
    subscribe(cast.ana, office)
    cast.fight("wolf")
    later(minutes=3)
    defend(cast.ana, cast.ben, cast.gm)
    later(minutes=20)
    assert len(office.take()) == 1

    later(minutes=11)
    assert "round 2" in office.take()[0].get_content()


def test_one_mail_covers_every_campaign_under_a_safe_subject(cast, office, later):
    other = new_cast("ryuutama")
    Campaign.objects.filter(pk=other.campaign.pk).update(name="Río\r\nBcc: x@example.org =?utf-8?q?=0A?=")
    subscribe(cast.ana, office)
    for people, who in ((cast, cast.ana.traveller), (other, other.ana.character)):
        waits.sync(people.campaign, [waits.Due("now", waits.Phrase("wait.ruling", {}), who, "Anabel")])
    later(minutes=3)

    (mail,) = office.take()
    assert mail["Subject"].strip() == "Your turn in The Long Road and Río Bcc: x@example.org = ?utf-8?q?=0A?="
    assert (mail["Bcc"], mail.get_content().count("is waiting for you")) == (None, 2)


@pytest.mark.parametrize(("own", "subject"), [("", "Te toca en The Long Road"), ("en", "Your turn in The Long Road")])
def test_mail_is_in_the_users_language_or_else_the_one_they_chose_it_in(cast, office, later, own, subject):
    cast.ana.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    subscribe(cast.ana, office)
    User.objects.filter(username="ana").update(language=own)
    cast.fight()
    later(minutes=3)

    assert office.take()[0]["Subject"] == subject


def test_one_tap_stops_everything_with_no_sign_in(cast, office, later):
    subscribe(cast.ana, office, digest="daily")
    cast.fight()
    later(minutes=3)
    (mail,), program = office.take(), Client(enforce_csrf_checks=True)
    url = link_in(mail, "stop")
    assert mail["List-Unsubscribe"].strip() == f"<{SITE}{url}>"
    assert "Stop all these mails" in program.get(url).text
    assert Mailbox.objects.get().turns

    assert "no more notices" in program.post(url, {"List-Unsubscribe": "One-Click"}).text
    defend(cast.ana, cast.ben, cast.gm, cast.gm)
    later(days=2)
    assert office.take() == []


@pytest.mark.parametrize(
    ("allowed", "site"), [(["*"], "http://127.0.0.1:80/"), (["other.example"], "http://other.example/")]
)
def test_without_a_public_address_a_host_is_used_only_if_the_owner_listed_it(
    cast, office, later, settings, allowed, site
):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = "", allowed
    cast.ana.client.defaults["HTTP_HOST"] = "other.example"
    choose(cast.ana)
    later()

    assert f"\n{site}accounts/" in office.take()[0].get_content()


@pytest.mark.parametrize(
    ("digest", "zone", "now", "due"),
    [
        pytest.param("daily", "UTC", (1, 2, 7), (1, 2, 8), id="this morning"),
        pytest.param("daily", "America/Lima", (1, 2, 13), (1, 3, 13), id="not twice in a morning"),
        pytest.param("daily", "Europe/Madrid", (3, 30, 7), (3, 31, 6), id="the clocks change"),
        pytest.param("weekly", "UTC", (1, 7, 8), (1, 14, 8), id="Monday to Monday"),
    ],
)
def test_digests_are_due_at_eight_where_the_reader_lives(digest, zone, now, due):
    found = digests.next_due(Mailbox(digest=digest, time_zone=zone), datetime(2030, *now, tzinfo=UTC))

    assert found == datetime(2030, *due, tzinfo=UTC)


def test_a_digest_tells_what_still_stands_once_and_a_quiet_day_brings_none(cast, office, later):
    write(cast.gm, "Old news")
    subscribe(cast.ana, office, digest="daily", turns="")
    write(cast.gm, "The *river* is [[Vado|high]] & cold.")
    write(cast.ben, "Taken back", removed=True)
    cast.gm.post("new_entry", number=1, title="Setting out", text="## Day 1\n\nWe left at dawn.")
    cast.gm.do("check", notation="2d6+1", purpose="Luck")
    cast.gm.do("check", notation="d20", purpose="Slip")
    undo(cast)
    later(hours=12)
    assert office.take() == []

    later(hours=9)
    later(days=1)

    (mail,) = office.take()
    body = mail.get_content()
    assert mail["Subject"] == "The day in The Long Road"
    for words in ("The ford\n- Narrator: The river is high & cold.", "1: Setting out\nDay 1. We left", "Luck: 9"):
        assert words in body
    assert [words for words in ("Old news", "Taken back", "Slip") if words in body] == []


def test_a_long_week_is_cut_to_its_latest_and_says_so(cast, office, later):
    subscribe(cast.ana, office, digest="weekly", turns="")
    for number in range(14):
        write(cast.gm, f"Part {number}. " + "word " * 500)
    later(days=2)
    assert office.take() == []

    later(days=3)
    body = office.take()[0].get_content()
    assert ("Earlier ones: 4." in body, "Part 13." in body, "Part 3." in body) == (True, True, False)
    assert len(body) < 5_000


def test_someone_who_has_left_gets_no_digest_of_it(cast, office, later):
    subscribe(cast.ana, office, digest="daily")
    write(cast.gm, "News")
    Membership.objects.filter(user=cast.ana.user).delete()
    later(days=1)

    assert office.take() == []


@pytest.mark.parametrize("state", ["down", "hanging", "full"])
def test_a_mail_goes_once_when_its_server_comes_back(cast, office, later, settings, state):
    subscribe(cast.ana, office)
    cast.fight()
    if state == "hanging":
        settings.EMAIL_TIMEOUT = 0.1
        with office.hanging():
            later(minutes=3)
        settings.EMAIL_TIMEOUT = 15
    else:
        office.stop() if state == "down" else setattr(office, "refusal", "452 Full")
        later(minutes=3)
    assert "will try again" in cast.ana.client.get(PAGE).text
    office.stop()
    office.refusal = None
    office.start()
    later(seconds=10)
    assert office.take() == []

    later(minutes=1)
    later(hours=1)
    assert len(office.take()) == 1
    assert "Last failure" not in cast.ana.client.get(PAGE).text


def test_a_mail_that_its_mailbox_puts_off_for_a_day_is_given_up(cast, office, later):
    subscribe(cast.ana, office)
    cast.fight()
    office.refusal = "452 4.2.2 Mailbox full"
    later(minutes=3)
    began = timezone.now()
    while retry_at := Mailbox.objects.get().retry_at:
        later(seconds=(retry_at - timezone.now()).total_seconds())
    assert round((timezone.now() - began) / timedelta(hours=1)) == 24

    office.refusal = None
    later(hours=1)
    assert office.take() == []
    assert "was dropped" in cast.ana.client.get(PAGE).text


def test_an_address_that_is_refused_for_good_is_not_tried_again(cast, office, later):
    office.refusal = "550 No such user"
    choose(cast.ana)
    later()
    office.refusal = None
    later(hours=1)

    assert office.take() == []
    assert "refused the message or its address" in cast.ana.client.get(PAGE).text


def test_a_password_is_never_sent_to_a_server_that_offers_no_encryption(cast, office, later, settings):
    settings.EMAIL_USE_TLS, settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = True, "site", "password"
    choose(cast.ana)
    later()

    assert (office.take(), Mailbox.objects.get().trouble) == ([], "sign_in")


def test_a_second_sender_leaves_a_claimed_mail_alone_until_the_claim_runs_out(cast, office, later, monkeypatch):
    send = smtp.send
    monkeypatch.setattr(smtp, "send", lambda *mail: (tick(), send(*mail)))
    choose(cast.ana)
    tick()
    assert len(office.take()) == 1

    choose(cast.ana, again="")
    Mailbox.objects.update(claimed_until=timezone.now() + timedelta(minutes=10))  # by a sender that died
    later(minutes=9)
    assert office.take() == []
    later(minutes=2)
    assert len(office.take()) == 1
