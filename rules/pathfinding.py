"""Finding a few sensible ways between two places, over any network of roads."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

MOST_WAYS = 3
DETOUR = 2.5  # an alternative costs at most this many times the best way
OVERLAP = 0.75  # and shares at most this much of its cost with any way before it
TRIES = 4


@dataclass(frozen=True)
class Link:
    """A road between two places, which can be walked either way. Its `cost` is not negative."""

    id: str
    start: str
    end: str
    cost: float


@dataclass(frozen=True)
class Hop:
    link: Link
    backwards: bool


Way = tuple[Hop, ...]
Cost = Callable[[Link], float]
Exits = Mapping[str, Sequence[tuple[str, Hop]]]


def _exits(links: Iterable[Link]) -> Exits:
    exits = defaultdict(list)
    for link in links:
        exits[link.start].append((link.end, Hop(link, backwards=False)))
        exits[link.end].append((link.start, Hop(link, backwards=True)))
    return exits


def _cheapest(exits: Exits, start: str, goal: str, cost: Cost) -> Way:
    """Dijkstra's algorithm. The way is empty if there is none."""
    came_by: dict[str, tuple[str, Hop] | None] = {}
    ties = count(1)
    queue: list[tuple[float, int, str, tuple[str, Hop] | None]] = [(0, 0, start, None)]
    while queue and goal not in came_by:
        spent, _tie, place, step = heapq.heappop(queue)
        if place not in came_by:
            came_by[place] = step
            for beyond, hop in exits.get(place, ()):
                if beyond not in came_by:
                    heapq.heappush(queue, (spent + cost(hop.link), next(ties), beyond, (place, hop)))
    hops, place = [], goal
    while step := came_by.get(place):
        place, hop = step
        hops.append(hop)
    return tuple(reversed(hops))


def cost_of(way: Iterable[Hop]) -> float:
    return sum(hop.link.cost for hop in way)


def find(links: Iterable[Link], start: str, goal: str, preferences: Sequence[Cost] = ()) -> list[Way]:
    """The cheapest way first. Then the best by each of the `preferences`, and then others that differ enough.

    Those others are found by doubling, again and again, the cost of the roads that have been used.
    """
    exits = _exits(links)
    if not (best := _cheapest(exits, start, goal, lambda link: link.cost)):
        return []
    found = list(dict.fromkeys([best, *(_cheapest(exits, start, goal, cost) for cost in preferences)]))
    used = Counter(hop.link.id for way in found for hop in way)
    for _ in range(TRIES if len(found) < MOST_WAYS else 0):
        way = _cheapest(exits, start, goal, lambda link: link.cost * 2 ** used[link.id])
        used.update(hop.link.id for hop in way)
        shared = max(cost_of(set(way) & set(other)) for other in found)
        if way not in found and cost_of(way) <= DETOUR * cost_of(best) and shared <= OVERLAP * cost_of(way):
            found.append(way)
    return sorted(found[:MOST_WAYS], key=cost_of)
