"""The headings of towns and worlds."""

from tests.web.diary import save_page, shown, upload
from tests.web.pages import form_with
from tests.web.scenes import soup


def town(cast):
    return save_page(cast.ana, kind="town", name="Saltmere")


def test_two_people_write_under_one_heading_at_once_and_a_double_tap_adds_once(cast):
    place = town(cast)
    opened = [(person, *form_with(person.read("topic", place.uuid), "Add")) for person in (cast.ana, cast.ben)]

    for person, action, data in opened * 2:
        person.client.post(action, data | {"text": f"Cats, says {person.user.username}"})

    assert [line.text for line in place.lines.all()] == ["Cats, says ana", "Cats, says ben"]
    assert "Cats, says ben" in cast.reader.read("topic", place.uuid)


def test_a_line_is_its_authors_and_the_gms_and_neither_overwrites_the_other(cast):
    place = town(cast)
    cast.ana.post("add_line", place.uuid, heading="ruler", text="A goose")
    line = place.lines.get()
    action, stale = form_with(cast.ana.read("topic", place.uuid), "Save")

    assert cast.ben.post("edit_line", line.uuid, text="Mine").status_code == 404
    assert cast.reader.post("add_line", place.uuid, heading="ruler", text="Me").status_code == 403
    cast.gm.tap("Save", "topic", place.uuid, text="Two geese")
    warned = cast.ana.client.post(action, stale | {"text": "A swan"}, headers={"HX-Request": "true"})

    line.refresh_from_db()
    assert (warned.status_code, line.text, line.author_name) == (409, "Two geese", "ana, gm")


def test_a_removed_line_and_a_removed_place_come_back(cast):
    place = town(cast)
    cast.ana.post("add_line", place.uuid, heading="ruler", text="A goose")
    cast.ana.tap("Remove", "topic", place.uuid)
    assert "A goose" not in cast.ben.read("topic", place.uuid)

    cast.ana.tap("Restore", "topic", place.uuid)
    cast.gm.post("remove_topic", place.uuid)
    cast.gm.tap("Restore", "places")

    assert "A goose" in cast.ben.read("topic", place.uuid)


def test_a_line_takes_markup_links_secrets_and_pictures(cast):
    place, mayor, code = town(cast), save_page(cast.gm, name="Mayor"), upload(cast.gm)
    cast.gm.post("add_line", place.uuid, heading="ruler", text=f"The **old** [[Mayor]] {{{{a spy}}}} ![](img:{code})")

    line = soup(cast.ana, "topic", place.uuid).select_one(".line")

    assert (line.strong.text, line.a["href"]) == ("old", cast.ana.url("topic", mayor.uuid))
    assert "spy" not in str(line)
    assert cast.ana.get("illustration", code).status_code == 200
    assert shown(cast.gm, ".line span[data-secret]", "topic", place.uuid) == ["a spy"]


def test_a_page_keeps_its_lines_when_it_becomes_another_kind(cast):
    place = town(cast)
    cast.ana.post("add_line", place.uuid, heading="ruler", text="A goose")

    save_page(cast.ana, place, kind="place")

    assert shown(cast.ben, ".heading-lines h2", "topic", place.uuid) == ["Ruler"]
