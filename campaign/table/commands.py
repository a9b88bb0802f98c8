"""Every command, by game and by name. A name is part of its route and of the stored log, so it never changes."""

from campaign.adventures import commands as adventures
from campaign.adventures import ryuujin
from campaign.characters.ryuutama import checks, creation, edits, growth, uses
from campaign.combats.ryuutama import commands as fights
from campaign.combats.ryuutama import setups
from campaign.core import runner
from campaign.core.commands import CommandForm, Undo
from campaign.core.dice import ServerDice
from campaign.journeys import days, routes, time
from campaign.towns import commands as towns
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
        "item.use": uses.UseItem,
        "gold.give": edits.GiveGold,
        "traveller.carry": uses.Carry,
        "traveller.choose": growth.Choose,
        "traveller.level_up": growth.LevelUp,
        "skill.use": uses.UseSkill,
        "skill.learn_song": uses.LearnSong,
        "skill.abandon": uses.AbandonWork,
        "spell.cast": uses.Cast,
        "spell.learn": growth.Learn,
        "spell.forget": growth.Forget,
        "effect.impose": uses.Impose,
        "effect.end": uses.EndEffect,
        "shop.buy": towns.Buy,
        "shop.sell": towns.Sell,
        "town.serve": towns.Serve,
        "town.treat": towns.Treat,
        "town.repair": towns.Repair,
        "time.calendar": time.SetCalendar,
        "time.pass": time.PassTime,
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
        "fight.begin": setups.Begin,
        "fight.begin_prepared": setups.BeginPrepared,
        "fight.reinforce": setups.Reinforce,
        "fight.reshape": setups.Reshape,
        "fight.appear": setups.Appear,
        "fight.dismiss": setups.Dismiss,
        "fight.track": fights.SetQuarry,
        "fight.ability": fights.UseAbility,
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
        "adventure.begin": adventures.Begin,
        "adventure.play": adventures.PlayScene,
        "adventure.shelve": adventures.Shelve,
        "adventure.close": adventures.Close,
        "ryuujin.describe": ryuujin.Describe,
        "ryuujin.introduce": ryuujin.Introduce,
        "ryuujin.set": ryuujin.SetFigure,
        "ryuujin.write": ryuujin.WriteGift,
        "ryuujin.drop": ryuujin.DropGift,
        "ryuujin.pick": ryuujin.PickBlessing,
        "ryuujin.use": ryuujin.UseGift,
    },
}


def execute(command: runner.Command, dice: Dice | None = None) -> runner.Done:
    return runner.run(command, COMMANDS[command.actor.campaign.game][command.name], dice or ServerDice())
