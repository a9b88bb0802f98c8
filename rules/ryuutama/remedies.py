"""Using up a herb, or any other item that has effects (R44)."""

from rules.dice import Dice
from rules.frozen import replace
from rules.markup import read_out
from rules.notes import Result, note
from rules.ryuutama import aims, packing, powers
from rules.ryuutama.aims import Aim
from rules.ryuutama.checks import require_able
from rules.ryuutama.combatants import monster_of
from rules.ryuutama.effect_kinds import EffectKind
from rules.ryuutama.effects import Reach, Spread
from rules.ryuutama.goods import Item
from rules.ryuutama.state import Table
from rules.words import Refused


def item_aims(table: Table, who: str, item: Item) -> tuple[Aim, ...]:
    return aims.aims(table, who, Reach.TOUCH, Spread.ONE, item.when_used)


def use(table: Table, who: str, item_id: int, at: str, dice: Dice) -> Result[Table]:
    """Use up an item, with no roll. Each item that restores HP or MP works on a traveller only once a day."""
    user = table.traveller(who)
    require_able(user)
    item = user.item(item_id)
    if not item.usable:
        raise Refused("refused.unusable", item=item.label)
    aim = aims.pick(item_aims(table, who, item), at)
    table = table.with_traveller(packing.take(user, item))
    restores = any(effect.kind in (EffectKind.HEAL, EffectKind.RESTORE) for effect in item.effects)
    for patient in (table.traveller(target) for target in aim.who if restores and not monster_of(table, target)):
        if item.label in patient.doses:
            raise Refused("refused.dosed", who=patient.name, item=item.label)
        table = table.with_traveller(replace(patient, doses=(*patient.doses, item.label)))
    result = Result.of(table, note("item.used", who=user.name, item=item.label, target=aim.name, quantity=1))
    if not item.effects:
        said = result.noting(note("spell.for_the_gm", text=read_out(item.text) or item.label))
        return said.becoming(table.with_fight(declared=item.label)) if table.fighting else said
    return result.then(powers.apply, item.label, item.when_used, aim.who, dice, user=who)
