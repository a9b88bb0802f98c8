"""Running a command of any game by its name, and then whatever was waiting for it."""

from collections.abc import Collection
from typing import Any

from django.conf import settings

from campaign.core import runner, store
from campaign.core.dice import ServerDice
from campaign.core.locking import locked
from campaign.core.models import Campaign, Event
from campaign.core.undo import REDO, UNDO
from campaign.play_by_post.checks import visibility as calls
from campaign.play_by_post.orders import running, waits
from rules.dice import Dice
from rules.frozen import replace


def execute(command: runner.Command, dice: Dice | None = None, later_dice: Dice | None = None) -> runner.Done:
    with locked(command.actor.campaign_id) as campaign:
        return execute_locked(campaign, command, dice, later_dice)


def execute_locked(
    campaign: Campaign, command: runner.Command, dice: Dice | None = None, later_dice: Dice | None = None
) -> runner.Done:
    """Runs the command and then the orders that it makes due. Those use `later_dice`, and are never thrown by hand."""
    done = runner.run(command, campaign, store.load(campaign), dice or ServerDice())
    if done.event is None or done.repeated:
        return done
    if command.name == UNDO:
        running.after_undo(campaign, campaign.game.pacing.scope(done.state), done.event)
    elif command.name == REDO and done.event.undoes:
        running.after_redo(campaign, done.event.undoes)
    state = run_due_orders(campaign, done.state, done.event, later_dice)
    return replace(done, state=state, followed=state is not done.state)


def run_due_orders(campaign: Campaign, state: Any = None, cause: Event | None = None, dice: Dice | None = None) -> Any:
    """Runs the orders that are due, records whom the table then waits for, and returns the new state.

    The campaign must be locked.
    """
    state, plans = running.carry_out(campaign, state or store.load(campaign), dice or ServerDice(), cause)
    waits.sync(campaign, [*campaign.game.pacing.dues(state, plans), *calls.dues(campaign, state)])
    return state


def reseat(campaign: Campaign, characters: Collection[int], **signal: Any) -> None:
    """Whoever now has these characters is waited for afresh, and inherits neither orders nor lateness."""
    if characters and campaign.game_name in settings.GAMES:
        with locked(campaign.pk) as campaign:
            running.after_reseating(campaign, characters)
            campaign.waits.filter(character__in=characters).delete()
            run_due_orders(campaign)
