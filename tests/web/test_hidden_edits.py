"""Merging edits and keeping versions never shows a player what a GM has hidden."""

import pytest

from tests.web.diary import save_entry, save_page, send
from tests.web.pages import has_word
from tests.web.prose import (
    FIRST,
    all_that_is_read,
    entry,
    page,
    read,
    soup,
    town_line,
    version_urls,
)
from tests.web.scenes import open_scene, say
from tests.web.test_versions import (
    answered,
)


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
    assert not has_word(reply.text, "Odo")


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


def test_a_secret_that_is_not_closed_is_refused_in_any_text(cast):
    text = "Kind. {{A spy."

    replies = [
        cast.gm.post("notes", cast.ana.traveller, text=text),
        cast.gm.post("new_adventure", title="North", goal=text),
    ]

    assert ["A secret is not closed" in reply.text for reply in replies] == [True] * 2
