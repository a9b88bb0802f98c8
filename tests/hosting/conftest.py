import pytest

from tests.hosting.site import Site, stored_backup

pytest.register_assert_rewrite("tests.hosting.crowd")


@pytest.fixture(scope="session")
def restored(tmp_path_factory):
    """Restoring the stored backup runs every later migration, so it is done once and copied."""
    with Site(folder := tmp_path_factory.mktemp("restored")) as site:
        site.run("restore", stored_backup(folder))
        yield site


@pytest.fixture(scope="module")
def site(request, restored, tmp_path_factory):
    """The stored backup, restored and served. A module may set its `WORKERS` and their environment's `VARIABLES`."""
    folder = tmp_path_factory.mktemp("site")
    with Site(folder, copy_of=restored, **getattr(request.module, "VARIABLES", {})) as site:
        site.start(getattr(request.module, "WORKERS", 2))
        yield site
