"""Running a command of any game, by its name."""

from campaign.core import runner
from campaign.core.dice import ServerDice
from campaign.table.games import KITS
from rules.dice import Dice

COMMANDS = {game: kit.commands for game, kit in KITS.items()}


def execute(command: runner.Command, dice: Dice | None = None) -> runner.Done:
    return runner.run(command, COMMANDS[command.actor.campaign.game][command.name], dice or ServerDice())
