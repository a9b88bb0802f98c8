"""Every journey that the party has travelled, day by day, as the public log tells it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q, QuerySet

from campaign.core import codec
from campaign.core.log import events_for, log_entries
from campaign.core.models import Event
from campaign.core.visibility import Viewer
from campaign.journal.drafts import DAWNS
from rules.ryuutama.route import leg_at
from rules.ryuutama.state import Day, Journey
from rules.ryuutama.tables import Terrain, Weather
from rules.words import Phrase

WALKS = ("journey.walked", "journey.stood_still")
TURNS = ("journey.rerouted", "journey.turned_back")
TOLD = (*DAWNS, *WALKS, *TURNS, "day.amended", "journey.planned", "journey.moved", "journey.arrived")
WAITED = "time.days_passed"


@dataclass
class Stage:
    """One day. `km` is None until the party has walked, and `leg` names the stretch of road on which it began."""

    number: int
    kind: str
    terrain: Terrain
    weather: Weather
    km: int | None = None
    leg: str = ""
    reached: str = ""
    remarks: list[Phrase] = field(default_factory=list)


@dataclass
class Travelled:
    """A party that has `turned_back` keeps the `destination` that it gave up."""

    origin: str
    destination: str
    turned_back: bool = False
    reached: str = ""
    stages: list[Stage] = field(default_factory=list)

    @property
    def km(self) -> int:
        return sum(stage.km or 0 for stage in self.stages)

    @property
    def days(self) -> int:
        return self.stages[-1].number - self.stages[0].number + 1


def _events(viewer: Viewer, codes: tuple[str, ...]) -> QuerySet[Event]:
    """The database narrows a long log by its text. Which notes the viewer may read is settled afterwards."""
    telling = Q(*(Q(notes__icontains=f'"{code}"') for code in codes), _connector=Q.OR)
    return events_for(viewer).filter(telling, undone=False, undoes=None)


def _in_batches(events: QuerySet[Event], size: int) -> Iterator[Event]:
    """Outside a transaction, `iterator` would fetch every row at once from PostgreSQL."""
    keys = list(events.values_list("pk", flat=True))
    for start in range(0, len(keys), size):
        yield from events.filter(pk__in=keys[start : start + size])


def any_travelled(viewer: Viewer) -> bool:
    events = _events(viewer, WALKS).reverse().iterator(chunk_size=1)
    return any(line.text.code in WALKS for event in events for line in log_entries(viewer, [event])[0].lines)


def travelled(viewer: Viewer) -> list[Travelled]:
    """Oldest first, without those that were planned and never begun."""
    log = _Log()
    for event in _in_batches(_events(viewer, (*TOLD, WAITED)).defer(None).defer("args").reverse(), 100):
        # Most of a day's notes are rolls, which are slow to parse.
        event.notes = [stored for stored in event.notes if stored["text"]["code"] in (*TOLD, WAITED)]
        after = {change["kind"]: change["after"] for change in event.changes if change["after"]}
        for line in log_entries(viewer, [event])[0].lines:
            log.read(line.text, after)
    return [journey for journey in log.journeys if any(stage.km is not None for stage in journey.stages)]


def _member(term: Any) -> str:
    return str(term.code.partition(".")[2])


class _Log:
    """Notes say what happened. The day and the journey that their event left, both public, add what they omit."""

    def __init__(self) -> None:
        self.journeys: list[Travelled] = []
        self.today: Stage | None = None

    @property
    def _under_way(self) -> Travelled | None:
        return self.journeys[-1] if self.journeys and not self.journeys[-1].reached else None

    def read(self, said: Phrase, after: Mapping[str, Any]) -> None:
        params: Mapping[str, Any] = said.params
        if said.code in DAWNS:
            terrain, weather = Terrain(_member(params["terrain"])), Weather(_member(params["weather"]))
            self.today = Stage(params["number"], _member(said), terrain, weather)
            if (journey := self._under_way) and (journey.stages or said.code == "day.travel"):
                journey.stages.append(self.today)
        elif said.code == "journey.planned":
            self._set_out(params["origin"], params["destination"])
        elif self.journeys:
            self._on_the_road(self.journeys[-1], said, after)
        if self.today and said.code in TOLD and "day" in after:
            day = codec.parse(Day, after["day"])
            if day.number == self.today.number:
                self.today.terrain, self.today.weather = day.terrain, day.weather

    def _set_out(self, origin: str, destination: str) -> None:
        """A day that has dawned belongs to the journey on which it is walked."""
        old, today = self._under_way, self.today
        self.journeys.append(Travelled(origin, destination))
        if old and today and today.kind == "travel" and today.km is None and today in old.stages[-1:]:
            self.journeys[-1].stages.append(old.stages.pop())

    def _on_the_road(self, journey: Travelled, said: Phrase, after: Mapping[str, Any]) -> None:
        params: Mapping[str, Any] = said.params
        last = journey.stages[-1] if journey.stages else None
        if said.code in WALKS and self.today:
            if last is not self.today:
                journey.stages.append(self.today)
            self.today.km = params["km"]
            if "journey" in after:
                road = codec.parse(Journey, after["journey"])
                self.today.leg = leg_at(road, road.position - params["km"]).name
        elif said.code in TURNS and journey.reached:
            self._set_out(journey.reached, params["destination"])
        elif said.code in TURNS:
            journey.turned_back = said.code == "journey.turned_back" and not journey.turned_back
            journey.destination = journey.destination if journey.turned_back else params["destination"]
        elif said.code in ("journey.arrived", "journey.moved"):  # the GM can move the party back onto the road
            journey.reached = params.get("destination", "")
            if last:
                last.reached = journey.reached
        if last and said.code in (*TURNS, WAITED) and not journey.reached:
            last.remarks.append(said)
