"""Finding wares by typing, in the shop and on a sheet."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any

from campaign.catalogues.listing import Listing, listing_of
from campaign.core.wording import word
from rules.ryuutama.goods import Item
from rules.words import fold

_folded = lru_cache(maxsize=4_096)(fold)  # every search goes through all the names


def matching(wares: Mapping[str, Item], query: str) -> list[str]:
    """The ids of the wares with every typed word in their name, their kind or their category."""
    if not (words := fold(query).split()):
        return list(wares)
    sorts = {sort: fold(word(sort)) for sort in {(item.kind, item.category) for item in wares.values()}}
    texts = ((key, f"{_folded(word(item.label))} {sorts[item.kind, item.category]}") for key, item in wares.items())
    return [key for key, text in texts if all(part in text for part in words)]


def page_of_wares(wares: Mapping[str, Item], query: Mapping[str, Any], size: int) -> Listing:
    return listing_of(partial(matching, wares), query, total=len(wares), size=size)
