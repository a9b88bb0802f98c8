"""The shared tests play the Cloud Post, which has every kind of field."""

from django.utils import translation

from campaign.games.homebrew.starters import cloud_post
from rules.frozen import replace
from rules.homebrew.definition import Enemy
from tests.builders import Always
from tests.games.homebrew.deeds import define, values
from tests.games.homebrew.heavy_sheets import HEAVY_SHEETS
from tests.games.homebrew.player import RandomPlayer
from tests.games.kit import Kit
from tests.web import probing
from tests.web.deeds import undo
from tests.web.roles import GM, MEMBERS, NOBODY
from tests.web.walking import MARKER, plant_a_picture

ADDRESSED = {"part": "text-letter", "tab": "rolls", "part_kind": "check", "part_path": "swoop"}


def picks(cast):
    if not cast.state.definition.name:
        with translation.override("en"):
            define(cast, cloud_post.game())
    return values(daring=8, wits=10, heart=6, mount="kite")


def furnish(cast):
    cast.gm.do("fight.begin", count_magpie=1)
    return probing.furnish(cast) | ADDRESSED


def plant(cast):
    """An enemy that nobody has met, and one in the fight whose text, gear and figures are the GM's."""
    game, ana = cast.state.definition, cast.ana.character
    met = Enemy("met", "Public foe", f"{MARKER} text", {"pluck.max": 8_731}, gear=("beak",))
    define(cast, enemies=(*game.enemies, met, replace(met, key="unmet", label=f"{MARKER} unmet")))
    cast.gm.do("fight.begin", count_met=2)
    cast.gm.do("item.change", character="A", item="beak_1", change="rename", name=f"{MARKER} claw")
    cast.gm.do("fight.correct", who="B", name="Public foe", picture=plant_a_picture(cast), picture_secret=True)
    cast.gm.do("meter.change", who="A", take="pluck")
    cast.ana.do("fight.attack", Always(9), character=ana, tap="swoop", target="A")
    cast.ben.do("fight.end_turn")
    cast.gm.do("fight.attack", Always(9), character="A", tap="swoop", target=ana)
    for part in ("text-letter", f"item-{cast.state.sheet_of(ana).items[0].key}"):
        cast.gm.do("sheet.write", character=ana, part=part, text=f"Public rope {{{{{MARKER} inline}}}}")
    for person, word in ((cast.gm, "undone"), (cast.ben, "whisper")):
        trick = {"ask:feat:trick": f"tricks:{MARKER} {word}"}
        person.do("check", Always(1), character=cast.ben.character, tap="feat", private=True, **trick)
        if word == "undone":
            undo(cast)
    return {"tab": ["enemies"], "part_kind": ["enemy"], "part_path": ["unmet"]}


KIT = Kit(
    picks=picks,
    anas_picks={"about": "Never late", **values(tricks="Diving 2")},
    bens_picks=values(daring=10, wits=8),
    enemies=lambda count: {"count_magpie": count},
    varied_enemies={"count_thunderhead": 1, "made_up": "Gull", "how_many": 2},
    players_commands="""
        sheet.save_roll sheet.remove_roll dice character.create sheet.write sheet.set sheet.skill sheet.condition
        meter.change item.add item.change check check.answer fight.attack fight.act fight.end_turn fight.step_forward
    """,
    access={
        "party/<character_id>/history/<part>/": (MEMBERS, NOBODY),
        "prepare/game/": (GM, NOBODY),
        "prepare/game/file/": (GM, NOBODY),
        "prepare/game/<tab>/": (GM, NOBODY),
        "prepare/game/<part_kind>/<part_path>/": (GM, GM),
    },
    called_check={"tap": "feat|wits", "purpose": "The ford"},
    valid_arguments=lambda cast: {"tap": "feat", "skill": "x", "item": "x", "change": "drop"},
    furnish=furnish,
    furnish_sample=lambda cast: ADDRESSED,
    plant=plant,
    markers={"text", "unmet", "claw", "8730", "8731"},
    public_words=("Public foe",),
    own_words=("Cloud Post", "Tailwind"),
    roll_button="Daring",
    book_line="Never late",
    keyed_moves=[
        ("Attack for Pía", "Stamp magpie A", "Pía → Stamp magpie A"),
        ("Attack for", "Stamp magpie B", "→ Stamp magpie B"),
    ],
    heavy_sheets=HEAVY_SHEETS,
    random_player=RandomPlayer,
    untidy_fields="""
        Character.away Sheet.conditions Sheet.skills Item.count Table.held_rolls Fight.out Fight.acted Fight.ending
    """,
)
