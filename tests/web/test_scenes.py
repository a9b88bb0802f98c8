"""Scenes: writing, editing and deleting posts, the rolls among them, and opening and closing."""

import pytest
from django.test import Client

from campaign.journal.threads.models import Post
from tests.web.pages import form_with
from tests.web.scenes import open_scene, prose, say, soup, words


@pytest.fixture
def scene(cast):
    return open_scene(cast.gm)


def table_scene(cast):
    cast.campaign.refresh_from_db()
    return cast.campaign.table_thread


def test_a_player_posts_and_rolls_from_a_side_scene_in_every_game(any_cast):
    people, button = any_cast, any_cast.kit.roll_button
    open_scene(people.gm)
    aside = open_scene(people.ana, "By the fire")

    say(people.ana, aside, "I look **up**.")
    assert people.ana.tap(button, "thread", aside.uuid, within="Roll a check").status_code == 200
    say(people.ben, aside, "Careful.", voice="ooc")

    page = soup(people.reader, "thread", aside.uuid)
    assert [item["class"][0] for item in page.select("#timeline :is(.post, .event)")] == ["post", "event", "post"]
    assert words(page.select(".post header b, .post strong")) == ["Anabel", "up", "ben"]
    assert page.select("#composer") == []


def test_the_gm_writes_as_the_narrator_or_an_npc_whose_name_is_then_offered(cast, scene):
    say(cast.gm, scene, "Rain.")
    say(cast.gm, scene, "Halt!", voice="npc", speaker="The  ferryman")
    say(cast.gm, scene, "I said halt.", voice="npc:The ferryman")

    page = soup(cast.gm, "thread", scene.uuid)
    assert words(page.select(".post header b")) == ["Narrator", "The ferryman", "The ferryman"]
    assert words(page.select("[name=voice] option"))[:2] == ["Narrator", "The ferryman"]


@pytest.mark.parametrize(
    ("who", "sent", "message"),
    [
        ("ana", {"voice": "narrator"}, "cannot write as"),
        ("ana", {"voice": "npc", "speaker": "King"}, "cannot write as"),
        ("ana", {"voice": "BEN"}, "cannot write as"),
        ("ana", {"text": "Typed {{aside}}"}, "Double braces"),
        ("ana", {"text": "Typed ![](img:0123456789)"}, "is not available"),
        ("ana", {"text": "Typed" * 5000}, "at most 20000"),
        ("ana", {"listeners": ["someone who left"]}, "no longer at this table"),
        ("gm", {"voice": "npc"}, "Give the NPC a name"),
        ("gm", {"text": "Typed {{open"}, "not closed"),
        ("gm", {"text": "{{Typed}}"}, "all secret"),
    ],
)
def test_a_bad_post_is_refused_with_a_reason_and_its_text(cast, scene, who, sent, message):
    sent = {"text": "Typed"} | {name: cast.ben.traveller if v == "BEN" else v for name, v in sent.items()}

    response = getattr(cast, who).post("thread", scene.uuid, **sent)

    assert (response.status_code, message in response.text, Post.objects.count()) == (422, True, 0)
    assert f"{sent['text']}</textarea>" in response.text


def test_a_preview_saves_nothing_and_a_double_tap_posts_once(cast, scene):
    preview = cast.ana.tap("Preview", "thread", scene.uuid, text="*Hm*")
    assert ("<em>Hm</em>" in preview.text, Post.objects.count()) == (True, 0)

    action, data = form_with(preview.text, "Post")
    replies = [cast.ana.client.post(action, data).url for _ in range(2)]

    assert replies[0] == replies[1]
    assert replies[0].endswith(f"#post-{Post.objects.get().uuid}")


def test_a_whisper_outlives_an_expired_sign_in(cast, scene):
    cast.ana.client = Client()
    cast.ana.post("thread", scene.uuid, text="Psst", listeners=["gm", cast.ben.member.uuid])
    cast.ana.client.force_login(cast.ana.user)

    cast.ana.tap("Post", "thread", scene.uuid)

    post = Post.objects.get()
    assert (post.text, post.whisper, set(post.listeners.all())) == ("Psst", True, {cast.ana.member, cast.ben.member})


