"""Closed sign-up, forgotten passwords and deleted accounts."""

from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client

from campaign.accounts import resets
from campaign.accounts.models import User
from campaign.characters.models import Character
from campaign.core.models import Campaign
from campaign.exchange.archives import deleting
from campaign.notifications import delivery
from campaign.notifications.models import Mailbox
from campaign.table import campaigns
from tests.web.archiving import STORED, imported
from tests.web.casts import Person
from tests.web.deeds import PASSWORD, sign_up
from tests.web.diary import upload
from tests.web.notices import SITE, choose, link_in, subscribe
from tests.web.scenes import open_scene, say

NEW = {"password": "another long road", "again": "another long road"}


def give_password(person):
    resets.set_password(person.user, PASSWORD)
    person.client.force_login(person.user)


def test_a_closed_site_says_what_to_do_and_makes_no_account(db, client, settings):
    User.objects.create_user("gm")
    settings.OPEN_SIGN_UP = False
    page = client.get("/accounts/signup/").text

    assert "ask your GM for an invitation" in page
    for onward in ("", "/join/guessed/", "/poll/x/", "/nowhere", "/["):
        assert sign_up(client, next=onward).status_code == 403
    assert User.objects.count() == 1


def test_an_invitation_opens_a_closed_site_until_it_is_revoked(cast, client, settings):
    settings.OPEN_SIGN_UP = False
    token = cast.campaign.invitations.get().token
    link = f"/join/{token}/"

    assert "The Long Road" in sign_up(client, next=link, again="a slip").text
    assert sign_up(client, next=client.get(link).context["next"]).url == link
    assert client.post(link).url == cast.gm.url("table")
    cast.gm.post("revoke", token)
    assert sign_up(Client(), username="Late", next=link).status_code == 403


def test_a_deleted_campaigns_invitation_neither_opens_a_closed_site_nor_names_it(cast, client, settings):
    link = f"/join/{cast.campaign.invitations.get().token}/"
    deleting.delete(cast.campaign)

    assert "The Long Road" not in client.get("/accounts/signup/", {"next": link}).text
    settings.OPEN_SIGN_UP = False
    assert sign_up(client, next=link).status_code == 403


def ask(who, **headers):
    response = Client(headers=headers).post("/accounts/forgotten/", {"who": who})
    delivery.deliver()
    return response.status_code, response.get("Location"), response.content


@pytest.mark.parametrize("who", ["ANA", "Ana@example.org"])
def test_a_mailed_link_sets_the_password_once_and_signs_out_elsewhere(cast, office, client, who):
    subscribe(cast.ana, office)
    ask(who)
    (mail,) = office.take()
    link = link_in(mail, "reset")

    assert (mail["To"], client.get(link).status_code) == ("ana@example.org", 200)
    assert 'id="id_password_error"' in client.post(link, {"password": "short", "again": "short"}).text
    assert client.post(link, NEW).url == "/start/"
    assert (client.get("/").status_code, cast.ana.client.get("/").status_code) == (200, 302)
    assert Client().login(username="ana", password=NEW["password"])
    assert Client().post(link, NEW).status_code == 404


def test_the_reply_is_the_same_whoever_is_asked_for(cast, office):
    for person in (cast.ana, cast.reader):
        subscribe(person, office)
    choose(cast.ben)
    delivery.deliver()
    office.take()  # the link to confirm an address, which Ben never opens
    User.objects.filter(username="reader").update(is_active=False)

    assert len({ask(who) for who in ("ana", "ben", "ben@example.org", "reader", "gm", "nobody")}) == 1
    assert [mail["To"] for mail in office.take()] == ["ana@example.org"]


def test_a_mail_server_that_is_down_changes_nothing_in_the_reply(cast, office, caplog):
    subscribe(cast.ana, office)
    office.stop()

    assert ask("ana") == ask("nobody")
    assert "is kept to be tried again" in caplog.text


@pytest.mark.parametrize(("hours", "mails"), [(1, 1), (25, 0)])
def test_a_link_that_could_not_be_mailed_goes_later_within_a_day(cast, office, later, hours, mails):
    subscribe(cast.ana, office, turns="")
    office.refusal = "550 5.4.5 Daily sending limit exceeded"
    ask("ana")
    office.refusal = None

    later(hours=hours)
    later(hours=1)

    assert [Client().get(link_in(mail, "reset")).status_code for mail in office.take()] == [200] * mails


def test_the_mail_takes_neither_its_link_nor_its_language_from_whoever_asks(cast, office, settings):
    cast.ana.client.post("/accounts/language/", {"language": "es"})
    subscribe(cast.ana, office)
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = "", ["*"]

    ask("ana", Host="forged.example")

    (mail,) = office.take()
    assert (f"{SITE}/accounts/reset/" in mail.get_content(), "forged" in str(mail)) == (True, False)
    assert mail["Subject"] == "Una contraseña nueva para Andanzas"


def test_an_account_gets_five_links_a_day(cast, office, later):
    subscribe(cast.ana, office)

    assert (len({ask("ana") for _ in range(7)}), len(office.take())) == (1, 5)
    later(deliver=False, hours=25)
    ask("ana")
    assert len(office.take()) == 1


