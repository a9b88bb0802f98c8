"""An event stores what it changed, and that is enough to undo and redo it."""

import io
import json
import random
from importlib import import_module
from types import SimpleNamespace
from uuid import UUID

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaign.core import store
from campaign.core.dice import ServerDice
from campaign.core.models import Event
from campaign.core.undo import redoable, undoable
from campaign.exchange.archives import changes, importing
from campaign.exchange.archives.unpacking import Unreadable, Wrong
from rules.frozen import replace
from rules.words import Refused
from tests.games.ryuutama.player import RandomPlayer
from tests.web.archiving import STORED, exported, files_of, imported, lines_of, packed, with_lines
from tests.web.casts import Person
from tests.web.deeds import undo
from tests.web.diary import shown
from tests.web.undoing import pieces_in_play, undo_and_redo_everything

migration = import_module("campaign.core.migrations.0008_edits_in_events")


def redo(cast):
    cast.gm.do("redo", event=str(redoable(cast.campaign).uuid))


def set_gold(cast, value):
    return cast.gm.do("sheet.set", character=cast.ana.traveller, figure="gold", value=value).event


def test_a_turn_stores_as_much_among_many_monsters_as_among_few(cast):
    def size(monsters):
        cast.fight(f"{monsters} × wolf")
        event = cast.ana.do("fight.act", action="attack", target="B").event
        cast.gm.do("fight.end", ending="called_off")
        return len(json.dumps(event.changes))

    assert size(100) == size(3) < 600


def test_the_stored_archive_is_undone_and_redone_all_the_way(db):
    whole = {UUID(line["id"]): line["changes"] for line in lines_of(files_of(STORED.read_bytes()), "events.jsonl")}

    assert undo_and_redo_everything(imported(STORED.read_bytes()), whole) > 10


def test_a_random_game_is_stored_as_its_migration_would_be_and_is_undone_all_the_way(cast):
    game, whole, chance = RandomPlayer(cast, seed=7), {}, random.Random(7)
    dice = ServerDice(game.random)

    def data():
        return {str(row.uuid): row.data for row in cast.campaign.pieces.filter(in_play=True)}

    def keep(event, before, after):
        whole[event.uuid] = [
            {"kind": one["kind"], "uuid": one["uuid"], "version": 1}
            | {"before": before.get(one["uuid"]), "after": after.get(one["uuid"])}
            for one in event.changes
        ]

    for event in cast.campaign.events.all():
        keep(event, {}, data())
    while len(whole) < 60:
        before, (name, args) = data(), game.next_command(cast.state)
        if chance.random() < 0.15 and len(whole) > 20:
            name, target = ("redo", last) if (last := redoable(cast.campaign)) else ("undo", undoable(cast.campaign))
            args = {"event": str(target.uuid)}
        try:
            if event := cast.gm.do(name, dice, **args).event:
                keep(event, before, data())
        except Refused:
            continue
    stored = dict(cast.campaign.events.values_list("uuid", "changes"))
    for uuid in list(whole)[10:]:  # the first ten were converted before an interruption
        Event.objects.filter(uuid=uuid).update(changes=whole[uuid])

    migration.store_edits(apps, SimpleNamespace(connection=connection))

    assert dict(cast.campaign.events.values_list("uuid", "changes")) == stored
    assert undo_and_redo_everything(imported(exported(cast.campaign)), whole) > 35


def test_undo_gets_past_a_change_that_followed_a_redo_and_still_stands(cast):
    start = cast.sheet(cast.ana)
    cast.gm.do("item.drop", character=cast.ana.traveller, item=start.items[-1].id)
    undo(cast)
    redo(cast)
    cause = cast.campaign.events.first()
    follower = cast.gm.do("item.drop", character=cast.ana.traveller, item=start.items[0].id).event
    Event.objects.filter(pk=follower.pk).update(cause=cause)

    undo(cast)

    assert cast.sheet(cast.ana) == start


def test_a_character_who_leaves_and_returns_keeps_their_place_and_their_past(cast):
    start = cast.state
    set_gold(cast, 5)
    cast.gm.do("traveller.remove", character=cast.ana.traveller)
    cast.gm.do("character.restore", character=cast.ana.traveller)
    undo(cast)

    assert undo(cast).state == cast.state
    assert undo(cast).state == start


def test_namesakes_from_an_older_release_are_undone_and_redone(cast):
    """The second is numbered as it is loaded, so its row has another name than the one that its edits began from."""
    renamed = store.diff(
        cast.campaign, cast.state, cast.state.with_character(replace(cast.sheet(cast.ben), name="Anabel"))
    )
    store.write(cast.campaign, renamed)
    cast.campaign.events.create(command="traveller.describe", args={}, notes=[], public=True, changes=renamed)
    cast.gm.do("sheet.set", character=cast.ben.traveller, figure="gold", value=5)
    seen = []

    for step in (undo, undo, redo, redo):
        step(cast)
        seen.append((cast.sheet(cast.ben).name, cast.sheet(cast.ben).gold == 5))

    assert seen == [("Anabel (2)", False), ("Benito", False), ("Anabel (2)", False), ("Anabel (2)", True)]


def with_edits(cast, *edits):
    """The campaign's archive, with these in place of the edits of its last event."""
    set_gold(cast, 5)
    files = files_of(exported(cast.campaign))
    lines = lines_of(files, "events.jsonl")
    lines[-1]["changes"][0]["edits"] = edits
    return packed(with_lines(files, "events.jsonl", lines))


