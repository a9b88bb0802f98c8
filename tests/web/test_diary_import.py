"""Importing a diary from its page, with the preview's changes, and from the command line."""

import json
import os
import time
from datetime import date

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.core import pictures
from campaign.core.models import Campaign, Illustration
from campaign.exchange.book.contents import Book
from campaign.exchange.imports.diaries import storing, uploads
from campaign.journal.models import Entry, Topic
from campaign.notifications import discord_copies
from campaign.notifications.models import Webhook
from campaign.server import cli
from tests.imports.diaries import picture, zipped
from tests.web.archiving import exported, imported
from tests.web.pages import form_with
from tests.web.test_imports import in_process  # noqa: F401

DIARY = "Diario de campaña nº 1\nSalimos.\n\nDiario de campaña nº 2: El vado\nLlovió. {{El barquero miente.}}"
VAULT = {
    "Sessions/Session 1.md": "We met [[Odo]] and [[The thief|a guide]]. ![[map.png]] %%![[plan.png]]%%",
    "Sessions/Session 2.md": "As in [[Session 1]]. ![Torn](torn.png)",
    "People/Odo.md": "---\naliases: [The tall]\n---\nTall.",
    "GM/The thief.md": "XYZZY",
    "map.png": picture(),
    "plan.png": picture("red"),
    "torn.png": picture("blue")[:50],
}


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def upload(cast, **sent):
    assert cast.gm.post("import_diary", **sent).status_code == 303
    return cast.gm.read("import_diary")


def vault(cast):
    return upload(cast, file=SimpleUploadedFile("ours.zip", zipped(VAULT)))


def press(cast, html, action, query="", **changes):
    """Send the first form that has this button, and return the page that it leads to."""
    form = BeautifulSoup(html, "html.parser").select_one(f"form:has(button[value={action}])")
    hidden = {one["name"]: one["value"] for one in form.select("input[type=hidden]")}
    address = cast.gm.url("import_diary") + (form["action"] if form["action"].startswith("?") else query)
    return cast.gm.client.post(address, hidden | {"action": action} | changes, follow=True).text


def stored(cast):
    return list(cast.campaign.entries.order_by("number").values_list("number", "title", "text"))


def test_a_diary_keeps_its_secrets_stirs_no_channel_and_overwrites_nothing(cast):
    Webhook.objects.create(campaign=cast.campaign)
    preview = upload(cast, file=SimpleUploadedFile("diario.md", DIARY.encode("utf-16")))
    assert stored(cast) == []
    for _tap in range(2):
        press(cast, preview, "import")

    assert [text for *_rest, text in stored(cast)] == ["Salimos.", "Llovió."]
    assert ("barquero" in cast.gm.read("diary"), "barquero" in cast.ana.read("diary")) == (True, False)
    assert not discord_copies.SUBJECTS["entries"].rows(Webhook.objects.get())
    press(cast, upload(cast, pasted="Session 1\nOther.\n\nSession 3\nNew."), "import")
    assert [text for *_rest, text in stored(cast)] == ["Salimos.", "Llovió.", "New."]


def test_an_entry_that_an_import_replaces_is_restored_with_its_secret(cast):
    press(cast, upload(cast, pasted=DIARY), "import")
    press(cast, upload(cast, pasted="Session 2: The ford\nIt snowed."), "import", replace="on")
    entry, (_imported, first) = cast.campaign.entries.get(number=2), cast.campaign.versions.all()

    assert entry.text == "It snowed."
    assert "barquero" not in cast.ana.read("entry_history", entry.uuid, version=first.uuid)
    cast.gm.client.post(*form_with(cast.gm.read("entry_history", entry.uuid, version=first.uuid), "Restore this"))
    entry.refresh_from_db()
    assert (entry.title, entry.text, "barquero" in str(entry.secrets)) == ("El vado", "Llovió.", True)


