"""A campaign goes out as an archive and comes back the same."""

import io
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.models import User
from campaign.core import store
from campaign.core.games import installed_games
from campaign.core.models import Campaign
from campaign.core.undo import undoable
from campaign.exchange.archives import deleting, importing, layout
from campaign.exchange.book.models import Publication
from campaign.forecasts.models import PlayerForecastAccess
from campaign.maps.models import Tile
from campaign.notifications.models import Mailbox
from campaign.play_by_post.orders import waits
from campaign.server import cli
from campaign.server.cli.archives import import_archive
from campaign.table import demo
from tests.web.archiving import STORED, counts, exported, files_of, imported, packed, stored, upload
from tests.web.bodies import body
from tests.web.casts import Person
from tests.web.diary import upload as upload_picture
from tests.web.notices import paste
from tests.web.planting import plant
from tests.web.scenes import open_scene, say
from tests.web.walking import leaks


def test_every_model_and_field_is_exported_or_said_to_be_left_out():
    parts = {part.model: part for part in (layout.CAMPAIGN, *layout.PARTS)}
    ours = {model for model in apps.get_models() if model.__module__.startswith("campaign.")}
    missed = {
        (model, field.name)
        for model, part in parts.items()
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field is not model._meta.auto_field and field.name not in ("campaign", *part.columns.values())
    }

    assert ours - parts.keys() == layout.MODELS_LEFT_OUT.keys()
    assert missed == layout.FIELDS_LEFT_OUT.keys()


def test_the_manual_names_every_file_and_every_value():
    manual = (Path(__file__).parents[2] / "docs/archives.md").read_text(encoding="utf-8")

    for part in (layout.CAMPAIGN, *layout.PARTS):
        row = next(line for line in manual.splitlines() if line.startswith(f"| `{part.file}`"))
        assert set(part.columns) - set(re.findall(r"`(\w+)`", row)) == set(), part.file


def test_the_demo_campaigns_are_equal_in_an_empty_install_and_play_goes_on(db):
    demo.install("demo-pass-1")
    before = [(one.pk, stored(one), exported(one)) for one in Campaign.objects.all()]
    Campaign.objects.all().delete()
    User.objects.all().delete()
    assert len(before) == len(installed_games())

    for pk, rows, data in before:
        campaign = imported(data, User.objects.get_or_create(username="gm")[0])
        assert (campaign.pk, stored(campaign)) == (pk, rows)

        gm, state = Person(campaign, "gm", "gm"), store.load(campaign)
        assert gm.send("dice", dice="2d6").status_code == 303
        while store.load(campaign) == state:  # the new roll, and then what was played before the export
            assert gm.send("undo", event=undoable(campaign).uuid).status_code == 303
        assert all(gm.get(page).status_code == 200 for page in ("table", "log", "diary", "threads", "members"))


def test_the_stored_archive_still_opens(db):
    campaign = imported(STORED.read_bytes(), User.objects.create_user("newcomer"))
    gm, table = Person(campaign, "newcomer", "gm"), store.load(campaign)
    anabel, entry = table.travellers[0], campaign.entries.get(number=1)
    whisper = campaign.threads.get().posts.get(whisper=True)

    assert (campaign.name, campaign.game_name, table.house.day_km) == ("El Camino Largo", "ryuutama", 25)
    assert [(m.kept_for, m.role) for m in campaign.memberships.all()][:3] == [
        ("", "gm"),
        ("ana", "player"),
        ("ben", "player"),
    ]
    assert (anabel.name, anabel.xp, anabel.gold, table.fighting) == ("Anabel", 120, 77, True)
    assert (entry.title, entry.text[:19], entry.secrets[0][1]) == (
        "Niebla",
        "Salimos al amanecer",
        " {{El puente es falso}}",
    )
    assert (entry.created, entry.author.kept_for) == (datetime(2026, 3, 1, 9, 30, 0, 123456, UTC), "")
    assert (whisper.text, [m.kept_for for m in whisper.listeners.exclude(role="gm")]) == ("Te siguen.", ["ben"])
    assert [gm.get("illustration", one.code).content[8:12] for one in campaign.illustrations.all()] == [b"WEBP"] * 2
    assert "pictures/c2e1fbdc6c/?portrait" in gm.read("party")
    assert "Anabel" in gm.read("log")

    assert gm.send("undo", event=undoable(campaign).uuid).status_code == 303
    assert store.load(campaign).travellers[0].gold == 50


