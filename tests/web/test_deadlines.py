"""Whom the table waits for, deadlines, and catching up."""

import re
from datetime import timedelta

import pytest
from django.core import signing
from django.db.models import F
from django.utils import timezone

from campaign.core.models import Membership
from campaign.core.pages import POLL_SALT
from campaign.table import deadlines
from tests.builders import Always
from tests.web.by_post import declare, hours_pass, played, rolling, waited
from tests.web.casts import seat
from tests.web.deeds import undo
from tests.web.pages import errors, text_of


@pytest.fixture
def late(cast):
    """Ana has declared her day, and Ben has 24 hours."""
    cast.gm.tap("Save", "table", within="Set a deadline", hours=24)
    cast.set_out()
    declare(cast.ana)
    with rolling():
        yield cast


def test_a_wait_keeps_its_start_while_others_act(cast):
    cast.set_out()
    hours_pass(cast, 30)
    since = cast.campaign.waits.get(name="Benito").since

    cast.ana.do("day.roll", character=cast.ana.traveller)

    shown = f"Waiting since {since.day} {since:%b}, {since:%H:%M} UTC Benito · day 1, health"
    assert shown in text_of(cast.reader.read("table"))


def test_a_player_reads_their_own_deadline_before_an_earlier_one(cast):
    cast.gm.post("deadline", hours=24)
    cast.gm.do("check.call", who=[cast.ben.traveller], tap="str+dex")
    hours_pass(cast, 5)
    cast.set_out()
    first, second = sorted({wait.deadline for wait in cast.campaign.waits.all()})

    shown = [person.get("table").context["most_pressing"].deadline for person in (cast.ana, cast.ben, cast.gm)]

    assert shown == [second, first, first]


def test_home_lists_what_waits_for_you_in_all_your_campaigns_with_a_count_in_the_title(cast):
    other = seat("ryuutama")
    noa = other.create_character(other.ana, "Noa")
    other.gm.do("fight.begin", typed="wolf")
    other.ana.do("fight.initiative", Always(5), who=noa)
    cast.set_out()

    homes = [person.client.get("/").text for person in (cast.ana, cast.ben, cast.gm)]

    assert [re.search("<title>(.*?)My", home)[1] for home in homes] == ["(2) ", "(1) ", ""]
    assert ("Noa · a turn in round 1" in homes[0], "Anabel · day 1, health" in homes[0]) == (True, True)
    assert ("<title>(2) " in cast.ana.read("diary"), 'data-count="2"' in cast.ana.client.get("/waiting/").text) == (
        True,
    ) * 2


def test_the_next_request_plays_a_silent_players_whole_day_once_and_marks_it(late):
    hours_pass(late, 23)
    late.reader.read("party")
    assert waited(late) == ["Benito: day 1, health"]

    hours_pass(late, 1)
    page = late.reader.read("table")
    count = late.campaign.events.count()

    assert (late.state.today.step, "deadline passed: the default" in page) == ("night", True)
    assert {how for name, _command, how in played(late, 6) if name == "ben"} == {"late_default"}
    assert (deadlines.apply_deadline(late.campaign), deadlines.tick(), late.campaign.events.count()) == (
        False,
        0,
        count,
    )


def test_the_gm_has_no_deadline_so_the_story_never_runs_without_them(late):
    for _ in range(3):
        hours_pass(late, 100)
        deadlines.tick()

    assert (late.state.today.number, waited(late)) == (1, ["GM: the dawn of day 2"])


def test_orders_kept_for_a_missed_deadline_wait_for_it(late):
    declare(late.ben, repeat="if_late", mind="march")
    assert waited(late) == ["Benito: day 1, health"]

    hours_pass(late, 24)
    late.ana.client.get("/")

    assert (late.sheet(late.ben).mp, "deadline passed: standing orders" in late.ana.read("log")) == (6, True)


def test_orders_that_cannot_run_give_way_to_the_default(late):
    late.fight()
    declare(late.ben, move="attack", target="A", fallback="-")
    late.gm.do("fight.set", who="A", figure="hp", value=0)
    declare(late.ana, move="defend")

    hours_pass(late, 24)

    assert (deadlines.tick(), played(late, 1)) == (1, [("ben", "fight.act", "late_default")])


def test_a_pause_stops_the_clock_where_it_is(late):
    hours_pass(late, 20)
    late.gm.tap("Pause deadlines", "table")
    hours_pass(late, 500)
    assert (deadlines.tick(), "deadline paused" in late.ben.read("table")) == (0, True)

    late.gm.tap("Resume deadlines", "table")
    hours_pass(late, 3)
    assert deadlines.tick() == 0
    hours_pass(late, 1)
    assert deadlines.tick() == 1


def test_a_new_deadline_does_not_catch_out_someone_long_waited_for(cast):
    cast.set_out()
    hours_pass(cast, 100)

    cast.gm.post("deadline", hours=24)

    assert deadlines.tick() == 0


