"""The rolled skills of knowledge, music and medicine: what each needs, costs and does (R13, R27).

Each takes the `skill` that works as it, which is the standard one unless a campaign has its own.
"""

from collections.abc import Iterable

from rules.dice import Dice, Outcome
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import aims, contests, lasting, packing, provisions
from rules.ryuutama.checks import NO_EFFORT, BareDice, Effort, require_able, roll_check
from rules.ryuutama.contests import Winner
from rules.ryuutama.effect_kinds import EffectKind, RollKind
from rules.ryuutama.effects import Effect, Span
from rules.ryuutama.goods import Item, ItemKind
from rules.ryuutama.skill_effects import after, conclude
from rules.ryuutama.skills import require_skill, skill_check
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Condition, Skill, Terrain, Weather
from rules.ryuutama.traveller import Mark, Song, Traveller
from rules.ryuutama.vitals import set_points
from rules.words import Refused, term

TIMES = {Outcome.SUCCESS: 1, Outcome.CRITICAL: 3}  # what multiplies a song's bonus, and the herbs found


def recall(
    table: Table, who: str, skill: Skill, subject: str, target: int | None, dice: Dice, effort: Effort = NO_EFFORT
) -> Result[Table]:
    """Roll Lore or Learning against the GM's target. With no target there is no verdict, and the GM reads the total."""
    traveller = table.traveller(who)
    entry = require_skill(table, traveller, skill)
    result, roll = roll_check(table, who, skill_check(table, skill, target), dice, effort)
    asked = [note("skill.subject", who=traveller.name, subject=subject)] if subject else []
    verdict = [note("skill.knows" if roll.succeeded else "skill.knows_not", who=traveller.name)] if roll.outcome else []
    return after(Result.of(result.state, *asked, *result.notes, *verdict), who, entry, roll, dice)


def impress(
    table: Table, who: str, person: BareDice, dice: Dice, effort: Effort = NO_EFFORT, *, skill: Skill = Skill.ETIQUETTE
) -> Result[Table]:
    traveller = table.traveller(who)
    entry = require_skill(table, traveller, skill)
    result, winner = contests.opposed(table, who, skill_check(table, skill), person, dice, effort)
    won = winner is Winner.ACTOR
    result = result.noting(note("skill.impressed" if won else "skill.unimpressed", who=traveller.name))
    return result.then(conclude, who, entry, Outcome.SUCCESS if won else Outcome.FAILURE, dice, (who,))


def learn_song(table: Table, who: str, name: str, place: Terrain | Weather, *, overrule: bool = False) -> Result[Table]:
    """Learn a song, at most one in each adventure.

    With `overrule` the GM adds any number, for a minstrel with a past.
    """
    singer = table.traveller(who)
    if not singer.working_as(Skill.MUSIC):
        raise Refused("refused.no_skill", who=singer.name, skill=Skill.MUSIC)
    require_able(singer)
    if singer.song_learnt and not overrule:
        raise Refused("refused.one_song")
    songs = (*(song for song in singer.songs if song.place is not place), Song(name, place))
    return Result.of(
        table.with_traveller(replace(singer, songs=songs, song_learnt=singer.song_learnt or not overrule)),
        note("skill.song_learnt", who=singer.name, song=Song(name, place).label),
    )


def song_for_today(table: Table, singer: Traveller) -> Song:
    for song in singer.songs:
        if song.place in (table.today.terrain, table.today.weather):
            return song
    raise Refused("refused.no_song", who=singer.name, terrain=table.today.terrain, weather=table.today.weather)


def play_music(
    table: Table, who: str, dice: Dice, effort: Effort = NO_EFFORT, *, skill: Skill = Skill.MUSIC
) -> Result[Table]:
    """Play a song, for a bonus on every traveller's next check."""
    singer = table.traveller(who)
    entry = require_skill(table, singer, skill)
    song = song_for_today(table, singer)
    result, roll = roll_check(table, who, skill_check(table, skill), dice, effort)
    if roll.outcome in TIMES:
        lift = Effect(EffectKind.ROLL, entry.figure * TIMES[roll.outcome], subject=RollKind.ANY, span=Span.NEXT_ROLL)
        table = result.state
        for listener in table.party:
            if not any(one.source == term(skill) and one.effect.value > lift.value for one in listener.effects):
                table = lasting.add(table, listener.id, term(skill), lift).state
        played = note("skill.played", who=singer.name, song=song.name or song.place, bonus=lift.value)
        result = result.becoming(table, played)
    return after(result, who, entry, roll, dice)


