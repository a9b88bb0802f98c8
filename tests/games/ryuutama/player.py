"""Random legal actions in Ryuutama."""

import random

from campaign.catalogues.ryuutama import catalogues
from campaign.characters.ryuutama import offers
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from rules import spoils
from rules.ryuutama import (
    abilities,
    actions,
    arms,
    battlefield,
    carrying,
    crafts,
    day,
    day_start,
    fieldcraft,
    health,
    levels,
    shop,
    spells,
    turns,
)
from rules.ryuutama.goods import Quality
from rules.ryuutama.services import Grade, Service
from rules.ryuutama.tables import Terrain, TravellerClass, Weather

EFFECTS = (
    "damage d6",
    "sick 8",
    "STR -1 (2 hours)",
    "maximum HP +4 (2 hours); maximum MP -3 (until dawn); heal 4",
    "roll to hit twice (6 hours); roll health twice (next roll); attacks +1 (6 hours)",
    "sleep, STR+SPI 6 ends it (2 rounds)",
    "turn on a friend (2 rounds); ignore one blow (3 hours)",
    "each round: heal 1 (6 hours); each dawn: restore MP 1 (2 days)",
    "on being hit: damage half as much, of fire (6 hours); on a hit: poisoned 5, only if it wounds (6 hours)",
    "piercing damage d4, DEX+INT 7 halves it; resistant to weapons (3 hours)",
    "summon 1 × “Wolf”",
    "lose d4 × food; make as much × delicious ration (6 hours); make 2 × water",
    "weather turns to fog (2 rounds); day's distance +50%",
)


