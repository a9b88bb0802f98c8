"""The Dodecaedro's commands, by name."""

from campaign.characters.commands import Remove, SetAside
from campaign.characters.dodecaedro import commands as sheets
from campaign.combats.dodecaedro import commands as fights
from campaign.core.commands import CommandForm, Undo

COMMANDS: dict[str, type[CommandForm]] = {
    "undo": Undo,
    "character.create": sheets.Create,
    "character.aside": SetAside,
    "character.remove": Remove,
    "sheet.write": sheets.Write,
    "sheet.skills": sheets.SetSkills,
    "check": sheets.Check,
    "check.group": sheets.GroupCheck,
    "fight.begin": fights.Begin,
    "fight.reinforce": fights.Reinforce,
    "fight.name_counters": fights.NameCounters,
    "fight.end_turn": fights.EndTurn,
    "fight.move": fights.Move,
    "fight.mark": fights.Mark,
    "fight.end": fights.End,
}
