"""Running a command of any game by its name, and then whatever was waiting for it."""

from collections.abc import Collection
from typing import Any

from django.db import transaction

from campaign.core import runner, store
from campaign.core.dice import ServerDice
from campaign.core.models import Campaign, Event
from campaign.core.undo import REDO, UNDO
from campaign.play_by_post.checks import visibility as calls
from campaign.play_by_post.orders import running, waits
from rules.dice import Dice


@transaction.atomic
def execute(command: runner.Command, dice: Dice | None = None, later_dice: Dice | None = None) -> runner.Done:
    """`later_dice` are for the orders that it makes due, which are never thrown by hand."""
    campaign = command.actor.campaign
    done = runner.run(command, campaign.game.commands[command.name], dice or ServerDice())
    if done.event and done.state is not None:
        if command.name == UNDO:
            running.after_undo(campaign, campaign.game.pacing.scope(done.state), done.event)
        elif command.name == REDO and done.event.undoes:
            running.after_redo(campaign, done.event.undoes)
        run_due_orders(done.campaign, done.state, done.event, later_dice)
    return done


def run_due_orders(campaign: Campaign, state: Any = None, cause: Event | None = None, dice: Dice | None = None) -> None:
    """Run the orders that are due, and note whom the table then waits for. The campaign must be locked."""
    pacing, state = campaign.game.pacing, state or store.load(campaign)
    state, plans = running.carry_out(campaign, state, pacing, campaign.game.commands, dice or ServerDice(), cause)
    waits.sync(campaign, [*pacing.dues(state, plans), *calls.dues(campaign, state)])


def reseat(campaign: Campaign, characters: Collection[int], **signal: Any) -> None:
    """Whoever now has these characters is waited for afresh, and inherits neither orders nor lateness."""
    if characters:
        campaign = campaign.locked()
        running.after_reseating(campaign, characters)
        campaign.waits.filter(character__in=characters).delete()
        run_due_orders(campaign)
