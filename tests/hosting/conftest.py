import pytest

from tests.hosting.site import Site, stored_backup

pytest.register_assert_rewrite("tests.hosting.crowd")


@pytest.fixture(scope="module")
def site(request, tmp_path_factory):
    """The stored backup, restored and served. A module may set its `WORKERS` and their environment's `VARIABLES`."""
    folder = tmp_path_factory.mktemp("site")
    with Site(folder, **getattr(request.module, "VARIABLES", {})) as site:
        site.run("restore", stored_backup(folder))
        site.start(getattr(request.module, "WORKERS", 2))
        yield site
