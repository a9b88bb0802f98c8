"""A database or an archive may hold a campaign of a game that the settings no longer list."""

import io
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from campaign.core.models import Campaign, MemberRole
from campaign.exchange.archives import importing, layout
from campaign.exchange.archives.unpacking import Unreadable
from campaign.table import campaigns
from campaign.table.signup import account_deletion
from tests.web.archiving import exported, files_of, lines_of, packed, with_lines


@pytest.fixture
def orphan(cast):
    """A second campaign of the GM's, whose deadline has passed, and which waits with words that no game has now."""
    campaign = campaigns.create_campaign("Forgotten", cast.gm.member.user, cast.campaign.game_name)
    campaign.waits.create(key="gone", what={"code": "wait.for_godot"})
    late = timezone.now() - timedelta(hours=1)
    Campaign.objects.filter(pk=campaign.pk).update(game_name="chess", deadline_at=late)
    return campaign


def test_home_says_that_it_is_kept_and_still_leads_to_the_other_campaigns(cast, orphan):
    home = cast.gm.client.get(reverse("home")).text

    assert "“Forgotten” is kept, but cannot be opened" in home
    assert (cast.campaign.get_absolute_url() in home, orphan.get_absolute_url() in home) == (True, False)
    assert cast.gm.get("table").status_code == 200


@pytest.mark.parametrize("route", ["table", "diary", "book", "party", "deleted_campaign"])
def test_its_pages_are_not_found(cast, orphan, route):
    if route == "deleted_campaign":
        Campaign.objects.filter(pk=orphan.pk).update(deleted=timezone.now())

    assert cast.gm.client.get(reverse(route, args=[orphan.pk])).status_code == 404


def test_migrating_leaves_it_as_it_was(orphan):
    orphan.catalogue.all().delete()

    call_command("migrate", verbosity=0)

    assert (orphan.catalogue.count(), orphan.memberships.get().role) == (0, MemberRole.GM)


def test_a_player_of_it_can_delete_their_account(cast):
    Campaign.objects.filter(pk=cast.campaign.pk).update(game_name="chess")
    user = cast.ana.member.user

    assert account_deletion.delete(user, account_deletion.plan_deletion(user).fingerprint)
    assert not cast.campaign.memberships.filter(user=user).exists()


def test_its_archive_is_refused_with_the_name_of_the_game(cast):
    files = files_of(exported(cast.campaign))
    [line] = lines_of(files, layout.CAMPAIGN.file)
    line |= {"game": "chess", "house_rules": {"names": [{"code": "piece.rook"}]}}

    with pytest.raises(Unreadable, match=r"^It is a campaign of “chess”, a game that this server does not have"):
        importing.check(io.BytesIO(packed(with_lines(files, layout.CAMPAIGN.file, [line]))))
