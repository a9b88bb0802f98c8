"""The table as the current scene: its stream, words sent with an action, and how a folded run came out."""

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.journal.threads import at_table, unread
from campaign.journal.threads.models import Post
from tests.builders import Always
from tests.web.by_post import declare
from tests.web.pages import form_with
from tests.web.regions import OpenPage, comparable
from tests.web.scenes import open_scene, prose, say, soup, words


def write(person, text, **more):
    assert person.post("table_post", text=text, **more).status_code == 303


def saying(text, **more):
    return {f"post-{name}": value for name, value in {"text": text, **more}.items()}


def kinds(person):
    return [item["class"][0] for item in soup(person, "table").select("#timeline > :is(.event, .run), li > .post")]


def outcomes(person):
    return words(soup(person, "table").select(".run summary"))


def test_the_first_post_begins_a_scene_and_words_go_before_their_roll_once(any_cast):
    people = any_cast
    for _ in range(2):
        people.ana.send("dice", dice="d6", key="same", **saying("I leap.", key="k"))
    write(people.gm, "You land.")

    assert prose(soup(people.reader, "table")) == ["I leap.", "You land."]
    assert kinds(people.reader)[-3:] == ["post", "event", "post"]
    assert people.campaign.events.first().thread == people.campaign.threads.get().uuid


def test_a_table_that_never_types_has_its_latest_results_unfolded(any_cast):
    any_cast.kit.fight(any_cast)
    for _ in range(4):
        any_cast.gm.do("dice", dice="d6")

    assert set(kinds(any_cast.ana)) == {"event"}


def test_a_refused_action_posts_nothing_and_a_refused_post_does_nothing(cast):
    events = cast.campaign.events.count()

    refused = cast.ana.send("dice", htmx=False, dice="nonsense", **saying("I leap."))
    bad_post = cast.ana.send("dice", dice="d6", **saying("I leap.", voice="narrator"))
    forbidden = cast.ana.send("day.finish", **saying("I leap."))

    assert [reply.status_code for reply in (refused, bad_post, forbidden)] == [422, 422, 403]
    assert "Your post: You cannot write as" in bad_post.text
    assert cast.reader.send("dice", dice="d6", **saying("Hello")).status_code == 403
    assert (Post.objects.count(), cast.campaign.threads.count(), cast.campaign.events.count()) == (0, 0, events)
    assert form_with(refused.text, "Try again")[1]["post-text"] == ["I leap."]


def test_a_whisper_that_is_tried_again_without_javascript_stays_a_whisper(cast):
    refused = cast.ana.send("dice", htmx=False, dice="nonsense", **saying("Psst", listeners=["gm"]))
    action, data = form_with(refused.text, "Try again")
    cast.ana.client.post(action, data | {"dice": "d6"})

    assert Post.objects.get().whisper


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        pytest.param("dice", {"dice": "d6", "by_hand": 1}, id="dice thrown by hand"),
        pytest.param(
            "journey.plan", {"origin": "A", "destination_name": "B", "terrain_0": "woods", "km_0": 9}, id="a question"
        ),
    ],
)
def test_words_wait_for_what_their_action_asks(cast, command, fields):
    cast.set_out()
    cast.gm.do("day.finish")
    question = cast.gm.send(command, htmx=False, **fields, **saying("So it goes."))
    assert Post.objects.count() == 0

    cast.gm.client.post(*form_with(question.text, "Go on"))

    assert (Post.objects.get().text, cast.campaign.events.first().command) == ("So it goes.", command)


def test_words_go_with_a_declaration_and_outlast_undo(cast):
    cast.fight()
    declare(cast.ben, move="nonsense", **saying("Lost?"))
    declare(cast.ben, move="defend", **saying("I raise my shield."))
    cast.ana.send("fight.act", action="pass", **saying("I wait."))
    cast.gm.send("undo", event=cast.campaign.events.filter(how="").first().uuid)

    assert cast.campaign.events.first().undoes
    assert prose(soup(cast.ana, "table")) == ["I raise my shield.", "I wait."]


def test_words_from_a_side_scene_stay_there_with_their_roll(cast):
    open_scene(cast.gm)
    aside = open_scene(cast.ana, "By the fire")
    before = kinds(cast.ben)
    cast.ana.send("dice", dice="d6", told_in=aside.uuid, **saying("I hum."))
    cast.ana.post("close_thread", aside.uuid)
    late = cast.ana.send("dice", dice="d6", told_in=aside.uuid, **saying("Too late."))

    assert (kinds(cast.ben), prose(soup(cast.ben, "thread", aside.uuid))) == (before, ["I hum."])
    assert (late.status_code, "scene is closed" in late.text) == (422, True)


def test_a_whisper_that_begins_a_scene_changes_nothing_for_anyone_else(cast):
    def all_that_ben_gets():
        pages = (cast.ben.read("table"), cast.ben.read("threads"), cast.ben.read("search", q="Scene"))
        return [comparable(page) for page in pages], cast.ben.revision()

    before = all_that_ben_gets()
    write(cast.ana, "Psst", listeners="gm")

    assert all_that_ben_gets() == before
    assert prose(soup(cast.gm, "table")) == ["Psst"]


