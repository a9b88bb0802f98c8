from tests.web.conftest import any_cast, cast  # noqa: F401
