"""Places inside places, relations, mentions, and links that survive a rename."""

import pytest

from campaign.journal.models import Entry
from tests.web.diary import save_entry, save_page, shown, steady
from tests.web.scenes import open_scene, say, soup


def leads_to(person, route, *args, **query):
    """The words of each link in a page's prose, and where it leads."""
    return [(link.text, link["href"]) for link in soup(person, route, *args, **query).select(".prose a")]


def test_a_place_lies_inside_another_and_never_inside_itself(any_cast):
    ana = any_cast.ana
    land = save_page(ana, kind="world", name="Terra")
    town = save_page(ana, kind="town", name="Ash", parent=land.uuid)
    smith = save_page(ana, name="Osian", parent=town.uuid)

    assert shown(any_cast.reader, ".breadcrumbs a", "topic", smith.uuid) == ["Terra", "Ash"]
    assert shown(any_cast.reader, ".inside b", "topic", town.uuid) == ["Osian"]
    assert "That place is inside this one" in save_page(ana, land, parent=town.uuid).text
    assert save_page(ana, smith, text="Tall.").parent == town.uuid


def test_a_secret_place_does_not_show_through_who_lives_there(cast):
    lair, smith = save_page(cast.gm, kind="place", name="Lair", secret="on"), save_page(cast.gm, name="Osian")
    routes = [("people",), *((route, smith.uuid) for route in ("topic", "edit_topic", "topic_history"))]
    cast.ana.member.refresh_from_db()
    before, revision = [steady(cast.ana.read(*route)) for route in routes], cast.ana.member.revision

    save_page(cast.gm, smith, parent=lair.uuid)

    cast.ana.member.refresh_from_db()
    assert ([steady(cast.ana.read(*route)) for route in routes], cast.ana.member.revision) == (before, revision)
    assert save_page(cast.ana, smith, text="Tall.").parent == lair.uuid


def test_a_player_who_closes_a_loop_through_a_secret_place_is_not_told_and_the_gm_loses_nothing(cast):
    wood = save_page(cast.gm, kind="place", name="Wood")
    lair = save_page(cast.gm, kind="place", name="Lair", secret="on", parent=wood.uuid)
    well = save_page(cast.gm, kind="place", name="Well", parent=lair.uuid)

    assert save_page(cast.ana, wood, parent=well.uuid).parent == well.uuid

    assert shown(cast.gm, ".breadcrumbs a", "topic", lair.uuid) == ["Well", "Wood"]
    assert shown(cast.gm, ".relations .grow", "topic", well.uuid) == ["Well was in Lair"]
    assert "Lair" not in cast.ana.read("topic", well.uuid)


def test_a_relation_is_on_both_pages_once_it_is_told(cast):
    osian, maren = (save_page(cast.gm, name=name) for name in ("Osian", "Maren"))
    cast.gm.tap("Add the relation", "topic", osian.uuid, label="spies on", other=maren.uuid, secret="on")
    assert "spies" not in cast.ana.read("topic", maren.uuid)

    cast.gm.tap("Tell the players", "topic", maren.uuid)

    for page in (osian, maren):
        assert shown(cast.ana, ".relations .grow", "topic", page.uuid) == ["Osian spies on Maren"]
    assert cast.ana.post("change_relation", osian.relations.get().uuid, remove=1).status_code == 404


def test_a_page_lists_posts_and_a_whisper_only_for_its_readers(cast):
    osian, scene = save_page(cast.gm, name="Osian"), open_scene(cast.gm, "Dusk")
    say(cast.ana, scene, "I greet [[Osian]].")
    say(cast.gm, scene, "Osian lies.", to=[cast.ben])
    cast.ana.post("notes", cast.ana.character, text="I owe [[Osian]].")

    assert shown(cast.ana, ".mentions small", "topic", osian.uuid) == ["I greet Osian."]
    assert shown(cast.ben, ".mentions small", "topic", osian.uuid) == ["Osian lies.", "I greet Osian."]
    assert soup(cast.ben, "topic", osian.uuid).select_one(".mentions a")["href"] == cast.ben.url(
        "sheet", cast.ana.character
    )


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("Osián's **Osian**, _OSIAN_ y el herrero.", "[[Osián]]'s **[[Osian]]**, _[[OSIAN]]_ y [[el herrero]]."),
        ("Osiano, osian, Osian_2, @Osian", None),
        ("`Osian` [Osian](https://x.org/Osian) https://x.org/Osian [[Maren|Osian]] Osian@x.org", None),
        ("```\nOsian\n```", None),
        ("Osian Hall is Osian's.", "Osian Hall is [[Osian]]'s."),
        ("Osian {{saw Osian}} and Osian", "[[Osian]] {{saw [[Osian]]}} and [[Osian]]"),
    ],
)
def test_only_whole_names_are_linked(cast, text, linked):
    osian = save_page(cast.gm, name="Osian", aliases="El herrero")
    save_page(cast.gm, name="Osian Hall")
    entry = save_entry(cast.gm, text=text)

    cast.gm.post("link_mentions", osian.uuid)

    assert soup(cast.gm, "edit_entry", entry.uuid).select_one("[name=text]").text.strip() == (linked or text)


