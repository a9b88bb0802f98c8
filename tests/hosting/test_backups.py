"""`andanzas backup` and `andanzas restore`, and the stored backup that every version must open."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.conf import settings

from campaign.core import patches
from campaign.server.backups import files
from tests.hosting.site import POSTGRESQL, STORED, Site, as_json, stored_backup

on_sqlite = pytest.mark.skipif(bool(POSTGRESQL), reason="about the SQLite file")
# Every install writes these for itself.
OWN_TABLES = ("django_migrations", "sqlite_sequence", "auth_permission", "django_content_type")


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {table: _rows(database, table) for table in tables if table not in OWN_TABLES}


def _rows(database, table):
    cursor = database.execute(f"SELECT * FROM {table}")
    names = [column[0] for column in cursor.description]
    rows = [{name: _plain(value) for name, value in zip(names, row, strict=True)} for row in cursor]
    return sorted(rows, key=lambda row: next(iter(row.values())) if "id" not in row else row["id"])


def _plain(value):
    """PostgreSQL reorders the keys of its own JSON."""
    return as_json(value) if isinstance(value, str) and value.startswith(('{"', '[{"')) else value


def changed(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)
    return path


def follow_the_towns(stored, now):
    """Each became a page, or joined the place page of its name. Their lines are checked, and taken out of both."""
    pages = {row["former_id"] or row["uuid"]: row for row in now["journal_topic"]}
    page_of = {place["id"]: pages[place["uuid"]] for place in stored["towns_place"]}
    for place in stored.pop("towns_place"):
        page = page_of[place["id"]]
        assert (page["name"], page["kind"], page["campaign_id"]) == (place["name"], place["kind"], place["campaign_id"])
        if joined := next((row for row in stored["journal_topic"] if row["uuid"] == page["uuid"]), None):
            joined["kind"] = place["kind"]
        else:
            now["journal_topic"].remove(page)
    lines = {row["uuid"]: row for row in now["journal_topicline"]}
    assert len(lines) == len(stored["towns_placeline"]) > 0
    for line in stored.pop("towns_placeline"):
        line |= {"id": lines[line["uuid"]]["id"], "topic_id": page_of[line.pop("place_id")]["id"]}
        assert line.items() <= lines[line["uuid"]].items()


def follow_the_portraits(stored, now):
    """Each became an illustration, whose code its character keeps. They are checked, and taken out of both."""
    pictures = {row["id"]: row for row in stored.pop("core_picture")}
    assert pictures
    for character in stored["characters_character"]:
        picture = pictures.pop(character.pop("portrait_id"), None)
        character["portrait"] = picture["uuid"][:10] if picture else ""
        if picture:
            (row,) = (row for row in now["journal_illustration"] if row["code"] == character["portrait"])
            assert (row["campaign_id"], row["data"], row["width"]) == (picture["campaign_id"], picture["data"], 480)
            now["journal_illustration"].remove(row)
    assert not pictures


def test_the_stored_backup_goes_in_and_out_whole(site, tmp_path):
    """Later versions may add columns and tables. One that moves a value must follow it here."""
    stored = contents(stored_backup(tmp_path))
    stored["forecasts_playerforecastaccess"] = stored.pop("forecasts_opening")
    for row in stored["core_campaign"]:
        row |= {"game_name": row.pop("game"), "table_thread": row.pop("scene")}
    for row in stored["core_event"]:
        row["thread"] = row.pop("scene")
        for change in as_json(row["changes"]):
            change["edits"] = patches.diff(change.pop("before"), change.pop("after"))

    assert site.run("backup", tmp_path / "out.sqlite3") == ""

    now = contents(tmp_path / "out.sqlite3")
    follow_the_towns(stored, now)
    follow_the_portraits(stored, now)
    entries = "catalogues_catalogueentry"
    begun = {(row["campaign_id"], row["kind"]) for row in stored[entries]}  # a newer catalogue gets its starters
    now[entries] = [row for row in now[entries] if (row["campaign_id"], row["kind"]) in begun]
    assert min(len(stored[table]) for table in ("core_event", "journal_entry", "threads_post")) > 0
    assert {
        table: [{key: row[key] for key in rows[0]} for row in now[table]] for table, rows in stored.items()
    } == stored
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.sqlite3", "stored.sqlite3"]


# For each campaign in the stored backup, some words on its page of the party.
IN_THE_PARTY = {"ryuutama": "Maite", "persona": "The Last Train", "dodecaedro": "Ninth Lock"}


@pytest.mark.parametrize("game", [game for game in IN_THE_PARTY if game in settings.GAMES])
def test_the_stored_backup_can_be_read_and_played_on(site, game):
    gm, home = site.sign_in("gm"), f"/c/{site.campaign(game)}/"

    pages = [gm.get(home + path) for path in ("", "party/", "fight/", "log/", "diary/", "diary/book/", "scenes/")]

    assert ([page.status for page in pages], IN_THE_PARTY[game] in pages[1].text) == ([200] * len(pages), True)
    assert gm.post(f"{home}do/undo/", event=pages[0].find('name="event" value="([^"]+)"')).status == 303
    assert gm.post(f"{home}do/dice/", dice="d6").status == 303


def test_restoring_under_a_running_server_goes_back_and_keeps_what_it_replaced(site, tmp_path):
    gm, home = site.sign_in("gm"), f"/c/{site.campaign('ryuutama')}/"
    gm.post(f"{home}do/dice/", dice="d6", purpose="Before the backup")
    site.run("backup", tmp_path / "night.sqlite3")
    gm.post(f"{home}do/dice/", dice="d6", purpose="After the backup")

    kept = site.run("restore", tmp_path / "night.sqlite3").split("kept as ")[1].strip()

    assert gm.post(f"{home}do/dice/", dice="d6", purpose="After restoring").status == 303
    page = gm.get(home).text
    assert [words in page for words in ("Before the", "After the", "After restoring")] == [True, False, True]
    assert "After the backup" in str(contents(kept)["core_event"][-1])


@on_sqlite
@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.unlink(), "There is no file"),
        (lambda path: path.write_text("My campaign notes"), "not a whole backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:200_000]), "not a whole backup"),
        (lambda path: changed(path, "INSERT INTO django_migrations VALUES (999, 'core', '0999_x', 0)"), "newer"),
    ],
    ids=["missing", "text", "cut short", "from a newer version"],
)
def test_a_bad_backup_changes_nothing(site, tmp_path, spoil, words):
    spoil(path := stored_backup(tmp_path))
    before = contents(site.file)

    done = site.attempt("restore", path)

    assert (done.returncode, words in done.stderr, contents(site.file) == before) == (1, True, True)


@pytest.mark.skipif(not POSTGRESQL, reason="about PostgreSQL's sequences")
def test_play_goes_on_after_a_restore_that_postgresql_refuses(site, tmp_path):
    gm, roll = site.sign_in("gm"), f"/c/{site.campaign('ryuutama')}/do/dice/"
    site.run("backup", path := tmp_path / "edited.sqlite3")
    gm.post(roll, dice="d6")

    done = site.attempt("restore", changed(path, "UPDATE core_event SET actor_id = 9999"))

    assert (done.returncode, "foreign key" in done.stderr) == (1, True)
    assert gm.post(roll, dice="d6").status == 303


@on_sqlite
def test_a_backup_overwrites_neither_the_database_nor_another_file(site, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("My campaign notes")
    of_another_install = changed(stored_backup(tmp_path), "PRAGMA journal_mode=WAL")

    for path in (notes, site.file, of_another_install):
        assert "is not a backup" in site.attempt("backup", path).stderr
    assert notes.read_text() == "My campaign notes"


def test_the_wrong_data_folder_does_not_replace_a_good_backup_with_an_empty_one(tmp_path):
    size = (path := stored_backup(tmp_path)).stat().st_size
    with Site(tmp_path) as empty:
        assert "no database to back up" in empty.attempt("backup", path).stderr
    assert (path.stat().st_size, empty.file.exists()) == (size, False)


@on_sqlite
def test_a_damaged_database_is_set_aside_by_a_restore(tmp_path):
    with Site(tmp_path) as site:
        site.file.parent.mkdir()
        site.file.write_bytes(b"noise" * 1_000)

        site.run("restore", stored_backup(tmp_path))

        assert site.rows("SELECT count(*) FROM core_campaign") == [(3,)]
        assert [path.read_bytes() for path in tmp_path.glob("data/backups/damaged-*")] == [b"noise" * 1_000]


def at_format_1(site, stored):
    """Give the site the stored backup's database, without upgrading it."""
    site.file.parent.mkdir()
    if not site.url:
        shutil.copy(stored, site.file)
        return
    environment = site.environment | {
        "DJANGO_SETTINGS_MODULE": "campaign.settings",
        "ANDANZAS_DATA_DIR": str(site.file.parent),
    }
    subprocess.run([sys.executable, "-c", FILL_POSTGRESQL, stored], env=environment, check=True)


