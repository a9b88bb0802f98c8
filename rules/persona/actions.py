"""What a turn can be spent on, and whom each thing can be aimed at (P3, P27, P30, P36, P37)."""

from collections.abc import Callable, Mapping
from math import floor

from rules.dice import Dice, Roll, modifiers
from rules.frozen import replace
from rules.notes import Result, note
from rules.persona import ailments, blows, turns, vitals
from rules.persona.fighters import Fighter, Foe, Skill, Use
from rules.persona.formula_words import plain
from rules.persona.knowledge import hide_figures
from rules.persona.state import Table
from rules.persona.tables import Ailment, Stance, Stat
from rules.words import Refused, say


def _side(table: Table, user: Fighter, *, own: bool) -> tuple[Fighter, ...]:
    """The user's `own` side, or else the opposing one. Confusion swaps the sides, and leaves the user out of both."""
    confused = Ailment.CONFUSION in user.ailments
    side = table.foes if isinstance(user, Foe) == (own != confused) else table.heroes
    return tuple(fighter for fighter in side if not confused or fighter.id != user.id)


def targets(table: Table, user: Fighter, skill: Skill | None = None) -> tuple[Fighter, ...]:
    """The legal targets of a skill or an item, or of the weapon if `skill` is None.

    Only reviving reaches the fallen.
    """
    side = _side(table, user, own=skill is not None and not skill.harms)
    reviving = skill is not None and skill.use is Use.REVIVE
    return tuple(fighter for fighter in side if (fighter.hp == 0) == reviving)


def helpable(table: Table, user: Fighter) -> tuple[Fighter, ...]:
    """Whom the user could help up. The enraged help nobody."""
    allies = table.foes if isinstance(user, Foe) else table.heroes
    return () if Ailment.RAGE in user.ailments else tuple(ally for ally in allies if ally.stance is not Stance.UP)


def require_turn(table: Table, user: Fighter, *, enraged_too: bool = False) -> None:
    """Refuse unless the user can act now. In a fight it must be their turn; outside one, any time will do."""
    if table.fighting and turns.actor(table) != user:
        raise Refused("refused.not_your_turn")
    if not user.able:
        raise Refused("refused.unable", who=user.name)
    if Ailment.RAGE in user.ailments and not enraged_too:
        raise Refused("refused.enraged", who=user.name)


def require_usable(table: Table, user: Fighter, skill: Skill, *, item: bool = False) -> None:
    require_turn(table, user)
    if Ailment.SILENCE in user.ailments and not item:
        raise Refused("refused.hushed", who=user.name)
    if skill.sp_cost > user.sp:
        raise Refused("refused.no_sp", who=user.name)
    if skill.hp_cost >= user.hp:
        raise Refused("refused.no_hp", who=user.name)
    if not targets(table, user, skill):
        raise Refused("refused.nobody_for_it")


def _one_of(options: tuple[Fighter, ...], target: str) -> Fighter:
    for option in options:
        if option.id == target:
            return option
    raise Refused("refused.not_that_target" if target else "refused.no_target")


def _ended(result: Result[Table]) -> Result[Table]:
    return result.then(turns.end_turn) if result.state.fighting else result


def attack(table: Table, who: str, target: str, dice: Dice) -> Result[Table]:
    user = table.fighter(who)
    require_turn(table, user, enraged_too=True)
    victim = _one_of(targets(table, user), target)
    opening = note("blow.weapon", who=user.name, target=victim.name, weapon=user.weapon.label)
    return _ended(Result.of(table, opening).then(blows.with_weapon, who, victim.id, dice))


def use_skill(table: Table, who: str, skill: Skill, target: str, dice: Dice, *, item: bool = False) -> Result[Table]:
    """Use a skill or an item. The cost is paid once, even on a miss.

    Each target gets its own rolls, for as long as the user stays conscious.
    """
    user = table.fighter(who)
    require_usable(table, user, skill, item=item)
    options = targets(table, user, skill)
    chosen = options if skill.all_targets else (_one_of(options, target),)
    result = Result.of(table, note("blow.skill", who=user.name, skill=skill.name, target=tuple(f.name for f in chosen)))
    result = result.then(vitals.set_hp, who, user.hp - skill.hp_cost).then(vitals.set_sp, who, user.sp - skill.sp_cost)
    for fighter in chosen:
        if result.state.fighter(who).hp:
            result = result.then(EFFECTS[skill.use], who, fighter.id, skill, dice)
    return _ended(result)


