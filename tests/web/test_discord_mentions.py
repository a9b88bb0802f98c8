"""Discord alerts those who gave their id, on their turn, and nobody else."""

import pytest

from campaign.notifications.models import DiscordAccount
from campaign.play_by_post.orders import waits
from rules.words import say
from tests.web.notices import connect, write

ANA, BEN, GM = "111111111111111111", "222222222222222222", "333333333333333333"


def give(person, discord_id):
    return person.client.post("/accounts/notices/discord/", {"discord_id": discord_id})


def pinged(discord):
    return discord.requests[-1][1]["allowed_mentions"]


def test_only_a_new_wait_alerts_and_only_who_must_answer_it(cast, discord, later):
    for person, discord_id in ((cast.ana, f" <@{ANA}> "), (cast.ben, BEN), (cast.gm, GM)):
        give(person, discord_id)
    connect(cast.gm, discord)
    anas = waits.Due("a", say("call.plain", check=f"<@{BEN}> @everyone"), cast.ana.character, "Anabel")
    hidden = waits.Due("b", say("call.plain", check="Sneak"), cast.ben.character, "Benito", public=False)
    waits.sync(cast.campaign, [anas, hidden])
    later(minutes=3)
    (content,) = discord.take()
    assert (f"(<@{ANA}>)" in content, f"<@{BEN}>" in content) == (True, False)
    assert pinged(discord) == {"parse": [], "users": [ANA]}

    waits.sync(cast.campaign, [anas, waits.Due("c", say("call.plain", check="A ruling"))])
    later(minutes=11)
    assert pinged(discord) == {"parse": [], "users": [GM]}

    write(cast.ben, f"<@{ANA}> @ana")
    later(minutes=2)
    assert (len(discord.take()), pinged(discord)) == (2, {"parse": []})


@pytest.mark.parametrize("typed", ["ana#1234", "123", "9" * 20, "１" * 18, f"&{ANA}"])
def test_anything_but_an_id_is_refused_and_an_empty_box_removes_it(cast, typed):
    give(cast.ana, ANA)
    reply = give(cast.ana, typed)
    assert (reply.status_code, "17 to 19 digits" in reply.text) == (422, True)
    assert DiscordAccount.objects.get().discord_id == ANA

    give(cast.ana, "")
    assert not DiscordAccount.objects.exists()
