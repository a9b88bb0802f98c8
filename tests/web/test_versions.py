"""Every kind of prose merges, asks about a clash and keeps its versions, through its own pages."""

from collections.abc import Callable
from dataclasses import dataclass

import pytest
from bs4 import BeautifulSoup

from campaign.characters.models import Character
from campaign.core import illustrations
from campaign.journal import markup
from campaign.journal.threads.models import Post
from tests.web.diary import save_entry, save_page, send, upload
from tests.web.pages import form_with
from tests.web.scenes import open_scene, say, words

FIRST = "We left at dawn.\n\nOdo fed us.\n\nWe slept."


@dataclass
class Prose:
    """`one` and `other` both edit its `field`, on the page at `url`."""

    one: object
    other: object
    url: str
    history: str
    stored: Callable[[], str]
    field: str = "text"

    def open(self, person):
        page = BeautifulSoup(person.client.get(self.url).text, "html.parser")
        form = next(
            f for f in page.main("form") if f.select("input[name=was]") and f.select(f"textarea[name={self.field}]")
        )
        return form_with(f"<main>{form}</main>", "Save")

    def save(self, person, opened, text, **more):
        action, data = opened
        return person.client.post(action, data | {self.field: text} | more)

    def write(self, person, text):
        return self.save(person, self.open(person), text)


def entry(cast):
    row = save_entry(cast.ana, text=FIRST)
    urls = (cast.gm.url(route, row.uuid) for route in ("edit_entry", "entry_history"))
    return Prose(cast.ana, cast.gm, *urls, lambda: cast.campaign.entries.get().text)


def page(cast):
    row = save_page(cast.ana, name="Odo", text=FIRST)
    urls = (cast.gm.url(route, row.uuid) for route in ("edit_topic", "topic_history"))
    return Prose(cast.ana, cast.ben, *urls, lambda: cast.campaign.topics.get().text)


def post(cast):
    row = say(cast.ana, open_scene(cast.gm), FIRST)
    urls = (cast.gm.url(route, row.uuid) for route in ("edit_post", "post_history"))
    return Prose(cast.ana, cast.ana, *urls, lambda: Post.objects.get().text)


def notes(cast):
    who = cast.ana.traveller
    cast.ana.post("notes", who, text=FIRST)
    urls = (cast.gm.url(route, who) for route in ("sheet", "notes_history"))
    return Prose(cast.ana, cast.gm, *urls, lambda: Character.objects.get(piece__uuid=who).notes)


def town_line(cast):
    town = save_page(cast.gm, kind="town", name="Saltmere")
    cast.ana.post("add_line", town.uuid, heading="ruler", text=FIRST)
    history = cast.gm.url("line_history", town.lines.get().uuid)
    return Prose(cast.ana, cast.gm, cast.gm.url("topic", town.uuid), history, lambda: town.lines.get().text)


def adventure(cast):
    cast.gm.post("new_adventure", title="North", route=FIRST)
    rows = cast.campaign.adventures
    urls = (cast.gm.url(route, rows.get().uuid) for route in ("edit_adventure", "adventure_history"))
    return Prose(cast.gm, cast.gm, *urls, lambda: rows.get().route, "route")


def adventure_scene(cast):
    cast.gm.post("new_adventure", title="North")
    whole = cast.campaign.adventures.get()
    cast.gm.post("new_scene", whole.uuid, number=1, title="The ford", terrain="woods", happens=FIRST)
    urls = (cast.gm.url(route, whole.uuid, whole.scenes.get().uuid) for route in ("edit_scene", "scene_history"))
    return Prose(cast.gm, cast.gm, *urls, lambda: whole.scenes.get().happens, "happens")


def ryuujin(cast):
    cast.gm.do("ryuujin.describe", name="Ao", colour="blue", appearance=FIRST)
    urls = map(cast.gm.url, ("ryuujin", "ryuujin_history"))
    return Prose(cast.gm, cast.gm, *urls, lambda: cast.state.ryuujin.appearance, "appearance")


def gift(cast):
    cast.gm.do("ryuujin.describe", name="Ao", colour="blue")
    made = cast.gm.do("ryuujin.write", kind="blessing", name="Luck", text=FIRST, effects="heal 2")
    history = cast.gm.url("gift_history", made.new_id)
    return Prose(cast.gm, cast.gm, cast.gm.url("ryuujin"), history, lambda: cast.state.ryuujin.gifts[0].text)


