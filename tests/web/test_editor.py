"""What the editor asks the server for, and a post's picture without JavaScript."""

from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.journal import markup
from campaign.journal.threads.models import Post
from tests.web.diary import save_page
from tests.web.inputs import picture
from tests.web.scenes import open_scene, soup


def suggested(person, kind):
    return [option["data-name"] for option in soup(person, "suggestions").select(f"[data-kind={kind}]")]


def test_suggestions_are_the_other_members_and_the_pages_that_one_may_read(any_cast):
    save_page(any_cast.gm, name="The mill")
    save_page(any_cast.gm, name="The traitor", secret="on")

    assert {"Benito", "ben", "gm"} <= set(suggested(any_cast.ana, "person")) - {"Anabel", "ana"}
    assert suggested(any_cast.ana, "page") == ["The mill", "Anabel", "Benito"]
    assert soup(any_cast.gm, "suggestions").select_one("[data-secret]")["data-name"] == "The traitor"


def test_a_pasted_picture_is_its_senders_until_it_is_posted(cast):
    mark = cast.ana.post("add_picture", picture=picture()).json()["mark"]
    (code,) = markup.placed_codes(mark)
    assert [person.get("illustration", code).status_code for person in (cast.ana, cast.ben)] == [200, 404]

    cast.ana.post("thread", open_scene(cast.gm).uuid, text=mark)
    assert cast.ben.get("illustration", code).status_code == 200


def test_a_file_that_is_no_picture_is_refused_and_the_words_stay(cast):
    def junk():
        return SimpleUploadedFile("map.png", b"no picture")

    problem = cast.ana.post("add_picture", picture=junk()).json()["problem"]
    reply = cast.ana.post("table_post", text="Look here", **{"attached-upload": junk()})

    assert (reply.status_code, Post.objects.count()) == (422, 0)
    assert problem in reply.text
    assert "Look here" in reply.text


def test_without_javascript_a_picture_comes_with_the_post(cast):
    cast.ana.post("table_post", text="Look here", **{"attached-upload": picture()})

    assert Post.objects.get().text == f"Look here\n\n![](img:{cast.campaign.illustrations.get(fresh=False).code})"
