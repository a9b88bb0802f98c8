"""A marker is planted in every secret field, and every route is walked as everyone who must not see it."""

import re
from dataclasses import replace

import pytest

from campaign.catalogues.games import SHELVES
from campaign.catalogues.ryuutama.catalogues import FIGHTS, GOODS, HERBS, MONSTERS
from campaign.core.models import Membership
from campaign.forecasts.models import Forecast
from tests.builders import Faces
from tests.web.bodies import body
from tests.web.forecasting import forecast
from tests.web.test_commands import undo
from tests.web.walking import MARKER, OutsideSecrets, is_a_page, leaks, plant_what_every_game_has, replies, urls

FIGURES = {"max_hp": 8_731, "max_mp": 8_732, "material_price": 8_733}
PRIVATE = (
    "The Long Road",
    "Anabel",
    "Public words",
    "Public adventure",
    "Public scene",
    "Public Ryuujin",
    "Public town",
    "Public person",
    "Public caption",
    "Public thread",
    "Public post",
)


def secret_monster(name, **changes):
    texts = {field: f"{MARKER} {field}" for field in ("description", "ability", "category", "material")}
    dice = dict.fromkeys(("str", "dex", "int", "spi", "first_hit_die", "second_hit_die", "damage_die"), 6)
    plain = {"level": 3, "health": 6, "initiative": 5, "defence": 1, "hit_bonus": 1, "damage_bonus": 1}
    return {"name": name, **texts, **dice, **plain, **FIGURES, **changes}


def plant_the_story(cast):
    """An adventure under way and one to come, the Ryuujin, a town, a prepared fight and goods not on sale."""
    gm, campaign = cast.gm, cast.campaign
    gm.post("new_adventure", title="Public adventure", route=f"{MARKER} route", hardest=f"{MARKER} hardest")
    gm.post("new_adventure", **dict.fromkeys(("title", "goal", "reason", "start", "destination"), f"{MARKER} future"))
    begun, future = campaign.adventures.all()
    behind = {field: f"{MARKER} {field}" for field in ("purpose", "happens", "checks")}
    gm.post("new_scene", begun.uuid, number=1, title="Public scene", **behind)
    gm.post("new_scene", begun.uuid, number=2, **dict.fromkeys(("title", "senses", "time_of_day"), f"{MARKER} scene"))
    played, unplayed = begun.scenes.all()
    road = {"origin": "Here", "destination_name": f"{MARKER} journey", "terrain_0": "woods", "km_0": 9}
    gm.post("scene_journey", begun.uuid, unplayed.uuid, **road)
    gm.post("scene_fight", begun.uuid, unplayed.uuid, typed=f"{MARKER} beast", grounds=f"{MARKER} ground")
    gm.do("adventure.play", scene=played.uuid)
    gm.post("prepare_fight", name=f"{MARKER} prepared", typed=f"{MARKER} beast")
    gm.do("ryuujin.describe", name=f"{MARKER} draft", colour="blue")
    gm.do("ryuujin.describe", name="Public Ryuujin", colour="blue")
    gm.do("ryuujin.introduce")
    gm.do("ryuujin.write", kind="blessing", name=f"{MARKER} blessing", text=f"{MARKER} blessing")
    gm.post("new_place", kind="town", name="Public town")
    gm.post("new_place", kind="world", name=f"{MARKER} world")
    town, world = campaign.places.all()
    gm.post("remove_place", world.uuid)
    gm.post("add_line", town.uuid, heading="threats", text=f"{MARKER} line", secret="on")
    for shelf in (HERBS, GOODS):
        shelf.add(campaign, [replace(shelf.starters[0], name=f"{MARKER} {shelf.kind}", unlisted=True)])
    return {
        "adventure_id": [begun.uuid, future.uuid],
        "scene_id": [played.uuid, unplayed.uuid],
        "fight_id": list(FIGHTS.read(campaign)),
        "place_id": [town.uuid, world.uuid],
        "line_id": [town.lines.get().uuid],
        "kind": [*SHELVES["ryuutama"], "fights"],
        "listed_id": [cast.listed(HERBS, f"{MARKER} herbs")],
    }