@pytest.fixture(params=[entry, page, post, notes, town_line, adventure, adventure_scene, ryuujin, gift])
def prose(request, cast):
    return request.param(cast)


def soup(reply):
    return BeautifulSoup(reply.text, "html.parser")


def read(person, url):
    reply = person.client.get(url)
    assert reply.status_code == 200
    return soup(reply)


def version_urls(person, history):
    """Of all but the present one, newest first."""
    return [history + link["href"] for link in read(person, history).select(".version a[href^='?version']")]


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


def test_a_players_edit_merges_with_a_gms_new_secret_and_never_shows_it(cast):
    prose = entry(cast)
    opened, gms = prose.open(cast.ana), prose.open(cast.gm)
    prose.write(cast.gm, FIRST.replace("fed us.", "fed us. {{Poison.}}"))

    prose.save(cast.ana, opened, "Odo fed us.\n\nWe left at dawn.\n\nWe slept.")
    prose.save(cast.gm, gms, FIRST + " {{For ever.}}")

    assert prose.open(cast.gm)[1]["text"] == ["Odo fed us. {{Poison.}}\n\nWe left at dawn.\n\nWe slept. {{For ever.}}"]
    assert [version.b.text for version in read(cast.ana, prose.history).select(".version")] == ["ana", "ana"]


def test_a_second_gms_open_form_does_not_publish_a_page_that_was_hidden_meanwhile(cast):
    row = save_page(cast.gm, name="Odo", text=FIRST)
    opened = cast.gm.read("edit_topic", row.uuid)
    save_page(cast.gm, row, secret="on")

    send(cast.gm, opened, "Save the page", text=f"{FIRST} Well.")

    assert cast.campaign.topics.values_list("secret", "text").get() == (True, f"{FIRST} Well.")


def all_that_is_read(person, history):
    return "".join(read(person, url).text for url in (history, *version_urls(person, history)))


@pytest.mark.parametrize(
    "hidden",
    [
        pytest.param("We met {{the traitor}} Odo at the mill.", id="in braces"),
        pytest.param("We met Odo at the mill.\n\n{{The traitor}}", id="moved"),
        pytest.param("We met {{the traitor, paid in silver by the Duke each spring,}} Odo at the mill.", id="added to"),
        pytest.param("{{We met the traitor Odo at the old mill, by night.}}", id="reworded"),
    ],
)
def test_words_that_a_gm_makes_secret_leave_the_versions_that_players_read(cast, hidden):
    prose = entry(cast)
    prose.write(cast.gm, f"{FIRST}\n\nWe met the traitor Odo at the mill.")
    slip = cast.campaign.versions.first()

    prose.write(cast.gm, f"{FIRST}\n\n{hidden}")
    prose.write(cast.ana, "Retold.")

    assert ["traitor" in all_that_is_read(one, prose.history) for one in (cast.ana, cast.gm)] == [False, True]
    assert cast.ana.client.get(prose.history, {"version": slip.uuid}).status_code == 404
    assert "Odo fed us." in read(cast.ana, version_urls(cast.ana, prose.history)[-1]).text


MILL = "Odo fed us at the mill. He is the traitor who sold the map."
WHOLE = f"We left.\n\n{MILL}\n\nWe crossed the river.\n\nWe slept."


@pytest.mark.parametrize("hidden", [MILL, "He is the traitor who sold the map.", "traitor"])
@pytest.mark.parametrize(
    ("edit", "changed"),
    [
        pytest.param(f"We left.\n\nWe crossed the river.\n\nWe slept.\n\n{MILL}", False, id="moved"),
        pytest.param("We left. He is the traitor who sold the map.\n\nOdo fed us at the mill.", False, id="split"),
        pytest.param(WHOLE.replace("map", "chart"), True, id="reworded"),
    ],
)
def test_a_players_open_form_does_not_publish_what_a_gm_has_hidden_meanwhile(cast, hidden, edit, changed):
    prose = entry(cast)
    prose.write(cast.ana, WHOLE)
    opened = prose.open(cast.ana)
    prose.write(cast.gm, WHOLE.replace(hidden, "{{" + hidden + "}}"))

    reply = prose.save(cast.ana, opened, edit)
    if soup(reply).select(".clash"):
        cast.ana.client.post(*answered(reply, "mine"))

    (for_the_gm,) = prose.open(cast.gm)[1]["text"]
    assert ("traitor" in prose.stored(), "{{" + hidden + "}}" in for_the_gm) == (False, True)
    assert ("{{ana: He is the traitor who sold the chart.}}" in for_the_gm) == changed


