"""What is deleted can be brought back."""

from datetime import timedelta

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from campaign.core.models import Campaign
from campaign.exchange.book.models import Publication
from campaign.notifications import delivery
from campaign.notifications.models import Digest, Mailbox, Webhook
from campaign.play_by_post.orders import waits
from campaign.table import deadlines
from tests.web.archiving import STORED, counts, imported, stored
from tests.web.casts import Person
from tests.web.deeds import undo


def test_a_deleted_character_comes_back_long_after(any_cast):
    cast = any_cast
    sheets = cast.campaign.game.characters
    before = sheets(cast.state)
    cast.ana.post("notes", before[0].id, text="Afraid of geese")
    cast.gm.do(cast.kit.remove, character=before[0].id)
    cast.ben.do("dice", dice="d6")
    assert cast.ana.send("character.restore", character=before[0].id).status_code == 403

    cast.gm.tap("Restore", "deleted")

    assert sheets(cast.state) == before
    sheet = cast.ana.get("sheet", before[0].id)
    assert (sheet.context["card"].mine, "Afraid of geese" in sheet.text) == (True, True)
    assert cast.gm.send("character.restore", character=before[0].id).status_code == 422
    undo(cast)
    assert sheets(cast.state) == before[1:]


def test_one_page_restores_everything_else(db):
    campaign = imported(STORED.read_bytes(), Person(None, "gm").user)
    gm, before = Person(campaign, "gm", "gm"), stored(campaign)
    adventure = campaign.adventures.get()
    for rows in (campaign.entries, campaign.topics, campaign.threads.get().posts, adventure.scenes):
        rows.update(removed=True)
    campaign.adventures.update(removed=True)
    for kind in ("monsters", "spells"):
        assert campaign.catalogue.filter(pk=campaign.catalogue.filter(kind=kind)[0].pk).update(removed=True)

    for _ in range(20):
        if "Nothing has been deleted" in gm.read("deleted"):
            break
        gm.tap("Restore", "deleted")

    assert stored(campaign) | {"Membership": 0} == before | {"Membership": 0}


def change(person, action):
    return person.client.post(reverse("deleted_campaign", args=[person.campaign.pk]), {action: 1})


def test_a_deleted_campaign_is_gone_for_everyone_until_its_gm_restores_it(cast):
    cast.fight()
    doors = [reverse("published_book", args=[Publication.objects.create(campaign=cast.campaign).token])]
    doors.append(reverse("join", args=[cast.campaign.invitations.get().token]))
    table = cast.ana.get("table")
    poll = f"{table.context['poll_url']}?revision={cast.ana.revision()}"
    assert [change(person, "delete").status_code for person in (cast.ana, cast.outsider)] == [403, 404]
    assert (change(cast.gm, "purge").status_code, cast.ana.client.get(poll).status_code) == (302, 204)

    cast.gm.tap("Delete “The Long Road”", "settings")

    assert cast.ana.client.get(poll).status_code == 205
    assert [person.get("table").status_code for person in (cast.gm, cast.ana)] == [404, 404]
    assert cast.ana.send("dice", dice="d6").status_code == 404
    assert [cast.outsider.client.get(url).status_code for url in doors] == [404, 404]
    assert not any("Long Road" in cast.ana.client.get(url, follow=True).text for url in ("/", "/start/", "/waiting/"))
    assert [change(cast.ana, action).status_code for action in ("restore", "purge")] == [404, 404]
    assert "The Long Road" in cast.gm.client.get("/").text

    change(cast.gm, "restore")

    assert cast.ana.get("table").status_code == 200
    assert [cast.outsider.client.get(url).status_code for url in doors] == [200, 200]


def test_no_clock_runs_while_it_is_deleted(cast):
    cast.fight()
    waits.set_deadline(cast.campaign, 24)
    change(cast.gm, "delete")
    Campaign.objects.update(deleted=F("deleted") - timedelta(days=9))
    cast.campaign.waits.update(deadline=F("deadline") - timedelta(days=9))
    waits.start_deadlines(Campaign.objects.get())
    assert deadlines.tick() == 0

    change(cast.gm, "restore")

    assert timedelta(hours=23) < Campaign.objects.get().deadline_at - timezone.now() <= timedelta(hours=24)


def test_no_notice_tells_of_it_while_it_is_deleted(cast, settings, monkeypatch):
    settings.EMAIL_HOST, sent, long_ago = "mail.example", [], timezone.now() - timedelta(hours=2)
    monkeypatch.setattr("campaign.notifications.discord.post", lambda *message: sent.append("discord"))
    monkeypatch.setattr("campaign.notifications.smtp.send", lambda *letter: sent.append("mail"))
    cast.fight()
    cast.campaign.waits.update(since=long_ago)
    cast.campaign.events.update(created=long_ago + timedelta(hours=1))
    Webhook.objects.create(campaign=cast.campaign, address="nowhere")
    digest = {"digest": Digest.DAILY, "digest_from": long_ago, "digest_at": long_ago}
    Mailbox.objects.create(user=cast.ana.user, address="ana@example.org", confirmed=True, **digest)
    change(cast.gm, "delete")

    delivery.deliver()
    assert sent == []

    change(cast.gm, "restore")
    delivery.deliver()
    assert set(sent) == {"discord", "mail"}


def test_deleting_for_good_leaves_no_row(db):
    user, before = Person(None, "gm").user, counts()
    gm = Person(imported(STORED.read_bytes(), user), "gm", "gm")
    change(gm, "delete")

    change(gm, "purge")

    assert counts() == before
