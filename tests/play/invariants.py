"""What must hold after any command. Goods and gold are counted against the log, which has to account for each."""

from collections import Counter

from campaign.core.wording import word
from rules.ryuutama import packing, provisions
from rules.ryuutama.combatants import helpless, standing
from rules.ryuutama.goods import FOODS, ItemKind

GAINS = ("item.added", "item.bought", "work.made", "skill.hunted", "forage.found", "meal.returned", "spoils.added")
GAINS += ("supply.made",)
LOSSES = ("item.dropped", "item.used", "item.spoiled", "shop.sold", "meal.used", "provisions.left_behind")
LOSSES += ("spoils.removed",)
GOLD_FOUND = {"spoils.gold_added": 1, "spoils.gold_removed": -1}
TURNS = ("fight.act", "fight.ability", "fight.rule", "spell.cast", "skill.use", "item.use", "traveller.carry")


def check_figures(table):
    for sheet in table.travellers:
        assert sheet.hp <= sheet.max_hp
        assert 0 <= sheet.mp <= sheet.max_mp
        assert min(sheet.gold, sheet.fumble_points) >= 0
        assert len({item.id for item in sheet.items}) == len(sheet.items)
        for item in sheet.items:
            assert item.quantity > 0
            assert item.durability >= 0
            assert item.inside is None or sheet.item(item.inside).is_holder
            assert packing.filled(sheet, item) <= packing.limit(sheet, item)
    assert all(provisions.spare(table, supply) >= 0 for supply in provisions.SUPPLIES)
    for foe in (c for c in (table.fight.combatants if table.fight else ()) if c.monster):
        assert 0 <= foe.hp <= foe.monster.max_hp
        assert 0 <= foe.mp <= foe.monster.max_mp
    assert table.spoils.gold >= 0
    assert all(lot.quantity > 0 for lot in table.spoils.lots)
    assert table.ryuujin is None or table.ryuujin.life >= 0


def _name(label):
    return word(ItemKind.RATION) if word(label) in map(word, FOODS) else word(label)


def _goods(table):
    goods = Counter({_name(supply): provisions.spare(table, supply) for supply in provisions.SUPPLIES})
    for item in (item for sheet in table.travellers for item in sheet.items if not item.companion):
        goods[_name(item.label)] += item.quantity
    for lot in table.spoils.lots:
        goods[_name(lot.name)] += lot.quantity
    return goods


def _gold(table):
    return table.spoils.gold + sum(sheet.gold for sheet in table.travellers)


def check_ledger(before, after, notes):
    goods, gold = _goods(before), _gold(before)
    quiet = any(note.text.code == "time.days_passed" for note in notes)  # quiet days do not log each meal
    for code, said in ((note.text.code, note.text.params) for note in notes):
        if code in (*GAINS, *LOSSES):
            count = said.get("quantity", said.get("used"))
            goods[_name(said.get("item") or said["supply"])] += count if code in GAINS else -count
        if code == "time.stock" and not quiet:
            goods[_name(said["supply"])] += said["after"] - said["before"]
        gold += said.get("paid", 0) - said.get("cost", 0) + GOLD_FOUND.get(code, 0) * said.get("amount", 0)
    now = _goods(after)
    if quiet:
        for name in map(word, (*provisions.SUPPLIES, ItemKind.ANIMAL_FEED)):
            assert now.pop(name, 0) <= goods.pop(name, 0)
    assert now == goods
    assert _gold(after) == gold


class Rounds:
    """Its own record of who has had a turn, and of who is owed one for having stood since the round began."""

    def __init__(self):
        self.acted, self.owed = set(), set()

    def check(self, name, before, after):
        going_on = before.fighting and after.fighting
        if going_on and name in TURNS and not after.battle.declared:
            assert before.battle.current.id not in self.acted, "acted twice"
            self.acted.add(before.battle.current.id)
        up = {c.id for c in after.battle.combatants if standing(after, c)} if after.fighting else set()
        self.owed = self.owed & up - {
            c.id for t in (before, after) if t.fighting for c in t.battle.combatants if helpless(t, c)
        }
        if not going_on or after.battle.round != before.battle.round:
            assert self.owed <= self.acted, "skipped"
            self.acted, self.owed = set(), up if after.fighting and after.battle.round else set()
