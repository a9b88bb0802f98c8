"""What goes into a fight's post for a forum, besides the fight."""

from tests.web import adventuring
from tests.web.deeds import post_of, undo


def test_a_correction_is_posted_after_what_it_corrects_and_nowhere_else(heroes):
    def correct(event, text):
        return heroes.gm.do("correct", event=event.uuid, text=text).event

    earlier = heroes.ana.do("check", character=heroes.ana.character, attribute="attribute.wits").event
    heroes.gm.do("fight.begin", typed="late homework")
    waited = heroes.ana.do("fight.pass", character=heroes.ana.character, text="Anabel waits").event
    correct(earlier, "Of another day")
    heroes.ben.do("fight.pass", character=heroes.ben.character, text="Benito hums")
    first = correct(waited, "She hid")
    heroes.gm.do("fight.end", ending="victory")
    correct(waited, "And she sang")
    correct(first, "Behind a desk")
    correct(waited, "Taken back")
    undo(heroes)

    text = post_of(heroes.ben)

    order = ["Anabel waits", "She hid", "Behind a desk", "And she sang", "Benito hums"]
    assert sorted(order, key=text.index) == order
    assert (text.count("A correction"), "Of another day" in text, "Taken back" in text) == (3, False, False)


def test_a_prepared_fight_and_an_adventures_fight_are_copied_like_any_other(heroes):
    gm = heroes.gm
    prepared = gm.do("fight.begin_prepared", fight=adventuring.prepare_fight(heroes, "Ambush", typed="rumour")).event
    gm.do("fight.end", ending="victory")
    gm.post("new_adventure", title="An adventure")
    adventure = heroes.campaign.adventures.get()
    for number, title in enumerate(("The library", "The way home"), 1):
        gm.post("new_scene", adventure.uuid, number=number, title=title)
    library, way_home = adventure.scenes.all()
    gm.post("scene_fight", adventure.uuid, library.uuid, typed="deadline")
    gm.do("adventure.play", scene=library.uuid)
    gm.do("fight.end", ending="victory")
    gm.do("adventure.play", scene=way_home.uuid)

    latest, earlier = post_of(heroes.ana).lower(), post_of(heroes.ana, prepared.uuid).lower()

    assert ("deadline" in latest, "rumour" in latest, "rumour" in earlier) == (True, False, True)