def test_nothing_unseen_is_replaced_nor_too_much_at_once(cast, monkeypatch):
    preview = upload(cast, pasted=DIARY)
    cast.ana.post("new_entry", number=1, title="Hers", text="Mine.")
    changed = press(cast, preview, "import", replace="on")
    monkeypatch.setattr(storing, "MAX_REPLACED", 0)

    assert "has changed since the preview" in changed
    assert "replaces at most 0 " in press(cast, changed, "import", replace="on")
    assert stored(cast) == [(1, "Hers", "Mine.")]


def test_someone_may_write_during_an_import_but_not_under_one_of_its_numbers(cast, monkeypatch):
    numbers, sweep = iter((2, 9)), storing.deleting.sweep

    def meanwhile():
        cast.ana.post("new_entry", number=next(numbers), title="Hers", text="Mine.")
        sweep()

    monkeypatch.setattr(storing.deleting, "sweep", meanwhile)
    refused = press(cast, upload(cast, pasted=DIARY), "import")
    press(cast, refused, "import")

    assert "has changed since the preview" in refused
    assert [text for *_rest, text in stored(cast)] == ["Salimos.", "Mine.", "Mine."]


def test_a_vault_comes_with_its_pages_links_and_pictures_and_only_once(cast):
    said = press(cast, vault(cast), "import")
    first, odo = cast.campaign.entries.get(number=1), cast.campaign.topics.get(name="Odo")
    seen = cast.ana.read("diary") + cast.ana.read("world_notes")
    statuses = {
        one.code in first.text: cast.ana.get("illustration", one.code).status_code for one in Illustration.objects.all()
    }

    assert ("4 have been imported" in said, "were left out: torn.png" in said) == (True, True)
    assert (cast.ana.url("topic", odo.uuid) in seen, odo.aliases, statuses) == (
        True,
        ["The tall"],
        {True: 200, False: 404},
    )
    assert f"[Session 1]({cast.ana.url('entry', first.uuid)}). Torn" in stored(cast)[1][2]
    assert ("a guide" in seen, "thief" in seen, "thief" in cast.gm.read("world_notes")) == (True, False, True)
    assert ("Already here" in vault(cast), Campaign.objects.count()) == (True, 1)


def test_the_preview_shows_the_uploads_pictures_to_its_gm(cast):
    vault(cast)
    shown = [
        one["src"] for one in BeautifulSoup(cast.gm.read("import_diary", note=2), "html.parser").select(".prose img")
    ]

    assert [cast.gm.client.get(address)["Content-Type"] for address in shown] == [pictures.CONTENT_TYPE] * 2
    assert cast.ana.client.get(shown[0]).status_code == 403
    assert cast.gm.get("import_diary", picture="0123456789").status_code == 404


def test_a_link_between_entries_works_in_the_book_and_in_a_copy_of_the_campaign(cast):
    press(cast, vault(cast), "import")
    copy = imported(exported(cast.campaign))

    assert b'As in <a href="#entry-1"' in cast.ana.get("book_whole").getvalue()
    assert f"](/c/{copy.pk}/diary/{copy.entries.get(number=1).uuid}/)" in copy.entries.get(number=2).text


def test_a_hidden_note_that_replaces_a_public_page_hides_it(cast):
    cast.ana.post("new_topic", kind="person", name="The thief", text="Who?")

    press(cast, vault(cast), "import", replace="on")

    assert list(cast.campaign.topics.filter(name="The thief").values_list("text", "secret")) == [("XYZZY", True)]


def test_the_gm_splits_joins_renumbers_and_hides_before_anything_is_stored(cast):
    upload(cast, pasted="## Session 1\nA.\n\n### Night\nB.\n## Session 2\nC.\n## Session 3\nD.\n## Session 4\nXYZZY")

    def note(note_id):
        return cast.gm.read("import_diary", note=note_id)

    halves = note(0)
    for _tap in range(2):
        press(cast, halves, "split", at=4)
    press(cast, note(2), "join")
    values = {"title": "Second", "kind": "entry", "readers": "everyone"}
    assert "“Session 1” has that number" in press(cast, note(1), "save", number=1, **values)
    press(cast, press(cast, note(1), "save", number=7, **values), "hide", note=3)
    assert (stored(cast), Topic.objects.count()) == ([], 0)
    press(cast, cast.gm.read("import_diary"), "import")

    assert stored(cast) == [(1, "Session 1", "A."), (1.5, "Night", "B."), (7, "Second", "C.\n\n## Session 3\n\nD.")]
    assert list(Topic.objects.values_list("name", "secret")) == [("4. Session 4", True)]


