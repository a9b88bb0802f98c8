"""The GM's webhook, against a stand-in on loopback. Refused addresses are only ever strings."""

import pytest
from django.db import connection

from campaign.notifications import discord as sender
from campaign.notifications import discord_news, text
from campaign.notifications.models import Webhook
from campaign.play_by_post.orders import waits
from tests.services import WEBHOOK, WEBHOOK_PATH
from tests.web.casts import new_cast
from tests.web.deeds import undo
from tests.web.notices import SITE, connect, paste, write


@pytest.mark.parametrize(
    "address",
    [
        WEBHOOK,
        f"{WEBHOOK}/",
        f"{WEBHOOK}?thread_id=123456789012345678",
        WEBHOOK.replace("discord.com", "discordapp.com"),
        WEBHOOK.replace("discord.com/api", "canary.discord.com/api/v10"),
    ],
)
def test_discords_own_addresses_are_accepted(address):
    assert sender.is_webhook(address)


@pytest.mark.parametrize(
    "address",
    [
        *(
            f"https://{host}{WEBHOOK_PATH}"
            for host in (
                *("discord.com.example", "notdiscord.example", "other.discord.com", "discord.com.", "dıscord.com"),
                *("discord.com:8443", "user@discord.com", "discord.com@other.example", "other.example/discord.com"),
                *("discord.com\\.other.example", "127.0.0.1"),
            )
        ),
        *(WEBHOOK + ending for ending in ("/../../users", "/slack", "?wait=1", "#x", "\n", "\r\nHost: x", "%2f", "ñ")),
        WEBHOOK.replace("https", "http"),
        WEBHOOK.replace("1234", "١٢٣٤"),
        WEBHOOK.rpartition("/")[0],
        "https://discord.com/channels/123456789012345678/123456789012345678",
    ],
)
def test_any_other_address_is_refused(address):
    assert not sender.is_webhook(address)


def test_a_wrong_address_is_explained_and_not_kept(cast):
    reply = paste(cast.gm, address="https://other.example/hook")

    assert (reply.status_code, "Paste the whole address" in reply.text) == (422, True)
    assert not Webhook.objects.exists()


def test_a_new_address_gets_a_test_in_its_language_and_none_of_the_past(cast, discord, later):
    write(cast.gm, "Old news")
    assert cast.gm.url("discord") in cast.gm.read("settings")
    paste(cast.gm, language="es", turns="", address=f"{WEBHOOK}?thread_id=123456789012345678")
    assert (discord.requests, "on its way" in cast.gm.read("discord")) == ([], True)
    revisions = cast.gm.revision(), cast.ana.revision()

    later(hours=1)

    ((path, sent),) = discord.requests
    assert path == f"{WEBHOOK_PATH}?wait=true&thread_id=123456789012345678"
    assert sent["content"].startswith("Andanzas contará en este canal")
    assert "Connected." in cast.gm.read("discord")
    assert (cast.gm.revision(), cast.ana.revision()) == (revisions[0] + 1, revisions[1])


def test_news_goes_in_order_once_it_has_settled_and_only_what_still_stands(cast, discord, later):
    connect(cast.gm, discord, turns="")
    write(cast.ana, "I *wade* in.", voice="character", speaker="Anabel")
    cast.gm.do("check", notation="d20", purpose="Current")
    cast.gm.do("check", notation="d20", purpose="Slip")
    undo(cast)
    write(cast.ben, "Taken back", removed=True)
    cast.gm.post("new_entry", number=1, title="Setting out", text="We left at dawn.")
    later(seconds=10)
    assert discord.take() == []

    later(minutes=1)
    later(hours=1)

    post, roll, entry = discord.take()
    assert post.startswith(f"**Anabel** · [The ford](<{SITE}/c/")
    assert post.endswith("\nI *wade* in.")
    assert ("Current" in roll, "d20 (4)" in roll) == (True, True)
    assert ("Diary, entry 1: Setting out" in entry, entry.endswith("We left at dawn.")) == (True, True)


def test_a_roll_that_was_posted_is_followed_by_its_undo(cast, discord, later):
    connect(cast.gm, discord, turns="")
    cast.gm.do("check", notation="d20")
    later(minutes=2)
    undo(cast)
    later(minutes=2)

    assert discord.take()[1] == "> Undid an action by gm."


def test_only_the_chosen_subjects_go_and_one_chosen_later_brings_no_backlog(cast, discord, later):
    connect(cast.gm, discord, turns="", rolls="", entries="")
    cast.fight()
    cast.gm.post("new_entry", number=1, title="Setting out", text="We left.")
    later(hours=1)
    write(cast.gm, "Still to go")
    paste(cast.gm, turns="")
    later(minutes=2)

    assert [message.rpartition("\n")[2] for message in discord.take()] == ["Still to go"]


def test_whose_turn_it_is_goes_once_with_its_deadline_and_not_too_often(cast, discord, later):
    connect(cast.gm, discord, rolls="")
    cast.fight()
    waits.set_deadline(cast.campaign, 24)
    deadline = int(cast.campaign.waits.get().deadline.timestamp())
    later(minutes=3)
    cast.ana.do("fight.act", action="defend")
    later(minutes=5)
    (message,) = discord.take()
    assert message.endswith(f"is waiting for:**\n- Anabel: a turn in round 1 (ana) · deadline: <t:{deadline}:f>")

    later(minutes=6)
    later(hours=1)
    assert ["Benito" in message for message in discord.take()] == [True]


