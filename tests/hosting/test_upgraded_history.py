"""The log of a database from the first release, once it has been migrated."""

from uuid import UUID

from django.conf import settings

from tests.hosting.site import Site, as_json, stored_backup
from tests.hosting.test_backups import at_format_1
from tests.web.archiving import imported
from tests.web.undoing import undo_and_redo_everything


def size(site):
    return site.rows("SELECT pg_table_size('core_event')")[0][0] if site.url else site.file.stat().st_size


def test_it_shrinks_and_is_undone_and_redone_all_the_way(db, tmp_path):
    """Its campaigns reach the tests' own database as archives, which carry the migrated edits as they are."""
    with Site(tmp_path) as site:
        at_format_1(site, stored_backup(tmp_path))
        events = site.rows("SELECT uuid, changes FROM core_event")
        whole = {UUID(str(uuid)): as_json(changes) for uuid, changes in events}
        games = [game for (game,) in site.rows("SELECT game FROM core_campaign") if game in settings.GAMES]
        site.start(workers=1)
        site.kill()
        upgraded = size(site)
        with site.database() as database:
            database.execute("VACUUM FULL core_event" if site.url else "VACUUM")

        assert upgraded < size(site) * 1.05, "space was left to give back"
        for game in games:
            site.run("export", site.campaign(game), archive := tmp_path / f"{game}.zip")
            assert undo_and_redo_everything(imported(archive.read_bytes()), whole) > 5
