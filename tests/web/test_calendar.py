"""The calendar in every game, its happenings and the timeline."""

import io
import re
import zipfile

import pytest

from campaign.core.undo import undoable
from campaign.core.visibility import Viewer
from campaign.exchange.archives import player_export
from tests.web.archiving import exported, imported
from tests.web.diary import save_entry, upload

WEEK = "Key, Rope, Oar, Toll, Net, Salt, Bell, Still"
SET = {"season": "spring", "day": 9, "month": "Thaw", "year": "year 9", "months": "Thaw: 10, Feast (3)\nFrost"}


def dated(cast, **changes):
    cast.gm.do("time.calendar", **SET | changes)
    return cast


def add(person, name, day, month="Thaw", **more):
    assert person.post("new_happening", name=name, date_day=day, date_month=month, **more).status_code == 302
    return person.campaign.happenings.last()


def undo(cast):
    cast.gm.do("undo", event=str(undoable(cast.campaign).uuid))


def timeline(person):
    days = person.get("timeline").context["days"]
    return [(day["number"], item.title) for day in days for item, _html in day["things"]]


def test_the_gm_sets_a_calendar_that_everyone_sees_and_undo_takes_it_back(any_cast):
    any_cast.gm.tap("Save", "calendar", **SET, weekdays=WEEK, week_name="ochana", weekday="oar")

    page = any_cast.reader.get("calendar")
    assert "Oar, 9 Thaw, year 9" in any_cast.ana.read("table")
    assert [[cell and cell.date.day for cell in week] for week in page.context["weeks"]] == [
        [None, None, 1, 2, 3, 4, 5, 6],
        [7, 8, 9, 10, None, None, None, None],
    ]
    assert "ochana" in page.text
    assert "time.calendar" not in page.text
    undo(any_cast)
    assert "Thaw" not in any_cast.ana.get("calendar").text


def test_days_pass_in_every_game(any_cast):
    dated(any_cast).gm.do("time.pass", count=5, unit="days", meals_provided=True)

    assert re.search("(1 Frost|3 Feast), year 9", any_cast.ana.read("table"))  # a game's first dawn is today's
    undo(any_cast)
    assert any_cast.state.calendar.day == 9


@pytest.mark.parametrize(
    ("sent", "problem"),
    [
        ({"months": "Thaw: 0"}, "must have from 1 to 999 days"),
        ({"months": "Thaw: 9, Thaw: 8"}, "twice"),
        ({"weekdays": "Oar, oar"}, "twice"),
        ({"year": "9" * 30}, "to 999999999"),
    ],
)
def test_a_calendar_that_cannot_be_counted_is_refused(cast, sent, problem):
    reply = cast.gm.send("time.calendar", **SET | sent)

    assert (reply.status_code, problem in reply.text) == (422, True)


def test_the_timeline_has_happenings_journeys_and_entries_in_order(cast):
    add(dated(cast).ana, "The fair", 2, "Feast", text="With **pies**")
    add(cast.gm, "The founding", 30, "Frost", date_year=-40)
    cast.set_out()
    cast.gm.do("day.finish")
    cast.gm.do("day.begin", kind="travel", weather="clear")
    cast.ana.post("new_entry", number=1, title="Drafted", text="t", covers=cast.campaign.events.first().uuid)
    save_entry(cast.ana, number=2, title="Recalled", text="t", date_day=1, date_month="Thaw")
    save_entry(cast.ana, number=3, title="Undated", text="t", date_day="")

    assert timeline(cast.ben) == [
        (30, "The founding"),
        (1, "Recalled"),
        (9, "Here → There"),
        (10, "Drafted"),
        (2, "The fair"),
    ]
    page = cast.ben.read("timeline")
    assert all(words in page for words in ("<strong>pies</strong>", "in 2 days", "year −40", "1 diary entry has no"))
    assert cast.ana.get("new_entry").context["form"]["date_day"].value() == "10"


def test_a_happening_survives_its_month_being_renamed_shortened_and_removed(cast):
    fair = add(dated(cast).ana, "The fair", 3, "Feast")

    dated(cast, months="Thaw, Revel: 2, Frost")
    assert "3 Revel, year 9" in cast.ana.read("happening", fair.uuid)
    assert [len(cell.items) for cell in cast.ana.get("calendar", month=2).context["weeks"][0][:2]] == [0, 1]
    cast.ana.tap("Save", "edit_happening", fair.uuid, name="The great fair")
    dated(cast, months="Thaw, Frost")
    cast.ana.tap("Save", "edit_happening", fair.uuid, name="The last fair")

    assert (timeline(cast.ana), "3 Revel" in cast.ana.read("timeline")) == ([(3, "The last fair")], True)


@pytest.mark.parametrize("date", [{"date_day": 4, "date_month": "Feast"}, {"date_day": 1, "date_month": "May"}, {}])
def test_a_date_that_the_calendar_lacks_is_refused_and_the_words_are_kept(cast, date):
    reply = dated(cast).ana.post("new_happening", name="The fair", text="Many pies", **date)

    assert ("Many pies" in reply.text, cast.campaign.happenings.count()) == (True, 0)


def test_a_secret_happening_stirs_and_reaches_no_player_until_it_is_told(cast):
    code, before = upload(dated(cast).gm), cast.ana.revision()
    doom = add(cast.gm, "Eclipse", 10, text=f"At first, a comet ![](img:{code})", secret="on")

    assert (timeline(cast.ana), cast.ana.revision()) == ([], before)
    assert [cast.ana.get(*to).status_code for to in (("happening", doom.uuid), ("illustration", code))] == [404, 404]
    assert "Eclipse" not in cast.ana.read("search", q="comet")
    cast.gm.post("edit_happening", doom.uuid, text=f"Darkness {{{{by magic}}}} ![](img:{code})", secret="")

    read = cast.ana.read("timeline") + cast.ana.read("happening_history", doom.uuid)
    assert ("Darkness" in read, "comet" in read, "by magic" in read) == (True, False, False)
    assert "Eclipse" in cast.ana.read("search", q="darkness")
    assert cast.ana.get("illustration", code).status_code == 200


def test_a_happening_is_made_once_and_can_be_deleted_and_restored(cast):
    for _ in range(2):
        fair = add(dated(cast).ana, "The fair", 1, key="once")
    cast.ana.post("remove_happening", fair.uuid)
    assert (timeline(cast.ana), "The fair" in cast.ana.read("deleted")) == ([], True)

    cast.ana.post("remove_happening", fair.uuid, restore="1")

    assert timeline(cast.ana) == [(1, "The fair")]


@pytest.mark.parametrize("asked", [{}, {"month": "-4", "year": "x"}, {"month": "9" * 20, "year": "9" * 20}])
@pytest.mark.parametrize("months", ["", SET["months"]])
def test_any_month_can_be_asked_for(cast, months, asked):
    assert dated(cast, months=months).ana.get("calendar", **asked).context["weeks"]


def test_a_players_copy_has_the_happenings_that_they_read(cast):
    add(dated(cast).gm, "The fair", 2, text="Pies {{poisoned}}")
    add(cast.gm, "Eclipse", 1, secret="on")

    player_export.write(Viewer(cast.ana.member), file := io.BytesIO())

    copy = zipfile.ZipFile(file).read("happenings.md").decode()
    assert " ".join(copy.split()) == "# Happenings ## 2 Thaw, year 9 · The fair Pies"


def test_a_date_before_year_one_comes_back_from_an_archive(cast):
    add(dated(cast).gm, "The flood", 2, date_year=-300)

    assert imported(exported(cast.campaign)).happenings.get().date_year == -300
