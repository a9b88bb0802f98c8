"""Finding ways over roads, and making legs of them."""

import itertools
import random

import pytest

from rules import pathfinding
from rules.pathfinding import Link
from rules.ryuutama.journey_state import Leg
from rules.ryuutama.tables import Terrain
from rules.ryuutama.ways import legs_of

WOODS, HILLS = Terrain.WOODS, Terrain.HILLS


def found(roads, *preferences):
    links = [Link(ends, *ends, cost) for ends, cost in roads.items()]
    return [" ".join(hop.link.id for hop in way) for way in pathfinding.find(links, "A", "Z", preferences)]


@pytest.mark.parametrize(
    ("roads", "expected"),
    [
        pytest.param({"AB": 1, "CZ": 1}, [], id="no way"),
        pytest.param({"ZA": 5}, ["ZA"], id="a road runs both ways"),
        pytest.param({"AZ": 60, "AB": 50, "BZ": 50}, ["AZ", "AB BZ"], id="a fair detour is offered"),
        pytest.param({"AZ": 60, "AB": 90, "BZ": 90}, ["AZ"], id="an absurd one is not"),
        pytest.param({"AB": 90, "BZ": 4, "BC": 3, "CZ": 3}, ["AB BZ"], id="nor one that hardly differs"),
    ],
)
def test_ways(roads, expected):
    assert found(roads) == expected


def test_the_best_by_a_preference_is_offered_however_long():
    assert found({"AZ": 1, "AB": 90, "BZ": 90}, lambda link: 9 if link.id == "AZ" else 1) == ["AZ", "AB BZ"]


@pytest.mark.parametrize("seed", range(20))
def test_the_first_way_is_the_cheapest_of_all(seed):
    chance = random.Random(seed)
    roads = {a + b: chance.randint(1, 30) for a, b in itertools.combinations("ABCDEZ", 2)}
    walks = (("A", *via, "Z") for size in range(5) for via in itertools.permutations("BCDE", size))
    least = min(sum(roads["".join(sorted(pair))] for pair in itertools.pairwise(walk)) for walk in walks)

    assert sum(roads[name] for name in found(roads)[0].split()) == least


@pytest.mark.parametrize(
    ("stretches", "legs"),
    [
        pytest.param([(WOODS, 10), (WOODS, 5), (HILLS, 7)], [(WOODS, 15), (HILLS, 7)], id="like neighbours are one"),
        pytest.param([(WOODS, 1.4), (HILLS, 0.05), (WOODS, 1.4)], [(WOODS, 3)], id="rounding does not add up"),
        pytest.param([(WOODS, 0.1)], [(WOODS, 1)], id="a journey is a kilometre at least"),
        pytest.param([(None, 4_500)], [(Terrain.GRASSLAND, km) for km in (2_000, 2_000, 500)], id="a long one is cut"),
    ],
)
def test_legs(stretches, legs):
    assert legs_of((terrain, km, "", False) for terrain, km in stretches) == tuple(Leg(*leg) for leg in legs)


def test_what_follows_a_secret_stretch_is_secret():
    legs = legs_of([(WOODS, 5, "", False), (HILLS, 5, "", True), (WOODS, 5, "", False)])

    assert [leg.secret for leg in legs] == [False, True, True]