def herbs_of(healer: Traveller) -> list[Item]:
    """The healer's herbs, the oldest first."""
    return sorted((item for item in healer.items if item.kind is ItemKind.HERB), key=lambda item: -item.age)


def require_medicine(table: Table, healer: Traveller) -> None:
    if table.house.heal_needs_herb and not herbs_of(healer):
        raise Refused("refused.no_herb", who=healer.name)
    if table.house.heal_needs_water and not provisions.stock(table, ItemKind.WATER):
        raise Refused("refused.no_water")


def worst_hurt_first(table: Table, patients: Iterable[str]) -> list[str]:
    return sorted(patients, key=lambda who: table.traveller(who).hp - table.traveller(who).max_hp)


def _patient(table: Table, who: str, patient: str) -> Traveller:
    if patient not in aims.touchable(table, who):
        raise Refused("refused.not_in_reach" if patient else "refused.no_target")
    return table.traveller(patient)


def heal(
    table: Table,
    who: str,
    patient: str,
    dice: Dice,
    effort: Effort = NO_EFFORT,
    *,
    herb: int | None = None,
    skill: Skill = Skill.HEAL,
) -> Result[Table]:
    """Use one of the healer's herbs and one of the party's water to restore the roll's total in HP, or none on a
    fumble.
    """
    healer = table.traveller(who)
    entry = require_skill(table, healer, skill)
    require_medicine(table, healer)
    hurt = _patient(table, who, patient)
    used = []
    if table.house.heal_needs_herb:
        item = healer.item(herb) if herb else herbs_of(healer)[0]
        if item.kind is not ItemKind.HERB:
            raise Refused("refused.unusable", about="herb", item=item.label)
        table = table.with_traveller(packing.take(healer, item))
        used.append(item.label)
    if table.house.heal_needs_water:
        table = provisions.draw_water(table)
        used.append(term(ItemKind.WATER))
    result, roll = roll_check(table, who, skill_check(table, skill), dice, effort)
    spent = (note("item.used", who=healer.name, item=label, target=hurt.name, quantity=1) for label in used)
    result = Result.of(result.state, *spent, *result.notes)
    healed = 0 if roll.outcome in (Outcome.FUMBLE, Outcome.FAILURE) else max(roll.total, 0)
    result = result.then(set_points, patient, hp=min(hurt.hp + healed, hurt.max_hp))
    return after(result, who, entry, roll, dice, patient)


def ailments(table: Table, who: str) -> list[tuple[Traveller, Condition]]:
    """What first aid could be tried on."""
    patients = (table.traveller(patient) for patient in aims.touchable(table, who))
    return [(t, condition) for t in patients if Mark.AIDED not in t.marks for condition in t.conditions]


def first_aid(
    table: Table,
    who: str,
    patient: str,
    condition: Condition | None,
    dice: Dice,
    effort: Effort = NO_EFFORT,
    *,
    skill: Skill = Skill.FIRST_AID,
) -> Result[Table]:
    """Roll against a condition's severity to suspend it for a time. Each patient gets one attempt a day (R27)."""
    entry = require_skill(table, table.traveller(who), skill)
    ill = _patient(table, who, patient)
    if Mark.AIDED in ill.marks:
        raise Refused("refused.aided", who=ill.name)
    if condition not in ill.conditions:
        raise Refused("refused.no_ailment")
    check = skill_check(table, skill, ill.conditions[condition])
    result, roll = roll_check(table.with_traveller(ill.marked(Mark.AIDED)), who, check, dice, effort)
    if not roll.succeeded:
        return after(result.noting(note("skill.no_relief", who=ill.name)), who, entry, roll, dice)
    relief = Effect(EffectKind.SUSPEND, subject=condition, span=Span.HOURS, count=entry.figure)
    return after(result.then(lasting.add, patient, term(skill), relief), who, entry, roll, dice, patient)
