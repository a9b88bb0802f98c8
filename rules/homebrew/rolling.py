"""Making one of the game's checks at the table, in a fight or outside one."""

from collections.abc import Mapping

from rules.dice import SUCCESSES, Dice
from rules.frozen import replace
from rules.homebrew import checks, turns
from rules.homebrew.attempts import Actor, Situation
from rules.homebrew.definition import Check, Definition, Holder
from rules.homebrew.sheets import Sheet
from rules.homebrew.state import Character, Table
from rules.notes import Audience, Result, note
from rules.words import Refused


def open_to(definition: Definition, sheet: Sheet) -> list[Check]:
    theirs = Holder.CHARACTERS if sheet.enemy else Holder.ENEMIES
    return [check for check in definition.checks if check.holder is not theirs]


def check_of(table: Table, who: str, key: str) -> Check:
    for check in open_to(table.definition, table.fighter(who).sheet):
        if check.key == key:
            return check
    raise Refused("homebrew.gone")


def _situation(table: Table) -> Situation:
    actors = {one.id: Actor(one.id, one.name, one.sheet) for one in table.party}
    actors |= {foe.id: Actor(foe.id, foe.name, foe.sheet, foe.secret) for foe in table.foes}
    return Situation(table.definition, actors, tuple(one.id for one in table.party), table.shared)


def _played(table: Table, who: str, key: str, answers: Mapping[str, str], dice: Dice, target: str) -> Result[Situation]:
    check_of(table, who, key)
    for one in map(table.fighter, filter(None, (who, target))):
        if isinstance(one, Character) and one.away:
            raise Refused("refused.aside", who=one.name)
    return checks.perform(_situation(table), key, who, dict(answers), dice, target)


def _after(table: Table, situation: Situation) -> Table:
    for who, actor in situation.actors.items():
        if actor.sheet is not table.sheet_of(who):
            table = table.with_sheet(who, actor.sheet)
    return replace(table, shared=situation.shared)


def perform(table: Table, who: str, key: str, answers: Mapping[str, str], dice: Dice, target: str) -> Result[Table]:
    played = _played(table, who, key, answers, dice, target)
    return Result(_after(table, played.state), played.notes)


def attack(
    table: Table, who: str, key: str, answers: Mapping[str, str], dice: Dice, target: str, *, ends_turn: bool = True
) -> Result[Table]:
    """A check against someone in the fight, as a turn. After its roll, a note says whether it landed."""
    turns.require_able(table, who)
    check = check_of(table, who, key)
    if not target:
        raise Refused("refused.no_target")
    if target not in table.battle.order:
        raise Refused("refused.not_in_fight")
    if check.attack and target in table.battle.out:
        raise Refused("refused.is_out", who=table.name_of(target))
    played = _played(table, who, key, answers, dice, target)
    notes, outcome = list(played.notes), played.state.outcome
    if check.attack:
        code = "turn.lands" if outcome is None or outcome.tone in SUCCESSES else "turn.misses"
        public = (at for at, said in enumerate(notes, 1) if said.audience is Audience.EVERYONE)
        rolled = next(at for at in public if notes[at - 1].text.code != "homebrew.opposing")
        notes.insert(rolled, note(code, who=table.name_of(who), target=table.name_of(target)))
    result = Result.of(_after(table, played.state), *notes)
    return result.then(turns.spend, who) if ends_turn else result