def test_a_copy_beside_its_original_is_equal_and_shares_nothing(db, monkeypatch):
    monkeypatch.setattr(importing, "BATCH_ROWS", 2)  # so that lines refer both within a batch and across them
    user = User.objects.create_user("gm")
    original = imported(STORED.read_bytes(), user)
    before = stored(original)
    scene = original.threads.get().uuid

    copy = imported(exported(original), user)

    assert (copy.pk != original.pk, stored(copy)) == (True, before)
    assert PlayerForecastAccess.objects.filter(campaign=copy).exists()
    gm = Person(copy, "gm", "gm")
    gm.send("dice", dice="d6", purpose="Only in the copy", told_in=scene)
    assert "Only in the copy" in gm.read("thread", scene)
    assert "Only in the copy" not in Person(original, "gm", "gm").read("thread", scene)
    deleting.delete(copy)
    deleting.purge(copy)
    assert stored(original) | {"Membership": 0, "ReadMark": 0} == before | {"Membership": 0, "ReadMark": 0}


def test_the_archive_holds_nothing_that_opens_a_door(cast):
    cast.ana.user.email = "ana@example.org"
    cast.ana.user.set_password("a-long-password")
    cast.ana.user.save()
    Mailbox.objects.create(user=cast.ben.user, address="ben@example.org")
    paste(cast.gm)
    doors = [Publication.objects.create(campaign=cast.campaign).token, cast.campaign.invitations.get().token]
    doors += ["example.org", cast.ana.user.password, Campaign.objects.get().webhook.address]

    text = body(cast.gm.post("export"))

    assert "Anabel" in text
    assert [door for door in doors if door in text] == []


def test_importing_from_the_page_shows_a_summary_and_waits_to_be_confirmed(cast):
    data, host = cast.gm.post("export").getvalue(), cast.outsider
    summary = upload(host, data).url
    copy = Campaign.objects.get(unconfirmed=True)

    for words in ("The Long Road", "Anabel", "ana, ben and reader"):
        assert words in host.client.get(summary).text
    assert host.client.get(copy.get_absolute_url()).status_code == 404
    assert summary in host.client.get("/").text
    assert cast.gm.client.post(summary, {"restore": 1}).status_code == 404

    assert host.client.post(summary, {"restore": 1}).url == reverse("members", args=[copy.pk])
    assert host.client.get(copy.get_absolute_url()).context["viewer"].is_gm


def test_the_home_page_numbers_a_copy_and_its_name_is_stored_unchanged(cast):
    name, data = cast.campaign.name, exported(cast.campaign)
    copies = [imported(data, cast.gm.member.user) for _ in range(2)]
    deleting.delete(copies[0])

    listed = BeautifulSoup(cast.gm.client.get(reverse("home")).text, "html.parser").select(".shelf b, #deleted a")

    assert [one.text for one in listed] == [f"{name} (3)", name, f"{name} (2)"]
    assert set(Campaign.objects.values_list("name", flat=True)) == {name}


def test_an_import_that_is_cancelled_or_forgotten_leaves_nothing(cast):
    data, before = exported(cast.campaign), counts()

    cast.gm.client.post(upload(cast.gm, data).url, {"purge": 1})
    assert counts() == before

    upload(cast.gm, data)
    deleting.sweep()
    assert Campaign.objects.filter(unconfirmed=True).update(deleted=timezone.now() - timedelta(hours=25)) == 1
    deleting.sweep()
    assert counts() == before


def test_an_archive_that_was_unpacked_and_packed_again_in_its_folder_opens(db):
    files = {f"El camino/{name}": data for name, data in files_of(STORED.read_bytes()).items()}

    assert imported(packed(files)).name == "El Camino Largo"


def test_nobody_is_late_while_they_are_not_back(cast):
    cast.fight()
    waits.set_deadline(cast.campaign, 24)

    copy = imported(exported(cast.campaign))

    assert copy.deadline_at is None
    assert timedelta(hours=23) < copy.waits.get().deadline - copy.deadlines_paused <= timedelta(hours=24)


