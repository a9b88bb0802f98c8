"""Saving rolls against effects. The server makes them, since asking for a die would tell whose it is, and its size."""

from rules.dice import Dice, total_of, unasked
from rules.notes import Result, note
from rules.ryuutama import lasting
from rules.ryuutama.checks import Check, resolve
from rules.ryuutama.combatants import hide_figures, monster_die, monster_of, name_of, true_name
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.effects import Save
from rules.ryuutama.effects_in_force import roll_bonuses
from rules.ryuutama.judging import judge, lucky
from rules.ryuutama.state import Table
from rules.words import say


def roll(table: Table, who: str, save: Save, dice: Dice, *, secret: bool) -> tuple[Result[Table], bool]:
    """Whether they make it. The unconscious never do. A `secret` target number is a monster's, and is not shown."""
    dice, name = unasked(dice), say("check.save")
    target = save.target or total_of(dice.roll(save.against, name), ()) + 1  # an opposed roll must be beaten
    if monster := monster_of(table, who):
        sides = [monster_die(monster, stat) for stat in save.stats]
        effects = monster.standing_effects
        made = lucky(effects, judge(dice.roll(sides, name), roll_bonuses(effects, RollKind.SAVE), target))
        shown = note("check.rolled", made, who=true_name(table, monster), check=name)
        spent = lasting.spend(table, who, RollKind.SAVE)
        return Result.of(spent, hide_figures(table, shown, monster)), made.succeeded
    if not table.traveller(who).standing:
        return Result.of(table), False
    result, made = resolve(table, who, Check(name, save.stats, target, secret_target=secret, kind=RollKind.SAVE), dice)
    return result, made.succeeded


def shake_off(table: Table, who: str, dice: Dice) -> Result[Table]:
    """One roll for each cause that a roll can end, which ends all such effects of that cause."""
    result, ending = Result.of(table), [one for one in lasting.on(table, who) if lasting.can_be_shaken_off(one)]
    for first in [one for at, one in enumerate(ending) if one.source not in [e.source for e in ending[:at]]]:
        assert first.effect.save is not None
        rolled, made = roll(result.state, who, first.effect.save, dice, secret=True)
        result = result.becoming(rolled.state, *rolled.notes)
        if made:
            freed = [one for one in ending if one.source == first.source]
            result = result.noting(note("save.shaken_off", who=name_of(table, who), source=first.source))
            result = result.then(lasting.end_those, who, freed.__contains__)
    return result
