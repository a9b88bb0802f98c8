"""The fields of a Foundry document that no reader has looked at, so that none is dropped without a word."""

import re
from collections.abc import Iterator

from rules.ryuutama.foundry.documents import Node, listing
from rules.texts import excerpt
from rules.words import Text, say

BLANK = (None, "", "none", "0", 0)
# Fields that say nothing of their own, as patterns of their paths.
IDLE = (
    # Ids and links, the name before any enchantment, and where a document is kept or was copied from.
    r"identifier|owner|container|givenName|skills\..*|source\..*|(.*\.)?_id",
    # What krbz999's system records twice, or offers without its having been chosen.
    r"advancements\..*|condition\.shape\.high|spell\.duration\.(value|custom)|rations\..*",
    # What Reaver01's system works out each time from other fields.
    r"attributes\.(str|dex|int|spi)\.value|attributes\.(level|capacity\..*|condition\.(min|max))|[hm]p\.(min|max)",
    r"(traveling|immunity|specialty|holding|enchantments|features)\..*|holdingSize|masteredBonus|is[A-Z]\w+|equip",
    # Its choices for levels that are not reached yet, and its marks for what each level offers.
    r"levels\..*",
)
IS_IDLE = re.compile("|".join(IDLE)).fullmatch


def _filled(node: Node) -> Iterator[str]:
    if isinstance(node.value, dict | list):
        for child in node:
            yield from _filled(child)
    elif node.value not in BLANK:
        yield node.path


def fields(document: Node, besides: tuple[str, ...] = ()) -> list[Text]:
    """Call it once the document has been read. `besides` are fields that mean nothing in this type of document."""
    system = document.system
    paths = (path for path in _filled(Node(system.value, system.path)) if path not in document.seen)
    names = (re.sub(r"\.[0-9]+$", "", path.removeprefix(f"{system.path}.")) for path in paths)
    return listing(
        say("foundry.fields"), (excerpt(name) for name in names if not IS_IDLE(name) and name not in besides)
    )
