import pytest

from tests.web.diary import save_entry, save_page, send, shown, upload
from tests.web.inputs import picture


@pytest.fixture
def page(cast):
    """Only Ana reads it, and it links to a page that everyone does."""
    cast.inn = save_page(cast.gm, name="The inn", kind="place")
    typed = {"text": "A ferryman of [[The inn]]. {{A thief.}}", "picture-upload": picture()}
    return save_page(cast.gm, name="Odoric", secret="some", readers=cast.ana.member.uuid, **typed)


def read_by(cast, page):
    return [one.get("topic", page.uuid).status_code == 200 for one in (cast.ana, cast.ben, cast.reader)]


def test_only_its_readers_find_it_anywhere(cast, page):
    entry = save_entry(cast.ben, text="We met [[Odoric]].")
    places = [("people",), ("topic", cast.inn.uuid), ("entry", entry.uuid), ("topic_history", page.uuid)]

    def found(person):
        pages = [person.get(*place).text for place in places] + [person.read("search", q="ferryman")]
        assert not any("thief" in text for text in pages)
        links = [f'href="{person.url("topic", page.uuid)}' in text for text in pages]
        return [
            *links,
            "Odoric" in person.read("suggestions"),
            person.get("illustration", page.picture).status_code == 200,
        ]

    assert (found(cast.ana), found(cast.ben)) == ([True] * 7, [False] * 7)
    cast.gm.post("preview", on=1)
    assert cast.gm.get("topic", page.uuid).status_code == 404


def test_a_reader_is_told_that_it_is_private_and_never_that_it_is_the_gms(cast, page):
    pages = [cast.ana.read("people"), cast.ana.read("topic", page.uuid), cast.ana.read("edit_topic", page.uuid)]
    pages += [cast.ana.read("topic_history", page.uuid), cast.ana.read("search", q="ferryman")]

    assert ["data-secret" in text for text in pages] == [False] * 5
    assert shown(cast.ana, ".topic .chip", "topic", page.uuid) == ["Not everyone has this"]
    assert shown(cast.gm, ".topic .chip", "topic", page.uuid) == ["Anabel (ana)"]


def test_a_readers_edit_keeps_who_reads_it_and_stirs_only_them(cast, page):
    before = cast.ana.revision(), cast.ben.revision()

    saved = save_page(cast.ana, page, text="A kind ferryman.", secret="", readers=cast.ben.member.uuid)

    assert (read_by(cast, page), saved.picture, len(saved.secrets)) == ([True, False, False], page.picture, 1)
    assert (cast.ana.revision() > before[0], cast.ben.revision()) == (True, before[1])


def test_a_new_reader_does_not_get_the_versions_written_for_others(cast, page):
    save_page(cast.gm, page, text="A boatman.")
    assert "ferryman" in cast.ana.read("topic_history", page.uuid)

    save_page(cast.gm, page, readers=[cast.ana.member.uuid, cast.ben.member.uuid])

    assert read_by(cast, page) == [True, True, False]
    assert "ferryman" not in cast.ben.read("topic_history", page.uuid)


def test_a_form_that_was_open_for_long_keeps_a_reader_who_was_added_meanwhile(cast, page):
    opened = cast.gm.read("edit_topic", page.uuid)
    cast.gm.post("show_players", page=page.uuid, to=cast.ben.member.uuid)

    send(cast.gm, opened, "Save the page", text="A boatman.")

    assert read_by(cast, page) == [True, True, False]


def test_some_players_must_name_one_and_the_picture_outlasts_the_error(cast):
    reply = save_page(cast.gm, name="Odoric", secret="some", **{"picture-upload": picture()})
    assert "Choose at least one player." in reply.text

    send(cast.gm, reply.text, "Save the page", readers=cast.ben.member.uuid)

    saved = cast.campaign.topics.get()
    assert (saved.picture, read_by(cast, saved)) == (cast.campaign.illustrations.get().code, [False, True, False])


def test_restoring_a_version_brings_back_its_picture_and_keeps_the_readers(cast, page):
    first = cast.campaign.versions.filter(subject=f"page:{page.uuid}").get()
    assert save_page(cast.gm, page, picture=upload(cast.gm, (31, 31))).picture != page.picture

    send(cast.gm, cast.gm.read("topic_history", page.uuid, version=first.uuid), "Restore")

    assert (cast.campaign.topics.get(pk=page.pk).picture, read_by(cast, page)) == (page.picture, [True, False, False])
