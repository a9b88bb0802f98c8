"""Spoilers, mentions and indented paragraphs, on the page and wherever else a text goes."""

import pytest
from bs4 import BeautifulSoup

from campaign.journal import markup
from campaign.journal.threads.posting import mentioned
from campaign.notifications import text
from tests.web.diary import save_entry, upload
from tests.web.notices import connect, subscribe
from tests.web.scenes import open_scene, say, soup, words

TABLE = "| a | b | c |\n|---|---|---|\n"


def drawn(source):
    return BeautifulSoup(markup.render(source), "html.parser")


@pytest.mark.parametrize(
    ("source", "covered"),
    [
        ("It was ||the miller|| and ||*his* dog||.", ["the miller", "his dog"]),
        ("|| the miller ||", ["the miller"]),
        ("||the miller\n\n- and his dog||", ["the miller and his dog"]),
        ("{an ||aside||} ||{aside} [[Mill|miller]]||", ["aside", "aside miller"]),
        ("`a || b` then ||the miller||", ["the miller"]),
        (r"a \|| b ||the miller||", ["the miller"]),
        ("one || alone", []),
        (TABLE + "| 1 || 3 |\n|| 2 ||\n|1||3|", []),
        (TABLE + "| 1 | ||the miller|| | 3 |", ["the miller"]),
        (f"||\n{TABLE}| the miller | 2 | 3 |\n||", ["a b c the miller 2 3"]),
    ],
)
def test_a_spoiler_is_covered_on_the_page_and_left_out_of_excerpts(source, covered):
    page = drawn(source)

    assert words(page.select("label.spoiler > input[type=checkbox] + *")) == covered
    assert "miller" not in markup.plain(source) + text.prose(source) + text.excerpt(source, 300)
    assert all(len(row.select("td")) == 3 for row in page.select("tbody tr"))
    assert bool(page.table) == (TABLE in source)


def test_a_spoiler_stays_covered_where_a_long_text_is_cut():
    source = "a " * (text.SOURCE_READ // 2 - 10) + "||the miller did it, and so did his dog||"

    assert "miller" not in text.prose(source) + text.prose(source, marks={"label": "||"})


def test_an_indented_paragraph_is_a_paragraph_and_a_fence_is_code():
    page = drawn("    She *ran*.\n\n\tHe did not.\n\n```\ncode\n```")

    assert words(page.select("p")) == ["She ran.", "He did not."]
    assert words(page.select("pre")) == ["code"]


def test_lists_and_searches_give_no_spoiler_away(cast):
    post = say(cast.gm, open_scene(cast.gm), "The culprit is ||the miller||")

    assert "miller" not in cast.ana.read("post_history", post.uuid)
    assert "miller" not in cast.ana.read("threads") + cast.ana.read("search", q="culprit")
    assert "culprit" not in cast.ana.read("search", q="miller")


def test_a_title_cannot_hold_a_spoiler(cast):
    for route in ("new_thread", "new_entry"):
        assert "cannot hold a spoiler" in cast.gm.post(route, number=1, title="The ||miller||", text="t").text


def test_discord_gets_a_spoiler_as_one_even_if_the_message_is_cut_inside_it(cast, discord, later):
    connect(cast.gm, discord, turns="")
    scene = open_scene(cast.gm)
    say(cast.ana, scene, "It was ||the *miller*||")
    say(cast.ana, scene, "So: ||" + "long " * 600 + "end||")
    later(minutes=2)
    short, long = discord.take()

    assert short.endswith("It was ||the *miller*||")
    assert "long…||\n" in long


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("@ben, and @BEN again", ["ben"]),
        ("*@gm* ||@ben||", ["gm", "ben"]),
        ("@ana is me", []),
        ("me@ben.example `@ben` \\@ben @benjamin @ben_2 https://a.example/@ben", []),
    ],
)
def test_whom_a_post_mentions(cast, typed, named):
    post = say(cast.ana, open_scene(cast.gm), typed)

    assert [member.user.username for member in mentioned(post)] == named


def test_a_mention_of_a_character_reaches_its_player_and_stands_out_for_them(any_cast):
    cast, scene = any_cast, open_scene(any_cast.gm)
    cast.create_character(cast.ana, "Íria del Río")
    post = say(cast.gm, scene, "@iria del rio, or just @Íria, and @nobody")

    assert mentioned(post) == [cast.ana.member]
    assert words(soup(cast.ana, "thread", scene.uuid).select(".mention.own")) == ["@iria del rio", "@Íria"]
    assert len(soup(cast.ben, "thread", scene.uuid).select(".mention:not(.own)")) == 2


def test_nobody_is_mentioned_in_words_that_they_may_not_read(cast):
    scene = open_scene(cast.gm)

    assert mentioned(say(cast.ana, scene, "@ben @gm", to=["gm"])) == [cast.gm.member]
    assert mentioned(say(cast.gm, scene, "@ana {{@ben}}")) == [cast.ana.member]


def test_a_mention_is_mailed_once_without_its_spoiler_unless_it_has_been_read(cast, office, later):
    scene = open_scene(cast.gm)
    for person in (cast.ana, cast.ben):
        subscribe(person, office)
    say(cast.gm, scene, "@ana and @ben, it was ||the miller||")
    cast.ben.read("thread", scene.uuid)
    later(minutes=30)
    (mail,) = office.take()
    later(hours=1)

    assert (mail["To"], mail["Subject"]) == ("ana@example.org", f"You are mentioned in {cast.campaign.name}")
    assert "it was (spoiler)" in mail.get_content()
    assert office.take() == []


def test_an_entry_shows_mentions_too(cast):
    entry = save_entry(cast.gm, number=1, title="One", text="Thanks, @ben")

    assert words(soup(cast.ana, "entry", entry.uuid).select(".mention")) == ["@ben"]


def test_a_whispers_picture_is_as_private_as_the_whisper(cast):
    scene, hushed, shown = open_scene(cast.gm), upload(cast.ana, size=(30, 20)), upload(cast.ana, size=(30, 21))
    say(cast.ana, scene, markup.picture(hushed), to=["gm"])
    say(cast.ana, scene, markup.picture(shown))

    assert [cast.ben.get("illustration", code).status_code for code in (hushed, shown)] == [404, 200]
    assert cast.ben.post("thread", scene.uuid, text=markup.picture(hushed)).status_code == 422
    assert not cast.campaign.illustrations.filter(fresh=True).exists()