def test_a_link_is_for_one_active_account_and_one_day(cast, client, monkeypatch):
    ana, ben = (resets.path_for(User.objects.get(username=name)) for name in ("ana", "ben"))
    swapped = f"{ben.partition('-')[0]}-{ana.partition('-')[2]}"
    wrong = (swapped, "/accounts/reset/x/", f"/accounts/reset/{'z' * 13}-1-1/", "/accounts/reset/-/")

    assert [client.get(link).status_code for link in (ana, ben, *wrong)] == [200, 200, 404, 404, 404, 404]
    User.objects.filter(username="ben").update(is_active=False)
    assert client.post(ben, NEW).status_code == 404
    monkeypatch.setattr(default_token_generator, "_now", lambda: datetime.now() + timedelta(hours=25))
    assert client.post(ana, NEW).status_code == 404


@pytest.mark.parametrize(("host", "advice"), [("", "Whoever runs this site"), ("127.0.0.1", "/accounts/forgotten/")])
def test_the_sign_in_page_says_what_to_do_about_a_forgotten_password(db, client, settings, host, advice):
    settings.EMAIL_HOST = host

    assert advice in client.get("/accounts/login/").text
    assert ('name="who"' in client.get("/accounts/forgotten/").text) == bool(host)


def delete(person, **typed):
    was = person.client.get("/accounts/delete/").context["plan"].fingerprint
    return person.client.post("/accounts/delete/", {"password": PASSWORD, "was": was} | typed)


def test_a_deleted_account_leaves_its_writing_and_gives_the_gm_its_character(cast):
    ana, scene = cast.ana, open_scene(cast.gm, "The ford")
    give_password(ana)
    Mailbox.objects.create(user=ana.user, address="ana@example.org")
    code = upload(ana)
    ana.post("new_entry", number=1, title="Her day", text=f"Her words ![](img:{code})")
    say(ana, scene, "Her post")
    ana.do("dice", dice="d6", purpose="Her roll")
    cast.set_out()
    before = cast.ben.revision()

    assert delete(ana).url == "/accounts/login/"

    assert (User.objects.named("ana").exists(), Mailbox.objects.exists()) == (False, False)
    assert (ana.client.get("/").status_code, cast.ben.revision() > before) == (302, True)
    assert "Her words" in cast.ben.read("entry", cast.campaign.entries.get().uuid)
    assert cast.ben.get("illustration", code).status_code == 200
    assert "Her post" in cast.ben.read("thread", scene.uuid)
    assert "Her roll" in cast.ben.read("log")
    assert Character.objects.get(piece__uuid=ana.traveller).player is None
    assert cast.campaign.waits.filter(character__piece__uuid=ana.traveller).exists()


def test_a_wrong_password_deletes_nothing(cast):
    give_password(cast.ana)

    assert "That is not your password." in delete(cast.ana, password="a guess").text
    assert User.objects.named("ana").exists()


def test_the_last_gm_who_can_sign_in_must_hand_the_campaign_over_first(cast):
    give_password(cast.gm)
    cast.campaign.memberships.create(user=User.objects.create_user("absent", is_active=False), role="gm")

    refused = delete(cast.gm)
    assert (refused.status_code, cast.gm.url("members") in refused.text) == (409, True)
    cast.gm.post("set_role", cast.ana.member.uuid, role="gm")
    assert (delete(cast.gm).status_code, cast.ana.get("settings").status_code) == (302, 200)


def test_a_campaign_whose_game_is_not_listed_passes_to_its_first_player(cast):
    give_password(cast.gm)
    Character.objects.filter(player=cast.ben.member).update(player=cast.gm.member)
    Campaign.objects.update(game_name="shelved", lists_stamp=1, ready_made=["something"])

    assert "ana becomes its GM" in cast.gm.client.get("/accounts/delete/").text
    assert (delete(cast.gm, was="").status_code, delete(cast.gm).status_code) == (409, 302)
    assert [member.user.username for member in cast.campaign.memberships.gms()] == ["ana"]


def test_a_campaign_with_nobody_else_goes_too_once_its_gm_has_been_told(cast):
    give_password(cast.gm)
    untold = cast.gm.client.get("/accounts/delete/").context["plan"].fingerprint
    cast.set_out()
    kept = campaigns.create_campaign("Another's", cast.outsider.user, "ryuutama")
    User.objects.filter(username__in=["ana", "ben", "reader"]).update(is_active=False)

    refused = delete(cast.gm, was=untold)
    assert (refused.status_code, "The Long Road" in refused.text, Campaign.objects.count()) == (409, True, 2)
    assert (delete(cast.gm).status_code, list(Campaign.objects.all())) == (302, [kept])


def test_the_seats_kept_in_a_campaign_that_goes_leave_no_accounts_behind(db):
    host = Person(None, "host")
    give_password(host)
    imported(STORED.read_bytes(), host.user)

    assert (User.objects.count(), delete(host).status_code, User.objects.count()) == (4, 302, 0)


def test_a_new_install_opens_on_signing_up_until_it_has_an_account(db, client):
    assert client.get("/", follow=True).request["PATH_INFO"] == "/accounts/signup/"
    User.objects.create_user("gm")
    assert client.get("/", follow=True).request["PATH_INFO"] == "/accounts/login/"


def test_a_deleted_campaign_that_holds_its_gm_is_linked_where_it_can_be_restored_or_purged(cast):
    url = f"/campaigns/{cast.campaign.id}/"
    cast.gm.client.post(url, {"delete": 1})

    assert (f'href="{url}"' in cast.gm.client.get("/accounts/delete/").text, cast.gm.client.get(url).status_code) == (
        True,
        200,
    )
