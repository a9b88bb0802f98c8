import pytest

from tests.hosting.site import Site, stored_backup

pytest.register_assert_rewrite("tests.hosting.crowd")


@pytest.fixture(scope="module")
def site(request, tmp_path_factory):
    """The stored backup, restored and served by two workers. A module's `VARIABLES` go to its environment."""
    folder = tmp_path_factory.mktemp("site")
    with Site(folder, **getattr(request.module, "VARIABLES", {})) as site:
        site.run("restore", stored_backup(folder))
        site.start()
        yield site
