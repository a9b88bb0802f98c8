"""Declaring, waiting and letting time go by, for the tests of play by post."""

from datetime import timedelta
from unittest.mock import patch

from django.db.models import F

from campaign.core.models import Campaign
from campaign.core.wording import word
from campaign.play_by_post.orders import waits
from tests.builders import Always


def rolling(dice=None):
    """Whatever runs by itself meanwhile throws these dice."""
    return patch("campaign.core.dice.ServerDice.roll", lambda _self, *args: (dice or Always(4)).roll(*args))


def declare(person, who=None, dice=None, **plan):
    with rolling(dice):
        return person.post("declare", who or getattr(person, "traveller", None) or person.character, htmx=True, **plan)


def waited(cast):
    return [f"{wait.name or 'GM'}: {word(waits.what(wait))}" for wait in cast.campaign.waits.all()]


def played(cast, count):
    """The last events, oldest first."""
    return [(e.actor_name, e.command, e.how) for e in cast.campaign.events.all()[:count]][::-1]


def hours_pass(cast, hours):
    earlier = timedelta(hours=hours)
    cast.campaign.waits.update(since=F("since") - earlier, deadline=F("deadline") - earlier)
    Campaign.objects.update(deadline_at=F("deadline_at") - earlier, deadlines_paused=F("deadlines_paused") - earlier)