def test_an_undone_deadline_starts_again(late):
    before = late.state
    hours_pass(late, 24)
    deadlines.tick()

    undo(late)

    assert (late.state, deadlines.tick(), waited(late)) == (before, 0, ["Benito: day 1, health"])


def test_a_polls_token_holds_only_its_member_and_the_poll_says_when_a_deadline_was_applied(late):
    url = re.search(r'data-poll="([^"]+)"', late.ana.read("table"))[1]
    revision = late.ana.revision()

    assert signing.loads(url.split("/")[2], salt=POLL_SALT) == late.ana.member.pk  # a private call moves the deadline
    assert late.ana.client.get(url, {"revision": revision}).status_code == 204
    hours_pass(late, 1_000)
    deadlines.tick()
    assert late.ana.client.get(url, {"revision": revision}).status_code == 205


def test_a_late_turn_is_passed_and_the_next_player_gets_their_own_time(any_cast):
    cast = any_cast
    cast.gm.post("deadline", hours=1)
    cast.kit.fight(cast)

    hours_pass(cast, 50)

    assert (deadlines.tick(), played(cast, 1)[0][::2]) == (1, ("ana", "late_default"))
    assert (deadlines.tick(), waited(cast)) == (0, ["Benito: a turn in round 1"])


@pytest.mark.parametrize("hours", ["0", "721", "soon", "1.5"])
def test_a_deadline_that_cannot_be_is_refused(cast, hours):
    assert list(errors(cast.gm.post("deadline", htmx=True, hours=hours))) == ["hours"]
    assert cast.ana.post("deadline", hours=1).status_code == 403


def leave_for_a_day(cast, person):
    person.read("table")
    cast.campaign.events.update(created=F("created") - timedelta(days=2))
    Membership.objects.filter(pk=person.member.pk).update(last_seen=timezone.now() - timedelta(days=1))


def missed(person):
    found = re.search(r'id="missed">.*?<p class="prose">(.*?)</p>', person.read("table"), re.DOTALL)
    return found and found[1]


def test_coming_back_tells_what_was_missed_in_a_few_sentences(late):
    leave_for_a_day(late, late.ben)
    hours_pass(late, 24)
    late.gm.read("table")
    late.gm.do("check", notation="d20", purpose="Hidden", private=True)
    late.fight()
    late.gm.post("new_entry", number=1, title="t", text="t")

    told = missed(late.ben)

    assert "for 30 km." in told
    assert told.endswith("A deadline passed, and 3 moves were made for you. The diary has 1 new entry.")
    assert ("A fight began" in told, "Hidden" in told, told.count(".") <= 8) == (True, False, True)
    late.ben.tap("Got it", "table")
    assert missed(late.ben) is None


@pytest.mark.parametrize(
    "play_on",
    [
        pytest.param(lambda ben: ben.do("check", notation="d20"), id="by rolling"),
        pytest.param(lambda ben: ben.post("table_post", text="Back again."), id="by posting"),
        pytest.param(declare, id="by declaring"),
    ],
)
def test_whoever_plays_on_has_caught_up(cast, play_on):
    leave_for_a_day(cast, cast.ben)
    cast.set_out()
    assert missed(cast.ben)

    play_on(cast.ben)

    assert missed(cast.ben) is None


def test_nothing_is_told_when_only_secrets_happened(cast):
    leave_for_a_day(cast, cast.ben)

    cast.ana.do("check", notation="d20", private=True)

    assert missed(cast.ben) is None


@pytest.mark.parametrize("change", ["hand_over", "remove_member", "set_role"])
def test_a_character_that_changes_hands_brings_neither_orders_nor_a_spent_clock(cast, change):
    cast.set_out()
    cast.gm.post("deadline", hours=24)
    declare(cast.ana, repeat="if_late")
    hours_pass(cast, 23)
    cast.ben.do("day.roll", character=cast.ben.traveller)

    whose = cast.ana.traveller if change == "hand_over" else cast.ana.member.uuid
    cast.gm.post(change, whose, player=cast.ben.member.uuid, role="reader")
    hours_pass(cast, 2)

    assert "if the deadline passes" not in cast.gm.read("table")
    assert waited(cast) == ["Anabel: day 1, health"]
    assert bool(cast.campaign.waits.get().deadline) == (change == "hand_over")


def test_several_missed_days_are_told_by_their_numbers(cast):
    leave_for_a_day(cast, cast.ben)
    cast.set_out()
    cast.gm.do("day.finish")
    cast.gm.do("day.begin", kind="travel", weather="rain")

    assert "Day 1: Anabel kept us on the right path for 30 km." in (told := missed(cast.ben))
    assert told.endswith("Day 2: Morning came in a fine drizzle.")
