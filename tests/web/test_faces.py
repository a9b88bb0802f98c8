"""The pictures of NPCs, scenes and the campaign."""

from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.table.television.models import TelevisionLink
from tests.web.diary import save_page, upload
from tests.web.inputs import picture
from tests.web.scenes import open_scene, say, soup


def sources(person, selector, route, *args):
    return [image["src"].split("/")[-2] for image in soup(person, route, *args).select(selector)]


def test_an_npc_speaks_with_the_portrait_of_their_page_whatever_it_is_called_later(cast):
    scene, page = open_scene(cast.gm), save_page(cast.gm, name="Odo", picture=upload(cast.gm))
    say(cast.gm, scene, "Hop in.", voice="npc:Odo")

    save_page(cast.gm, page, name="Odo the Elder")

    assert sources(cast.ana, ".post .portrait img", "table") == [page.picture]
    assert (
        sources(cast.ana, ".faces img", "people")
        == sources(cast.ana, ".likeness", "topic", page.uuid)
        == [page.picture]
    )


def test_a_secret_page_is_not_offered_as_a_voice_and_lends_its_face_only_to_its_readers(cast):
    scene = open_scene(cast.gm)
    page = save_page(cast.gm, name="Odo", picture=upload(cast.gm), secret="some", readers=cast.ana.member.uuid)
    assert "npc:Odo" not in cast.gm.read("thread", scene.uuid)

    say(cast.gm, scene, "Hop in.", voice="npc", speaker="Odo")
    save_page(cast.gm, page, name="Odo the Elder")

    faces = [sources(one, ".post .portrait img", "thread", scene.uuid) for one in (cast.ana, cast.ben)]
    assert faces == [[page.picture], []]
    assert sources(cast.gm, ".portrait[data-secret] img", "table") == [page.picture]


def test_the_campaigns_picture_is_on_home_and_the_television_until_the_scene_has_its_own(cast, client):
    screen = f"/tv/{TelevisionLink.objects.create(campaign=cast.campaign, language='en').token}/"
    cast.gm.post("settings", name="The Long Road", **{"picture-upload": picture()})
    cover = cast.campaign.illustrations.get().code
    assert [cover in page.text for page in (cast.reader.client.get("/"), client.get(screen))] == [True, True]
    assert cast.reader.get("illustration", cover).status_code == 200

    scene = open_scene(cast.gm)
    cast.gm.post("thread_picture", scene.uuid, **{"picture-upload": picture((50, 20))})

    (banner,) = sources(cast.ana, ".thread-banner", "table")
    assert (banner in client.get(screen).text, client.get(f"{screen}pictures/{banner}/").status_code) == (True, 200)
    assert sources(cast.ana, ".thread-banner", "threads") == sources(cast.ana, ".thread-banner", "thread", scene.uuid)


def test_a_scenes_picture_outlasts_a_bad_file_and_goes_when_it_is_removed(cast):
    scene, code = open_scene(cast.gm), upload(cast.gm)
    cast.gm.post("thread_picture", scene.uuid, picture=code)

    bad = {"picture": code, "picture-upload": SimpleUploadedFile("notes.png", b"words")}
    assert "not a picture" in cast.gm.post("thread_picture", scene.uuid, **bad).text
    assert sources(cast.ana, ".thread-banner", "table") == [code]

    cast.gm.post("thread_picture", scene.uuid, picture=code, **{"picture-remove": "on"})
    assert (sources(cast.ana, ".thread-banner", "table"), cast.ana.get("illustration", code).status_code) == ([], 404)
