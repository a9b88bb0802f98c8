"""Dice among a post's words are rolled once, when it is sent."""

import itertools

import pytest

from campaign.core.dice import ServerDice
from campaign.journal import inline_dice
from campaign.journal.threads.models import Post
from rules.dice import Die
from tests.web.diary import save_page
from tests.web.scenes import open_scene, say, soup, words


@pytest.fixture
def scene(cast, monkeypatch):
    """Its dice come up 1, 2, 3 and so on, so any extra throw shows."""
    faces = itertools.count(1)
    monkeypatch.setattr(ServerDice, "roll", lambda self, sides, purpose: tuple(Die(n, next(faces)) for n in sides))
    return open_scene(cast.gm)


def rolls(person, scene):
    return words(soup(person, "thread", scene.uuid).select(".inline-roll"))


def test_each_roll_shows_its_whole_sum(cast, scene):
    post = say(cast.ana, scene, "I leap [[2d6+d8-1]] and land [[ D20 ]], not `[[d6]]`.")

    assert rolls(cast.ben, scene) == ["2d6+d8-1 1 + 2 + 3 − 1 = 5", "D20 4"]
    assert inline_dice.spelled_out(post).startswith("I leap 🎲 2d6+d8-1: 1 + 2 + 3 − 1 = 5 and land 🎲 D20: 4,")


def test_neither_a_preview_nor_a_resend_nor_an_edit_rolls(cast, scene):
    preview = cast.ana.post("thread", scene.uuid, text="Go [[d20]]", key="k", preview="1")
    say(cast.ana, scene, "Go [[d20]]", key="k")
    post = say(cast.ana, scene, "Go [[d20]]", key="k")
    cast.ana.post("edit_post", post.uuid, text="Again [[d20]]", preview="1")
    assert cast.ana.post("edit_post", post.uuid, text="[[d20]] I go").status_code == 303
    say(cast.ana, scene, "[[d20]]")

    assert "rolled when you post" in preview.text
    assert rolls(cast.ben, scene) == ["d20 1", "d20 2"]


def test_a_merge_and_a_restored_version_keep_the_roll(cast, scene):
    post = say(cast.ana, scene, "I run. I leap [[d20]]. I land.")
    was = soup(cast.ana, "edit_post", post.uuid).select_one("[name=was]")["value"]
    cast.ana.post("edit_post", post.uuid, text="I dash. I leap [[d20]]. I land.", was=was)
    cast.ana.post("edit_post", post.uuid, text="I run. I leap [[d20]]. I fall.", was=was)
    assert Post.objects.get().text == "I dash. I leap [[d20]]. I fall."
    first = soup(cast.ana, "post_history", post.uuid, version=cast.campaign.versions.order_by("pk")[0].uuid)
    sent = {field["name"]: field["value"] for field in first.select("main form[action$='/edit/'] [type=hidden]")}
    cast.ana.post("edit_post", post.uuid, **sent)

    assert Post.objects.get().text == "I run. I leap [[d20]]. I land."
    assert rolls(cast.ben, scene) == words(first.select(".inline-roll")) == ["d20 1"]


@pytest.mark.parametrize(
    "edited",
    ["[[d20]]", "[[d6]] [[d20]]", "[[d20+9]] [[d6]]", "[[d20]] [[d6]] [[d20]]", "`[[d20]]` [[d6]]", "no dice"],
)
def test_an_edit_cannot_add_remove_change_or_reorder_dice(cast, scene, edited):
    post = say(cast.ana, scene, "[[d20]] [[d6]]")
    reply = cast.ana.post("edit_post", post.uuid, text=edited)

    assert reply.status_code == 422
    assert "in this order: [[d20]] [[d6]]" in reply.text
    assert rolls(cast.ben, scene) == ["d20 1", "d6 2"]


def test_dice_cannot_be_added_to_a_post_that_had_none(cast, scene):
    post = say(cast.ana, scene, "I wait")

    assert "write a new post" in cast.ana.post("edit_post", post.uuid, text="I strike [[d20]]").text


@pytest.mark.parametrize("hiding", ["|a|\n|-|\n|b|[[d20]]|", '[a](https://a.example "[[d20]]")', "[a]: [[d20]]"])
def test_a_roll_that_markdown_would_drop_is_still_shown(cast, scene, hiding):
    post = say(cast.ana, scene, "[[d20]] [[d20]]")
    cast.ana.post("edit_post", post.uuid, text=f"{hiding}\n\nI roll [[d20]]")

    assert sorted(rolls(cast.ben, scene)) == ["d20 1", "d20 2"]


def test_no_typing_makes_a_result(cast, scene):
    say(cast.ana, scene, '<span class="inline-roll">20</span> [[d20=20]] [[d20|20]] [[d[[x|20]]]]', rolls="[{}]")

    assert rolls(cast.ben, scene) == []


def test_a_roll_is_as_hidden_as_its_words_and_is_revealed_with_them(cast, scene):
    post = say(cast.gm, scene, "{{First [[d100]]}} Then [[d100]]")
    say(cast.ana, scene, "[[d12]]", to=["gm"])
    assert rolls(cast.ben, scene) == ["d100 2"]
    assert inline_dice.spelled_out(post) == "Then 🎲 d100: 2"
    assert words(soup(cast.gm, "thread", scene.uuid).select(".prose [data-secret] .inline-roll")) == ["d100 1"]

    cast.gm.post("edit_post", post.uuid, text="First [[d100]] {{Then [[d100]]}}")
    assert rolls(cast.ben, scene) == ["d100 1"]


@pytest.mark.parametrize(
    ("typed", "problem"), [("[[99d6]]", "[[99d6]]: "), ("[[2d6+Luck]]", "[[2d6+Luck]]: "), ("[[d6]]" * 21, "20 rolls")]
)
def test_dice_that_cannot_be_rolled_are_refused(cast, scene, typed, problem):
    reply = cast.ana.post("thread", scene.uuid, text=typed)

    assert reply.status_code == 422
    assert problem in reply.text


def test_a_page_with_the_name_of_a_die_is_linked(cast, scene):
    save_page(cast.gm, name="D12", text="An inn")
    post = say(cast.ana, scene, "To [[D12]]")

    assert post.rolls == []
    assert cast.ana.post("edit_post", post.uuid, text="Back to [[D12]]").status_code == 303


@pytest.mark.parametrize(
    ("typed", "story"),
    [
        ("I swing [[d20]] at [[Oso]].", "I swing at [[Oso]]."),
        ("I leap ([[2d6]]), and land **[[d6]]**.", "I leap, and land."),
        ("I climb: [[d8]] + [[d6]]\n\n[[d4]] Then I rest.", "I climb\n\nThen I rest."),
        ("[[d20]]", ""),
    ],
)
def test_a_story_closes_up_where_the_dice_were(cast, scene, typed, story):
    assert inline_dice.without_dice(say(cast.ana, scene, typed)) == story