def test_a_whole_folder_is_hidden_and_all_the_entries_renumbered(cast):
    vault(cast)
    cast.gm.post("import_diary", token="an earlier upload's", action="discard")
    listed = press(cast, cast.gm.read("import_diary", tab="pages", folder="People"), "renumber", start=20)
    token = BeautifulSoup(listed, "html.parser").select_one("[name=token]")["value"]
    cast.gm.client.post(cast.gm.url("import_diary") + "?tab=pages&folder=People", {"token": token, "action": "hide"})
    press(cast, cast.gm.read("import_diary"), "import")

    assert ([number for number, *_rest in stored(cast)], Topic.objects.filter(secret=False).count()) == ([20, 21], 0)


def test_an_import_that_fails_at_the_end_leaves_nothing_and_can_be_tried_again(cast, monkeypatch):
    preview = vault(cast)
    with monkeypatch.context() as broken:
        broken.setattr(Campaign, "touch", lambda self: 1 / 0)
        failed = press(cast, preview, "import")

    assert "was interrupted" in failed
    assert [model.objects.count() for model in (Entry, Topic, Illustration, Campaign)] == [0, 0, 0, 1]
    assert "4 have been imported" in press(cast, failed, "import")


def test_a_large_one_shows_its_progress_until_its_process_falls_silent(cast, monkeypatch):
    monkeypatch.setattr(uploads, "SMALL_BYTES", 0)
    monkeypatch.setattr(uploads.Upload, "_supervise", lambda self, if_killed: None)

    assert "<progress" in upload(cast, pasted=DIARY)
    assert "under way" in cast.gm.post("import_diary", pasted="Another").text
    os.utime(uploads.Upload(cast.gm.member.user_id).folder / "job.json", (time.time() - 100,) * 2)
    after = cast.gm.get("import_diary").text
    assert ("was interrupted" in after, "El barquero miente.}}</textarea>" in after) == (True, True)


def test_the_command_takes_a_folder_or_a_zip(cast, tmp_path, capsys, in_process):  # noqa: F811
    for name, data in VAULT.items():
        (path := tmp_path / "ours" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
    (tmp_path / "ours.zip").write_bytes(zipped(VAULT))

    cli.main(["import", "--check", str(tmp_path / "ours.zip")])
    checked = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    cli.main(["import", str(tmp_path / "ours"), "--campaign", "The Long Road", "--hide-pages"])

    assert [one.get("number") or one["name"] for one in checked] == [1, 2, "Odo", "The thief"]
    assert "Odo (GMs only): New" in capsys.readouterr().out
    assert (len(stored(cast)), Topic.objects.filter(secret=True).count()) == (2, 2)


def test_an_entry_with_no_date_is_shown_with_none(cast):
    preview = upload(cast, file=SimpleUploadedFile("ours.md", b"# Session 1 (2021-03-23)\nOut.\n\n# Session 2\nBack."))
    assert preview.count("no date") == 1

    press(cast, preview, "import")

    dated, undated = (cast.ana.read("entry", entry.uuid) for entry in cast.campaign.entries.order_by("number"))
    assert ("played on March 23, 2021" in dated, "added on" in dated) == (True, False)
    assert ("played on" in undated, "added on" in undated) == (False, False)
    assert "added on" not in cast.ana.read("book_entry", 2)
    assert [heading.date for heading in Book(cast.campaign).headings] == [date(2021, 3, 23), None]
    assert "March 23, 2021</p>" in cast.ana.read("book")
    copy = imported(exported(cast.campaign))
    assert list(copy.entries.values_list("created", flat=True)) == [None, None]