def test_the_command_checks_imports_and_prints_the_way_in(db, capsys, monkeypatch):
    monkeypatch.setattr("campaign.server.cli.archives.prepare_database", lambda: None)
    before = counts()
    import_archive(STORED, "nobody", check=True)
    assert (counts(), "Characters: 2" in capsys.readouterr().out) == (before, True)

    import_archive(STORED, "nobody", check=False)
    link, host = re.search(r"/join/\S+", capsys.readouterr().out)[0], Person(Campaign.objects.get(), "host")
    assert host.client.post(link, follow=True).context["viewer"].is_gm

    import_archive(STORED, "Host", check=False)
    assert host.user.memberships.gms().live().count() == 2
    with pytest.raises(SystemExit, match="not a zip"):
        import_archive(Path(__file__), "host", check=False)


def _copy(person):
    return body(person.post("export"))


BENS_OWN = {"confided", "hushed", "stranger", "whisper", "asked", "confidant", "entrusted", "handed", "slipped"}


def _marked_words(person):
    """Numbers are left out, since a whisper to Ben holds a marked roll, whose total varies."""
    return {leak.split()[1] for leak in leaks(_copy(person)) if " " in leak}


def test_a_players_copy_has_what_they_may_see_and_no_more(cast):
    plant(cast)
    reply = cast.ana.post("export")
    files = files_of(reply.getvalue())
    cast.gm.post("preview", on=1)

    assert all(words in files["diary.md"].decode() for words in ("Public words", "Public person", "Public caption"))
    assert b"Public post" in files["scenes/1-public-thread.md"]
    assert b"Creature A" in files["the-whole-log.txt"]
    portrait = re.search(rb'<img src="../([^"]+)"', files["sheets/1-anabel.html"])[1].decode()
    first, second = re.findall(r"\((pictures/\w{10}\.webp)\)", files["diary.md"].decode())
    assert ([name for name in files if name.endswith(".webp")], first) == ([first, second], portrait)
    assert [leaks(_copy(person)) for person in (cast.ana, cast.reader, cast.gm)] == [[], [], []]
    assert _marked_words(cast.ben) == BENS_OWN
    assert "Only a GM" in upload(cast.ana, packed(files)).text


def test_a_players_copy_keeps_the_secrets_of_the_other_games(other_cast):
    plant(other_cast)

    assert leaks(_copy(other_cast.ana)) == []
    assert _marked_words(other_cast.ben) == BENS_OWN
    assert importing.check(io.BytesIO(_without_pictures(other_cast))).game == other_cast.campaign.game_name


def _without_pictures(cast):
    """The marker was planted in place of some pictures' pixels."""
    cast.campaign.illustrations.all().delete()
    Tile.objects.filter(campaign=cast.campaign).delete()
    return cast.gm.post("export").getvalue()


def test_a_players_copy_has_a_posts_picture_and_not_the_name_behind_its_link(cast):
    code = upload_picture(cast.gm)
    say(cast.gm, open_scene(cast.gm), f"You meet [[Odo the traitor|a stranger]].\n\n![His face](img:{code})")

    files = files_of(cast.ana.post("export").getvalue())

    assert f"You meet a stranger.\n\n![His face](../pictures/{code}.webp)" in files["scenes/1-the-ford.md"].decode()
    assert f"pictures/{code}.webp" in files


def test_a_players_copy_has_no_scene_that_only_anothers_whisper_began(cast):
    cast.ben.post("table_post", text="Psst.", listeners="gm")

    copies = [files_of(person.post("export").getvalue()) for person in (cast.ana, cast.ben)]

    assert ["scenes/1-scene-1.md" in files for files in copies] == [False, True]


def test_the_command_with_no_name_lists_the_campaigns_and_succeeds(cast, capsys, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    monkeypatch.setattr(cli.archives, "set_up", lambda language: None)
    monkeypatch.setattr(cli.archives, "require_database", lambda: None)

    cli.main(["export"])

    assert f"{cast.campaign.id}  The Long Road" in capsys.readouterr().out
