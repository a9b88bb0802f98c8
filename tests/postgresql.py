"""A pytest plugin for the second pass, on PostgreSQL: it leaves out the tests that could find nothing new there."""

from zlib import crc32

from django.conf import settings

WITH_THEIR_OWN_DATABASE = ("tests/hosting/", "tests/test_databases.py")
# Ryuutama has the most routes.
IN_RYUUTAMA = ("tests/play/", "tests/web/test_secrets.py")
ONE_FOR_EACH_GAME = ("any_cast", "other_cast", "sample")


def _game_for(item, fixture):
    """A shared test makes the same queries in each game, so it is run in one, which its name chooses."""
    if item.nodeid.startswith(IN_RYUUTAMA):
        return "ryuutama"
    games = [game for game in settings.GAMES if fixture != "other_cast" or game != "ryuutama"]
    return games[crc32(item.originalname.encode()) % len(games)]


def _is_run_again(item):
    if item.nodeid.startswith(WITH_THEIR_OWN_DATABASE):
        return True
    if "django_db_setup" not in item.fixturenames and not item.get_closest_marker("django_db"):
        return False  # browser tests too, whose servers have SQLite files of their own
    given = item.callspec.params if hasattr(item, "callspec") else {}
    if item.nodeid.startswith(IN_RYUUTAMA) and given.get("who") in ("reader", "outsider"):
        return False
    if item.nodeid.startswith("tests/web/test_access.py"):  # it alone asks for every route of every game
        return True
    if item.originalname == "test_junk_in_any_field_is_never_a_server_error":
        return "\0" in given["junk"] or len(given["junk"]) > 20  # what SQLite stores and PostgreSQL may refuse
    return all(given[fixture] == _game_for(item, fixture) for fixture in ONE_FOR_EACH_GAME if fixture in given)


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not _is_run_again(item)])
    items[:] = filter(_is_run_again, items)