class RandomPlayer:
    """Each method lists commands that make sense now, as a name and its arguments."""

    def __init__(self, cast, seed):
        self.random, self.viewer = random.Random(seed), Viewer(cast.gm.member)
        self.pick = self.random.choice
        self.wares = catalogues.wares(cast.campaign)
        self.herbs = list(catalogues.HERBS.read(cast.campaign))
        self.spells = catalogues.SPELLS.read(cast.campaign)
        self.monsters = list(catalogues.MONSTERS.read(cast.campaign))[:14]

    def next_command(self, table):
        who = self.pick(table.party or table.travellers)
        kinds = [self.fight] * 4 if table.fighting else [self.day] * 3 + [self.town, self.town, self.story, self.growth]
        kinds += [self.spoils] * spoils.are_open(table)
        options = []
        while not options:
            options = list(self.pick([*kinds, self.sheet, self.powers, self.powers, self.powers])(table, who))
        name, args = self.pick(options)
        return name, {"character": who.id} | args

    def powers(self, table, who):
        if table.fighting and table.battle.current and not table.battle.current.monster:
            who = table.traveller(table.battle.current.id)
        listed = (offers.skill_offers(self.viewer, table, who), offers.spell_offers(self.viewer, table, who))
        for kind in (*listed, offers.item_offers(table, who)):
            if usable := offers.usable(kind):
                offer = self.pick(usable)
                target = self.pick(offer.targets).key if offer.targets else ""
                yield offer.command, {"character": who.id, "what": offer.what, "target": target, "versus": "2d6"}

    def sheet(self, table, who):
        other = self.pick(table.travellers)
        yield "gold.give", {"to": other.id, "amount": self.random.randint(1, 300)}
        yield "sheet.set", {"character": other.id, "figure": "hp", "value": other.max_hp}
        yield "sheet.set", {"figure": "mp", "value": who.max_mp}
        yield "effect.impose", {"who": [who.id], "effects": self.pick(EFFECTS)}
        yield "check", {"tap": "str+dex", "tool": self.pick([None, *(i.id for i in who.items if i.wears_out)])}
        yield "item.add", {"kind": self.pick(self.herbs), "quantity": 3}
        yield "item.add", {"kind": self.pick(list(self.wares)), "quantity": self.pick([1, 2])}
        for fallen in carrying.lying(table):
            yield "traveller.carry", {"friend": fallen.id}
        if who.items:
            item, holder = self.pick(who.items), self.pick([None, *(i.id for i in who.items if i.is_holder)])
            yield "item.move", {"item": item.id, "inside": holder}
            yield "item.give", {"item": item.id, "to": other.id, "quantity": self.random.randint(1, item.quantity)}
            yield self.pick(["item.equip", "item.equip", "item.drop"]), {"item": item.id}

    def spoils(self, table, who):
        yield "spoils.add", {"name": word(self.pick(list(self.wares.values())).label), "quantity": self.pick([1, 4])}
        yield "spoils.set_gold", {"value": self.random.randint(0, 500)}
        for fallen in fieldcraft.carcasses(table):
            yield "spoils.add_material", {"who": fallen.id}
        if table.spoils.gold:
            yield self.pick([("spoils.split", {}), ("spoils.take_gold", {"amount": self.random.randint(1, 200)})])
        for lot in table.spoils.lots:
            yield "spoils.take", {"lot": lot.id, "quantity": self.random.randint(1, lot.quantity)}
            yield self.pick([("spoils.set", {"lot": lot.id, "value": self.pick([0, 2])}), ("spoils.close", {})])

    def growth(self, table, who):
        if levels.next_level(who):
            picks = {gain: self.pick(options) for gain, options in levels.options(table, who).items()}
            yield "traveller.level_up", {"hp": self.random.randint(0, 3), **picks}
        for trait, options in levels.open_choices(who).items():
            yield "traveller.choose", {"trait": trait, "option": self.pick(options)}
        if picks := spells.picks_left(who, self.spells):
            yield "spell.learn", {"spells": self.random.sample(list(spells.learnable(who, self.spells)), picks)}
        if table.day and TravellerClass.MINSTREL in who.classes:
            yield "skill.learn_song", {"place": table.day.terrain}

    def day(self, table, who):
        if not table.on_the_road:
            yield (
                "journey.plan",
                {"origin": "A", "destination_name": "B", "terrain_0": self.pick(list(Terrain)), "km_0": 60},
            )
        if table.day is None or table.day.step == "night":
            yield "day.begin", {"kind": self.pick(day_start.kinds(table)), "weather": self.pick(list(Weather)[:6])}
            return
        yield self.pick(["day.finish_step", "day.finish_step", "day.finish"]), {}
        for roller in day.may_roll(table)[:2]:
            helper = self.pick(["", "", who.id])
            yield "day.roll", {"character": roller.id, "supply": self.pick(["ration", "water"]), "helper": helper}
        for chooser in day.choosing(table):
            yield "day.choose", {"character": chooser.id, "option": self.pick(health.options(chooser))}

    def town(self, table, who):
        haggler = self.pick(["", *(t.id for t in table.awake if TravellerClass.MERCHANT in t.classes)])
        ware, food = self.pick(list(self.wares)), self.pick(list(self.wares)[:5])
        quality = self.pick(["", "", *Quality])
        yield "shop.buy", {f"buy_{ware}": 1, f"quality_{ware}": quality}
        yield "shop.buy", {f"buy_{food}": 5, "haggler": haggler}
        if goods := shop.sellable(who):
            sold = self.random.sample(goods, min(len(goods), 3))
            yield "shop.sell", {f"sell_{item.id}": self.random.randint(1, item.quantity) for item in sold}
        yield "town.serve", {"service": self.pick(list(Service)), "grade": self.pick(list(Grade)), "guests": [who.id]}
        for condition in who.conditions:
            yield "town.treat", {"patient": who.id, "condition": condition}
        for owner, item in crafts.damaged(table):
            yield "town.repair", {"owner": owner.id, "item": item.id}

    def story(self, table, who):
        seen, hidden = self.random.sample(self.monsters, 2)
        shape = {"front_limit": self.pick([0, 1, 2]), "grounds": self.pick(["", "roof"])}
        for surprising in ("", self.pick(["party", "enemies"])):
            monsters = {f"count_{seen}": self.pick([1, 2]), f"hide_{hidden}": self.pick([0, 1])}
            yield "fight.begin", {"surprising": surprising, **monsters, **shape}
        yield "encounter.draw", {}
        yield "time.pass", {"unit": self.pick(["hours", "days"]), "count": self.pick([1, 3])}
        yield "adventure.close", {"title": "A tale", "extra": 1_500, "earners": [t.id for t in table.travellers]}

    def fight(self, table, who):
        battle = table.battle
        if turns.unrolled(table):
            yield "fight.all_initiatives", {}
        elif battle.declared:
            yield "fight.rule", {}
        elif self.random.random() < 0.2:
            yield "fight.appear", {"index": 0}
            yield "fight.reinforce", {f"count_{self.pick(self.monsters)}": 1, "side": self.pick(["party", "enemies"])}
            yield "fight.leave", {"who": self.pick(battle.combatants).id}
            yield "fight.join", {"who": who.id}
            yield "fight.end", {"ending": self.pick(["parley", "victory"])}
        else:
            current = actions.actor(table)
            for target in arms.targets(table, current)[:3]:
                yield "fight.act", {"action": "attack", "target": target.id}
            for index, _, aims in abilities.usable(table, current):
                for aim in aims[:2]:
                    yield "fight.ability", {"ability": index, "target": aim.key}
            for spot in battlefield.spots(table, current)[:1]:
                yield "fight.act", {"action": "move", "zone": spot.zone, "ground": spot.ground}
            reach = [target.id for target in arms.targets(table, current)] or [""]
            yield "fight.act", {"action": self.pick(actions.legal(table)), "text": "a stick", "target": reach[0]}
