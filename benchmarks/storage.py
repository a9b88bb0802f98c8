"""How much the history of a campaign takes: by the turn, and over ten years of weekly play."""

import random
from types import SimpleNamespace
from typing import Any

from django.db import connection, transaction
from django.db.models import Sum, TextField
from django.db.models.functions import Cast, Length

from benchmarks import campaigns
from benchmarks.figures import Figure
from benchmarks.server import Server
from campaign.core.visibility import Viewer
from campaign.journal import details
from campaign.journal.entries import EntryForm, document_of
from campaign.table.staging import Stage
from rules.ryuutama import arms
from rules.words import Refused
from tests.games.ryuutama.player import RandomPlayer

EVENINGS, EVENINGS_PLAYED, EVENTS_AN_EVENING = 520, 20, 100
WORDS_AN_ENTRY, EDITS_AN_ENTRY = 1_500, 2
MOST_TIMES, MOST_MB = 1.5, 150


@transaction.atomic
def bytes_a_turn(monsters: int) -> float:
    """The mean JSON of an event over a whole round, the start of the next included. Whoever can attack does."""
    table = campaigns.on_the_road()
    stage = table.stage
    for seat in table.players:  # so that the party outlasts the round
        for figure in ("max_hp", "hp"):
            stage.do(stage.gm, "sheet.set", character=seat.character, figure=figure, value=999)
    campaigns.fight(table, monsters)
    turns = stage.campaign.events.filter(pk__gt=stage.campaign.events.latest("pk").pk)
    while (state := stage.state).battle.round == 1:
        targets = arms.targets(state, state.battle.current)
        action = {"action": "attack", "target": random.choice(targets).id} if targets else {"action": "defend"}
        stage.do(stage.gm, "fight.act", **action)
    sizes = turns.aggregate(**{f"{n}_size": Sum(Length(Cast(n, TextField()))) for n in ("args", "notes", "changes")})
    return float(sum(sizes.values()) / turns.count())


def _bytes_on_disk() -> int:
    """Every page of the SQLite file that is in use, indexes included."""
    with connection.cursor() as cursor:
        pages, free, size = (
            int(cursor.execute(f"PRAGMA {name}").fetchone()[0])
            for name in ("page_count", "freelist_count", "page_size")
        )
    return (pages - free) * size


@transaction.atomic
def _play_an_evening(stage: Stage, game: Any) -> None:
    events = stage.campaign.events
    enough = events.count() + EVENTS_AN_EVENING
    while events.count() < enough:
        name, args = game.next_command(stage.state)
        try:
            stage.do(stage.gm, name, **args)
        except Refused:
            continue


def _write_an_entry(stage: Stage) -> None:
    """It is then edited, so that its versions are kept too."""
    words = campaigns.PROSE.split()
    stage.write(stage.gm, "An evening", " ".join(random.choices(words, k=WORDS_AN_ENTRY)))
    for _ in range(EDITS_AN_ENTRY):
        entry = stage.campaign.entries.latest("number")
        data = {"number": entry.number, "title": entry.title, "text": f"{entry.text} And then it rained."}
        data |= details.usual_parts(stage.state.travellers) | {"was": document_of(entry).fingerprint(with_secrets=True)}
        form = EntryForm(data, viewer=Viewer(stage.gm), entry=entry, initial={})
        if not form.is_valid():
            raise ValueError(form.errors.as_text())
        form.save()


def decade_mb() -> float:
    """`EVENINGS_PLAYED` evenings are really played, as the tests' random game, and what they add is scaled up."""
    table = campaigns.on_the_road()
    stage = table.stage
    for seat in table.players:
        stage.do(stage.gm, "sheet.set", character=seat.character, figure="gold", value=9_000)
    cast = SimpleNamespace(campaign=stage.campaign, gm=SimpleNamespace(member=stage.gm))
    game = RandomPlayer(cast, seed=1)  # type: ignore[no-untyped-call]
    before = _bytes_on_disk()
    for _ in range(EVENINGS_PLAYED):
        _play_an_evening(stage, game)
        _write_an_entry(stage)
    return (_bytes_on_disk() - before) * EVENINGS / EVENINGS_PLAYED / 1e6


def measure(server: Server) -> list[Figure]:
    random.seed(1)
    many, few, mb = bytes_a_turn(100), bytes_a_turn(10), decade_mb()
    turn = f"{many:.0f} B / {few:.0f} B = {many / few:.2f}"
    decade = f"{mb:.0f} MB, scaled from {EVENINGS_PLAYED} evenings"
    return [
        Figure("A turn's bytes, 100 monsters to 10", turn, f"≤ {MOST_TIMES}", many / few <= MOST_TIMES),
        Figure(f"{EVENINGS} evenings on disk", decade, f"≤ {MOST_MB} MB", mb <= MOST_MB),
    ]
