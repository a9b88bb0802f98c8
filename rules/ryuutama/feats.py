"""The rolled skills of knowledge, music and medicine: what each needs, costs and does (R13, R27)."""

from collections.abc import Iterable

from rules.dice import Dice, Outcome
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import aims, contests, health, lasting, packing, provisions
from rules.ryuutama.checks import NO_EFFORT, BareDice, Effort, roll_check
from rules.ryuutama.contests import Winner
from rules.ryuutama.effects import Effect, EffectKind, RollKind, Span
from rules.ryuutama.goods import Item, ItemKind
from rules.ryuutama.skills import require_skill, skill_check
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Condition, Skill, Terrain, Weather
from rules.ryuutama.traveller import Mark, Song, Traveller
from rules.ryuutama.vitals import set_points
from rules.words import Refused, term

MUSIC_HP = 1
MUSIC_BONUS = {Outcome.SUCCESS: 1, Outcome.CRITICAL: 3}
FUMBLE_SEVERITY = 6
FIRST_AID_HOURS = 1


def recall(
    table: Table, who: str, skill: Skill, subject: str, target: int | None, dice: Dice, effort: Effort = NO_EFFORT
) -> Result[Table]:
    """Roll Lore or Learning against the GM's target. With no target there is no verdict, and the GM reads the total."""
    traveller = table.traveller(who)
    require_skill(table, traveller, skill)
    result, roll = roll_check(table, who, skill_check(table, skill, target), dice, effort)
    asked = [note("skill.subject", who=traveller.name, subject=subject)] if subject else []
    verdict = [note("skill.knows" if roll.succeeded else "skill.knows_not", who=traveller.name)] if roll.outcome else []
    return Result.of(result.state, *asked, *result.notes, *verdict)


def impress(table: Table, who: str, person: BareDice, dice: Dice, effort: Effort = NO_EFFORT) -> Result[Table]:
    traveller = table.traveller(who)
    require_skill(table, traveller, Skill.ETIQUETTE)
    result, winner = contests.opposed(table, who, skill_check(table, Skill.ETIQUETTE), person, dice, effort)
    return result.noting(note("skill.impressed" if winner is Winner.ACTOR else "skill.unimpressed", who=traveller.name))


def learn_song(table: Table, who: str, name: str, place: Terrain | Weather, *, overrule: bool = False) -> Result[Table]:
    """Learn a song, at most one in each adventure.

    With `overrule` the GM adds any number, for a minstrel with a past.
    """
    singer = table.traveller(who)
    require_skill(table, singer, Skill.MUSIC)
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


def play_music(table: Table, who: str, dice: Dice, effort: Effort = NO_EFFORT) -> Result[Table]:
    """Play a song, for a bonus on every traveller's next check. It costs the minstrel 1 HP whatever the result."""
    singer = table.traveller(who)
    require_skill(table, singer, Skill.MUSIC)
    song = song_for_today(table, singer)
    result, roll = roll_check(table, who, skill_check(table, Skill.MUSIC), dice, effort)
    if roll.outcome in MUSIC_BONUS:
        lift = Effect(EffectKind.ROLL, MUSIC_BONUS[roll.outcome], subject=RollKind.ANY, span=Span.NEXT_ROLL)
        table = result.state
        for listener in table.party:
            if not any(one.source == term(Skill.MUSIC) and one.effect.value > lift.value for one in listener.effects):
                table = lasting.add(table, listener.id, term(Skill.MUSIC), lift).state
        played = note("skill.played", who=singer.name, song=song.name or song.place, bonus=lift.value)
        result = result.becoming(table, played)
    if roll.outcome is Outcome.FUMBLE:
        result = result.then(health.afflict, who, Condition.DAZED, FUMBLE_SEVERITY)
    return result.then(set_points, who, hp=singer.hp - MUSIC_HP)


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
    table: Table, who: str, patient: str, dice: Dice, effort: Effort = NO_EFFORT, *, herb: int | None = None
) -> Result[Table]:
    """Use one of the healer's herbs and one of the party's water to restore the roll's total in HP, or none on a
    fumble.
    """
    healer = table.traveller(who)
    require_skill(table, healer, Skill.HEAL)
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
    result, roll = roll_check(table, who, skill_check(table, Skill.HEAL), dice, effort)
    spent = (note("item.used", who=healer.name, item=label, target=hurt.name, quantity=1) for label in used)
    result = Result.of(result.state, *spent, *result.notes)
    healed = 0 if roll.outcome is Outcome.FUMBLE else max(roll.total, 0)
    return result.then(set_points, patient, hp=min(hurt.hp + healed, hurt.max_hp))


def ailments(table: Table, who: str) -> list[tuple[Traveller, Condition]]:
    """What first aid could be tried on."""
    patients = (table.traveller(patient) for patient in aims.touchable(table, who))
    return [(t, condition) for t in patients if Mark.AIDED not in t.marks for condition in t.conditions]


def first_aid(
    table: Table, who: str, patient: str, condition: Condition | None, dice: Dice, effort: Effort = NO_EFFORT
) -> Result[Table]:
    """Roll against a condition's severity to suspend it for an hour. Each patient gets one attempt a day (R27)."""
    require_skill(table, table.traveller(who), Skill.FIRST_AID)
    ill = _patient(table, who, patient)
    if Mark.AIDED in ill.marks:
        raise Refused("refused.aided", who=ill.name)
    if condition not in ill.conditions:
        raise Refused("refused.no_ailment")
    check = skill_check(table, Skill.FIRST_AID, ill.conditions[condition])
    result, roll = roll_check(table.with_traveller(ill.marked(Mark.AIDED)), who, check, dice, effort)
    if not roll.succeeded:
        return result.noting(note("skill.no_relief", who=ill.name))
    relief = Effect(EffectKind.SUSPEND, subject=condition, span=Span.HOURS, count=FIRST_AID_HOURS)
    return result.then(lasting.add, patient, term(Skill.FIRST_AID), relief)
