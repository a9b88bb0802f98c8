"""The Dodecaedro's commands, by name."""

from campaign.characters.commands import Remove, SetAside
from campaign.characters.dodecaedro import commands as sheets
from campaign.combats.dodecaedro import commands as fights
from campaign.core.commands import CommandForm
from campaign.games.dodecaedro import checks as calls

COMMANDS: dict[str, type[CommandForm]] = {
    "character.create": sheets.Create,
    "character.aside": SetAside,
    "character.remove": Remove,
    "sheet.write": sheets.Write,
    "sheet.skills": sheets.SetSkills,
    "check": sheets.Check,
    "check.call": calls.Call,
    "check.answer": calls.Answer,
    "check.group": sheets.GroupCheck,
    "fight.begin": fights.Begin,
    "fight.reinforce": fights.Reinforce,
    "fight.correct": fights.Correct,
    "fight.leave": fights.Leave,
    "fight.name_counters": fights.NameCounters,
    "fight.attack": fights.Attack,
    "fight.end_turn": fights.EndTurn,
    "fight.move": fights.Move,
    "fight.mark": fights.Mark,
    "fight.end": fights.End,
}
