"""Effects that last: putting them on a traveller or a monster, and ending each when its time is up."""

from collections.abc import Callable

from rules.effects import When, Whom
from rules.frozen import replace
from rules.notes import Note, Result, note
from rules.ryuutama import happenings
from rules.ryuutama.combatants import bearer_of, hide_figures, monster_of, name_of
from rules.ryuutama.effect_kinds import LASTING, EffectKind, RollKind
from rules.ryuutama.effects import Effect, Saved, Span
from rules.ryuutama.effects_in_force import Happening, Lasting, begun, in_effect
from rules.ryuutama.fight_state import Combatant
from rules.ryuutama.held_rolls import renewing
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import Traveller
from rules.words import Refused, Text

MAX_LASTING = 30
MAX_STACKED = 99


def on(table: Table, who: str) -> tuple[Lasting, ...]:
    return bearer_of(table, who).effects


def for_display(table: Table, bearer: Traveller | Combatant) -> tuple[Lasting, ...]:
    """Their effects, with `left` counting only the rounds in which their own turn is still affected.

    An effect ends with its caster's turn, so its last round does not reach a bearer who acts after the caster.
    """
    order = (*table.battle.acted, *table.battle.queue) if table.fighting and bearer.effects else ()
    earlier = order[: order.index(bearer.id)] if bearer.id in order else ()
    return tuple(
        replace(one, left=one.left - 1) if one.effect.span is Span.ROUNDS and one.turn in earlier else one
        for one in bearer.effects
    )


def _put(table: Table, who: str, effects: tuple[Lasting, ...]) -> Table:
    if monster := monster_of(table, who):
        return table.with_combatant(replace(monster, effects=effects))
    return table.with_traveller(replace(table.traveller(who), effects=effects))


def _hide_if_secret(table: Table, who: str, said: Note) -> Note:
    return hide_figures(table, said, monster) if (monster := monster_of(table, who)) else said


def add(table: Table, who: str, source: Text, effect: Effect, *, between_rounds: bool = False) -> Result[Table]:
    """Put an effect on someone. It replaces the same effect from the same source, unless it `stacks` on it (R44).

    One that begins `between_rounds` counts whole rounds, from the one that is beginning.
    """
    had = on(table, who)
    others = tuple(old for old in had if (old.source, old.effect.identity) != (source, effect.identity))
    if len(others) >= MAX_LASTING:
        raise Refused("refused.too_many", most=MAX_LASTING)
    if effect.stacks and effect.when is When.USED:
        total = effect.value + sum(old.effect.value for old in had if old not in others)
        effect = replace(effect, value=min(max(total, -MAX_STACKED), MAX_STACKED))
    if table.held_rolls:
        table = replace(table, held_rolls=renewing(table.held_rolls, who, source, effect))
    told = replace(effect, whom=Whom.TARGET if effect.goes_to_its_bearer else effect.whom, save=None)
    gained = note("effect.gained", who=name_of(table, who), effect=told.label)
    new = begun(source, effect, table.battle.queue[0] if table.fighting and table.battle.queue else "")
    if between_rounds and effect.span is Span.ROUNDS:
        new = replace(new, left=new.left - 1, turn="")
    return Result.of(_put(table, who, (*others, new)), _hide_if_secret(table, who, gained))


def _ended(table: Table, who: str, ended: Lasting) -> Note:
    return _hide_if_secret(
        table, who, note("effect.ended", who=name_of(table, who), source=ended.source, effect=ended.effect.what)
    )


def end(table: Table, who: str, index: int) -> Result[Table]:
    effects = on(table, who)
    if not 0 <= index < len(effects):
        raise Refused("refused.gone")
    return Result.of(_put(table, who, effects[:index] + effects[index + 1 :]), _ended(table, who, effects[index]))


def end_those(table: Table, who: str, ends: Callable[[Lasting], bool]) -> Result[Table]:
    effects = on(table, who)
    if not (ended := [one for one in effects if ends(one)]):
        return Result.of(table)
    kept = tuple(one for one in effects if one not in ended)
    return Result.of(_put(table, who, kept), *(_ended(table, who, one) for one in ended))


def wake(table: Table, who: str) -> Result[Table]:
    """Anyone can see a creature wake, whatever is known of its figures."""
    asleep = in_effect(on(table, who), EffectKind.SLEEP)
    if not asleep:
        return Result.of(table)
    return Result.of(end_those(table, who, asleep.__contains__).state, note("sleep.woke", who=name_of(table, who)))


def can_be_shaken_off(one: Lasting) -> bool:
    """Whether its bearer rolls to end it. With "on a hit: sleep", the one who is hit rolls, and not the attacker."""
    effect = one.effect
    own = effect.goes_to_its_bearer or effect.kind not in LASTING
    return own and effect.save is not None and effect.save.result is Saved.ENDS


def brings_weather_back(one: Lasting) -> bool:
    return one.effect.kind is EffectKind.WEATHER and one.effect.when is When.WEARING_OFF


def without_weather_to_come(table: Table) -> Table:
    """Forget the weather that was to come back, because a new day or a new effect has its own."""
    for who in [traveller.id for traveller in table.travellers if traveller.effects]:
        table = end_those(table, who, brings_weather_back).state
    return table


def spend(table: Table, who: str, roll: RollKind) -> Table:
    """Remove the next-roll effects that this roll has used. No note is needed, since the roll's sum lists them."""
    if not (effects := on(table, who)):
        return table
    used = [one for one in effects if one.effect.span is Span.NEXT_ROLL and one.effect.when is When.USED]
    used = [one for one in used if one.effect.reaches(roll) or one.effect.subject is roll]
    return _put(table, who, tuple(one for one in effects if one not in used)) if used else table


def _age(table: Table, older: Callable[[Lasting], Lasting | None]) -> Result[Table]:
    monsters = [c.id for c in table.battle.combatants if c.monster and c.effects] if table.fighting else []
    notes = []
    for who in [traveller.id for traveller in table.travellers if traveller.effects] + monsters:
        if aged := [(one, older(one)) for one in on(table, who)]:
            notes += [
                _ended(table, who, one)
                for one, later in aged
                if later is None and one.effect.when is not When.WEARING_OFF
            ]
            table = _put(table, who, tuple(later for _, later in aged if later))
            for one, later in aged:
                if later is None and one.effect.when is When.WEARING_OFF:
                    table = happenings.queued(table, Happening(When.WEARING_OFF, who, ended=one))
    return Result.of(table, *notes)


def end_spans(table: Table, *spans: Span) -> Result[Table]:
    return _age(table, lambda one: None if one.effect.span in spans else one)


def pass_turn(table: Table, who: str) -> Result[Table]:
    return _age(table, lambda one: None if (one.effect.span, one.left, one.turn) == (Span.ROUNDS, 0, who) else one)


def pass_round(table: Table) -> Result[Table]:
    def older(one: Lasting) -> Lasting | None:
        if one.effect.span is not Span.ROUNDS:
            return one
        return replace(one, left=one.left - 1) if one.left else None

    return _age(table, older)


def pass_hours(table: Table, hours: int) -> Result[Table]:
    """Age effects by these hours. Any that last for rounds or for a fight end, even if no fight took place."""

    def older(one: Lasting) -> Lasting | None:
        if one.effect.span in (Span.HOURS, Span.DAYS):
            return replace(one, left=one.left - hours) if one.left > hours else None
        return None if one.effect.span in (Span.ROUNDS, Span.FIGHT) else one

    return _age(table, older)
