from tests.web.conftest import cast, company, heroes

__all__ = ["cast", "company", "heroes"]
