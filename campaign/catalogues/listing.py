"""One page of a catalogue, narrowed by what was typed. Its controls are `_find.html` and `_listing_end.html`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator

from campaign.catalogues.shelves import FIND_LENGTH


@dataclass(frozen=True)
class Listing:
    """One page of the entries whose names match `find`. `paged` says whether the whole catalogue needs several."""

    keys: list[str]
    find: str
    number: int
    pages: int
    paged: bool


def listing_of(matching: Callable[[str], list[str]], query: Mapping[str, Any], *, total: int, size: int) -> Listing:
    """`query` has the form's `find` and `page`, and `matching` gives the ids that a search finds among the `total`."""
    find = query.get("find", "")[:FIND_LENGTH]
    shown = Paginator(matching(find), size).get_page(query.get("page"))
    return Listing(list(shown), find, shown.number, shown.paginator.num_pages, total > size)
