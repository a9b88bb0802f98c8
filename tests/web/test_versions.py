"""Every kind of prose merges, asks about a clash and keeps its versions, through its own pages."""

import pytest

from campaign.core import illustrations
from campaign.journal import markup
from campaign.journal.threads.models import Post
from tests.web.diary import save_entry, save_page, send, upload
from tests.web.pages import form_with, has_word
from tests.web.prose import (
    FIRST,
    adventure,
    adventure_scene,
    all_that_is_read,
    entry,
    gift,
    notes,
    page,
    post,
    read,
    ryuujin,
    soup,
    town_line,
    version_urls,
)
from tests.web.scenes import open_scene, say, words


@pytest.fixture(params=[entry, page, post, notes, town_line, adventure, adventure_scene, ryuujin, gift])
def prose(request, cast):
    return request.param(cast)


def test_edits_merge_a_clash_keeps_both_and_the_first_version_comes_back(prose):
    one, other = prose.one, prose.other
    opened = prose.open(one)
    prose.write(other, FIRST.replace("dawn", "noon"))
    prose.save(one, opened, FIRST.replace("slept", "sang"))
    merged = "We left at noon.\n\nOdo fed us.\n\nWe sang."
    assert prose.stored() == merged

    opened = prose.open(one)
    prose.write(other, merged.replace("fed", "housed"))
    for _backing_out_and_sending_it_again in range(2):
        asked = prose.save(one, opened, merged.replace("fed", "robbed"))
        assert words(soup(asked).select(".clash :is(mark, ins)")) == ["housed", "robbed"]
        assert prose.stored() == merged.replace("fed", "housed")
    one.client.post(*answered(asked, "both"))
    assert prose.stored() == "We left at noon.\n\nOdo housed us.\n\nOdo robbed us.\n\nWe sang."

    versions = read(one, prose.history).select(".version")
    authors = [person.user.username for person in (one, other, one, other, one)]
    assert ([version.b.text for version in versions], all(version.time for version in versions)) == (authors, True)
    first = one.client.get(version_urls(one, prose.history)[-1])
    one.client.post(*form_with(first.text, "Restore this version"))
    assert (prose.stored(), len(read(one, prose.history).select(".version"))) == (FIRST, 6)


def answered(asked, answer):
    """The form of a page that asks about clashes, with the same answer to each."""
    form = soup(asked).select_one(".clash").find_parent("form")
    action, data = form_with(f"<main>{form}</main>", form.select_one("button.primary").text)
    return action, data | {radio["name"]: answer for radio in form.select(".clash input")}


@pytest.mark.parametrize(("answer", "title"), [("mine", "Ana's"), ("theirs", "The GM's"), ("both", "The GM's")])
def test_a_title_is_one_or_the_other(cast, answer, title):
    row = save_entry(cast.ana)
    opened = cast.ana.read("edit_entry", row.uuid)
    save_entry(cast.gm, row, title="The GM's")

    cast.ana.client.post(*answered(send(cast.ana, opened, "Save the entry", title="Ana's"), answer))

    assert cast.campaign.entries.get().title == title


def test_an_answer_does_not_settle_a_later_clash(cast):
    prose = entry(cast)
    opened = prose.open(cast.ana)
    prose.write(cast.gm, FIRST.replace("fed", "housed"))
    asked = prose.save(cast.ana, opened, FIRST.replace("fed", "robbed"))
    prose.write(cast.gm, FIRST.replace("fed", "clothed"))

    again = cast.ana.client.post(*answered(asked, "mine"))

    assert ("clothed" in soup(again).select_one(".clash").text, "clothed" in prose.stored()) == (True, True)


def test_htmx_gets_the_clash_beside_its_field(cast):
    prose = notes(cast)
    action, data = prose.open(cast.ana)
    prose.write(cast.gm, "<b>Theirs</b>")

    reply = cast.ana.client.post(action, data | {"text": "Mine"}, headers={"HX-Request": "true"})

    assert (reply.status_code, soup(reply).select_one("#errors > .clash")["data-about"]) == (409, "text")
    assert "&lt;b&gt;Theirs" in reply.text


def test_a_draft_older_than_every_version_overwrites_nothing(cast):
    prose = entry(cast)

    asked = prose.save(cast.ana, prose.open(cast.ana), "We left at dawn.", was="unknown")

    assert (prose.stored(), "Odo fed us." in soup(asked).select_one(".clash").text) == (FIRST, True)


