"""Drafting an entry from the days, the fights and the posts."""

import re

from django.utils import translation

from campaign.core.models import Campaign
from campaign.journal import drafts
from campaign.journal.drafts import entry as drafted_entry
from campaign.journal.threads.models import Post
from campaign.table import demo
from tests.builders import Always, Faces
from tests.web.casts import PICKS
from tests.web.deeds import undo
from tests.web.diary import save_entry, save_page
from tests.web.maps import make_map, make_pin
from tests.web.scenes import open_scene, say


def text(cast, language="en"):
    with translation.override(language):
        return drafts.draft(cast.campaign).text


def save_draft(cast):
    initial = cast.ana.get("new_entry", draft="").context["form"].initial
    return save_entry(cast.ana, **{name: initial[name] or "" for name in ("number", "text", "covers", "covers_post")})


def test_a_monster_that_the_gm_strikes_down_is_credited_to_nobody(cast):
    cast.fight()
    cast.ana.do("fight.act", Faces(4, 4, 1), action="attack", target="A")
    cast.gm.do("fight.set", who="B", figure="hp", value=0)

    assert drafts.draft(cast.campaign).text.endswith("We saw one of the creatures go down.")


def test_a_draft_closes_a_fight_that_was_called_off(cast):
    cast.fight()
    cast.gm.do("fight.end", ending="called_off")

    assert drafts.draft(cast.campaign).text.endswith("The fight came to nothing.")


def test_a_draft_calls_a_renamed_place_by_its_present_name(cast):
    page = save_page(cast.gm, kind="town", name="There")
    save_page(cast.gm, kind="town", name="Oldport", aliases="Here")
    cast.set_out()

    save_page(cast.gm, page, name="Yonder")

    assert ("from Here to Yonder" in text(cast), "There" in text(cast)) == (True, False)


def test_a_draft_tells_the_days_in_sentences(cast):
    cast.set_out()
    cast.gm.do("day.finish", Always(3))
    cast.fight("wolf")
    cast.ana.do("fight.act", Faces(6, 6, 6, 6), action="attack", target="A")

    draft = drafts.draft(cast.campaign)

    assert draft.title == "Day 1"
    assert draft.text.split("\n\n") == [
        "Anabel and Benito joined the party.",
        "We set our course from Here to There, 90 km away.",
        "## Day 1",
        "The day dawned bright and clear, and our road ran through the woods. The march was hard on Anabel and Benito."
        " Anabel lost the way for a while, and we made only 15 km. The camp that Anabel made gave us little rest.",
        "That night we had to fight a creature that none of us could name."
        " Anabel brought down the creature. We won the fight.",
    ]


def test_a_draft_leaves_out_what_was_undone_and_what_is_already_told(cast):
    cast.set_out()
    save_draft(cast)
    cast.gm.do("day.finish", Always(1))
    undo(cast)
    assert "Nothing has happened since" in cast.ana.read("new_entry", draft="")

    cast.gm.do("day.finish", Always(4))
    assert drafts.draft(cast.campaign).text == "We made 30 km without a wrong turn. We slept soundly."


def test_names_in_a_draft_stay_as_they_are(cast, monkeypatch):
    monkeypatch.setattr("campaign.core.forms.nothing_hidden", str)  # older campaigns may have such a name
    cast.ana.do("traveller.create", name="*{{Odo}}* <b>", **PICKS)

    entry = save_draft(cast)

    assert re.search(r"Benito and \*\{\{Odo\}\}\* &lt;b&gt; joined", cast.ben.read("entry", entry.uuid))


def test_quiet_days_share_a_sentence_and_a_post_keeps_its_day_apart(cast):
    cast.gm.do("journey.plan", origin="Here", destination_name="There", terrain_0="woods", km_0=300)
    scene = open_scene(cast.gm)
    for day in range(1, 6):
        cast.gm.do("day.begin", kind="travel", weather="clear")
        if day == 4:
            say(cast.gm, scene, "An owl follows you.")
        cast.gm.do("day.finish", Always(3))

    english = text(cast)
    assert re.findall("## (.+)", english) == ["Days 1 to 3", "Day 4", "Day 5"]
    assert "For three days we went through the woods, and what with wrong turns we covered only 45 km." in english
    assert "Anduvimos tres días por el bosque" in text(cast, "es")
    sentences = re.split(r"(?<=\.) |\n\n", english)
    assert (len(set(sentences)), text(cast)) == (len(sentences), english)


