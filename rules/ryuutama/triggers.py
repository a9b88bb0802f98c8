"""Effects that go off by themselves: each round or dawn, on a hit, on being hit, and the rest of `When`."""

from collections.abc import Iterator, Sequence

from rules.dice import Dice, unasked
from rules.effects import When, Whom
from rules.frozen import replace
from rules.notes import Audience, Result, note
from rules.ryuutama import happenings, powers, saves
from rules.ryuutama.combatants import ability_source, can_pay, hide_figures, monster_of, name_of
from rules.ryuutama.effect_kinds import LASTING, WORLDLY
from rules.ryuutama.effects import Effect, Only
from rules.ryuutama.effects_in_force import Happening, Lasting
from rules.ryuutama.fight_state import Combatant
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import Traveller
from rules.words import Refused, Text

MAX_HAPPENINGS = 500  # in one go, so that effects which set one another off come to an end


def fire_all(table: Table, dice: Dice) -> Result[Table]:
    """Follow up everything that has happened. Nobody is asked to throw, since it is not their action."""
    result = Result.of(table)
    for _ in range(MAX_HAPPENINGS):
        if not (waiting := result.state.happenings):
            return result
        result = result.becoming(replace(result.state, happenings=waiting[1:])).then(fire, waiting[0], unasked(dice))
    return result.becoming(replace(result.state, happenings=()))


def _bearer(table: Table, combatant: Combatant) -> Combatant | Traveller:
    return combatant if combatant.monster else table.traveller(combatant.id)


def after_hit(
    result: Result[Table],
    before: Table,
    attacker: Combatant,
    target: Combatant,
    dice: Dice,
    *,
    critical: bool,
    idle: Text = "",
) -> Result[Table]:
    """Set off what a hit does, by a weapon or by an ability. `before` is the table as it was before the damage."""
    striking, struck = _bearer(before, attacker), _bearer(before, target)
    if not striking.triggers and not struck.triggers:
        return result
    dealt = max(struck.hp - _bearer(result.state, result.state.battle.combatant(target.id)).hp, 0)
    only = Only.WOUNDING if dealt else None
    for when in (When.HIT, When.CRITICAL) if critical else (When.HIT,):
        if when in striking.triggers:
            hit = Happening(when, attacker.id, target.id, dealt, only, idle=idle)
            result = result.then(fire, hit, dice if attacker.monster else unasked(dice))
    return result.becoming(happenings.expect(result.state, When.BEING_HIT, target.id, attacker.id, dealt, only))


def after_attack(result: Result[Table], attacker: Combatant, target: Combatant, dice: Dice) -> Result[Table]:
    """Hit or miss. Everything is followed up within the attacker's turn, from which its durations then count."""
    for when, who, other in ((When.ATTACKING, attacker, target), (When.BEING_ATTACKED, target, attacker)):
        if when in _bearer(result.state, who).triggers:
            result = result.becoming(happenings.queued(result.state, Happening(when, who.id, other.id)))
    return result.then(fire_all, dice) if result.state.happenings else result


def fire(table: Table, happening: Happening, dice: Dice) -> Result[Table]:
    who, result = happening.who, Result.of(table)
    monster = monster_of(table, who)
    if monster is None and who not in [traveller.id for traveller in table.present]:
        return result
    fallen = monster.hp <= 0 if monster else table.traveller(who).dead
    if fallen and happening.when not in (When.DEFEATED, When.BEING_HIT, When.BEING_ATTACKED, When.WEARING_OFF):
        return result
    if happening.when is None:
        return saves.shake_off(table, who, dice)
    had = (happening.ended,) if happening.ended else (monster or table.traveller(who)).standing_effects
    for source, effects in _by_source(had):
        if source != happening.idle and (due := _due(table, effects, happening)):
            result = result.then(_go_off, source, due, happening, dice)
    if monster and monster.monster and not happening.ended:
        for index, ability in enumerate(monster.monster.all_abilities):
            due, user = _due(table, ability.triggered, happening), monster_of(result.state, who)
            if due and user and can_pay(user, index):
                result = result.then(powers.pay_for_ability, user, index)
                result = result.then(_go_off, ability_source(table, user, ability), due, happening, dice)
    return result


def _by_source(had: Sequence[Lasting]) -> Iterator[tuple[Text, list[Effect]]]:
    sources = [one.source for one in had]
    for at, source in enumerate(sources):
        if source not in sources[:at]:
            yield source, [one.effect for one in had if one.source == source]


def _due(table: Table, effects: Sequence[Effect], happening: Happening) -> list[Effect]:
    """Those that this sets off, ready to apply. A duration was the trigger's own, unless the result lasts."""
    return [
        replace(
            effect,
            when=When.USED,
            span=effect.span if effect.kind in LASTING else None,
            count=effect.count * (effect.kind in LASTING),
        )
        for effect in effects
        if effect.when is happening.when and powers.holds_now(table, effect, happening.only)
    ]


def _go_off(table: Table, source: Text, effects: Sequence[Effect], happening: Happening, dice: Dice) -> Result[Table]:
    """Players are told nothing of what a secret monster does only to itself. A refusal must not hold up the game."""
    who = happening.who
    try:
        result = powers.apply(table, source, effects, [happening.other or who], dice, user=who, trigger=happening)
    except Refused as refusal:
        return Result.of(table, note("effect.failed", source=source, why=refusal.reason).only_for(Audience.GMS))
    if result.state is table and not any(said.text.code == "save.made" for said in result.notes):
        return Result.of(table)
    said = note("effect.triggered", who=name_of(table, who), source=source)
    own = (Whom.USER,) if happening.other else (Whom.USER, Whom.TARGET)
    if (monster := monster_of(table, who)) and all(e.whom in own and e.kind not in WORLDLY for e in effects):
        seen = (
            hide_figures(table, one, monster) if one.text.code != "foe.defeated" else one
            for one in (said, *result.notes)
        )
        return Result.of(result.state, *seen)
    return Result.of(result.state, said, *result.notes)