def test_a_gm_hides_a_version_and_shows_it_again(cast):
    prose = entry(cast)
    prose.write(cast.gm, "Retold.")
    row = cast.campaign.entries.get()

    cast.gm.tap("Hide it from players", "entry_history", row.uuid)
    assert not has_word(all_that_is_read(cast.ana, prose.history), "Odo")

    cast.gm.tap("Show it to players", "entry_history", row.uuid)
    assert has_word(all_that_is_read(cast.ana, prose.history), "Odo")


def test_a_players_restore_keeps_the_secrets_and_a_gms_brings_back_the_old_ones(cast):
    prose = entry(cast)
    prose.write(cast.gm, "Odo fed us. {{Old.}}")
    prose.write(cast.gm, "Odo fed us well. {{New.}}")

    for person, text in ((cast.ana, "Odo fed us. {{New.}}"), (cast.gm, "Odo fed us. {{Old.}}")):
        old = person.client.get(version_urls(person, prose.history)[-2])
        person.client.post(*form_with(old.text, "Restore this version"))

        assert (prose.open(cast.gm)[1]["text"], "Old." in old.text) == ([text], person is cast.gm)


def test_a_whispers_versions_are_read_by_those_who_heard_it(cast):
    whisper = say(cast.gm, open_scene(cast.gm), "Run.", to=[cast.ben])
    cast.gm.post("edit_post", whisper.uuid, text="Walk.")

    assert "Run." in all_that_is_read(cast.ben, cast.ben.url("post_history", whisper.uuid))
    assert cast.ana.get("post_history", whisper.uuid).status_code == 404


def test_an_old_versions_picture_is_kept_and_restored_unless_it_has_gone_into_a_secret(cast, monkeypatch):
    monkeypatch.setattr(illustrations, "UNSAVED_KEPT", 0)
    code = upload(cast.gm)
    row = save_entry(cast.gm, text=markup.picture(code))
    save_entry(cast.gm, row, text="No picture.")
    upload(cast.gm)  # the same file again, never saved
    save_entry(cast.gm, row, text="Still none.")
    old = cast.ana.client.get(version_urls(cast.ana, cast.ana.url("entry_history", row.uuid))[-1])
    assert (code in soup(old).select_one(".prose img")["src"], cast.ana.get("illustration", code).status_code) == (
        True,
        200,
    )

    hideout = save_page(cast.gm, name="Lair", text=markup.picture(code), secret="on")
    assert cast.ana.get("illustration", code).status_code == 404

    save_page(cast.gm, hideout, text="")
    cast.ana.client.post(*form_with(old.text, "Restore this version"))
    assert cast.campaign.entries.get().text == markup.picture(code)


def test_versions_are_paged_and_each_shows_what_it_changed(cast):
    prose = entry(cast)
    for day in range(11):
        prose.write(cast.ana, f"It was day {day} of the road.")

    newest, oldest = (read(cast.reader, f"{prose.history}?page={number}") for number in (1, 2))

    assert words(newest.select(".version")[-1].select("del, ins")) == ["0", "1"]
    assert (len(oldest.select(".version")), "Restore" in all_that_is_read(cast.reader, prose.history)) == (2, False)


def test_only_a_gm_restores_what_a_gm_removed(cast):
    for kind in (entry, page, post, town_line):
        kind(cast)
    campaign, town = cast.campaign, cast.campaign.topics.get(kind="town")
    removals = [
        (campaign.entries, "remove_entry", []),
        (campaign.topics.exclude(kind="town"), "remove_topic", []),
        (Post.objects, "remove_post", []),
        (town.lines, "edit_line", []),
    ]
    for rows, route, parents in removals:
        states = []
        for person, button in (
            (cast.ana, "remove"),
            (cast.ana, "restore"),
            (cast.gm, "remove"),
            (cast.ana, "remove"),
            (cast.ana, "restore"),
            (cast.gm, "restore"),
        ):
            person.post(route, *parents, rows.get().uuid, **{button: 1})
            states.append(rows.get().removed)

        assert states == [True, False, True, True, True, False], route


def test_new_entries_from_two_tabs_are_two_and_the_same_one_sent_twice_is_one(cast):
    first, second = cast.ana.read("new_entry"), cast.ana.read("new_entry")

    for tab, text in ((first, "One."), (second, "Two."), (second, "Two."), (first, "A copy of the tab.")):
        assert send(cast.ana, tab, "Save the entry", text=text).status_code == 302

    assert list(cast.campaign.entries.values_list("number", "title", "text")) == [
        (3, "Session 3", "A copy of the tab."),
        (2, "Session 2", "Two."),
        (1, "Session 1", "One."),
    ]
