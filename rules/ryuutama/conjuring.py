"""Effects on the world, and not on whoever is aimed at: creatures, goods, objects, the weather and the road."""

from collections.abc import Sequence

from rules.effects import Span, When
from rules.frozen import replace
from rules.notes import Audience, Result, note
from rules.ryuutama import inventory, lasting, provisions, ranks
from rules.ryuutama.combatants import monster_of
from rules.ryuutama.effect_kinds import EffectKind
from rules.ryuutama.effects import HOURS_A_DAY, Effect
from rules.ryuutama.fight_state import Prop, Side
from rules.ryuutama.goods import GOODS, Item, ItemKind
from rules.ryuutama.state import Table
from rules.words import Text, say, term

MAX_PROPS = 20


def happen(table: Table, source: Text, effect: Effect, amount: int, user: str, targets: Sequence[str]) -> Result[Table]:
    """What is made, or must be remembered, goes to the first traveller among the targets, the user and the party."""
    party = [traveller.id for traveller in table.party]
    bearer = next((who for who in (*targets, user, *party) if who in party), "")
    match effect.kind:
        case EffectKind.SUMMON:
            return _summon(table, effect.name, amount, user)
        case EffectKind.OBJECTS:
            return _objects(table, str(effect.name), amount)
        case EffectKind.SMASH:
            return _objects(table, "", -amount)
        case EffectKind.SPOIL:
            return provisions.lose(table, _supply(effect), amount)
        case EffectKind.WEATHER if bearer:
            return _weather(table, source, effect, bearer)
        case EffectKind.DISTANCE if bearer:
            return lasting.add(table, bearer, source, effect)
        case EffectKind.MAKE if bearer and amount:
            return _make(table, effect, amount, bearer)
    return Result.of(table)


def _supply(effect: Effect) -> ItemKind:
    return ItemKind.WATER if effect.name == term(ItemKind.WATER) else ItemKind.RATION


def lost(before: Table, after: Table, effect: Effect) -> int:
    """How much food or water the party really lost to this effect, having perhaps had less than was rolled."""
    return provisions.stock(before, _supply(effect)) - provisions.stock(after, _supply(effect))


def _summon(table: Table, name: Text, count: int, user: str) -> Result[Table]:
    """They join the user's side, or the party's when a blessing or the GM calls them."""
    if not table.fighting:
        return Result.of(table, note("summon.no_fight", name=name))
    if (monster := table.library.monster(name)) is None:
        return Result.of(table, note("summon.nothing"), note("summon.unknown", name=name).only_for(Audience.GMS))
    room = ranks.MAX_MONSTERS - sum(bool(c.monster) for c in table.battle.combatants) - len(table.battle.lurking)
    if min(count, room) < 1:
        return Result.of(table, note("summon.nothing"))
    summoner = monster_of(table, user)
    return ranks.add_monsters(table, [monster] * min(count, room), summoner.side if summoner else Side.PARTY)


def _objects(table: Table, name: str, change: int) -> Result[Table]:
    if not table.fighting:
        return Result.of(table)
    props = list(table.battle.props)
    for at in [at for at, prop in enumerate(props) if not prop.used][: max(-change, 0)]:
        props[at] = replace(props[at], used=True)
    props += [Prop(name)] * min(change, MAX_PROPS - len(props))
    unused = tuple(prop.name for prop in props if not prop.used)
    return Result.of(table.with_fight(props=tuple(props)), note("fight.props_named", props=unused or say("value.none")))


def _weather(table: Table, source: Text, effect: Effect, bearer: str) -> Result[Table]:
    """For the rest of the day or, if it has a duration, until that brings the old weather back."""
    if table.day is None or effect.weather is None:
        return Result.of(table)
    pending = [one.effect.weather for t in table.travellers for one in t.effects if lasting.brings_weather_back(one)]
    natural, result = next(iter(pending), table.day.weather), Result.of(lasting.without_weather_to_come(table))
    if effect.weather is not table.day.weather:
        changed = result.state.with_day(weather=effect.weather)
        result = Result.of(changed, note("weather.turned", weather=effect.weather, target=changed.topography))
    back = Effect(EffectKind.WEATHER, 0, (), None, effect.span, effect.count, When.WEARING_OFF, weather=natural)
    return result.then(lasting.add, bearer, source, back) if effect.span and natural is not effect.weather else result


def _make(table: Table, effect: Effect, count: int, bearer: str) -> Result[Table]:
    """Food and water are stored as if foraged. A name that no catalogue has makes a plain item of size 1."""
    item: Item = table.library.item(effect.name) or replace(GOODS[ItemKind.OTHER], name=effect.name)
    hours = effect.count * (HOURS_A_DAY if effect.span is Span.DAYS else 1)
    item = replace(item, quantity=count, keeps=hours or item.keeps, unlisted=False, habitats=())
    if not item.supply:
        return inventory.add(table, bearer, item)
    made = Result.of(table, note("supply.made", item=item.label, quantity=count))
    if table.day and not hours:
        return made.then(provisions.bring_in, item.kind, count)
    table, over = provisions.store(table, item)
    return made.becoming(table, *[note("provisions.left_behind", supply=item.kind, quantity=over)] * bool(over))
