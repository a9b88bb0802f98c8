"""Deadlines that have passed. A page applies its campaign's; the server's clock and `andanzas tick`, those of all."""

from contextlib import suppress
from uuid import uuid4

from django.conf import settings
from django.utils import timezone

from campaign.core import runner, store
from campaign.core.dice import ServerDice
from campaign.core.locking import locked
from campaign.core.models import Campaign, How
from campaign.notifications import delivery
from campaign.play_by_post.checks import posts
from campaign.play_by_post.checks.visibility import PREFIX
from campaign.play_by_post.orders import running, waits
from campaign.table.commands import run_due_orders
from rules.dice import Dice
from rules.words import Refused


def overdue(campaign: Campaign) -> bool:
    return campaign.deadline_at is not None and campaign.deadline_at <= timezone.now()


def apply_deadline(campaign: Campaign, dice: Dice | None = None) -> bool:
    """Returns whether it was overdue. That is checked under the lock, so only one of several callers applies it."""
    with locked(campaign.pk) as campaign:
        if late := overdue(campaign):
            _play_for_the_late(campaign, dice or ServerDice())
        return late


def _play_for_the_late(campaign: Campaign, dice: Dice) -> None:
    state, cause = store.load(campaign), None
    scope, late = campaign.game.pacing.scope(state), campaign.waits.filter(deadline__lte=timezone.now())
    for key in late.values_list("key", flat=True):
        moment, _slash, who = key.rpartition("/")
        if moment.startswith(PREFIX):
            args, actor = {"call": moment.removeprefix(PREFIX), "character": who}, running.stand_in(campaign, who)
            answer = runner.Command("check.answer", actor, args, uuid4().hex, how=How.LATE_DEFAULT, cause=cause)
            with suppress(Refused):
                done = runner.run(answer, campaign, state, dice)
                state, cause = done.state, cause or done.event
        elif moment.startswith(posts.PREFIX):
            posts.lapse(campaign, state, moment, who)
        elif scope:
            running.lapse(campaign, who, scope)
    late.update(deadline=None)  # whatever cannot be played gets a new one
    run_due_orders(campaign, state, cause, dice)
    waits.start_deadlines(campaign)


def tick() -> int:
    """Returns how many campaigns had a deadline to apply. The notices that are due go afterwards."""
    due = Campaign.objects.filter(deadline_at__lte=timezone.now(), game_name__in=settings.GAMES)
    applied = sum(map(apply_deadline, list(due)))
    delivery.deliver()
    return applied
