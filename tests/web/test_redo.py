"""Taking back an undo."""

from campaign.core.undo import redoable
from campaign.journal import drafts
from tests.builders import Always
from tests.web.archiving import exported, imported
from tests.web.by_post import declare, waited
from tests.web.deeds import undo


def redo(cast):
    return cast.gm.do("redo", event=redoable(cast.campaign).uuid)


def set_hp(cast, value):
    cast.ana.do("sheet.set", character=cast.ana.traveller, figure="hp", value=value)


def test_undos_are_taken_back_in_turn_and_can_be_made_again(cast):
    set_hp(cast, 9)
    set_hp(cast, 5)
    seen = []

    for step in (undo, undo, redo, redo, undo, redo, undo, undo):
        step(cast)
        seen.append(cast.sheet(cast.ana).hp)

    assert seen == [9, 12, 9, 5, 9, 5, 9, 12]
    assert redoable(imported(exported(cast.campaign), cast.outsider.user)).command == "undo"


def test_it_is_offered_to_a_gm_until_something_new_is_done(cast):
    set_hp(cast, 9)
    stale = undo(cast).event.uuid
    assert ["Redo this" in person.read("table") for person in (cast.gm, cast.ana)] == [True, False]
    assert cast.ana.send("redo", event=stale).status_code == 403

    set_hp(cast, 7)

    assert "Redo this" not in cast.gm.read("table")
    assert (cast.gm.send("redo", event=stale).status_code, cast.sheet(cast.ana).hp) == (409, 7)


def test_followers_orders_and_the_diarys_draft_are_as_they_were(cast):
    cast.fight()
    declare(cast.ben, move="attack", target="A")
    cast.ana.do("fight.act", Always(6), who=cast.ana.traveller, action="attack", target="A")

    def everything():
        orders = list(cast.campaign.orders.values("done", "paused", "lapsed"))
        standing = list(cast.campaign.events.filter(undone=False, undoes=None))
        return cast.state, waited(cast), orders, standing, drafts.draft(cast.campaign).text

    before = everything()
    undo(cast)
    assert all(now != then for now, then in zip(everything()[:4], before, strict=False))

    redo(cast)

    assert everything() == before


def test_an_answer_to_a_secret_call_stands_again_unseen(cast):
    call = cast.gm.do("check.call", who=[cast.ana.traveller], tap="str+dex", heard="private").event
    cast.ana.do("check.answer", Always(1), call=call.uuid, character=cast.ana.traveller)
    before = cast.state, waited(cast), cast.ben.revision()

    undo(cast)
    redo(cast)

    assert (cast.state, waited(cast), cast.ben.revision()) == before