def plant_ryuutama(cast):
    """The campaign with its secrets, and a real value for each kind of route parameter."""
    gm, shared = cast.gm, plant_what_every_game_has(cast, cast.ana.traveller)
    gm.post("new_monster", **secret_monster(f"{MARKER} beast"))
    story = plant_the_story(cast)
    cast.set_out()
    cast.fight(f"2 {MARKER} beast")
    gm.post("new_monster", **secret_monster(f"{MARKER} lurker"))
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
    story["forecast_id"] = plant_forecasts(cast, str(story["scene_id"][1]))
    beasts = [uuid for uuid, one in MONSTERS.read(cast.campaign).items() if one.max_hp == FIGURES["max_hp"]]
    return shared | story | {"monster_id": beasts, "before": [*shared["before"], hidden.event.uuid]}


def plant_forecasts(cast, scene):
    """Open to the players, so that their walk reaches the form. No walk starts a process: nothing is committed."""
    cast.gm.post("open_forecasts", open=1)
    forecast(cast.gm, "journey", road=scene)
    forecast(cast.gm, "fight", under_way=1)
    return list(Forecast.objects.values_list("uuid", flat=True))


@pytest.fixture
def planted(cast):
    return plant_ryuutama(cast)


@pytest.mark.parametrize("who", ["ana", "reader"])
def test_no_route_shows_a_secret_to_a_member(cast, planted, who):
    seen = list(replies(getattr(cast, who), planted))

    assert [(url, leaks(text)) for url, text in seen if leaks(text)] == []
    assert all(any(words in text for _, text in seen) for words in (*PRIVATE, "Creature A"))


@pytest.mark.parametrize("who", ["outsider", "visitor"])
def test_no_route_shows_anything_to_an_outsider_or_a_visitor(cast, planted, who):
    before = (cast.state, list(Membership.objects.values()))

    seen = list(replies(getattr(cast, who), planted))

    assert [url for url, text in seen if leaks(text) or any(words in text for words in (*PRIVATE, "WEBP"))] == []
    assert (cast.state, list(Membership.objects.values())) == before


def test_a_gm_viewing_as_a_player_sees_no_secret_and_has_a_way_back(cast, planted):
    cast.gm.post("preview", on=1)

    assert [url for url in urls(planted) if leaks(body(cast.gm.client.get(url)))] == []
    assert "Back to the GM" in cast.gm.get("bestiary").text


def test_the_gm_sees_every_marker_and_only_inside_data_secret(cast, planted):
    pages = {url: body(cast.gm.client.get(url)) for url in urls(planted)}

    assert {leak.removeprefix(MARKER).strip() for page in pages.values() for leak in leaks(page)} >= {
        *("token", "notes", "inline", "block", "removed", "beast", "description", "ability", "category", "material"),
        *("undone", "whisper", "roll", "8730", "8731", "8732", "8733"),
        *("route", "hardest", "future", "purpose", "happens", "checks", "scene", "journey", "ground", "prepared"),
        *("lurker", "draft", "blessing", "world", "line", "herbs", "goods"),
        *("past", "plot", "portrait", "hook", "person", "place", "alias", "razed", "aside", "wanted"),
        *("caption", "pixels"),
        *("behind", "retracted", "confided", "hushed", "stranger"),
    }
    outside = {url: leaks(OutsideSecrets(page).text) for url, page in pages.items() if is_a_page(url)}
    assert {url: found for url, found in outside.items() if found} == {}


def test_a_players_pages_do_not_depend_on_a_secret_monsters_figures(cast):
    """What gives a figure away indirectly, such as a target, a sum or a retreat button, would differ here."""

    def board(name, **figures):
        cast.gm.post("new_monster", **secret_monster(name, **figures))
        cast.fight(f"3 {name}")
        cast.ana.do("fight.act", Faces(5, 5, 4), action="attack", target="A")
        page = cast.ben.read("fight")
        cast.gm.do("fight.end", ending="called_off")
        page = page[page.index("<main") : page.index("A fight begins")]
        return re.sub(
            r'(name="(key|at|csrfmiddlewaretoken)" value|data-key)="[^"]*"|<time.*?</time>|/events/[^/]*', "", page
        )

    assert board("weakling", initiative=1, defence=0, max_hp=5) == board("brute", initiative=8, defence=9, level=9)
