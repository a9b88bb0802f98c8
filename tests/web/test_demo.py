import pytest
from django.utils import translation

from campaign.accounts.models import User
from campaign.characters.models import Character
from campaign.core import store
from campaign.core.games import installed_games
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal.link_index import LinkIndex
from campaign.journal.links import Links
from campaign.table import demo
from tests.web.casts import Person


@pytest.mark.parametrize(("language", "wood"), [("en", "Whistling Wood"), ("es", "Bosque Silbante")])
def test_each_sample_has_been_played_and_has_a_secret_and_links_that_lead_somewhere(db, language, wood):
    """One test, since the demo takes seconds to play. One link is left without a page, for the user to try."""
    with translation.override(language):
        campaign = demo.install("a long road home")

    table = store.load(campaign)
    assert (len(table.awake), table.today.number, table.today.step) == (4, 3, "march")
    assert campaign.pieces.get(kind="fight").data["ending"] == "victory"
    assert [bool(entry.secrets) for entry in campaign.entries.all()] == [False, True]
    assert "day.roll" in Person(campaign, "player1").read("table")

    links = Links(Viewer(campaign.memberships.gms().get()))
    assert [wanted.name for wanted in LinkIndex(links).wanted()] == [wood]
    assert sum(bool(LinkIndex(links).mentions(page)) for page in links.pages) > len(links.pages) / 2

    assert sorted(Campaign.objects.values_list("game_name", flat=True)) == sorted(installed_games())
    assert Character.objects.filter(offered=True, player=None).exists()
    for campaign in Campaign.objects.exclude(game_name="ryuutama"):
        entry = campaign.entries.get(thread=None)
        assert entry.secrets
        assert store.load(campaign).fighting
        page = Person(campaign, "gm").read("entry", entry.uuid)
        assert ("/diary/pages/" in page, 'class="wanted"' in page) == (True, False)


def test_a_second_run_only_changes_the_password(db, client):
    demo.install("first password")
    demo.install("second password")

    assert (Campaign.objects.count(), client.login(username="player4", password="second password")) == (
        len(installed_games()),
        True,
    )


def test_the_demo_never_takes_over_a_real_account(db, client):
    User.objects.create_user("GM", password="their own")

    with pytest.raises(demo.NameTaken):
        demo.install("demo password")
    assert client.login(username="GM", password="their own")