FILL_POSTGRESQL = """
import sys, pathlib
from campaign.server.backups import files, schema
stored = pathlib.Path(sys.argv[1])
schema.main([".".join(name) for name in files.applied(stored)])
from campaign.server.backups import rows
with rows.connected(stored) as alias:
    rows.replace_all(alias, "default")
"""


def test_an_upgrade_backs_up_first_and_only_once_and_that_backup_restores(tmp_path):
    older, migrations = contents(stored := stored_backup(tmp_path)), files.applied(stored)
    with Site(tmp_path) as site:
        at_format_1(site, stored)

        for _ in range(2):
            site.start(workers=1)
            site.kill()

        [kept] = tmp_path.glob("data/backups/before-upgrade-*")
        assert (str(kept) in site.output, contents(kept) == older, files.applied(kept)) == (True, True, migrations)
        assert site.rows("SELECT * FROM catalogues_catalogueversion") == []
        site.rows("UPDATE core_campaign SET name = 'Spoilt' RETURNING id")
        site.run("restore", kept)
        assert sorted(site.rows("SELECT name FROM core_campaign")) == sorted(
            (row["name"],) for row in older["core_campaign"]
        )


def test_a_database_that_cannot_be_backed_up_is_not_upgraded(tmp_path):
    with Site(tmp_path) as site:
        at_format_1(site, stored := stored_backup(tmp_path))
        (site.file.parent / "backups").write_text("A file, where the folder should be")

        done = site.attempt("import", STORED.with_name("archive-1.zip"))

        assert (done.returncode, "could not be backed up" in done.stderr) == (1, True)
        assert set(site.rows("SELECT app, name FROM django_migrations")) == files.applied(stored)


@on_sqlite
def test_a_backup_goes_to_and_from_a_path_with_odd_characters(site, tmp_path):
    (folder := tmp_path / "Año 100% #1 & más=").mkdir()

    for command in ("backup", "backup", "restore"):
        site.run(command, folder / "night%20.db")

    assert [path.name for path in folder.iterdir()] == ["night%20.db"]