def test_a_long_diary_is_listed_linked_and_taken_back_by_whoever_may_edit_it(cast, django_assert_max_num_queries):
    authors = [cast.ben.member] * 103 + [cast.gm.member]
    Entry.objects.bulk_create(
        Entry(campaign=cast.campaign, number=n, title="Day", text="We met Osian.", author=author)
        for n, author in enumerate(authors, 1)
    )
    osian = save_page(cast.gm, name="Osian")
    with django_assert_max_num_queries(60):  # and none for each entry
        assert len(shown(cast.ben, ".mentions a", "topic", osian.uuid)) == 104

    cast.ben.tap("Link the mentions", "topic", osian.uuid)
    assert cast.campaign.entries.filter(text="We met [[Osian]].").count() == 103

    save_entry(cast.ben, cast.campaign.entries.get(number=1), text="We met [[Osian]] twice.")
    cast.ben.tap("Take back the new links", "topic", osian.uuid)
    assert list(cast.campaign.entries.filter(text__contains="[[").values_list("number", flat=True)) == [1]


def test_a_secret_page_is_linked_only_inside_secrets(cast):
    osian, entry = save_page(cast.gm, name="Osian", secret="on"), save_entry(cast.gm, text="Osian. {{Osian!}}")

    cast.gm.post("link_mentions", osian.uuid)

    entry.refresh_from_db()
    assert (entry.text, entry.secrets) == ("Osian.", [[6, " {{[[Osian]]!}}"]])


def test_links_survive_a_rename_when_another_page_takes_the_name(cast):
    gm, scene = cast.gm, open_scene(cast.gm)
    first = save_page(gm, name="Mayor", aliases="Boss")
    entry = save_entry(gm, text="[[mayor]] once.")
    save_entry(gm, entry, text="[[mayor]] and [[Boss|her]] {{and [[Mayor]]}} again.")
    version = cast.campaign.versions.filter(subject=f"entry:{entry.uuid}").last()
    say(cast.ana, scene, "Hello, [[Mayor]].")
    cast.ana.post("notes", cast.ana.character, text="See [[Mayor]].")

    save_page(gm, first, name="Maren", aliases="")
    second = save_page(cast.ana, name="Mayor", aliases="Boss")

    old = gm.url("topic", first.uuid)
    assert leads_to(gm, "entry", entry.uuid) == [("mayor", old), ("her", old), ("Mayor", old)]
    assert leads_to(gm, "thread", scene.uuid) == leads_to(gm, "sheet", cast.ana.character) == [("Mayor", old)]
    assert leads_to(gm, "entry_history", entry.uuid, version=version.uuid) == [("mayor", old)]
    assert leads_to(gm, "entry", save_entry(gm, text="[[Mayor]]").uuid) == [("Mayor", gm.url("topic", second.uuid))]


def test_taking_the_former_name_of_a_secret_page_changes_nothing_that_players_read(cast):
    hidden = save_page(cast.gm, name="Mayor", secret="on")
    entry = save_entry(cast.gm, text="[[Mayor]] {{[[Mayor]]}}")
    save_page(cast.gm, hidden, name="Vampire")

    save_page(cast.ana, name="Mayor")

    entry.refresh_from_db()
    assert (entry.text, entry.secrets) == ("[[Mayor]]", [[9, " {{[[Vampire|Mayor]]}}"]])
