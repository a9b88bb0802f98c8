"""Persona's commands, by name."""

from campaign.characters.commands import Remove, SetAside
from campaign.characters.persona import commands as sheets
from campaign.combats.illustrations import SetBackdrop
from campaign.combats.persona import commands as fights
from campaign.combats.persona import spoils
from campaign.combats.spoils import Close, SetQuantity
from campaign.core.commands import CommandForm
from campaign.games.persona import checks as calls

COMMANDS: dict[str, type[CommandForm]] = {
    "character.create": sheets.Create,
    "character.aside": SetAside,
    "character.remove": Remove,
    "character.level_up": sheets.LevelUp,
    "check": sheets.RollAttribute,
    "check.call": calls.Call,
    "check.answer": calls.Answer,
    "sheet.set": sheets.SetFigure,
    "sheet.attribute": sheets.SetAttribute,
    "sheet.describe": sheets.Describe,
    "sheet.wield": sheets.Wield,
    "skill.set": sheets.SetSkill,
    "skill.use": fights.UseSkill,
    "item.add": sheets.AddItem,
    "item.give": sheets.GiveItem,
    "item.use": fights.UseItem,
    "xp.award": sheets.Award,
    "fight.begin": fights.Begin,
    "fight.correct": fights.Correct,
    "fight.reinforce": fights.Reinforce,
    "fight.attack": fights.Attack,
    "fight.help": fights.HelpUp,
    "fight.pass": fights.Pass,
    "fight.all_out": fights.AllOut,
    "fight.waive": fights.Waive,
    "fight.stance": fights.SetStance,
    "fight.ailment": fights.SetAilment,
    "fight.reveal": fights.Reveal,
    "fight.join": fights.Join,
    "fight.leave": fights.Leave,
    "fight.backdrop": SetBackdrop,
    "fight.end": fights.End,
    "spoils.add": spoils.Add,
    "spoils.set": SetQuantity,
    "spoils.take": spoils.Take,
    "spoils.close": Close,
    "world.leave": fights.LeaveWorld,
}