def test_editing_leaves_a_mark_and_neither_it_nor_deleting_removes_a_roll(cast, scene):
    post = say(cast.ana, scene, "I jump.")
    cast.ana.send("dice", dice="d20", purpose="the leap")

    cast.ana.tap("Save", "edit_post", post.uuid, text="I wade.")
    page = soup(cast.ben, "thread", scene.uuid)
    assert (prose(page), "edited" in page.select_one(".post .byline").text) == (["I wade."], True)

    cast.ana.tap("Delete the post", "thread", scene.uuid)
    page = soup(cast.ben, "thread", scene.uuid)
    assert ("I wade" in page.text, "the leap" in page.select_one("#timeline .event").text) == (False, True)

    cast.ana.tap("Restore", "thread", scene.uuid)
    assert prose(soup(cast.ben, "thread", scene.uuid)) == ["I wade."]


def test_changing_only_a_secret_leaves_no_mark_and_stirs_no_player(cast, scene):
    post, before = say(cast.gm, scene, "Rain. {{A trap.}}"), cast.ana.revision()

    cast.gm.tap("Save", "edit_post", post.uuid, text="Rain. {{Two traps.}}")

    assert (Post.objects.get().edited, cast.ana.revision()) == (None, before)
    assert prose(soup(cast.gm, "thread", scene.uuid)) == ["Rain. Two traps."]


def test_who_may_do_what(cast, scene):
    post = say(cast.ana, scene, "Mine")

    assert cast.ben.post("edit_post", post.uuid, text="x").status_code == 404
    assert cast.ben.post("remove_post", post.uuid).status_code == 404
    assert cast.reader.post("thread", scene.uuid, text="x").status_code == 403
    assert {
        cast.ana.post(r, scene.uuid, title="x").status_code for r in ("rename_thread", "close_thread", "table_thread")
    } == {403}
    assert cast.gm.post("remove_post", post.uuid).status_code == 303


def test_the_table_follows_the_gms_newest_scene_and_leaves_one_that_closes(cast, scene):
    second = open_scene(cast.gm, "The inn")
    open_scene(cast.ana, "A player's")
    aside = open_scene(cast.gm, "Chatter", aside="on")
    assert table_scene(cast) == second.uuid

    cast.gm.tap("Bring the table", "thread", scene.uuid)
    cast.gm.post("close_thread", aside.uuid)
    assert table_scene(cast) == scene.uuid

    cast.gm.tap("Close the scene", "thread", scene.uuid)
    assert table_scene(cast) == second.uuid

    cast.gm.tap("Close the scene", "thread", second.uuid)
    assert table_scene(cast) is None

    cast.gm.tap("Reopen", "thread", scene.uuid)
    assert table_scene(cast) == scene.uuid


def test_reopening_a_scene_brings_the_table_to_no_other(cast, scene):
    newer, aside = open_scene(cast.gm, "The inn"), open_scene(cast.ana, "A player's")
    cast.gm.tap("Stop showing", "thread", newer.uuid)

    for person, own, table in ((cast.ana, aside, None), (cast.gm, scene, scene.uuid)):
        person.tap("Close the scene", "thread", own.uuid)
        person.tap("Reopen", "thread", own.uuid)
        assert table_scene(cast) == table


def test_a_closed_scene_takes_no_post_and_hands_the_text_back(cast, scene):
    cast.gm.post("close_thread", scene.uuid)

    response = cast.ana.post("thread", scene.uuid, text="Too late")

    assert (response.status_code, "Too late</textarea>" in response.text, Post.objects.count()) == (422, True, 0)


def test_renaming_guards_against_a_stale_title(cast, scene):
    action, data = form_with(cast.gm.read("thread", scene.uuid), "Rename")
    cast.gm.client.post(action, data | {"title": "The bridge"})

    assert cast.gm.client.post(action, data | {"title": "The weir"}).status_code == 409
    assert cast.campaign.threads.get().title == "The bridge"


def test_a_long_run_is_folded_around_its_checks_and_bookkeeping_always_is(cast, scene):
    cast.gm.do("sheet.set", character=cast.ana.traveller, figure="hp", value=3)
    say(cast.gm, scene, "Wolves!")
    cast.set_out()
    cast.ana.send("dice", dice="d6", purpose="luck")
    cast.fight()
    say(cast.ana, scene, "Help!")

    page = soup(cast.ben, "thread", scene.uuid)

    assert [len(run.select(".event")) for run in page.select(".run")] == [1, 2, 3]
    assert ["luck" in event.text for event in page.select("#timeline > .event")] == [True]


def test_after_a_whisper_the_same_people_stay_ticked(cast, scene):
    listener = str(cast.ben.member.uuid)

    page = cast.ana.client.post(
        cast.ana.url("thread", scene.uuid), {"text": "Hush", "listeners": listener}, follow=True
    )

    assert listener in form_with(page.text, "Preview")[1]["listeners"]
