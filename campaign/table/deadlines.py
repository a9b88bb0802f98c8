"""Deadlines that have passed. A page applies its campaign's; the server's clock and `andanzas tick`, those of all."""

from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from campaign.core import runner, store
from campaign.core.dice import ServerDice
from campaign.core.models import Campaign, Event, How
from campaign.notifications import delivery
from campaign.play_by_post.checks.visibility import PREFIX
from campaign.play_by_post.orders import running, waits
from campaign.table.commands import run_due_orders
from rules.dice import Dice
from rules.words import Refused


def overdue(campaign: Campaign) -> bool:
    return campaign.deadline_at is not None and campaign.deadline_at <= timezone.now()


@transaction.atomic
def apply_deadline(campaign: Campaign, dice: Dice | None = None) -> bool:
    """It is looked at again under the lock, so that of several who find it overdue only the first applies it."""
    campaign, dice, cause = campaign.locked(), dice or ServerDice(), None
    if not overdue(campaign):
        return False
    scope, late = (
        campaign.game.pacing.scope(store.load(campaign)),
        campaign.waits.filter(deadline__lte=timezone.now()),
    )
    for key in late.values_list("key", flat=True):
        moment, _slash, who = key.rpartition("/")
        if moment.startswith(PREFIX):
            answer = _answer(campaign, moment.removeprefix(PREFIX), who, dice, cause)
            cause = cause or answer
        elif scope:
            running.lapse(campaign, who, scope)
    late.update(deadline=None)  # whatever cannot be played gets a new one
    run_due_orders(campaign, cause=cause, dice=dice)
    waits.start_deadlines(campaign)
    return True


def _answer(campaign: Campaign, call: str, who: str, dice: Dice, cause: Event | None) -> Event | None:
    args, actor = {"call": call, "character": who}, running.stand_in(campaign, who)
    command = runner.Command("check.answer", actor, args, uuid4().hex, how=How.LATE_DEFAULT, cause=cause)
    try:
        return runner.run(command, campaign.game.commands[command.name], dice).event
    except Refused:
        return None


def tick() -> int:
    """Returns how many campaigns had a deadline to apply. The notices that are due go afterwards."""
    applied = sum(map(apply_deadline, list(Campaign.objects.filter(deadline_at__lte=timezone.now()))))
    delivery.deliver()
    return applied
