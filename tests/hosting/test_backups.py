"""`andanzas backup` and `andanzas restore`, and the stored backup that every version must open."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.hosting.site import POSTGRESQL, Site, as_json, stored_backup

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


def test_the_stored_backup_goes_in_and_out_whole(site, tmp_path):
    """Later versions may add columns and tables. One that moves a value must follow it here."""
    stored = contents(stored_backup(tmp_path))

    assert site.run("backup", tmp_path / "out.sqlite3") == ""

    now = contents(tmp_path / "out.sqlite3")
    assert min(len(stored[table]) for table in ("core_event", "core_picture", "journal_entry", "threads_post")) > 0
    assert {
        table: [{key: row[key] for key in rows[0]} for row in now[table]] for table, rows in stored.items()
    } == stored
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.sqlite3", "stored.sqlite3"]


@pytest.mark.parametrize(
    ("game", "name"), [("ryuutama", "Maite"), ("persona", "The Last Train"), ("dodecaedro", "Ninth Lock")]
)
def test_the_stored_backup_can_be_read_and_played_on(site, game, name):
    gm, home = site.sign_in("gm"), f"/c/{site.campaign(game)}/"

    pages = [gm.get(home + path) for path in ("", "party/", "fight/", "log/", "diary/", "diary/book/", "scenes/")]

    assert ([page.status for page in pages], name in pages[1].text) == ([200] * len(pages), True)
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


@on_sqlite
def test_an_upgrade_backs_up_first_and_only_once(tmp_path):
    with Site(tmp_path) as site:
        site.file.parent.mkdir()
        shutil.copy(stored_backup(tmp_path), site.file)
        changed(site.file, "DROP TABLE django_session")
        changed(site.file, "DELETE FROM django_migrations WHERE app = 'sessions'")
        older = contents(site.file)

        for _ in range(2):
            site.start(workers=1)
            site.kill()

        [kept] = tmp_path.glob("data/backups/before-upgrade-*")
        assert (str(kept) in site.output, contents(kept) == older) == (True, True)
        with closing(sqlite3.connect(kept)) as database:
            assert list(database.execute("SELECT * FROM django_migrations WHERE app = 'sessions'")) == []
        assert site.rows("SELECT * FROM django_session") == []
