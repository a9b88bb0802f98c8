from campaign.catalogues.dodecaedro.bestiary import CREATURES
from rules.dodecaedro.bestiary import Creature
from tests.games.dodecaedro.heavy_sheets import HEAVY_SHEETS
from tests.games.dodecaedro.player import RandomPlayer
from tests.games.kit import Kit
from tests.web import probing
from tests.web.deeds import undo
from tests.web.roles import GM, MEMBERS, NOBODY
from tests.web.walking import MARKER, plant_a_picture


def listed_enemy(cast):
    if not CREATURES.read(cast.campaign):
        CREATURES.add(cast.campaign, [Creature("Wolf", {"Attack": 5})])
    return {f"count_{next(iter(CREATURES.read(cast.campaign)))}": 1}


def furnish(cast):
    listed_enemy(cast)
    cast.gm.do("fight.begin", name="Bandit", count=1, skills="Parry 4")
    return probing.furnish(cast) | {"part": "gear"}


def plant(cast):
    unseen = {"secret": True, "picture": plant_a_picture(cast), "picture_secret": True}
    CREATURES.add(cast.campaign, [Creature(f"{MARKER} creature", text=f"{MARKER} lore")])
    unseen["weapons"] = f"{MARKER} weapon: Parry, 1d4 {MARKER} damage"
    cast.gm.do("fight.begin", name="Public foe", count=3, skills="Parry 4", counters="Wounds", **unseen)
    cast.gm.do("check", roller=f"A#{MARKER} weapon")
    cast.gm.do("sheet.write", character=cast.ana.character, part="gear", text=f"Public rope {{{{{MARKER} inline}}}}")
    cast.gm.do("check", roller="A:Parry", modifier_0=2, reason_0=f"{MARKER} reason")
    for person, word in ((cast.gm, "undone"), (cast.ben, "whisper")):
        person.do("check", roller=f"{cast.ben.character}:", modifier_0=1, reason_0=f"{MARKER} {word}", private=True)
        if word == "undone":
            undo(cast)
    return {"listed_id": list(CREATURES.read(cast.campaign))}


KIT = Kit(
    anas_picks={"skills": "Attack 8, Climb 10"},
    bens_picks={"skills": "Parry 6"},
    enemies=lambda count: {"name": "Guards", "count": count},
    listed_enemy=listed_enemy,
    varied_enemies={
        "name": "Guards",
        "count": 7,
        "ranks": 3,
        "rank_names": ", Pikes",
        "skills": "Arma a 2 manos 6",
        "rank_skills": "Pikes: Parry 2\n3: Parry 9",
        "rank_turns": "Pikes",
        "weapons": "Pike: Arma a 2 manos, max(1d6, 2)",
    },
    players_commands="""
        sheet.save_roll sheet.remove_roll sheet.save_weapon sheet.remove_weapon sheet.maximum meter.change
        dice character.create sheet.write sheet.skills check check.answer fight.attack fight.end_turn fight.mark
    """,
    access={"party/<character_id>/history/<part>/": (MEMBERS, NOBODY), "meters/": (GM, NOBODY)},
    called_check={"skill": "Climb", "against": "9", "purpose": "The ford"},
    valid_arguments=lambda cast: {"meter": "Wounds", "weapon": "Axe"},
    furnish=furnish,
    furnish_sample=lambda cast: {"part": "gear"},
    plant=plant,
    markers={"reason", "creature", "lore", "weapon", "damage"},
    public_words=("Public foe",),
    own_words=("Dodecaedro", "difficulties", "ranks"),
    roll_button="Climb",
    book_line="Attack · Climb",
    keyed_moves=[
        ("Attack for Berta", "Tin soldiers", "Berta · Boathook"),
        ("End the turn", "End of the turn"),
        ("17", "Out", "Tin soldiers 17"),
    ],
    heavy_sheets=HEAVY_SHEETS,
    random_player=RandomPlayer,
    untidy_fields="""
        Adventurer.counters Adventurer.away Group.counters Group.secret Fight.out Fight.acted Fight.ending
        Adventurer.weapons Adventurer.maxima Group.weapons Group.maxima Rank.skills Rank.own_turn
    """,
)
