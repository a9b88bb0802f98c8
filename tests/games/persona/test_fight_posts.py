"""What goes into a fight's post for a forum, besides the fight."""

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
