"""Towns and worlds that were stored apart from pages, in databases and in archives of format 1."""

from uuid import uuid4

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.journal.models import Topic
from tests.web.archiving import STORED, files_of, imported, lines_of, packed, with_lines
from tests.web.casts import Person
from tests.web.diary import shown

BEFORE = ("towns", "0002_removed_by_gm")


def test_a_database_keeps_every_line_and_joins_namesakes_without_a_leak(transactional_db, cast):
    gm, ana, campaign = cast.gm, cast.ana, cast.campaign
    gm.post("new_topic", kind="place", name="Saltmere", text="Fog. {{Smugglers.}}")
    gm.post("new_topic", kind="place", name="ash", aliases="Cinder", text="A cult {{and {its} god}} }", secret="on")
    gm.post("new_topic", kind="person", name="Terra")
    MigrationExecutor(connection).migrate([BEFORE])
    old = MigrationExecutor(connection).loader.project_state(BEFORE).apps.get_model("towns", "Place").objects
    named = {"Saltmere": "town", "Ash": "town", "Terra": "world", "Gone": "town"}
    towns = [old.create(campaign_id=campaign.pk, name=n, kind=kind, removed=n == "Gone") for n, kind in named.items()]
    by_ana = {"heading": "threats", "author_id": ana.member.pk, "author_name": "ana"}
    for town in towns:
        line = town.lines.create(text="Wolves", **by_ana)
        town.lines.create(text="Plague", secret=True, **by_ana)
        town.lines.create(text="Rats", removed=True, removed_by_gm=True, **by_ana)
    campaign.versions.create(subject=f"line:{towns[0].lines.first().uuid}", text="Foxes", author_name="ana")

    call_command("migrate", verbosity=0)

    assert list(Topic.objects.values_list("name", "kind", "secret", "removed")) == [
        ("Saltmere", "town", False, False),
        ("Ash", "town", False, False),
        ("Terra", "person", False, False),
        ("Terra", "world", False, False),
        ("Gone", "town", False, True),
    ]
    for page in Topic.objects.exclude(kind="person"):
        assert list(page.lines.values_list("text", "author", "secret", "removed_by_gm")) == [
            ("Wolves", line.author_id, False, False),
            ("Plague", line.author_id, True, False),
            ("Rats", line.author_id, False, True),
        ]
    saltmere, ash = Topic.objects.all()[:2]
    assert ana.get("place", towns[0].uuid).url == ana.url("topic", saltmere.uuid)
    assert "Foxes" in ana.read("line_history", saltmere.lines.first().uuid)
    assert shown(ana, ".topic .prose", "topic", saltmere.uuid) == ["Fog.", "Wolves"]
    assert shown(gm, ".topic > .prose [data-secret]", "topic", ash.uuid) == ["Cinder A cult and {its} god }"]
    for route in ("topic", "edit_topic", "topic_history"):
        assert not {"cult", "Cinder", "Plague"} & set(ana.read(route, ash.uuid).replace(">", " ").split())


def test_an_archive_in_format_1_does_the_same(db):
    files = files_of(STORED.read_bytes())
    town, pages = lines_of(files, "places.jsonl")[0], lines_of(files, "diary-pages.jsonl")
    page = pages[0] | {"id": str(uuid4()), "kind": "place", "name": "Ash", "text": "Soot.", "secret": False}
    files = with_lines(files, "diary-pages.jsonl", [page, *pages[1:]])
    files = with_lines(files, "places.jsonl", [town | {"name": "Ash"}, *lines_of(files, "places.jsonl")[1:]])

    campaign = imported(packed(files), Person(None, "gm").user)

    ash = campaign.topics.get(name="Ash")
    written = [line["text"] for line in lines_of(files, "place-lines.jsonl") if line["place"] == town["id"]]
    assert (ash.kind, ash.text, str(ash.former_id)) == ("town", "Soot.", town["id"])
    assert [line.text for line in ash.lines.all()] == written != []
