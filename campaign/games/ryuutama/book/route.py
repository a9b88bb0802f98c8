"""Every journey that the party has travelled, day by day, as the public log tells it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any

from django.db import connection, transaction
from django.db.models import Q

from campaign.core import codec, patches
from campaign.core.store import Change
from campaign.core.visibility import Viewer
from campaign.games.ryuutama.chronicle.days import DAWNS
from campaign.journal.drafts.names import CurrentNames
from campaign.journal.links import Links
from rules.notes import Audience, Note
from rules.ryuutama.day_state import Day
from rules.ryuutama.journey_state import Journey
from rules.ryuutama.route import leg_at
from rules.ryuutama.tables import Terrain, Weather
from rules.words import Phrase

WALKS = ("journey.walked", "journey.stood_still")
TURNS = ("journey.rerouted", "journey.turned_back")
OF_THE_DAY = (*DAWNS, *WALKS, *TURNS, "day.amended", "journey.planned", "journey.moved", "journey.arrived")
WAITED = "time.days_passed"
CODES = (*OF_THE_DAY, WAITED)
FIELDS = ("number", "terrain", "weather", "legs", "position")  # of the day and the journey: what the notes leave out
STANDING = Q(public=True, undone=False, undoes=None)


@dataclass
class Stage:
    """One day. `km` is None until the party has walked, and `leg` names the stretch of road on which it began.

    `event` is the primary key of the event of its dawn.
    """

    number: int
    kind: str
    terrain: Terrain
    weather: Weather
    event: int = 0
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


def _mentioning(column: str, words: Sequence[str]) -> Q:
    """A search of the JSON's text, by which the database narrows a long log. It can match too much."""
    return Q(*(Q(**{f"{column}__icontains": f'"{word}"'}) for word in words), _connector=Q.OR)


@contextmanager
def _streamed(rows: Any) -> Iterator[Any]:
    """PostgreSQL sends rows a few at a time only within a transaction. On SQLite, one would stop all writers."""
    with transaction.atomic() if connection.vendor == "postgresql" else nullcontext():
        yield rows.iterator(100)


def _public_phrases(notes: Sequence[Any], codes: Sequence[str]) -> list[Phrase]:
    """Only notes with these codes are parsed, since most of a day's are rolls, which are slow to parse."""
    parsed = (codec.parse(Note, stored) for stored in notes if stored["text"]["code"] in codes)
    return [note.text for note in parsed if note.audience is Audience.EVERYONE]


def any_travelled(viewer: Viewer) -> bool:
    walks = viewer.campaign.events.filter(STANDING, _mentioning("notes", WALKS)).reverse()
    with _streamed(walks.values_list("notes", flat=True)) as rows:
        return any(_public_phrases(notes, WALKS) for notes in rows)


def travelled(viewer: Viewer) -> list[Travelled]:
    """Oldest first, without those that were planned and never begun. Places have the names that they have now."""
    log, pieces = _Log(), dict[str, Any]()
    names = CurrentNames(Links(Viewer.onlooker(viewer.campaign)))
    events = viewer.campaign.events.filter(STANDING & _mentioning("notes", CODES) | _mentioning("changes", FIELDS))
    columns = events.reverse().annotate(standing=STANDING).values_list("pk", "created", "standing", "notes", "changes")
    with _streamed(columns) as rows:
        for pk, logged, standing, notes, changes in rows:
            after = _follow(pieces, changes)
            for said in _public_phrases(notes, CODES) if standing else ():
                log.read(names.in_note(said, logged), after, pk)
    return [journey for journey in log.journeys if any(stage.km is not None for stage in journey.stages)]


def _follow(pieces: dict[str, Any], changes: Sequence[Change]) -> dict[str, Any]:
    """Apply an event's edits to the days and journeys in `pieces`, and return, by kind, those that it left changed.

    Only their `FIELDS` are kept up to date, so the events that changed none of those need not be read.
    """
    after: dict[str, Any] = {}
    for change in changes:
        if cls := {"day": Day, "journey": Journey}.get(change["kind"]):
            edits = [edit for edit in change["edits"] if not edit["at"] or edit["at"][0] in FIELDS]
            with suppress(ValueError):  # if a log was tampered with, the notes alone tell the day
                if data := patches.apply(pieces.pop(change["uuid"], None), edits):
                    pieces[change["uuid"]], after[change["kind"]] = data, codec.parse(cls, data)
    return after


class _Log:
    """Builds the journeys from each note in turn. `after` has the day and the journey as the note's event left them."""

    def __init__(self) -> None:
        self.journeys: list[Travelled] = []
        self.today: Stage | None = None

    @property
    def _under_way(self) -> Travelled | None:
        return self.journeys[-1] if self.journeys and not self.journeys[-1].reached else None

    def read(self, said: Phrase, after: Mapping[str, Any], event: int) -> None:
        params: Mapping[str, Any] = said.params
        if said.code in DAWNS:
            terrain, weather = Terrain.named_by(params["terrain"]), Weather.named_by(params["weather"])
            self.today = Stage(params["number"], said.code.removeprefix("day."), terrain, weather, event)
            if (journey := self._under_way) and (journey.stages or said.code == "day.travel"):
                journey.stages.append(self.today)
        elif said.code == "journey.planned":
            self._set_out(params["origin"], params["destination"])
        elif self.journeys:
            self._on_the_road(self.journeys[-1], said, after)
        if self.today and said.code in OF_THE_DAY and (day := after.get("day")) and day.number == self.today.number:
            self.today.terrain, self.today.weather = day.terrain, day.weather

    def _set_out(self, origin: str, destination: str) -> None:
        """Begin a journey. If today has dawned and has not been walked yet, it moves to the new journey."""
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
            if (road := after.get("journey")) and road.legs:
                self.today.leg = leg_at(road, road.position - params["km"]).name
        elif said.code in TURNS and journey.reached:
            self._set_out(journey.reached, params["destination"])
        elif said.code in TURNS:
            journey.turned_back = said.code == "journey.turned_back" and not journey.turned_back
            journey.destination = journey.destination if journey.turned_back else params["destination"]
        elif said.code in ("journey.arrived", "journey.moved"):  # the GM can move the party back onto the road
            journey.reached = params.get("destination", "")
            if journey.reached and not journey.turned_back:  # its name may have been under the fog
                journey.destination = journey.reached
            if last:
                last.reached = journey.reached
        if last and said.code in (*TURNS, WAITED) and not journey.reached:
            last.remarks.append(said)
