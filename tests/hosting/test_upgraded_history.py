"""The log of a database from the first release, once it has been migrated."""

from uuid import UUID

from django.conf import settings

from tests.hosting.site import Site, as_json, stored_backup
from tests.hosting.test_backups import at_format_1
from tests.web.archiving import imported
from tests.web.undoing import undo_and_redo_everything


def test_it_shrinks_and_is_undone_and_redone_all_the_way(db, tmp_path):
    """Its campaigns reach the tests' own database as archives, which carry the migrated edits as they are."""
    with Site(tmp_path) as site:
        at_format_1(site, stored_backup(tmp_path))
        events = site.rows("SELECT uuid, changes FROM core_event")
        whole = {UUID(str(uuid)): as_json(changes) for uuid, changes in events}
        games = [game for (game,) in site.rows("SELECT game FROM core_campaign") if game in settings.GAMES]
        site.start(workers=1)
        site.kill()

        if not site.url:  # PostgreSQL keeps old rows while any other test has a transaction open
            upgraded = site.file.stat().st_size
            site.rows("VACUUM")
            assert upgraded < site.file.stat().st_size * 1.05, "space was left to give back"
        for game in games:
            site.run("export", site.campaign(game), archive := tmp_path / f"{game}.zip")
            assert undo_and_redo_everything(imported(archive.read_bytes()), whole) > 5
