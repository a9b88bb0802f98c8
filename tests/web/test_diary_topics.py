"""Hooks, people and places, and the links between them and the entries."""

from uuid import uuid4

import pytest
from django.test import Client

from campaign.journal import markup
from campaign.journal.models import TopicKind
from tests.web.diary import save_entry, save_page, send, shown, steady, typed_text
from tests.web.scenes import open_scene, say, soup


def mentions(person, topic):
    return shown(person, ".mentions a", "topic", topic.uuid)


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("[[Odo]]", '<p><a title="Odo">Odo</a></p>'),
        ("a [[ Odo |the *old* man]].", '<p>a <a title="Odo">the <em>old</em> man</a>.</p>'),
        ("a {b [[Odo]]}", '<p>a <span class="aside">b <a title="Odo">Odo</a></span></p>'),
        ("a {{[[Odo]]}}", '<p>a <span data-secret=""><a title="Odo">Odo</a></span></p>'),
        ("[[Odo|<b>]]", '<p><a title="Odo">&lt;b&gt;</a></p>'),
        (r"`[[Odo]]` \[[Odo]] [[ ]]", "<p><code>[[Odo]]</code> [[Odo]] [[ ]]</p>"),
    ],
)
def test_link_markup(typed, html):
    rendered = markup.render(typed, lambda name, words: f'<a title="{name}">{words}</a>')

    assert rendered.replace("\n", "").replace(' rel="noopener noreferrer"', "") == html


def test_a_name_links_both_ways_blind_to_accents_and_case(cast):
    topic = save_page(cast.ana, name="Río Añil", kind="place", aliases="the river")
    entry = save_entry(cast.ben, text="We swam [[rio  ANIL]], [[The River|that river]].")
    save_page(cast.ana, name="Odo", text="Lives by [[the river]].")

    assert cast.reader.read("entry", entry.uuid).count(f'href="{cast.ana.url("topic", topic.uuid)}"') == 3
    assert mentions(cast.reader, topic) == ["1. First", "Odo"]
    assert shown(cast.reader, ".topics a", "places") == ["Río Añil In 1 entry: no. 1"]


def test_a_name_without_a_page_gets_one_in_a_tap_and_a_double_tap_makes_one(cast):
    entry = save_entry(cast.ana, text="[[The well]]")
    page = cast.ana.read("entry", entry.uuid)

    replies = [send(cast.ana, page, "Hook") for _ in range(2)]

    assert [reply.url for reply in replies] == [cast.ana.url("entry", entry.uuid)] * 2
    assert list(cast.campaign.topics.values_list("name", "kind", "secret")) == [("The well", "hook", False)]


def test_a_page_for_a_name_that_only_a_secret_holds_starts_secret(cast):
    entry = save_entry(cast.gm, text="Words. {{[[The spy]]}}")
    assert cast.gm.client.get(cast.gm.url("new_topic"), {"name": "the spy"}).context["form"].initial["secret"] == "on"

    send(cast.gm, cast.gm.read("entry", entry.uuid), "Person")

    assert cast.campaign.topics.get().secret


@pytest.mark.parametrize("secret", ["", "on"])
def test_renaming_breaks_no_link(cast, secret):
    topic = save_page(cast.gm, name="The stranger", secret=secret)
    save_entry(cast.ana, text="[[The stranger]]")

    save_page(cast.gm, topic, name="Odo")
    save_page(cast.gm, topic, name="King Odo", secret="")

    assert mentions(cast.ana, topic) == ["1. First"]


def test_a_name_that_players_never_read_leads_only_a_gm_to_the_page(cast):
    topic = save_page(cast.gm, name="The traitor", secret="on")
    save_page(cast.gm, topic, name="Odo", secret="")
    save_entry(cast.ana, text="[[The traitor]]")

    assert (mentions(cast.ana, topic), mentions(cast.gm, topic)) == ([], ["1. First"])


def test_a_hook_moves_between_its_states(cast):
    hook = save_page(cast.gm, name="The well", kind="hook")

    cast.ben.tap("Resolved", "topic", hook.uuid)

    assert shown(cast.reader, "main h2, .topics a", "hooks") == ["Already resolved", "The well"]
    assert cast.ben.post("hook_state", hook.uuid, state="lost").status_code == 400
    assert cast.reader.post("hook_state", hook.uuid, state="open").status_code == 403


