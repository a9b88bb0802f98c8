import io

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.core import illustrations
from campaign.journal import markup
from tests.web.diary import save_entry, save_page, send, shown, typed_text, upload
from tests.web.inputs import picture


def served(cast, code):
    return [person.get("illustration", code).status_code == 200 for person in (cast.gm, cast.ana, cast.ben)]


def test_a_picture_goes_at_the_end_and_nothing_typed_is_lost_or_saved(cast):
    typed = {"text": "One 🎲.\r\n\r\nTwo.", "caption": "A [big] [[Map]]", "days": "Thaw"}

    reply = send(cast.ana, cast.ana.read("new_entry"), "Add the picture", pictures=picture(), **typed)

    code = cast.campaign.illustrations.get().code
    assert typed_text(reply) == f"One 🎲.\n\nTwo.\n\n![A \\[big\\] [[Map]]](img:{code})"
    main = BeautifulSoup(reply.text, "html.parser").main
    assert (main.select_one("[name=days]")["value"], main.select(".error")) == ("Thaw", [])
    assert (cast.campaign.entries.count(), served(cast, code)) == (0, [True, True, False])


def test_pictures_chosen_and_not_added_are_saved_with_the_entry_and_only_once(cast):
    page = cast.ana.read("new_entry")

    for _ in range(2):
        files = [picture((30, 20)), picture((20, 30))]
        reply = send(cast.ana, page, "Save the entry", title="A", text="B", caption="A map", pictures=files)

    assert (reply.status_code, cast.campaign.illustrations.count()) == (302, 2)
    assert shown(cast.reader, "figure:has(img) figcaption", "diary") == ["A map", ""]


@pytest.mark.parametrize(("size", "stored"), [((4000, 1000), (1600, 400)), ((200, 300), (200, 300))])
def test_a_picture_is_written_anew_and_keeps_its_proportions(cast, size, stored):
    image = Image.open(io.BytesIO(cast.ana.get("illustration", upload(cast.ana, size)).content))

    assert (image.format, image.size) == ("WEBP", stored)


def test_a_file_that_is_no_picture_is_named_and_the_rest_is_kept(cast):
    files = [SimpleUploadedFile("notes.jpg", b"words"), picture()]

    reply = save_entry(cast.ana, text="Every word", pictures=files)

    assert "notes.jpg: That file is not a picture." in reply.text
    assert typed_text(reply).startswith("Every word\n\n![](img:")


def test_a_player_gets_a_picture_only_while_they_can_read_a_text_that_places_it(cast):
    code = upload(cast.ana)
    line = markup.picture(code, "A map")
    entry = save_entry(cast.ana, text=line)
    assert served(cast, code) == [True, True, True]

    cast.gm.post("remove_entry", entry.uuid)
    assert served(cast, code) == [True, False, False]

    cast.gm.post("remove_entry", entry.uuid, restore=1)
    save_entry(cast.gm, entry, text=f"Words. {{{{{line}}}}}")
    topic = save_page(cast.gm, name="Odo", text=line, secret="on")
    assert served(cast, code) == [True, False, False]

    save_page(cast.gm, topic, secret="")
    assert served(cast, code) == [True, True, True]


def test_a_kept_picture_is_checked_again_before_it_is_shown(cast):
    code = upload(cast.gm)
    entry = save_entry(cast.gm, text=markup.picture(code))
    url, headers = cast.ana.url("illustration", code), {"If-None-Match": f'W/"{code}"'}
    assert cast.ana.client.get(url, headers=headers).status_code == 304

    cast.gm.post("remove_entry", entry.uuid)

    assert cast.ana.client.get(url, headers=headers).status_code == 404


def test_typing_the_code_of_a_hidden_picture_does_not_bring_it_back(cast):
    for code in (upload(cast.gm), "0123456789"):
        assert "is not available" in save_entry(cast.ana, text=markup.picture(code)).text
        assert cast.ana.get("illustration", code).status_code == 404


def test_a_caption_may_hold_links_and_brackets(cast):
    entry = save_entry(cast.ana, pictures=picture(), caption="[[Odo]] [left]")

    assert shown(cast.ana, "figcaption, figcaption a", "entry", entry.uuid) == ["Odo [left]", "Odo"]


def test_a_secret_in_a_caption_is_one(cast):
    entry = save_entry(cast.gm, pictures=picture(), caption="A map {{forged}}")

    assert [shown(p, "figcaption", "entry", entry.uuid) for p in (cast.ana, cast.gm)] == [["A map"], ["A map forged"]]


def test_a_gm_is_offered_back_a_picture_that_was_taken_out(cast):
    entry = save_entry(cast.ana, pictures=picture())
    offer = f'value="{markup.picture(cast.campaign.illustrations.get().code)}"'
    assert offer not in cast.gm.read("new_entry")

    save_entry(cast.ana, entry, text="No picture.")

    assert [offer in person.read("new_entry") for person in (cast.gm, cast.ben)] == [True, False]


def kept(cast):
    return set(cast.campaign.illustrations.values_list("code", flat=True))


def test_unsaved_pictures_give_way_only_to_their_own_members_and_never_while_being_typed(cast, monkeypatch):
    monkeypatch.setattr(illustrations, "UNSAVED_KEPT", 1)
    bens, typed = upload(cast.ben), upload(cast.ana, (9, 9))
    files = [picture((side, side)) for side in (10, 11)]
    reply = cast.ana.post("new_entry", upload=1, text=markup.picture(typed), pictures=files)
    _typed, _abandoned, newest = markup.placed_codes(typed_text(reply))

    cast.ana.post("new_entry", preview=1, text=markup.picture(typed))

    assert kept(cast) == {bens, typed, newest}


def test_a_reader_cannot_upload(cast):
    assert cast.reader.post("new_entry", upload=1, pictures=picture()).status_code == 403
    assert not cast.campaign.illustrations.exists()
