"""Whatever a file holds, it is refused with a message, or read as text that any database takes."""

import json
import re
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.catalogues import spreadsheet
from campaign.characters.ryuutama.foundry import glossary
from campaign.core import codec
from campaign.core.games import installed_games
from campaign.core.wording import word
from campaign.exchange.imports.plans import Unreadable
from campaign.games.ryuutama.foundry import prose
from rules.ryuutama.figures import load
from rules.ryuutama.foundry import travellers
from rules.ryuutama.foundry.documents import Node
from rules.ryuutama.traveller import Traveller
from rules.words import Refused
from tests.imports import actors
from tests.imports.reading import plan, workbook

EVERY_SHELF = {kind: shelf for game in installed_games().values() for kind, shelf in game.catalogues.items()}
ODD = [
    "",
    "\0",
    "a\0b",
    "\ud800",
    "&#0;&#xd800;",
    "-1",
    "1e99",
    "1.000",
    "9" * 30,
    "d8",
    "2d6",
    "²",
    '"',
    "\n",
    ";",
    "%",
]
TEXTS = st.sampled_from(ODD) | st.text(max_size=8)
VALUES = TEXTS | st.sampled_from([None, True, -1, 0, 3, 10**30, 1.5, float("nan"), [], {}, [[None]], {"\0": {"id": 1}}])
starters = cache(lambda: glossary(None))


def assert_storable(value):
    assert not re.search(r"(?<!\\)\\u0000|[\ud800-\udfff]", json.dumps(value, ensure_ascii=False))


def read(kind, data):
    with suppress(Unreadable):
        assert_storable([(dict(line.normal), line.left, len(line.facts)) for line in plan(kind, data).lines])


def places(value):
    for name in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, name
        yield from places(value[name])


def spoilt(actor, changes):
    spots = list(places(actor))
    for at, value in changes:
        holder, name = spots[at % len(spots)]
        holder[name] = value
    return actor


CHANGES = st.lists(st.tuples(st.integers(0, 999), VALUES), min_size=1, max_size=4)


@settings(max_examples=80)
@given(
    st.sampled_from([kind for kind, shelf in EVERY_SHELF.items() if shelf.starters]),
    st.lists(st.tuples(st.integers(0, 999), TEXTS), min_size=1, max_size=3),
)
def test_a_catalogue_with_odd_cells(kind, changes):
    header, row = spreadsheet.write(EVERY_SHELF[kind], EVERY_SHELF[kind].starters[:1]).decode().split("\r\n", 1)
    cells = spoilt(re.split(",(?! )", row.strip()), changes)

    read(kind, f"{header}\n{','.join(cells)}".encode(errors="surrogatepass"))


@settings(max_examples=60)
@given(st.sampled_from(["goods", "monsters", "travellers"]), st.binary(max_size=60))
def test_any_bytes(kind, data):
    for start in (b"", b"name;price;size\n", b"\xff\xfe", b'{"a":'):
        read(kind, start + data)


@settings(max_examples=30)
@given(st.integers(4, 4_000), st.binary(min_size=1, max_size=4))
def test_a_damaged_workbook(at, damage):
    data = workbook(A=[["name", "price", "size"], ["a_x0000_b_xD800_", 1, 1]])

    read("goods", data)
    read("goods", data[:at] + damage + data[at + len(damage) :])


@settings(max_examples=150)
@given(st.sampled_from([actors.krbz_traveller, actors.reaver_traveller]), CHANGES)
def test_a_traveller_with_odd_values(make, changes):
    with suppress(Refused):
        arrival = travellers.read(Node(spoilt(make(), changes)), "id", starters())
        stored = codec.dump(arrival.traveller)
        assert_storable([stored, list(map(word, arrival.left))])
        assert codec.parse(Traveller, stored) == arrival.traveller
        assert arrival.traveller.hp <= arrival.traveller.max_hp
        assert load(arrival.traveller) >= 0


@settings(max_examples=60)
@given(st.sampled_from([actors.krbz_monster, actors.reaver_monster]), CHANGES)
def test_a_monster_with_odd_values(make, changes):
    read("monsters", actors.file_of(spoilt(make(), changes)))


@pytest.mark.parametrize("markup", ["a&#0;b", "a&#xD800;b", "<p>a</p><script>x</script>b"])
def test_html_gives_plain_words(markup):
    assert re.fullmatch("a\\W?b", prose.plain(markup))
    assert_storable(prose.plain(markup))
