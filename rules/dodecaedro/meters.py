"""The campaign's meters: how the GM names them, and how they change on characters and enemies (D8)."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from rules.dodecaedro import fight
from rules.dodecaedro.state import CampaignMeter, Meters, Table
from rules.frozen import replace
from rules.meters import Gauge, MeterKind, changes
from rules.notes import Audience, Note, Result, note
from rules.words import Param, Refused, Text, name_key, say

MAX_METERS = 12
MAX_WITH_REMOVED = 100
MAX_FORMER_NAMES = 10


def read(meters: Iterable[CampaignMeter], counters: Mapping[str, int], maxima: Mapping[str, int]) -> list[Gauge]:
    return [meter.gauge(counters.get(meter.key), maxima.get(meter.key)) for meter in meters]


def at_a_glance(gauges: Iterable[Gauge]) -> list[Gauge]:
    """Without the tracks and pools that have neither a value nor a maximum."""
    return [one for one in gauges if one.value or one.maximum or one.kind is MeterKind.FIGURE]


def stored(table: Table, who: str) -> tuple[dict[str, int], dict[str, int]]:
    """The values and the maxima of a character, or of one member of a group."""
    if (group := table.group(who)) is None:
        sheet = table.character(who)
        return sheet.counters, sheet.maxima
    if who not in group.members:
        raise Refused("refused.illegal")
    return group.counters.get(who, {}), group.maxima


def gauge(table: Table, who: str, meter: CampaignMeter) -> Gauge:
    return read([meter], *stored(table, who))[0]


def _in_use(table: Table, key: str) -> CampaignMeter:
    if (meter := table.meters.get(key)) is None:
        raise Refused("meter.gone")
    return meter


def _set_value(table: Table, who: str, meter: CampaignMeter, new: Gauge) -> Result[Table]:
    old, group, counters = gauge(table, who, meter), table.group(who), {**stored(table, who)[0], meter.key: new.value}
    if new == old:
        return Result.of(table)
    if new == meter.gauge(maximum=new.maximum):
        del counters[meter.key]
        table = replace(table, named_meters=table.meters)  # or an older campaign would lose the meter too
    said = changes(fight.name_of(table, who), old, new)
    if group is None:
        return Result.of(table.with_character(replace(table.character(who), counters=counters)), *said)
    table = table.with_group(replace(group, counters=group.counters | {who: counters}))
    return Result.of(table, *(line.only_for(Audience.GMS) if group.secret else line for line in said))


def set_values(table: Table, meter: CampaignMeter, gauges: Mapping[str, Gauge]) -> Result[Table]:
    """Give each character or enemy their new gauge. If the meter `puts_out`, they leave the fight or rejoin it."""
    result = Result.of(table)
    for who, new in gauges.items():
        result = result.then(_set_value, who, meter, new)
    return result.then(update_who_is_out, table)


def _spent(table: Table) -> set[str]:
    """Those in the fight who have filled up, or run out of, any meter that puts out."""
    if not table.fighting or not (deciding := [meter for meter in table.meters.in_use if meter.puts_out]):
        return set()
    held = [(sheet.id, sheet.counters, sheet.maxima) for sheet in table.party]
    held += [(who, one.counters.get(who, {}), one.maxima) for one in table.battle.groups for who in one.members]
    return {who for who, *figures in held if any(gauge.exhausted for gauge in read(deciding, *figures))}


def update_who_is_out(table: Table, before: Table) -> Result[Table]:
    """Put out those whose meters have run out since `before`, and bring back those whose meters have recovered."""
    if (now := _spent(table)) == (earlier := _spent(before)):
        return Result.of(table)
    return fight.set_out(table, list(now - earlier), out=True).then(fight.set_out, list(earlier - now), out=False)


def change(table: Table, chosen: Sequence[str], key: str, amount: int) -> Result[Table]:
    """Add to one meter of each of these characters and enemies."""
    meter = _in_use(table, key)
    return set_values(table, meter, {who: gauge(table, who, meter).moved(amount) for who in chosen})


def set_maximum(table: Table, who: str, key: str, maximum: int | None) -> Result[Table]:
    """Set a character's own maximum. With None, the meter's usual one applies again."""
    sheet, meter = table.character(who), _in_use(table, key)
    maxima = {name: most for name, most in {**sheet.maxima, key: maximum}.items() if most is not None}
    if maxima == sheet.maxima:
        return Result.of(table)
    before, after = (_shown(own.get(key, meter.maximum)) for own in (sheet.maxima, maxima))
    said = note("sheet.edited", who=sheet.name, what=say("meter.maximum", meter=meter.name), before=before, after=after)
    return Result.of(table.with_character(replace(sheet, maxima=maxima)), said).then(update_who_is_out, table)


def _shown(maximum: int | None) -> Param:
    return say("value.none") if maximum is None else maximum


def _keep_harm(table: Table, old: CampaignMeter, new: CampaignMeter) -> Result[Table]:
    """Count the other way when a track becomes a pool, or the reverse: 3 wounds of 10 are 7 life of 10."""
    result = Result.of(table)
    if {old.kind, new.kind} != {MeterKind.TRACK, MeterKind.POOL}:
        return result
    pool = old if old.kind is MeterKind.POOL else new
    for who in (*(sheet.id for sheet in table.characters), *(who for unit in table.units for who in unit.members)):
        as_pool = gauge(table, who, pool)
        if new.key in stored(table, who)[0] and as_pool.maximum is not None:
            turned = replace(gauge(table, who, new), value=max(as_pool.maximum - as_pool.value, 0))
            result = result.then(_set_value, who, new, turned)
    return result


def _with_meter(table: Table, new: CampaignMeter, said: Note) -> Result[Table]:
    """Add or replace a meter. If it takes damage, the one that did so until now stops."""
    every = {
        meter.key: replace(meter, takes_damage=False) if new.takes_damage else meter for meter in table.meters.every
    }
    meters = Meters(tuple((every | {new.key: new}).values()))
    grows = len(meters.in_use) > len(table.meters.in_use)
    if grows and (len(meters.in_use) > MAX_METERS or len(meters.every) > MAX_WITH_REMOVED):
        raise Refused("refused.too_many", most=MAX_METERS)
    result = Result.of(replace(table, named_meters=meters), said)
    return result.then(_keep_harm, every.get(new.key, new), new).then(update_who_is_out, table)


def save(table: Table, new: CampaignMeter) -> Result[Table]:
    """Change the meter that has `new.key`. With no key, add it, or restore a removed meter of the same name."""
    every = table.meters.every
    namesakes = [one for one in every if name_key(one.name) == name_key(new.name) and one.key != new.key]
    old = _in_use(table, new.key) if new.key else next(iter(namesakes), None)
    if any(not one.removed for one in namesakes) and not (new.key and old and old.name == new.name):
        raise Refused("meter.name_taken", about="name", name=new.name)
    if new.kind is MeterKind.FIGURE and (new.takes_damage or new.puts_out):
        raise Refused("meter.figure_in_fight", about="kind")
    if old is None:
        keys = (new.name if number == 1 else f"{new.name} {number}" for number in count(1))
        new = replace(new, key=next(key for key in keys if all(key != one.key for one in every)))
    else:
        former = tuple(name for name in dict.fromkeys((*old.former, old.name)) if name != new.name)
        new = replace(new, key=old.key, former=former[-MAX_FORMER_NAMES:])
    if new == old:
        return Result.of(table)
    if old is None or old.removed:
        return _with_meter(table, new, note("meter.added", meter=new.name))
    renamed = note("fight.counter_renamed", before=old.name, after=new.name)
    return _with_meter(table, new, renamed if old.name != new.name else note("meter.changed", meter=new.name))


def add_tracks(table: Table, names: Sequence[str]) -> Result[Table]:
    """Add a plain track for each of these names that no meter in use has."""
    result = Result.of(table)
    for name in names:
        if all(name_key(name) != name_key(meter.name) for meter in result.state.meters.in_use):
            result = result.then(save, CampaignMeter("", name))
    return result


def remove(table: Table, key: str) -> Result[Table]:
    meter = _in_use(table, key)
    return _with_meter(table, replace(meter, removed=True), note("meter.removed", meter=meter.name))


def restore(table: Table, key: str) -> Result[Table]:
    """Bring a removed meter back. If another has begun to take damage since, that one goes on doing so."""
    meter = next((one for one in table.meters.every if one.key == key and one.removed), None)
    if meter is None:
        raise Refused("refused.gone")
    if any(name_key(one.name) == name_key(meter.name) for one in table.meters.in_use):
        raise Refused("meter.name_taken", name=meter.name)
    back = replace(meter, removed=False, takes_damage=meter.takes_damage and table.meters.for_damage is None)
    return _with_meter(table, back, note("meter.added", meter=meter.name))


def users(table: Table, key: str) -> tuple[Text, ...]:
    """The characters and groups that have a value or a maximum in this meter, or a weapon that it pays for."""
    holders = [
        *((one.name, [one.counters, one.maxima], one.weapons) for one in table.characters),
        *((one.name, [*one.counters.values(), one.maxima], one.weapons) for one in table.groups),
    ]
    return tuple(
        name
        for name, figures, weapons in holders
        if any(key in own for own in figures) or any(weapon.meter == key for weapon in weapons)
    )