def test_nothing_that_a_gm_does_in_secret_changes_a_players_pages(cast):
    odo = save_page(cast.ana, name="Odo", text="Kind.")
    entry = save_entry(cast.ana, text="We met [[The spy]].")
    routes = [("diary",), ("hooks",), ("people",), ("featured",), ("new_entry",), ("new_topic",)]
    routes += [("entry", entry.uuid), ("edit_entry", entry.uuid), ("topic", odo.uuid), ("edit_topic", odo.uuid)]
    before = "".join(steady(cast.ana.read(*route)) for route in routes)

    spy = save_page(cast.gm, name="The spy", kind="hook", text="Pays [[Odo]] and [[Nobody]].", secret="on")
    save_page(cast.gm, spy, name="The mole")
    cast.gm.post("hook_state", spy.uuid, state="taken")
    save_page(cast.gm, odo, text="Kind. {{Fears [[The mole]].}}")
    save_entry(cast.gm, entry, text="We met [[The spy]]. {{[[Odo]] saw it.}}")
    cast.gm.post("remove_topic", save_page(cast.gm, name="Gone", secret="on").uuid)

    assert "".join(steady(cast.ana.read(*route)) for route in routes) == before
    assert shown(cast.gm, ".mentions [data-secret]", "topic", odo.uuid) == ["1. First", "The mole"]


def test_a_secret_page_answers_a_player_as_an_unknown_one_does(cast):
    secret = save_page(cast.gm, name="The spy", kind="hook", secret="on")

    for uuid in (secret.uuid, uuid4()):
        assert [cast.ana.get(route, uuid).status_code for route in ("topic", "edit_topic")] == [404, 404]
        assert [cast.ana.post(route, uuid).status_code for route in ("hook_state", "remove_topic")] == [404, 404]
        assert cast.ana.post("edit_topic", uuid, name=str(uuid)).status_code == 302


def test_a_player_may_take_a_secret_pages_name_and_only_the_gm_learns_of_it(cast):
    secret = save_page(cast.gm, name="Odo", secret="on")
    public = save_page(cast.ana, name="odo")

    assert ["same name" in person.read("topic", public.uuid) for person in (cast.ana, cast.gm)] == [False, True]
    assert save_page(cast.gm, secret, text="Still mine.").text == "Still mine."
    assert "already has that name" in save_page(cast.gm, secret, secret="").text
    assert "already has that name" in save_page(cast.ben, name="Other", aliases="ODO").text


def test_a_player_neither_makes_a_secret_nor_disturbs_one(cast):
    topic = save_page(cast.gm, name="Odo", text="Kind. {{He lies.}}")

    saved = save_page(cast.ana, topic, text="Tall. Kind.", secret="on")

    assert (saved.secret, typed_text(cast.gm.get("edit_topic", topic.uuid))) == (False, "Tall. Kind. {{He lies.}}")


def test_a_page_saved_after_the_login_expired_is_there_after_signing_in(cast):
    browser = Client()
    browser.post(cast.gm.url("new_topic"), {"name": "Odo", "text": "Every word", "secret": "on"})
    browser.force_login(cast.gm.user)

    send(cast.gm, browser.get(cast.gm.url("new_topic")).text, "Save the page")

    assert list(cast.campaign.topics.values_list("text", "secret")) == [("Every word", True)]


def test_a_page_is_removed_by_its_author_and_restored_even_if_its_name_was_taken(cast):
    topic = save_page(cast.ana, name="Odo")
    assert cast.ben.post("remove_topic", topic.uuid).status_code == 404
    cast.ana.post("remove_topic", topic.uuid)
    save_page(cast.ben, name="Odo")

    cast.ana.tap("Restore", "people")

    assert shown(cast.ben, ".topics a", "people") == ["Odo", "Odo (2)"]


def test_a_name_that_could_not_be_linked_is_refused(cast):
    assert "cannot hold" in save_page(cast.gm, name="Odo {{the spy}}").text


@pytest.mark.parametrize("kind", TopicKind.values)
def test_every_kind_of_page_is_removed_and_restored_from_its_own_list(cast, kind):
    page = save_page(cast.ana, kind=kind, name="Odo")

    its_list = cast.ana.post("remove_topic", page.uuid).url
    assert str(page.uuid) in cast.ana.client.get(its_list).text
    assert cast.ana.post("remove_topic", page.uuid, restore=1).url == its_list
    assert cast.ana.get("topic", page.uuid).status_code == 200


def test_a_restored_page_gives_up_the_other_names_that_were_taken_meanwhile(cast):
    page = save_page(cast.ana, name="Odo", aliases="The miller, Old Odo")
    cast.ana.post("remove_topic", page.uuid)
    save_page(cast.ana, name="The miller")

    cast.ana.post("remove_topic", page.uuid, restore=1)

    page.refresh_from_db()
    assert (page.name, page.aliases) == ("Odo", ["Old Odo"])


def test_a_posts_link_finds_a_page_that_was_renamed_in_secret_and_then_shown(cast):
    page, scene = save_page(cast.gm, name="Odo", secret="on"), open_scene(cast.gm)
    say(cast.gm, scene, "Ask [[Odo]].")

    save_page(cast.gm, page, name="Osian")
    save_page(cast.gm, page, secret="")

    assert soup(cast.ana, "thread", scene.uuid).select_one(".prose a")["href"] == cast.ana.url("topic", page.uuid)
