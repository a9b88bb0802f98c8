"""SQLite's log and its file names, and PostgreSQL behind PgBouncer."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import PureWindowsPath
from urllib.parse import urlsplit

import psycopg
import pytest
from django.db.utils import ConnectionHandler

from campaign import databases
from campaign.server.backends.sqlite3.base import DatabaseWrapper
from tests import server
from tests.hosting.site import POSTGRESQL, Site, stored_backup

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
THIS_DATABASE = "(SELECT oid FROM pg_database WHERE datname = current_database())"


@pytest.mark.skipif(sys.platform == "win32", reason="elsewhere these are plain names, which need no share")
@pytest.mark.parametrize("name", [r"\\nas\share\night.db", r"\\?\UNC\nas\share\a.db", r"C:\Año #1\100%25.db"])
def test_sqlite_is_given_a_windows_path_unchanged(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).touch()

    with databases.opened(PureWindowsPath(name)) as database:
        database.execute("CREATE TABLE here (one)")

    assert [(path.name, path.stat().st_size > 0) for path in tmp_path.iterdir()] == [(name, True)]


@pytest.fixture
def written(tmp_path, django_db_blocker, monkeypatch):
    """A connection to a database whose log has just passed its limit, and the sizes of the two files."""
    monkeypatch.setattr(DatabaseWrapper, "next_attempt", 0)
    connection = ConnectionHandler({"default": databases.sqlite(tmp_path / "db")})["default"]
    with django_db_blocker.unblock(), closing(connection):
        connection.cursor().execute(f"CREATE TABLE pictures AS SELECT zeroblob({2 * databases.WAL_BYTES})")
        yield connection, lambda: [(tmp_path / n).stat().st_size > databases.WAL_BYTES for n in ("db", "db-wal")]


def test_the_log_is_copied_between_requests_and_then_shrinks(written):
    connection, are_large = written
    assert are_large() == [False, True]

    connection.close_if_unusable_or_obsolete()
    connection.cursor().execute("INSERT INTO pictures VALUES (1)")

    assert are_large() == [True, False]


def test_the_log_is_not_copied_while_another_writes(written, tmp_path):
    connection, are_large = written
    with closing(sqlite3.connect(tmp_path / "db")) as other:
        other.execute("BEGIN IMMEDIATE")

        connection.close_if_unusable_or_obsolete()

        assert are_large() == [False, True]


def test_a_postgresql_address_keeps_its_own_options_and_gets_no_more(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgresql:///andanzas?options=-c%20search_path%3Dgames")

    assert databases.database(tmp_path)["OPTIONS"]["options"] == "-c search_path=games"


@contextmanager
def pooled(site):
    """PgBouncer at its strictest: it forgets all that a transaction leaves on its connection."""
    direct, port = urlsplit(site.url), server.free_port()
    password = f"password={direct.password}" if direct.password else ""
    (site.folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={direct.hostname} port={direct.port or 5432} user={direct.username} {password}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        "pool_mode = transaction\nserver_reset_query_always = 1\n"
    )
    url = f"postgresql://anyone@127.0.0.1:{port}/{site.name}"
    as_nobody = ["--user", "nobody"] if os.geteuid() == 0 else []  # it will not run as root
    with subprocess.Popen([PGBOUNCER, "--quiet", *as_nobody, site.folder / "pgbouncer.ini"]) as process:
        try:
            for _ in range(200):
                with suppress(psycopg.OperationalError), psycopg.connect(url):
                    break
                time.sleep(0.05)
            site.environment["DATABASE_URL"] = url
            yield
        finally:
            process.terminate()


@pytest.mark.skipif(not (POSTGRESQL and PGBOUNCER), reason="needs PostgreSQL and PgBouncer")
def test_everything_works_through_pgbouncer(tmp_path):
    with Site(tmp_path, ANDANZAS_LOCK_SECONDS="1") as site, pooled(site):
        site.run("restore", stored_backup(tmp_path))
        site.start(workers=1)
        gm, home = site.sign_in("gm"), f"/c/{site.campaign('ryuutama')}/"

        assert site.rows("SELECT * FROM pg_locks WHERE locktype = 'advisory' AND database = " + THIS_DATABASE) == []
        assert [gm.get(home + path).status for path in ("", "search/?q=the", "diary/book/")] == [200] * 3
        assert gm.post(f"{home}do/dice/", dice="d6").status == 303
        with site.database() as database:
            database.execute("BEGIN; LOCK core_campaign IN EXCLUSIVE MODE")
            assert "is locked" in gm.post(f"{home}do/dice/", True, dice="d6").text
        site.run("backup", tmp_path / "night.sqlite3")
        assert "Traceback" not in site.output