def test_enemies_are_counted_in_words_and_an_unknown_one_is_never_named(cast):
    cast.fight("3 wolf, moss boar")
    for who in "ABC":
        cast.gm.do("fight.set", who=who, figure="hp", value=0)
        cast.gm.do("fight.reveal", who=who, knowledge="rough")

    assert text(cast).endswith(
        "We had to fight three wolves and a creature that none of us could name. We saw all three wolves go down."
    )
    assert text(cast, "es").endswith(
        "contra tres lobos y una criatura que nadie supo reconocer. Vimos caer a los tres lobos."
    )


def test_posts_are_woven_among_the_events_once_and_without_what_is_private(cast):
    save_page(cast.gm, name="The spy", text="", secret="on")
    scene = open_scene(cast.gm)
    say(cast.gm, scene, "Something howls. {{It is a dog.}}")
    say(cast.gm, scene, "Only you see it.", to=[cast.ana])
    cast.fight()
    say(cast.ana, scene, "I look for [[The spy|a friend]] [[1d6]].")
    say(cast.ben, scene, "Dinner time", voice="ooc")

    assert text(cast).split("\n\n")[1:] == [
        "Something howls.",
        "We had to fight two creatures that none of us could name.",
        "**Anabel:** I look for a friend.",
    ]
    save_draft(cast)
    say(cast.gm, scene, "Silence.")
    assert text(cast) == "Silence."
    cast.gm.post("make_chapter", scene.uuid)
    assert text(cast) == ""


def test_scenes_that_run_side_by_side_are_told_one_after_the_other(any_cast):
    save_draft(any_cast)
    inn, road = open_scene(any_cast.gm, "Inn"), open_scene(any_cast.gm, "Road")
    for scene, words in ((inn, "One"), (road, "Two"), (inn, "Three")):
        say(any_cast.gm, scene, words)

    assert text(any_cast).split("\n\n") == ["## Inn", "One", "Three", "* * *", "## Road", "Two"]


def test_a_draft_too_long_for_an_entry_goes_on_in_the_next(cast, monkeypatch):
    monkeypatch.setattr(drafted_entry, "LONGEST", 1_000)
    scene = open_scene(cast.gm)
    for number in range(5):
        Post.objects.create(thread=scene, voice="narrator", text=f"Beat{number} " + "la " * 100)

    assert "more than one entry can hold" in cast.ana.read("new_entry", draft="")
    saved = []
    while text(cast):
        saved.append(save_draft(cast).text)
    assert len(saved) > 1
    assert re.findall(r"Beat(\d)", "".join(saved)) == list("01234")


def test_a_played_demo_drafts_with_no_trace_of_the_log(db):
    with translation.override("es"):
        demo.install("a long road home")
        for campaign in Campaign.objects.all():
            campaign.entries.all().delete()
            assert re.findall(r".*(?:×|%\(|\w [A-Z]\d*[.,]).*", drafts.draft(campaign).text) == []


def test_a_draft_follows_a_renamed_pin_and_leaves_its_old_name_to_the_next_that_has_it(cast):
    row = make_map(cast.campaign)
    mill, ford = make_pin(row, "Mill", 900, 900), make_pin(row, "Ford", 3000, 2000)

    def rename(pin, name, **more):
        cast.gm.post("edit_pin", pin.uuid, name=name, symbol="town", x=10, y=10, **more)

    cast.gm.do("party.move", pin=mill.uuid)
    rename(mill, "Ruin")
    rename(mill, "Ashes")
    rename(mill, "Lair", secret="on")
    rename(ford, "Mill")
    cast.gm.do("party.move", pin=ford.uuid)

    assert re.findall(r"We came to (\w+)", text(cast)) == ["Ashes", "Mill"]