def use_learnt(table: Table, who: str, key: str, skills: Mapping[str, Skill], target: str, dice: Dice) -> Result[Table]:
    """Use a skill that the user has learnt. `skills` is the campaign's catalogue, by id."""
    user = table.fighter(who)
    if key not in user.skills:
        raise Refused("refused.unknown_skill", who=user.name)
    return use_skill(table, who, skills[key], target, dice)


def use_item(table: Table, who: str, key: str, item: Skill, target: str, dice: Dice) -> Result[Table]:
    hero = table.character(who)
    if key not in hero.items:
        raise Refused("refused.item_gone")
    left = {other: count - (other == key) for other, count in hero.items.items() if (other, count) != (key, 1)}
    return use_skill(table.with_character(replace(hero, items=left)), who, item, target, dice, item=True)


def _restore(table: Table, who: str, target: str, skill: Skill, dice: Dice) -> Result[Table]:
    """Restore HP or SP by the skill's amount. A skill with a multiplier adds magic × multiplier + d10."""
    user, patient, result, amount = table.fighter(who), table.fighter(target), Result.of(table), skill.amount
    if skill.multiplier:
        magic = say("blow.times", stat=Stat.MAGIC, value=user.stat(Stat.MAGIC), times=plain(skill.multiplier))
        thrown = dice.roll([10], say("check.rolled", who=user.name, check=skill.name))
        roll = Roll(thrown, modifiers((floor(user.stat(Stat.MAGIC) * skill.multiplier), magic), (amount, skill.name)))
        result = result.noting(hide_figures(note("check.rolled", roll, who=user.name, check=skill.name), user))
        amount = roll.total
    if skill.use is Use.RESTORE:
        return result.then(vitals.set_sp, target, patient.sp + amount)
    return result.then(vitals.set_hp, target, patient.hp + amount)


def _revive(table: Table, who: str, target: str, skill: Skill, dice: Dice) -> Result[Table]:
    percent = skill.revival_percent(table.house)
    return vitals.set_hp(table, target, max(table.fighter(target).max_hp * percent // 100, 1))


EFFECTS: dict[Use, Callable[[Table, str, str, Skill, Dice], Result[Table]]] = {
    Use.ATTACK: blows.with_skill,
    Use.HEAL: _restore,
    Use.RESTORE: _restore,
    Use.REVIVE: _revive,
    Use.CURE: lambda table, who, target, skill, dice: ailments.cure(table, target, skill.ailment),
    Use.AFFLICT: ailments.inflict,
}


def help_up(table: Table, who: str, target: str) -> Result[Table]:
    """Spend the turn raising an ally by one stance, so a dizzy ally needs helping twice."""
    user = table.fighter(who)
    require_turn(table, user)
    ally = _one_of(helpable(table, user), target)
    return _ended(Result.of(table, note("turn.helps", who=user.name, target=ally.name)).then(vitals.recover, ally.id))


def must_attack(table: Table, user: Fighter) -> bool:
    return Ailment.RAGE in user.ailments and bool(targets(table, user))


def pass_turn(table: Table, who: str, text: str = "", *, overrule: bool = False) -> Result[Table]:
    """`text` is anything else that the fighter does, for the GM to rule on."""
    user = table.combatant(who)
    require_turn(table, user, enraged_too=overrule or not must_attack(table, user))
    return _ended(Result.of(table, note("turn.declares" if text else "turn.passes", who=user.name, text=text)))


def all_out(table: Table, who: str, dice: Dice) -> Result[Table]:
    """Make an all-out attack.

    It uses the declarer's turn: the current one if it is theirs, and otherwise their next.
    """
    declarer = table.character(who)
    if declarer not in turns.declarers(table):
        raise Refused("refused.no_all_out")
    result = Result.of(table, note("turn.all_out", who=declarer.name))
    for hero in turns.all_out_attackers(table):
        for foe in table.foes:
            if result.state.fighter(hero.id).able and result.state.fighter(foe.id).hp:
                opening = note("blow.weapon", who=hero.name, target=foe.name, weapon=hero.weapon.label)
                result = result.noting(opening).then(blows.with_weapon, hero.id, foe.id, dice, sure=True)
    for survivor in result.state.foes:
        result = result.then(vitals.set_stance, survivor.id, Stance.UP)
    if turns.actor(table) == declarer:
        return _ended(result)
    return result.becoming(result.state.with_fight(spent=(*table.battle.spent, who)))


def waive(table: Table) -> Result[Table]:
    if turns.actor(table) or not turns.declarers(table):
        raise Refused("refused.no_all_out")
    return Result.of(table.with_fight(waived=True), note("turn.waived"))
