"""Checking undo and redo against whole pieces, as the first release stored them."""

from campaign.core import codec, store
from campaign.core.undo import redoable, undoable
from tests.web.casts import Person


def pieces_in_play(campaign):
    """Each as the text of its dataclass, which shows the order of its mappings."""
    rows = campaign.pieces.filter(in_play=True)
    return {str(row.uuid): repr(codec.parse(campaign.game.kinds[row.kind], row.data)) for row in rows}


def undo_and_redo_everything(campaign, whole):
    """`whole` has each event's changes in format 1, by the event's id. Returns how many commands were undone."""
    gm = Person(campaign, campaign.memberships.gms().first().user.username, "gm")
    states = [pieces_in_play(campaign)]
    while target := undoable(campaign):
        expected = dict(states[-1])
        for event in (*target.followers.all(), target):
            for change in whole[event.uuid]:
                expected.pop(change["uuid"], None)
                if change["before"]:
                    expected[change["uuid"]] = repr(codec.parse(campaign.game.kinds[change["kind"]], change["before"]))
        gm.do("undo", event=str(target.uuid))
        assert pieces_in_play(campaign) == expected, target.command
        states.append(expected)
    assert store.characters(campaign) == ()
    for expected in reversed(states[:-1]):
        gm.do("redo", event=str(redoable(campaign).uuid))
        assert pieces_in_play(campaign) == expected
    return len(states) - 1
