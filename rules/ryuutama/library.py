"""The creatures and items that effects can name."""

from collections.abc import Mapping

from rules.ryuutama.goods import GOODS, Item
from rules.ryuutama.monsters import Monster
from rules.words import Text, name_key, term

STANDARD_ITEMS = {term(kind).code: item for kind, item in GOODS.items()}


def key_of(name: Text) -> str:
    return name_key(name) if isinstance(name, str) else name.code


class Library:
    """A campaign's bestiary and wares, by `key_of` each of their names. It is no part of the stored state."""

    def __init__(self, monsters: Mapping[str, Monster] | None = None, items: Mapping[str, Item] | None = None) -> None:
        self._monsters, self._items = monsters or {}, items or {}

    def monster(self, name: Text) -> Monster | None:
        return self._monsters.get(key_of(name))

    def item(self, name: Text) -> Item | None:
        return self._items.get(key_of(name)) or STANDARD_ITEMS.get(key_of(name))


NO_LIBRARY = Library()