@pytest.mark.parametrize(("edit", "named"), [
    ({"at": ["gold"], "before": 1}, "edits"),
    ({"at": "gold", "before": 1, "after": 5}, "at"),
    ({"at": ["items", -1], "before": 1, "after": 5}, "at"),
    ({"at": ["items", 0, "name", "code"], "before": "no.such", "after": "x"}, "at"),
    ({"at": ["items", 0, "name"], "index": 0, "before": {}, "after": {"params": {}}}, "edits"),
    ({"at": ["name"], "before": {"code": "no.such"}, "after": "x"}, "changes"),
    ({"at": ["multiplier"], "before": "1E999999", "after": "1"}, "edits"),
    ({"at": ["items"], "index": "0", "before": [], "after": []}, "index"),
    ({"at": ["items"], "index": 0, "before": [], "after": {}}, "edits"),
    ({"at": [], "before": {"name": "half a sheet"}, "after": None}, "before"),
])  # fmt: skip
def test_an_archive_with_a_malformed_edit_is_refused(cast, edit, named):
    with pytest.raises(Unreadable, match=f"events.jsonl, line 3.*“{named}”"):
        importing.check(io.BytesIO(with_edits(cast, edit)))


@pytest.mark.parametrize("edit", [
    {"at": ["items", 99, "quantity"], "before": 1, "after": 5},
    {"at": ["gold"], "before": "plenty", "after": 5},
    {"at": ["id"], "before": "00000000-0000-0000-0000-000000000000", "after": ""},
    {"at": ["stats"], "before": {}, "after": {}},
], ids=["no such item", "not a number", "another id", "cannot be played"])  # fmt: skip
def test_an_edit_that_would_spoil_its_piece_is_refused_when_it_is_undone(cast, edit):
    copy = imported(with_edits(cast, edit), cast.outsider.user)
    before = pieces_in_play(copy)

    reply = Person(copy, "outsider", "gm").send("undo", event=undoable(copy).uuid)

    assert (reply.status_code, "what the log holds of it is damaged" in reply.text) == (422, True)
    assert pieces_in_play(copy) == before


STEPS = st.lists(st.sampled_from(["items", "stats", "str", "hp", "name", "classes", "inside", "id", 0, 1]), max_size=3)
PLAIN = st.sampled_from([None, True, -1, 0, 6, "", "str"])
SIDES = PLAIN | st.lists(PLAIN, max_size=1) | st.dictionaries(st.sampled_from(["hp", "str", "id"]), PLAIN, max_size=1)
EDITS = st.fixed_dictionaries({"at": STEPS, "before": SIDES, "after": SIDES}, optional={"index": st.integers(0, 2)})


def test_any_edit_is_undone_or_refused_and_the_table_still_opens(cast):
    event, start = set_gold(cast, 5), cast.state

    @settings(max_examples=80, suppress_health_check=[HealthCheck.too_slow])
    @given(EDITS)
    def check(edit):
        event.changes[0]["edits"] = [edit]
        kinds = {cast.ana.traveller: "traveller"}
        try:
            changes.read({"changes": event.changes}, "ryuutama", kinds, archive_format=2)
        except Wrong:
            return
        with transaction.atomic():
            event.save()
            if cast.gm.send("undo", event=event.uuid).status_code == 422:
                assert cast.state == start
            elif cast.state != start:
                cast.gm.read("sheet", cast.ana.traveller)
            transaction.set_rollback(True)

    check()


def day(cast):
    cast.gm.do("day.begin", kind="travel", weather="clear", meals_provided=True)
    cast.gm.do("day.finish")


def test_the_books_route_takes_as_many_queries_for_many_days_as_for_one(cast):
    def queries():
        cast.reader.read("book_route")
        with CaptureQueriesContext(connection) as made:
            cast.reader.read("book_route")
        return len(made)

    cast.gm.do("journey.plan", origin="Here", destination_name="There", terrain_0="woods", km_0=900)
    day(cast)
    few = queries()
    for _ in range(6):
        day(cast)

    assert queries() == few


def test_the_books_route_follows_a_road_that_was_changed_and_changed_back(cast):
    cast.gm.do("journey.plan", origin="Here", destination_name="There", terrain_0="woods", km_0=90, name_0="Old Wood")
    day(cast)
    cast.gm.do("journey.reroute", destination_name="Yonder", terrain_0="hills", km_0=50, name_0="Gull Pass")
    undo(cast)
    redo(cast)
    day(cast)

    assert [stage.split(" · ")[1] for stage in shown(cast.reader, ".journey li", "book_route")] == [
        "Old Wood",
        "Gull Pass",
    ]


def test_the_books_route_outlives_a_log_whose_edits_do_not_fit(cast):
    cast.gm.do("journey.plan", origin="Here", destination_name="There", terrain_0="woods", km_0=90)
    cast.campaign.events.update(changes=[])
    day(cast)

    assert "30 km" in cast.reader.read("book_route")


def test_the_books_route_has_the_weather_that_an_event_changed_without_a_note_of_the_day(cast):
    cast.set_out()
    amended = cast.gm.do("day.amend", weather="cloudy", terrain="woods").event
    cast.campaign.events.filter(pk=amended.pk).update(notes=[])
    cast.gm.do("day.finish")

    assert shown(cast.reader, ".journey li", "book_route")[0].startswith("Day 1 Woods, cloudy")
