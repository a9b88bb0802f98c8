from tests.web.conftest import cast, heroes

__all__ = ["cast", "heroes"]
