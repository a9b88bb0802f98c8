"""Planting a marker in each of Ryuutama's own secrets."""

from campaign.catalogues.ryuutama.catalogues import GOODS, HERBS, MONSTERS
from campaign.catalogues.ryuutama.classes import CLASSES, CONDITIONS, SKILLS
from campaign.combats.ryuutama.setups import FIGHTS
from campaign.core.games import installed_games
from campaign.forecasts.models import Forecast
from rules.frozen import replace
from tests.builders import Faces
from tests.web.deeds import undo
from tests.web.forecasting import forecast
from tests.web.walking import MARKER, plant_a_picture

FIGURES = {"max_hp": 8_731, "max_mp": 8_732, "material_price": 8_733}


def secret_monster(name, **changes):
    texts = {field: f"{MARKER} {field}" for field in ("description", "ability", "category", "material")}
    dice = dict.fromkeys(("str", "dex", "int", "spi", "first_hit_die", "second_hit_die", "damage_die"), 6)
    plain = {"level": 3, "health": 6, "initiative": 5, "defence": 1, "hit_bonus": 1, "damage_bonus": 1}
    texts["abilities"] = (
        f"{MARKER} passive | resistant to fire; dodge 3"
        f"\n{MARKER} trigger | on being hit: restore MP 1; on a hit: to hit -1 (1 hour)"
        f"\n{MARKER} call | caster, no roll | summon 1 × “{MARKER} lurker”"
    )
    return {"name": name, **texts, **dice, **plain, **FIGURES, **changes}


def plant_the_story(cast):
    """A scene's journey and fight, the Ryuujin, a prepared fight and goods not on sale."""
    gm, campaign = cast.gm, cast.campaign
    told = f"Public words {{{{{MARKER} inline}}}}"
    begun = campaign.adventures.first()
    unplayed = begun.scenes.last()
    road = {"origin": "Here", "destination_name": f"{MARKER} journey", "terrain_0": "woods", "km_0": 9}
    gm.post("scene_journey", begun.uuid, unplayed.uuid, **road)
    gm.post("scene_fight", begun.uuid, unplayed.uuid, typed=f"{MARKER} beast", grounds=f"{MARKER} ground")
    gm.post("prepare_fight", name=f"{MARKER} prepared", typed=f"{MARKER} beast")
    gm.do("ryuujin.describe", name=f"{MARKER} draft", colour="blue")
    gm.do("ryuujin.describe", name="Public Ryuujin", colour="blue", appearance=told)
    gm.do("ryuujin.introduce")
    gift = gm.do("ryuujin.write", kind="blessing", name=f"{MARKER} blessing", text=f"{MARKER} blessing")
    for shelf in (HERBS, GOODS):
        shelf.add(campaign, [replace(shelf.starters[0], name=f"{MARKER} {shelf.kind}", unlisted=True)])
    lair = campaign.topics.get(name=f"{MARKER} place").uuid
    gm.do("market.terms", town=lair, percent=8_732)
    gm.do("market.stock", town=lair, name=f"{MARKER} goods", price=8_733, speciality=True)
    return {
        "gift_id": [gift.new_id],
        "fight_id": list(FIGHTS.read(campaign)),
        "kind": [*installed_games()["ryuutama"].catalogues, "fights"],
        "listed_id": [cast.listed(HERBS, f"{MARKER} herbs")],
    }


def plant_in_the_lists(cast):
    """In the description of every class, skill and condition."""
    told = f"Public words {{{{{MARKER} inline}}}}"
    for shelf in (CLASSES, SKILLS, CONDITIONS):
        shelf.write_many(
            cast.campaign, {uuid: replace(one, text=told) for uuid, one in shelf.read(cast.campaign).items()}
        )
    cast.gm.do("condition.add", character=cast.ben.traveller, condition="tired", severity=1)


def plant(cast):
    gm, picture = cast.gm, plant_a_picture(cast)
    gm.post("new_listed", "monsters", **secret_monster(f"{MARKER} beast", picture=picture))
    story = plant_the_story(cast)
    cast.set_out()
    legs = {"terrain_0": "woods", "km_0": 60, "terrain_1": "woods", "km_1": 30, "name_1": f"{MARKER} byway"}
    gm.do("journey.reroute", destination_name="There", secret=True, **legs)
    cast.fight(f"2 {MARKER} beast")
    gm.post("new_listed", "monsters", **secret_monster(f"{MARKER} lurker", picture=picture, picture_shown="at_once"))
    gm.do("fight.reinforce", typed=f"{MARKER} lurker")
    cast.ana.do("fight.act", Faces(5, 5, 4), action="attack", target="A")
    cast.ben.do("fight.act", action="defend")
    gm.do("fight.act", Faces(6, 5, 2), action="attack", target=cast.ana.traveller)
    gm.do("fight.act", action="defend")
    gm.do("fight.set", who="B", figure="hp", value=8_730)
    gm.do("check", notation="d20", purpose=f"{MARKER} undone", private=True)
    undo(cast)
    cast.ben.do("check", notation="d20", purpose=f"{MARKER} whisper", private=True)
    hidden = gm.do("check", character=cast.ana.traveller, tap="int+int", purpose=f"{MARKER} roll", private=True)
    plant_in_the_lists(cast)
    story["forecast_id"] = plant_forecasts(cast, str(cast.values["scene_id"][1]))
    beasts = [uuid for uuid, one in MONSTERS.read(cast.campaign).items() if one.max_hp == FIGURES["max_hp"]]
    return story | {"listed_id": [*story["listed_id"], *beasts], "before": [*cast.values["before"], hidden.event.uuid]}


def plant_forecasts(cast, scene):
    """Open to the players, so that their walk reaches the form. No walk starts a process: nothing is committed."""
    cast.gm.post("open_forecasts", open=1)
    forecast(cast.gm, "journey", road=scene)
    forecast(cast.gm, "fight", under_way=1)
    return list(Forecast.objects.values_list("uuid", flat=True))