def test_secrets_return_to_paragraphs_that_a_player_cut_and_brought_back(cast):
    prose, typed = entry(cast), "We left.\n\nOdo fed us. {{Poison.}}\n\nWe crossed the river. {{Leeches.}}\n\nWe slept."
    prose.write(cast.gm, typed)
    public = prose.stored()

    for text in ("Oops.", public):
        prose.write(cast.ana, text)

    assert prose.open(cast.gm)[1]["text"] == [typed]


def test_a_text_that_is_too_long_only_with_its_secrets_is_still_edited(cast):
    prose = entry(cast)
    prose.write(cast.gm, "Words. {{" + "s" * 1_500 + "}}")
    prose.write(cast.ana, "Words. " + "w" * 99_900)

    prose.write(cast.gm, prose.open(cast.gm)[1]["text"][0].replace("Words", "More words"))

    assert prose.stored().startswith("More words.")
    assert "at most" in prose.write(cast.gm, "x" * 110_000).text


def test_a_name_behind_other_words_is_not_shown_to_players_when_its_page_is_secret(cast):
    scene = open_scene(cast.gm)
    said = say(cast.gm, scene, "Enter [[Duke Aldric|a hooded stranger]].")
    save_entry(cast.gm, text=said.text)
    save_page(cast.gm, name="Duke Aldric", secret="on")

    pages = [cast.ben.read("post_history", said.uuid), cast.ben.read("thread", scene.uuid), cast.ben.read("people")]

    assert (["Aldric" in one for one in pages], "a hooded stranger" in pages[0]) == ([False] * 3, True)


def test_the_editor_of_a_hidden_page_is_blank_and_has_the_same_draft(cast):
    prose = page(cast)
    key = read(cast.ana, prose.url).select_one("[data-draft]")["data-draft"]
    save_page(cast.gm, cast.campaign.topics.get(), secret="on")

    reply = cast.ana.client.get(prose.url)

    assert (reply.status_code, soup(reply).select_one("[data-draft]")["data-draft"]) == (404, key)
    assert "Odo" not in reply.text


def test_a_gm_hides_a_version_and_shows_it_again(cast):
    prose = entry(cast)
    prose.write(cast.gm, "Retold.")
    row = cast.campaign.entries.get()

    cast.gm.tap("Hide it from players", "entry_history", row.uuid)
    assert "Odo" not in all_that_is_read(cast.ana, prose.history)

    cast.gm.tap("Show it to players", "entry_history", row.uuid)
    assert "Odo" in all_that_is_read(cast.ana, prose.history)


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


def hide_page(cast, prose):
    save_page(cast.gm, cast.campaign.topics.get(), secret="on", text=FIRST.replace("dawn", "SPOILER"))


def remove_page(cast, prose):
    prose.write(cast.gm, FIRST.replace("dawn", "SPOILER"))
    cast.gm.post("remove_topic", cast.campaign.topics.get().uuid)


def remove_entry(cast, prose):
    prose.write(cast.gm, FIRST.replace("dawn", "SPOILER"))
    cast.gm.post("remove_entry", cast.campaign.entries.get().uuid)


def hide_line(cast, prose):
    prose.save(cast.gm, prose.open(cast.gm), FIRST.replace("dawn", "SPOILER"), secret="on")


@pytest.mark.parametrize(
    ("kind", "hide"), [(page, hide_page), (page, remove_page), (entry, remove_entry), (town_line, hide_line)]
)
def test_an_edit_to_what_a_gm_has_hidden_meanwhile_reaches_the_gm_alone(cast, kind, hide):
    prose = kind(cast)
    action, data = prose.open(cast.ana)
    hide(cast, prose)

    reply = cast.ana.client.post(action, data | {"text": FIRST.replace("slept", "sang")}, follow=True)

    assert prose.stored() == "We left at SPOILER.\n\nOdo fed us.\n\nWe sang."
    assert ("passed to the GM" in reply.text, "SPOILER" in reply.text) == (True, False)
    assert cast.ana.client.get(prose.history).status_code == 404
    assert ["saved an edit" in one.read("log") for one in (cast.gm, cast.ana)] == [True, False]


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


def test_a_secret_that_is_not_closed_is_refused_in_any_text(cast):
    text = "Kind. {{A spy."

    replies = [
        cast.gm.post("notes", cast.ana.traveller, text=text),
        cast.gm.post("new_adventure", title="North", goal=text),
    ]

    assert ["A secret is not closed" in reply.text for reply in replies] == [True] * 2
