"""Copying into a catalogue from another campaign's, or from the starters."""

from collections.abc import Callable
from typing import TypeVar

from campaign.catalogues import illustrations
from campaign.catalogues.shelves import Shelf
from campaign.core.models import Campaign
from campaign.core.wording import wordings
from rules.words import Refused

T = TypeVar("T")


def to_copy(
    shelf: Shelf[T], campaign: Campaign, source: Campaign | None, *, replace: bool
) -> tuple[list[T], dict[str, T]]:
    """The entries that a copy would add, and those that it would replace. With no `source` it copies the starters.

    Names are matched in any language.
    """
    own = shelf.read(campaign)
    named = shelf.names(own)
    new, replaced = [], {}
    for entry in shelf.read(source).values() if source else shelf.starters:
        uuid = next(filter(None, map(named.exactly, wordings(shelf.name(entry)))), None)
        if uuid is None:
            new.append(entry)
        elif replace and not shelf.alike(own[uuid], entry):
            replaced[uuid] = entry
    if new and len(own) + len(new) > shelf.most:
        raise Refused("refused.too_many", most=shelf.most)
    return new, replaced


def prepare_copy(shelf: Shelf[T], campaign: Campaign, source: Campaign | None, *, replace: bool) -> Callable[[], int]:
    """Returns the function that stores the copy and counts what changed."""
    new, replaced = to_copy(shelf, campaign, source, replace=replace)

    def write() -> int:
        if source:
            illustrations.copy(source, campaign, [*new, *replaced.values()])
        shelf.add(campaign, new)
        shelf.write_many(campaign, replaced)
        return len(new) + len(replaced)

    return write