def test_nobody_is_mentioned_and_names_are_not_markup(cast, discord, later):
    connect(cast.gm, discord, turns="")
    words = "@everyone <@1> [gift](https://other.example) https://a.example/b_c"
    write(cast.gm, words, voice="npc", speaker="**||x||")
    later(minutes=2)

    sent = discord.requests[-1][1]
    assert sent["allowed_mentions"] == {"parse": []}
    assert sent["content"].startswith(r"**\*\*\|\|x\|\|**")
    assert sent["content"].endswith(r"@everyone \<@1\> gift (https://other.example) https://a.example/b_c")


@pytest.mark.parametrize("word", ["word ", "🐉", r"\*"])
def test_no_message_is_too_long_and_no_post_is_lost(cast, discord, later, word):
    connect(cast.gm, discord, turns="")
    for number in range(40):
        write(cast.gm, f"Part {number}. " + word * (3_000 if number % 10 == 0 else 5))
    for _ in range(8):
        later(minutes=2)

    messages = discord.take()
    assert max(map(text.size, messages)) <= 2_000
    assert [int(part.partition(".")[0]) for part in "".join(messages).split("Part ")[1:]] == list(range(40))
    assert "…\n[Read on]" in messages[0]


@pytest.mark.parametrize(
    ("reply", "seconds", "words"),
    [
        pytest.param((429, {"Retry-After": "300"}), 300, "asked for a pause", id="a pause in a header"),
        pytest.param((429, {}, '{"retry_after": 200.5}'), 201, "asked for a pause", id="a pause in the body"),
        pytest.param((429, {}, "<html>"), 60, "asked for a pause", id="a pause of no length"),
        pytest.param((503,), 60, "answered with an error", id="an error"),
        pytest.param((307, {"Location": "/elsewhere"}), 60, "answered with an error", id="a redirect"),
        pytest.param((None,), 60, "did not answer", id="hanging"),
    ],
)
def test_a_failure_is_shown_and_the_message_goes_later(cast, discord, later, settings, caplog, reply, seconds, words):
    connect(cast.gm, discord, turns="")
    settings.DISCORD_TIMEOUT = 10 if reply[0] else 0.5
    discord.answer(*reply)
    write(cast.gm, "News")
    later(minutes=2)
    later(seconds=seconds / 2)
    assert (discord.take(), words in cast.gm.read("discord")) == ([], True)

    settings.DISCORD_TIMEOUT = 10
    later(seconds=seconds / 2)
    later(hours=1)
    assert len(discord.take()) == 1
    assert {path for path, _ in discord.requests} == {f"{WEBHOOK_PATH}?wait=true"}
    assert "XYZZY" not in caplog.text


def test_a_deleted_webhook_is_left_alone_until_a_test_goes_through(cast, discord, later):
    connect(cast.gm, discord, turns="")
    discord.answer(404)
    for _ in range(3):
        write(cast.gm, "Unheard")
        later(hours=1)
    assert (len(discord.requests), "no longer knows this webhook" in cast.gm.read("discord")) == (2, True)

    paste(cast.gm, turns="", test="")
    write(cast.gm, "CallVisibility")
    later(minutes=2)
    assert [message.split()[-1] for message in discord.take()] == ["Andanzas.", "CallVisibility"]
    assert "no longer knows this webhook" not in cast.gm.read("discord")


def test_a_message_that_discord_refuses_does_not_block_the_next(cast, discord, later):
    connect(cast.gm, discord, turns="")
    discord.answer(400)
    for words in ("Refused", "Next"):
        write(cast.gm, words)
        later(minutes=2)

    assert ["Refused" in message for message in discord.take()] == [False]


def test_a_day_of_failures_drops_the_backlog(cast, discord, later):
    connect(cast.gm, discord, turns="")
    discord.answer(500, times=30)
    write(cast.gm, "Stale")
    for _ in range(32):
        later(hours=1)
    write(cast.gm, "Fresh")
    later(minutes=2)

    assert ["Stale" in message for message in discord.take()] == [False]
    assert "was dropped" in cast.gm.read("discord")


def test_a_message_that_cannot_be_written_holds_up_no_other_campaign(cast, discord, later, caplog):
    other = new_cast("ryuutama")
    connect(cast.gm, discord, turns="")
    connect(other.gm, discord, turns="")
    broken = cast.gm.do("check", notation="d20").event
    cast.campaign.events.filter(pk=broken.pk).update(notes=[{"text": {"code": "no such code", "params": {}}}])
    write(other.gm, "News")
    later(minutes=2)

    assert (len(discord.take()), Webhook.objects.get(campaign=cast.campaign).trouble) == (1, "ours")
    assert ("could not be written" in caplog.text, "XYZZY" in caplog.text) == (True, False)


def test_a_removed_webhook_gets_nothing_and_rounds_are_no_longer_wanted(cast, discord, later):
    connect(cast.gm, discord)
    write(cast.gm, "News")
    cast.gm.post("remove_discord")

    assert (later(hours=1), discord.take()) == (False, [])


def test_a_quiet_round_writes_nothing_and_a_send_is_in_no_transaction(cast, discord, later, monkeypatch):
    connect(cast.gm, discord, turns="")
    verbs, depths, tests_own = set(), [], len(connection.atomic_blocks)
    with connection.execute_wrapper(lambda run, sql, *rest: (verbs.add(sql.split()[0]), run(sql, *rest))[1]):
        later(hours=1)
    monkeypatch.setattr(discord_news.discord, "post", lambda *sent: depths.append(len(connection.atomic_blocks)))
    write(cast.gm, "News")
    later(minutes=2)

    assert (verbs, depths) == ({"SELECT"}, [tests_own])
