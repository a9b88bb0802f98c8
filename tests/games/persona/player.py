"""Random taps on whatever Persona's board offers."""

import random

from campaign.catalogues.persona.catalogues import ENEMIES, ITEMS
from campaign.characters import roster
from campaign.combats.persona.board import board
from campaign.core.visibility import Viewer
from campaign.core.wording import word


class RandomPlayer:
    def __init__(self, cast, seed):
        self.cast, self.random = cast, random.Random(seed)

    def next_command(self, table):
        return self.random.choice(list(self.taps(table)))

    def taps(self, table):
        cast, chance = self.cast, self.random
        if not table.fighting:
            yield "world.leave", {}
            found = chance.choice(list(ITEMS.read(cast.campaign).values()))
            yield "spoils.add", {"name": word(found.name), "quantity": 2}
            for lot in table.spoils.lots:
                yield "spoils.take", {"character": chance.choice(table.party).id, "lot": lot.id}
            if any(hero.hp for hero in table.party):
                enemies = chance.sample(list(ENEMIES.read(cast.campaign)), chance.choice([1, 1, 2]))
                yield "fight.begin", {f"count_{key}": chance.choice([1, 2]) for key in enemies}
            return
        viewer = Viewer(cast.gm.member)
        drawn = board(viewer, table, roster.cards(viewer, table.characters))
        for card in drawn["declarers"]:
            yield "fight.all_out", {"character": card.sheet.id}
        if (turn := drawn["turn"]) is None:
            yield "fight.waive", {}
            return
        yield "fight.pass", {"character": turn["who"]}
        for foe in [foe for foe in table.foes if foe.able][:1]:
            yield "fight.stance", {"character": foe.id, "stance": "down"}
        for ally in turn["fallen"]:
            yield "fight.help", {"character": turn["who"], "target": ally.key}
        for offer in (*turn["offers"], *turn["stock"]):
            if not offer.blocked:
                yield (
                    offer.command,
                    {"character": offer.who, "what": offer.what, "target": chance.choice(offer.targets).key},
                )
