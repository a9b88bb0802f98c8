"""The ready first adventure, replayed from creation to level-up through the real commands.

Each line of the record is a command (`by`, `do`, `with`, and the `dice` that it was thrown), or the party as it must
then stand. `<kind:name>` is the id of the thing of that name.
"""

import json
import re
from pathlib import Path

from campaign.accounts.models import User
from campaign.catalogues.ryuutama import catalogues
from campaign.core import store
from campaign.core.log import notes_of
from campaign.core.wording import word
from campaign.table import campaigns
from campaign.table.ready_made.installing import write_adventure
from tests.builders import Faces
from tests.play.invariants import Rounds, check_figures, check_ledger
from tests.web.casts import Person

RECORD = Path(__file__).parent / "first-adventure.jsonl"


def ids_of(kind, campaign):
    table = store.load(campaign)
    return {
        "who": lambda: {sheet.name: sheet.id for sheet in table.travellers},
        "item": lambda: {f"{t.name}/{word(item.label)}": item.id for t in table.travellers for item in t.items},
        "spell": lambda: {word(spell.name): key for key, spell in catalogues.SPELLS.read(campaign).items()},
        "ware": lambda: {word(item.label): key for key, item in catalogues.wares(campaign).items()},
        "scene": lambda: {scene.title: scene.uuid for scene in campaign.adventures.get().scenes.all()},
        "gift": lambda: {gift.name: gift.id for gift in table.ryuujin.gifts},
    }[kind]()


def resolved(args, campaign):
    return json.loads(re.sub(r"<(\w+):([^>]+)>", lambda ref: str(ids_of(ref[1], campaign)[ref[2]]), json.dumps(args)))


def standing(table):
    return {
        t.name: f"level {t.level}, HP {t.hp}/{t.max_hp}, MP {t.mp}/{t.max_mp}, {t.gold} G" for t in table.travellers
    }


def seat_everyone():
    campaign = campaigns.create_campaign("The Road to Saltmere", User.objects.create_user("gm"), "ryuutama")
    write_adventure(campaign, campaign.game.ready_made)
    players = {name: Person(campaign, name, "player") for name in ("maite", "oria", "iria", "teo")}
    return campaign, players | {"gm": Person(campaign, "gm", "gm")}


def test_the_first_adventure_replays_from_creation_to_level_up(db):
    (campaign, people), rounds = seat_everyone(), Rounds()

    table = store.load(campaign)
    for number, step in enumerate(map(json.loads, RECORD.read_text(encoding="utf-8").splitlines()), 1):
        if "party" in step:
            assert standing(table) == step["party"], f"line {number}"
            continue
        dice = Faces(*step.get("dice", ()))
        event = people[step["by"]].do(step["do"], dice, **resolved(step.get("with", {}), campaign)).event
        before, table = table, store.load(campaign)
        assert not dice.faces, f"line {number} threw fewer dice"
        check_figures(table)
        rounds.check(step["do"], before, table)
        if step["do"] not in ("traveller.create", "provisions.fill"):  # their notes count nothing
            check_ledger(before, table, notes_of(event))

    [tale] = table.tales_told
    # Gull Pass in drizzle is topography 11, one blessing was used, and the wolves are level 2.
    assert (tale.xp, len(tale.scenes), table.road.arrived) == (300 + 50 + 20, 5, True)
    assert [(sheet.level, sheet.levels_due) for sheet in table.travellers] == [(2, 0)] * 4
    assert (table.ryuujin.told, len(table.traveller(ids_of("who", campaign)["Teo"]).incantations)) == (1, 4)
    assert "The adventure was worth 370 XP." in people["teo"].read("new_entry", summary="")
