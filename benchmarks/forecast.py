"""The journey forecast's standard case, played by the real subprocesses: `python -m benchmarks.forecast`."""

import time
from dataclasses import replace
from statistics import mean
from typing import NamedTuple

from campaign.forecasts import processes
from campaign.forecasts.worker import Task
from rules.ryuutama import packing
from rules.ryuutama.goods import GOODS, ItemKind
from rules.ryuutama.journey_forecast import Trip, setting_out
from rules.ryuutama.state import Journey, Leg, Table
from rules.ryuutama.tables import Archetype, Role, Stat, Terrain, TravellerClass
from rules.ryuutama.traveller import Traveller

PARTY = {
    TravellerClass.HUNTER: ((6, 8, 6, 4), Role.LEADER),
    TravellerClass.FARMER: ((8, 6, 4, 6), Role.QUARTERMASTER),
    TravellerClass.MINSTREL: ((4, 6, 8, 6), Role.GUIDE),
    TravellerClass.HEALER: ((6, 6, 6, 6), Role.CHRONICLER),
}
KIT = {
    ItemKind.LARGE_PACK_ANIMAL: 1,
    ItemKind.BARREL: 2,
    ItemKind.BACKPACK: 1,
    ItemKind.SLEEPING_BAG: 1,
    ItemKind.BLADE: 1,
    ItemKind.RATION: 25,
    ItemKind.WATER: 25,
}
LEGS = (Leg(Terrain.GRASSLAND, 210), Leg(Terrain.WOODS, 180), Leg(Terrain.HILLS, 130))


class Measure(NamedTuple):
    """`days` is the mean length of a run. `cpu_seconds` adds up the subprocesses."""

    runs: int
    seconds: float
    cpu_seconds: float
    days: float
    processes: int


def standard_trip() -> Trip:
    """Four travellers with provisions for 25 days, on a road that takes them 20 on average."""
    party = []
    for calling, (dice, role) in PARTY.items():
        stats, hp, mp = dict(zip(Stat, dice, strict=True)), dice[0] * 2, dice[3] * 2
        sheet = Traveller(calling.value, calling.value, stats, (calling,), (Archetype.ATTACK,), hp, mp, hp, mp, 7, 7)
        for kind, quantity in KIT.items():
            sheet = packing.acquire(sheet, replace(GOODS[kind], quantity=quantity))
        party.append(replace(sheet, roles=(role,)))
    return Trip(setting_out(Table(tuple(party)), Journey("road", "Here", "There", LEGS)))


def measure() -> Measure:
    """From starting the subprocesses to having every run back. It needs no Django, server or database."""
    task, began = Task([standard_trip()]), time.perf_counter()
    answer = processes.run(task)
    seconds, [runs] = time.perf_counter() - began, answer.runs
    return Measure(len(runs), seconds, answer.cpu_seconds, mean(r["arrived"] for r in runs), processes.process_count())


if __name__ == "__main__":
    print(measure())
