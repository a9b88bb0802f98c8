"""A scene read as a story, and as a chapter of the book."""

import pytest
from bs4 import BeautifulSoup

from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.exchange.book.models import Publication
from campaign.journal import stories
from campaign.journal.link_index import LinkIndex
from campaign.journal.links import Links
from campaign.journal.threads.models import Post
from tests.web.bodies import body
from tests.web.diary import save_entry, save_page, upload
from tests.web.inputs import picture
from tests.web.scenes import open_scene, say, soup, words

COPIES = ("book_whole", "book_html", "book_md", "book_zip")


@pytest.fixture
def scene(any_cast):
    scene = open_scene(any_cast.gm)
    say(any_cast.gm, scene, "The river is high. {{It hides a troll.}}")
    say(any_cast.gm, scene, "Two coins.", voice="npc", speaker="Odo")
    say(any_cast.gm, scene, "Each.", voice="npc", speaker="Odo")
    say(any_cast.ana, scene, "Back after dinner", voice="ooc")
    say(any_cast.gm, scene, "You smell smoke.", to=[any_cast.ana])
    return scene


def told(person, name, *args, **query):
    return words(soup(person, name, *args, **query).select(".passage :is(b, .prose)"))


def test_a_story_is_the_same_for_everyone_and_so_is_its_chapter(any_cast, scene):
    any_cast.ana.tap("Make it a chapter", "story", scene.uuid)

    chapter = any_cast.campaign.entries.get()
    assert chapter.title == "The ford"
    for person in (any_cast.gm, any_cast.ana, any_cast.reader):
        for page in (("story", scene.uuid), ("entry", chapter.uuid), ("diary",), ("book_entry", 1)):
            assert told(person, *page) == ["The river is high.", "Odo", "Two coins.", "Each."]
    for text in (body(any_cast.gm.get(name)) for name in COPIES):
        assert [one for one in ("Two coins.", "troll", "dinner", "smoke") if one in text] == ["Two coins."]


def test_a_chapter_is_made_once_and_follows_its_scene(any_cast, scene):
    gm, (first, second, third, *_rest) = any_cast.gm, scene.posts.all()
    for person in (any_cast.ana, any_cast.ana, gm):
        person.post("make_chapter", scene.uuid)
    gm.post("edit_post", first.uuid, text="The river is {{high}} brown.")
    gm.post("remove_post", second.uuid)
    gm.post("edit_post", third.uuid, text="Free today.")
    say(gm, scene, "We cross.")

    assert any_cast.campaign.entries.count() == 1
    assert told(gm, "book_entry", 1) == ["The river is brown.", "Odo", "Free today.", "We cross."]


def test_only_a_gm_brings_back_a_chapter_that_a_gm_removed(any_cast, scene):
    gm, entries = any_cast.gm, any_cast.campaign.entries
    any_cast.ana.post("make_chapter", scene.uuid)
    gm.post("remove_entry", entries.get().uuid)
    save_entry(gm, number=1, title="Another", text="Words")

    any_cast.ana.post("make_chapter", scene.uuid)
    assert "only a GM can bring it back" in any_cast.ana.read("story", scene.uuid)
    assert "Two coins." not in body(gm.get("book_md"))
    gm.post("make_chapter", scene.uuid)
    assert entries.get(thread=scene.uuid, removed=False).number == 2


def test_a_scene_with_nothing_to_tell_makes_no_chapter(cast):
    scene = open_scene(cast.gm)
    say(cast.gm, scene, "Psst", to=[cast.ana])

    cast.gm.post("make_chapter", scene.uuid)

    assert not cast.campaign.entries.exists()


def test_a_chapter_takes_a_title_and_a_foreword_and_needs_none(any_cast, scene):
    any_cast.gm.post("make_chapter", scene.uuid)
    chapter = any_cast.campaign.entries.get()

    save_entry(any_cast.gm, chapter, title="High water", text="")
    assert "High water" in any_cast.ana.read("book")
    save_entry(any_cast.gm, chapter, text="It had rained all week.")
    text = body(any_cast.ana.get("book_md"))
    assert text.index("It had rained") < text.index("The river is high.") < text.index("**Odo**")


