from campaign.catalogues.persona.catalogues import ENEMIES, ITEMS, SKILLS
from campaign.forecasts.models import Forecast
from rules.frozen import replace
from rules.persona.tables import VARYING, Stat
from tests.builders import Always
from tests.games.kit import Kit
from tests.games.persona.deeds import hero_picks
from tests.games.persona.heavy_sheets import HEAVY_SHEETS
from tests.games.persona.player import RandomPlayer
from tests.web import probing
from tests.web.deeds import undo
from tests.web.forecasting import forecast
from tests.web.roles import MEMBERS, NOBODY
from tests.web.walking import MARKER, plant_a_picture


def valid_arguments(cast):
    listed = {name: next(iter(shelf.read(cast.campaign))) for name, shelf in (("item", ITEMS), ("what", SKILLS))}
    named = {"attribute": "attribute.wits", "persona": "x", "arcana": "sun", "weapon": "x"}
    return listed | named | dict.fromkeys(VARYING, "null")


def furnish_sample(cast):
    return {"forecast_id": probing.forecast_id(cast.gm, "fight", typed="late homework")}


def furnish(cast):
    begun = cast.gm.do("fight.begin", typed="late homework").event
    return furnish_sample(cast) | probing.furnish(cast) | {"begun_id": begun.uuid}


def plant(cast):
    """An enemy that nobody has met, and one in the fight whose text, XP and HP are the GM's."""
    plain = replace(ENEMIES.starters[0], picture=plant_a_picture(cast))
    met = replace(plain, name="Public foe", text=f"{MARKER} text", xp=8_731, stats=plain.stats | {Stat.ENDURANCE: 999})
    ENEMIES.add(cast.campaign, [replace(met, picture_secret=True), replace(plain, name=f"{MARKER} unmet")])
    begun = cast.gm.do("fight.begin", typed="2 public foe").event
    cast.gm.do("sheet.set", character="A", figure="hp", value=8_730)
    cast.ana.do("fight.attack", Always(50), character=cast.ana.character, target="B")
    for person, word in ((cast.gm, "undone"), (cast.ben, "whisper")):
        secret = {"modifier": 1, "reason": f"{MARKER} {word}", "private": True}
        person.do("check", character=cast.ben.character, attribute="attribute.wits", **secret)
        if word == "undone":
            undo(cast)
    forecast(cast.gm, "fight", typed=f"{MARKER} unmet")
    values = {"begun_id": [begun.uuid], "listed_id": [cast.listed(ENEMIES, "Public foe")]}
    values["forecast_id"] = [Forecast.objects.get().uuid]
    return values


def mishaps(table, who, secrecy, chance):
    yield "check", {"character": who.id, "attribute": next(iter(who.attributes)), "modifier": -90} | secrecy
    for one in (who, *table.foes[:1]) if table.fighting else ():
        yield "fight.ailment", {"character": one.id, "ailment": "poison", "turns": 3}


KIT = Kit(
    picks=hero_picks,
    bens_picks={"agility": 6, "luck": 4},
    enemies=lambda count: {"typed": f"{count} late homework"},
    varied_enemies={"typed": "late homework, rumour"},
    bestiary=ENEMIES,
    players_commands="""
        sheet.save_roll sheet.remove_roll
        dice character.create character.level_up check check.answer sheet.set sheet.attribute sheet.describe
        sheet.wield skill.use item.add item.give item.use fight.attack fight.help fight.pass fight.all_out
        fight.waive spoils.take
    """,
    access={
        "house-rules/example/": (MEMBERS, NOBODY),
        "fight/post/": (MEMBERS, NOBODY),
        "fight/post/<begun_id>/": (MEMBERS, NOBODY),
    },
    called_check={"attribute": "attribute.wits", "modifier": 50, "reason": "The ford"},
    valid_arguments=valid_arguments,
    furnish=furnish,
    furnish_sample=furnish_sample,
    plant=plant,
    markers={"text", "unmet", "8730", "8731"},
    public_words=("Public foe",),
    own_words=("Persona", "Arcana", "demon world", "Affinities"),
    roll_button="d100",
    book_line="Persona: Echo",
    keyed_moves=[("Static", "Late homework B", "Noa uses Static"), ("Pass", "lets the turn pass")],
    heavy_sheets=HEAVY_SHEETS,
    random_player=RandomPlayer,
    mishaps=mishaps,
    untidy_fields="Hero.ailments Hero.away Hero.pending Hero.stance Foe.ailments Foe.stance Fight.queue Fight.ending",
)
