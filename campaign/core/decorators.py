"""Marks on a campaign's views, which the middleware in `campaign.table` reads."""

from collections.abc import Callable
from typing import Any, TypeVar

V = TypeVar("V", bound=Callable[..., Any])


def unlocked(view: V) -> V:
    """The middleware does not lock the campaign for this view: it writes nothing, or calls `locked` itself."""
    vars(view)["unlocked"] = True
    return view


def no_visit(view: V) -> V:
    """Fetching it does not mean that the member is here, as when a page loads a picture."""
    vars(view)["no_visit"] = True
    return view