def test_a_scene_longer_than_any_entry_is_paged_on_screen_and_whole_in_a_copy(cast):
    scene, count = open_scene(cast.gm), stories.POSTS_A_PAGE + 5
    Post.objects.bulk_create(
        Post(thread=scene, voice="narrator", text=f"Beat{n}. " + "la " * 400) for n in range(count)
    )
    cast.gm.post("make_chapter", scene.uuid)

    assert [len(told(cast.ana, "book_entry", 1, page=page)) for page in (1, 2, "x")] == [100, 5, 100]
    assert len(told(cast.ana, "diary")) == 3
    assert body(cast.ana.get("book_md")).count("Beat") == count


def test_a_posts_links_lead_to_the_appendix_and_back(cast):
    page, scene = save_page(cast.gm, name="Odo", text="A ferryman."), open_scene(cast.gm)
    say(cast.gm, scene, "Here comes [[Odo]].")
    cast.gm.post("make_chapter", scene.uuid)

    assert soup(cast.ana, "book_entry", 1).select_one(".passage a.name")["href"].endswith("-odo")
    assert "The ford" in cast.ana.read("topic", page.uuid)
    assert "A ferryman." in body(cast.ana.get("book_md", first=1))


def test_a_story_has_no_dice_and_no_marks_for_mentions(cast):
    scene = open_scene(cast.gm)
    say(cast.gm, scene, "@Anabel leaps [[2d6+1]], and ||lands||.")
    say(cast.ben, scene, "[[1d20]]")
    say(cast.gm, scene, "Then it rains.")
    cast.gm.post("make_chapter", scene.uuid)

    assert told(cast.ana, "story", scene.uuid) == ["Anabel leaps, and lands.", "Then it rains."]
    assert "Anabel leaps, and lands.\n\nThen it rains." in body(cast.ana.get("book_md"))
    assert LinkIndex(Links(Viewer(cast.gm.member))).wanted() == []


def test_a_download_holds_a_speakers_face_once(cast):
    who, scene = cast.ana.traveller, open_scene(cast.gm)
    cast.ana.post("portrait", who, portrait=picture())
    for _turn in range(3):
        say(cast.ana, scene, "I wade in.", voice=who)
        say(cast.gm, scene, "It is cold.")
    cast.gm.post("make_chapter", scene.uuid)

    assert len(soup(cast.ana, "book_entry", 1).select(".face img")) == 3
    assert body(cast.ana.get("book_html", first=1)).count("WEBP") == 1


def test_the_book_has_its_cover_and_its_chapters_pictures_and_no_other_scenes(cast):
    cover, head, face, *others = (upload(cast.gm, size=(40, height)) for height in range(20, 26))
    told_scene, other = open_scene(cast.gm), open_scene(cast.gm, "Untold")
    Campaign.objects.update(picture=cover)
    save_page(cast.gm, name="Odo", text=f"![](img:{face})")
    say(cast.gm, told_scene, "Two coins.", voice="npc", speaker="Odo")
    for scene, code in ((told_scene, head), (other, others[0])):
        cast.campaign.threads.filter(pk=scene.pk).update(picture=code)
    Post.objects.create(thread=told_scene, voice="ooc", text=f"![](img:{others[1]})")
    Post.objects.create(thread=told_scene, voice="narrator", whisper=True, text=f"![](img:{others[2]})")
    cast.gm.post("make_chapter", told_scene.uuid)
    link = f"/book/{Publication.objects.create(campaign=cast.campaign).token}/"

    codes = (cover, head, face, *others)
    assert [cast.visitor.client.get(f"{link}pictures/{code}/").status_code for code in codes] == [200] * 3 + [404] * 3
    page = BeautifulSoup(body(cast.ana.get("book_whole")), "html.parser")
    assert [image["src"].split("/")[-2] for image in page.select(":is(.plate, .headpiece, .face) img")] == [*codes[:3]]
    assert [code in body(cast.ana.get("book_zip")) for code in codes] == [True] * 3 + [False] * 3


@pytest.mark.parametrize("page", [{"kind": "place"}, {"kind": "person", "secret": "some"}])
def test_a_speaker_in_a_story_has_only_the_face_of_a_person_whom_everyone_knows(cast, page):
    save_page(cast.gm, name="Odo", picture=upload(cast.gm), readers=cast.ana.member.uuid, **page)
    scene = open_scene(cast.gm)
    say(cast.gm, scene, "Two coins.", voice="npc", speaker="Odo")
    cast.gm.post("make_chapter", scene.uuid)

    assert soup(cast.ana, "story", scene.uuid).select(".face img") == []
    assert soup(cast.ana, "book_entry", 1).select(".face img") == []
