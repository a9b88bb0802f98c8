"""What a campaign's view tells the table's middleware."""

from collections.abc import Callable
from typing import Any, TypeVar

V = TypeVar("V", bound=Callable[..., Any])


def unlocked(view: V) -> V:
    """Its POST does not hold the campaign: it writes nothing, or does something slow first and locks for itself."""
    vars(view)["unlocked"] = True
    return view


def no_visit(view: V) -> V:
    """Fetching it does not mean that the member is here, as when a page loads a picture."""
    vars(view)["no_visit"] = True
    return view
