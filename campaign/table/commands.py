"""Every command, by game and by name. A name is part of its route and of the stored log, so it never changes."""

from campaign.characters.ryuutama import checks, creation, edits
from campaign.combats.ryuutama import commands as fights
from campaign.core import runner
from campaign.core.commands import CommandForm, Undo
from campaign.core.dice import ServerDice
from campaign.journeys import days, routes
from rules.dice import Dice

COMMANDS: dict[str, dict[str, type[CommandForm]]] = {
    "ryuutama": {
        "undo": Undo,
        "check": checks.RollCheck,
        "traveller.create": creation.Create,
        "traveller.enter": creation.Enter,
        "traveller.remove": edits.Remove,
        "sheet.set": edits.SetFigure,
        "sheet.describe": edits.Describe,
        "condition.add": edits.Afflict,
        "condition.cure": edits.Cure,
        "item.add": edits.AddItem,
        "item.move": edits.MoveItem,
        "item.equip": edits.EquipItem,
        "item.drop": edits.DropItem,
        "item.give": edits.GiveItem,
        "item.rename": edits.RenameItem,
        "item.set": edits.SetItemFigure,
        "journey.plan": routes.Plan,
        "journey.reroute": routes.Reroute,
        "journey.turn_back": routes.TurnBack,
        "journey.set": routes.SetKmLeft,
        "day.begin": days.Begin,
        "day.amend": days.Amend,
        "day.roll": days.Roll,
        "day.choose": days.Choose,
        "day.finish_step": days.FinishStep,
        "day.finish": days.FinishDay,
        "day.skip": days.SkipStep,
        "day.supper": days.CallSupper,
        "day.eat": days.Eat,
        "day.sleepless": days.MarkSleepless,
        "provisions.set": days.SetStock,
        "provisions.fill": days.FillWater,
        "fight.begin": fights.Begin,
        "fight.reinforce": fights.Reinforce,
        "fight.join": fights.Join,
        "fight.leave": fights.Leave,
        "fight.initiative": fights.RollInitiative,
        "fight.all_initiatives": fights.RollAllInitiatives,
        "fight.place": fights.Place,
        "fight.props": fights.NameProps,
        "fight.study": fights.Study,
        "fight.reveal": fights.Reveal,
        "fight.set": fights.SetFigure,
        "fight.act": fights.Act,
        "fight.rule": fights.RuleOn,
        "fight.retreat": fights.Retreat,
        "fight.end": fights.End,
    },
}


def execute(command: runner.Command, dice: Dice | None = None) -> runner.Done:
    return runner.run(command, COMMANDS[command.actor.campaign.game][command.name], dice or ServerDice())
