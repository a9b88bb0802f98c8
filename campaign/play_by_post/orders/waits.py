"""Keeping the rows of what the table waits for in step with the game, and their deadlines.

Whatever writes here needs the campaign as it was read under its lock.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Min, QuerySet
from django.db.models.sql import Query
from django.utils import timezone

from campaign.characters.models import Character
from campaign.core import codec
from campaign.core.models import Campaign, MemberRole
from campaign.core.prepared import deleting, insert, prepared, prepared_write
from campaign.play_by_post.orders.models import Wait
from rules.words import Phrase


@dataclass(frozen=True)
class Due:
    """A wait for the character `who`, or for the GM if that is empty. `moment` and `who` together identify it.

    For a character's turn in a fight, `what` has the code `wait.turn`.
    """

    moment: str
    what: Phrase
    who: str = ""
    name: str = ""
    public: bool = True

    @property
    def key(self) -> str:
        return f"{self.moment}/{self.who}"


def what(wait: Wait) -> Phrase:
    return codec.parse(Phrase, wait.what)


@prepared
def _worded(campaign: UUID) -> QuerySet[Wait, tuple[str, str, Any]]:
    return Wait.objects.filter(campaign=campaign).values_list("key", "name", "what")


@prepared
def _characters(campaign: UUID) -> QuerySet[Character, tuple[UUID, int]]:
    return Character.objects.filter(piece__campaign=campaign).values_list("piece__uuid", "pk")


@prepared_write
def _end(campaign: UUID, key: str) -> Query:
    return deleting(Wait.objects.filter(campaign=campaign, key=key))


def sync(campaign: Campaign, dues: Sequence[Due]) -> None:
    """Makes the `Wait` rows match `dues`. A row whose words change, as after a rename, keeps its deadline."""
    old, new = {key: words for key, *words in _worded(campaign.pk)}, {due.key: due for due in dues}
    for key in old.keys() - new.keys():
        _end(campaign.pk, key)
    for key, due in new.items():
        if key in old and old[key] != [due.name, codec.dump(due.what)]:
            campaign.waits.filter(key=key).update(name=due.name, what=codec.dump(due.what))
    fresh = [due for key, due in new.items() if key not in old]
    characters = {str(uuid): pk for uuid, pk in _characters(campaign.pk)} if any(due.who for due in fresh) else {}
    for due in fresh:
        about = {"character_id": characters.get(due.who), "name": due.name, "what": codec.dump(due.what)}
        insert(Wait(campaign_id=campaign.pk, key=due.key, public=due.public, **about))
    if campaign.deadline_hours:
        start_deadlines(campaign)


def start_deadlines(campaign: Campaign) -> None:
    """Start the clock of each player who has none running. A GM never has one."""
    players = campaign.waits.filter(character__player__role=MemberRole.PLAYER)
    campaign.waits.exclude(pk__in=players).exclude(deadline=None).update(deadline=None)
    if campaign.deadline_hours:
        start = campaign.deadlines_paused or timezone.now()
        players.filter(deadline=None).update(deadline=start + timedelta(hours=campaign.deadline_hours))
    first: datetime | None = campaign.waits.aggregate(first=Min("deadline"))["first"]
    campaign.deadline_at = None if campaign.deadlines_paused or campaign.deleted else first
    campaign.save(update_fields=["deadline_at"])


def postpone(campaign: Campaign, by: timedelta) -> None:
    for wait in campaign.waits.all():
        if wait.deadline:
            wait.deadline += by
            wait.save(update_fields=["deadline"])


def set_deadline(campaign: Campaign, hours: int | None) -> None:
    """Restarts every player's time, except that shortening the deadline never gives anyone longer than they had."""
    if hours != campaign.deadline_hours:
        shorter = hours and campaign.deadline_hours and hours < campaign.deadline_hours
        latest = (campaign.deadlines_paused or timezone.now()) + timedelta(hours=hours or 0)
        campaign.deadline_hours = hours
        campaign.deadlines_paused = campaign.deadlines_paused if hours else None
        campaign.save(update_fields=["deadline_hours", "deadlines_paused"])
        (campaign.waits.filter(deadline__gt=latest) if shorter else campaign.waits).update(deadline=None)
        start_deadlines(campaign)
        campaign.touch()


def pause_deadlines(campaign: Campaign, *, paused: bool) -> None:
    """Each clock goes on from where it stopped."""
    now = timezone.now()
    if paused == bool(campaign.deadlines_paused):
        return
    if campaign.deadlines_paused:
        postpone(campaign, now - campaign.deadlines_paused)
    campaign.deadlines_paused = now if paused else None
    campaign.save(update_fields=["deadlines_paused"])
    start_deadlines(campaign)
    campaign.touch()
