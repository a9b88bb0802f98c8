"""The secret markers again, in every game: in each member's mail and push, and in the channel that they all read."""

import pytest

from campaign.notifications import digests
from campaign.play_by_post.orders import waits
from rules.words import say
from tests.web.notices import connect, subscribe, turn_on, write
from tests.web.planting import plant
from tests.web.walking import MARKER, leaks

MEMBERS = ("gm", "ana", "ben", "reader")


@pytest.fixture
def sent(any_cast, office, discord, pushes, later, monkeypatch):
    """Everything that each member, and the channel, is sent. Only Ben and the GM may know of what is Ben's."""
    monkeypatch.setattr(digests, "MOST_EVENTS", 1_000)
    cast = any_cast
    for name in MEMBERS:
        subscribe(getattr(cast, name), office, digest="daily")
    phones = {name: turn_on(getattr(cast, name), pushes) for name in MEMBERS}
    connect(cast.gm, discord)
    plant(cast)
    write(cast.gm, "Public post for @ana @ben @reader", secrets=[[6, f"{{{{{MARKER} aside}}}}"]])
    write(cast.gm, f"{MARKER} murmur about @ana", to=[cast.ben])
    write(cast.gm, "", voice="npc", speaker=f"{MARKER} lurking", secrets=[[0, "{{Nothing but a secret}}"]])
    write(cast.gm, f"{MARKER} memo", to=[])
    write(cast.ana, f"{MARKER} withdrawn, @ben @gm", removed=True)
    cast.ben.do("dice", dice="d20", purpose=f"{MARKER} whisper", private=True)
    cast.ben.do("dice", dice="d20", purpose=f"{MARKER} blind", blind=True)
    ana, ben = cast.ana.character, cast.ben.character
    dues = [
        waits.Due("open", say("call.plain", check="Public wait"), ana, "Anabel"),
        waits.Due("own", say("call.plain", check=f"{MARKER} asked"), ben, "Benito", public=False),
        waits.Due("gms", say("call.plain", check=f"{MARKER} ruling"), public=False),
    ]
    waits.sync(cast.campaign, dues)
    for _ in range(4):
        later(hours=8)
    mails = office.take()
    mailed = {
        name: "".join(f"{mail.items()}{mail.get_content()}" for mail in mails if mail["To"] == f"{name}@example.org")
        for name in MEMBERS
    }
    return mailed | {"discord": "\n".join(discord.take())}, {name: str(one.take()) for name, one in phones.items()}


def leaks_in(texts):
    return {name: {leak.removeprefix(MARKER).strip() for leak in leaks(text)} for name, text in texts.items()}


def test_each_reader_is_sent_what_they_may_see_and_no_more(sent):
    told, pushed = sent
    found, on_phones = leaks_in(told), leaks_in(pushed)

    assert (on_phones["ana"], on_phones["reader"]) == (set(), set())
    assert {"murmur", "asked"} <= on_phones["ben"] <= found["ben"]
    assert {"ruling"} <= on_phones["gm"] <= found["gm"]
    assert all("Public post" in pushed[name] for name in ("ana", "ben", "reader"))
    assert (found["ana"], found["reader"], found["discord"]) == (set(), set(), set())
    assert found["ben"] == {"whisper", "murmur", "asked", "confided", "hushed", "stranger", "8739"}
    assert found["gm"] >= {"whisper", "murmur", "memo", "ruling", "blind"}
    assert found["gm"].isdisjoint({"hook", "inline", "block", "aside", "withdrawn", "removed", "undone"})
    assert all(words in text for text in told.values() for words in ("Public post", "Public words", "Public title"))
    assert ("Public wait" in told["discord"], "Public wait" in told["ana"]) == (True, True)
    assert [(a, b) for a, text in told.items() for b in MEMBERS if a != b and f"{b}@example.org" in text] == []