def test_the_gm_names_ends_and_begins_scenes_at_the_table(cast):
    write(cast.gm, "Rain.")
    cast.gm.tap("Rename", "table", title="The ford")
    assert words(soup(cast.ana, "table").select("#stream-title")) == ["The ford"]

    cast.gm.tap("Begin the scene", "table", title="The inn")
    assert (kinds(cast.ana), cast.campaign.threads.get(closed=True).title) == ([], "The ford")

    cast.gm.tap("End the scene", "table")
    write(cast.ana, "Onward.")
    assert [(one.title, one.closed) for one in cast.campaign.threads.all()][:2] == [
        ("Scene 3", False),
        ("The inn", True),
    ]


def test_the_table_marks_what_is_unread_and_reads_only_what_it_shows(cast, monkeypatch):
    monkeypatch.setattr(at_table, "POSTS", 2)
    scene = open_scene(cast.gm)
    posts = [say(cast.gm, scene, "One")]
    cast.ana.read("table")
    posts += [say(cast.gm, scene, text) for text in ("Two", "Three")]
    assert cast.ben.get("post_link", posts[-1].uuid).url.startswith(cast.ben.url("thread", scene.uuid))
    assert cast.ana.get("post_link", posts[-1].uuid).url.startswith(cast.ana.url("table") + "#")

    assert words(soup(cast.ana, "table").select(".first-unread ~ li .prose")) == ["Two", "Three"]
    assert words(soup(cast.ben, "table").select("#unread-posts")) == ["3 unread posts · The ford"]
    assert (unread.counts(cast.ana.member), unread.counts(cast.ben.member)) == ([], [(scene, 3)])


def test_without_javascript_a_preview_and_a_mistake_keep_the_words(cast):
    preview = cast.ana.post("table_post", text="*Hm*", preview=1)
    mistake = cast.ana.post("table_post", text="{{Hm}}")

    assert ("<em>Hm</em>" in preview.text, "{{Hm}}</textarea>" in mistake.text) == (True, True)
    assert (mistake.status_code, cast.campaign.threads.count()) == (422, 0)


def test_a_roll_brings_no_post_and_no_composer_and_posts_cost_it_no_more_queries(cast):
    def roll():
        write(cast.ben, "To [[Somewhere]].")
        page = OpenPage(cast.ana, cast.ana.url("table"))
        with CaptureQueriesContext(connection) as made:
            page.send("dice", dice="d6")
        assert page.sent == {str(cast.campaign.events.first().uuid)}
        return len(made)

    _first, second, *_more, last = [roll() for _ in range(5)]

    assert last == second


def test_a_folded_day_says_who_was_hurt_and_that_we_got_lost(cast):
    write(cast.gm, "Dawn.")
    cast.set_out()
    cast.gm.do("day.finish", Always(2))
    write(cast.gm, "Dusk.")

    hp = cast.sheet(cast.ana).hp
    assert outcomes(cast.ben)[-1] == f"Anabel is down to {hp} HP. Benito is down to {hp} HP. We got lost. 75 km to go."
    spanish = cast.ben.client.get(cast.ben.url("table"), headers={"Accept-Language": "es"})
    assert "Nos perdimos." in words(BeautifulSoup(spanish.text, "html.parser").select(".run summary"))[-1]


def test_what_an_adventure_reads_aloud_is_never_folded_away(any_cast):
    gm = any_cast.gm
    gm.post("new_adventure", title="The last ferry")
    adventure = any_cast.campaign.adventures.get()
    gm.post("new_scene", adventure.uuid, number=1, title="The jetty", senses="Fog rolls in.")
    write(gm, "Dusk.")
    gm.do("adventure.play", scene=adventure.scenes.get().uuid)
    for _ in range(4):
        gm.do("dice", dice="d6")
    write(gm, "Night.")

    assert "Fog rolls in." in " ".join(words(soup(any_cast.ana, "table").select("#timeline > .event")))


def test_a_folded_fight_says_how_it_ended_unless_that_was_undone(any_cast):
    people = any_cast
    write(people.gm, "Steel!")
    people.kit.fight(people)
    for _ in range(4):
        people.gm.do("dice", dice="d6", private=True, purpose="hidden")
        people.gm.do("undo", event=people.gm.do("fight.end", ending="parley").event.uuid)
    write(people.gm, "Not yet.")
    told = " ".join(outcomes(people.ana))

    assert ("A fight begins" in told, "parley" in told, "hidden" in told) == (True, False, False)


def test_a_reply_does_not_reuse_a_link_to_a_page_that_has_since_become_secret(cast):
    cast.gm.post("new_topic", kind="place", name="The mill", text="Old.")
    write(cast.gm, "To [[The mill]].")
    mill, page = cast.campaign.topics.get(), OpenPage(cast.ana, cast.ana.url("table"))
    page.send("dice", dice="d6")
    assert str(mill.uuid) in page.html

    cast.campaign.topics.update(secret=True)
    cast.campaign.touch()
    page.send("dice", dice="d6")

    assert str(mill.uuid) not in page.html


def test_a_fold_counts_enemies_in_words_and_tells_a_player_nothing_secret(cast):
    write(cast.gm, "Steel!")
    cast.fight()
    cast.gm.do("fight.reveal", who="A", knowledge="rough")
    cast.gm.do("fight.set", who="B", figure="hp", value=1)
    cast.gm.do("fight.end", ending="parley")
    write(cast.gm, "Peace.")

    assert outcomes(cast.ana) == outcomes(cast.gm) == ["The fight ends in a parley with two wolves."]
