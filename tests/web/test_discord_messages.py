"""What a Discord channel ends up showing: its markup, forums, and messages that follow their originals."""

import re

import pytest

from campaign.journal.threads.models import Post
from campaign.notifications import text
from campaign.notifications.discord import anchor, escape
from campaign.notifications.models import Webhook
from tests.services import WEBHOOK
from tests.web.notices import SITE, connect, paste, write

ARCHIVED, LOCKED = '{"code": 50083}', '{"code": 160005}'


def channel(discord):
    """The last line of each message, less the tests."""
    return [body.rpartition("\n")[2] for _thread, body in discord.messages.values() if "from Andanzas" not in body]


@pytest.fixture
def posted(cast, discord, later):
    """The first of two posts that the channel has had."""
    connect(cast.gm, discord, turns="")
    post = write(cast.ana, "First")
    write(cast.ben, "Second")
    later(minutes=2)
    return Post.objects.filter(pk=post.pk)


def test_requests_name_the_api_version_and_the_client_as_discord_asks(cast, discord):
    connect(cast.gm, discord)

    assert discord.requests[0][0].startswith("/api/v10/webhooks/")
    assert re.match(rf"DiscordBot \({SITE}, \d+\.\d+\S*\)", discord.agent)


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("¿El vado, al fin?", "[¿El vado, al fin?](<URL>)"),
        ("Act #2: *the* [old]_mill", r"Act \#2: \*the\* \[old\]\_mill · [Link](<URL>)"),
        ("https://other.example", "https://other.example · [Link](<URL>)"),
    ],
)
def test_a_links_label_needs_no_escapes(words, shown):
    assert anchor(words, "URL") == shown


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("1. Rope\n2. Lamp", "1. Rope\n2. Lamp"),
        ("7. Rope\n\n8. Lamp\n\nThen on.", "7. Rope\n8. Lamp\n\nThen on."),
        ("1. Pack\n   - rope\n   - lamp\n2. Go", "1. Pack\n   • rope\n   • lamp\n2. Go"),
        ("See [the map](https://a.example/m_1?x=1&y=2).", "See the map (https://a.example/m_1?x=1&y=2)."),
        ("[Ford](https://a.example/Ford_(river))", "Ford (https://a.example/Ford_%28river%29)"),
        ("<https://a.example/b_c>", "https://a.example/b_c"),
    ],
)
def test_lists_keep_their_numbers_and_links_their_address_in_discord_and_in_mail(source, shown):
    assert (text.prose(source, escape), text.prose(source)) == (shown, shown)


@pytest.mark.parametrize("hiding", [{"removed": True}, {"whisper": True}, {"text": ""}], ids=str)
def test_a_post_that_is_hidden_leaves_the_channel_until_it_comes_back(posted, discord, later, hiding):
    posted.update(**hiding)
    later()
    assert channel(discord) == ["Second"]

    posted.update(removed=False, whisper=False, text="First")
    later()
    asked = len(discord.requests)
    later(hours=1)
    assert (channel(discord), len(discord.requests)) == (["Second", "First"], asked)


def test_an_edit_changes_its_message_in_place_and_mentions_nobody(posted, discord, later):
    posted.update(text="First, @everyone")
    later()

    assert channel(discord) == ["First, @everyone", "Second"]
    assert discord.requests[-1][1]["allowed_mentions"] == {"parse": []}


def test_a_diary_entry_is_followed_too(cast, discord, later):
    connect(cast.gm, discord, turns="")
    cast.gm.post("new_entry", number=1, title="Setting out", text="We left. The mayor did it.")
    later(minutes=2)
    cast.campaign.entries.update(text="We left.")
    later()
    assert channel(discord) == ["We left."]

    cast.gm.post("remove_entry", cast.campaign.entries.get().uuid)
    later()
    assert channel(discord) == []


def test_a_deletion_outlasts_an_outage(posted, discord, later):
    posted.update(removed=True)
    discord.answer(503)
    later()
    later(minutes=2)

    assert channel(discord) == ["Second"]


@pytest.mark.parametrize("change", [{"removed": True}, {"text": "Edited"}], ids=str)
def test_a_message_that_a_moderator_deleted_stays_so_and_stops_nothing(cast, posted, discord, later, change):
    discord.messages.clear()
    posted.update(**change)
    write(cast.gm, "Third")
    later(minutes=2)

    assert (channel(discord), Webhook.objects.get().trouble) == (["Third"], "")


def test_a_message_that_cannot_be_edited_is_replaced(posted, discord, later):
    posted.update(text="Edited")
    discord.answer(400, {}, ARCHIVED)
    later()

    assert channel(discord) == ["Second", "Edited"]


def test_the_gm_is_told_of_a_message_that_cannot_be_deleted_and_the_news_goes_on(cast, posted, discord, later):
    posted.update(removed=True)
    discord.answer(403, {}, LOCKED)
    later()
    write(cast.gm, "Third")
    later(minutes=2)

    assert (channel(discord), "Delete it there" in cast.gm.read("discord")) == (["First", "Second", "Third"], True)


@pytest.mark.parametrize(
    ("address", "left"),
    [
        pytest.param(f"{WEBHOOK}?thread_id=123456789012345678", ["Second"], id="another thread"),
        pytest.param(WEBHOOK.replace("1234", "4321"), ["First", "Second"], id="another webhook"),
    ],
)
def test_only_the_webhook_that_posted_a_message_is_asked_to_delete_it(cast, posted, discord, later, address, left):
    paste(cast.gm, turns="", address=address)
    posted.update(removed=True)
    later()

    assert channel(discord) == left


def test_a_forum_gets_one_thread_and_another_if_that_is_deleted(cast, discord, later):
    discord.forum = True
    connect(cast.gm, discord, turns="")
    slip = write(cast.ana, "Slip")
    write(cast.ben, "Kept")
    later(minutes=2)
    cast.ana.post("remove_post", slip.uuid)
    later()
    assert (channel(discord), list(discord.threads.values())) == (["Kept"], ["The Long Road"])

    discord.threads.clear()
    discord.messages.clear()
    write(cast.ben, "Later")
    later(minutes=2)
    assert (channel(discord), len(discord.threads), Webhook.objects.get().trouble) == (["Later"], 1, "")


def test_a_forum_that_wants_a_tag_is_explained_and_works_with_a_thread_of_the_gms(cast, discord, later):
    discord.forum, discord.threads = True, {"123456789012345678": "Tagged"}
    discord.answer(400, {}, '{"code": 220001}')
    discord.answer(400, {}, '{"code": 40067}')
    connect(cast.gm, discord, turns="")
    assert all(words in cast.gm.read("discord") for words in ("asks for a tag", "?thread_id="))

    paste(cast.gm, turns="", address=f"{WEBHOOK}?thread_id=123456789012345678")
    later()
    assert (len(discord.take()), len(discord.threads), "asks for a tag" in cast.gm.read("discord")) == (1, 1, False)
