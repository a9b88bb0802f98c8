"""A marker is planted in every secret field, and every route is walked as everyone who must not see it."""

import itertools
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from django.urls import URLResolver, get_resolver

from campaign.catalogues.games import SHELVES
from campaign.catalogues.ryuutama.catalogues import FIGHTS, GOODS, HERBS
from campaign.combats.ryuutama import bestiary
from campaign.core.models import Membership
from campaign.table.commands import COMMANDS
from tests.builders import Faces
from tests.web.diary import save_page, upload
from tests.web.test_commands import undo
from tests.web.test_sheets import picture

MARKER = "XYZZY"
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


def plant_the_diary(cast):
    """Secret pages and a removed one, a name given up in secret, and links and pictures that only secrets hold."""
    gm, campaign = cast.gm, cast.campaign
    shown, hidden, gone, portrait = (upload(gm, size=(40, height)) for height in range(20, 24))
    gm.post("new_topic", kind="person", name=f"{MARKER} former", secret="on")
    renamed = campaign.topics.get()
    text = f"{{{{{MARKER} past}}}}"
    save_page(gm, renamed, name="Public person", secret="", text=text)
    text = f"{MARKER} plot [[Public person]] ![{MARKER} portrait](img:{portrait})"
    for kind in ("hook", "person", "place"):
        gm.post(
            "new_topic", kind=kind, name=f"{MARKER} {kind}", aliases=f"{MARKER} alias {kind}", text=text, secret="on"
        )
    gm.post("new_topic", kind="place", name=f"{MARKER} razed", text="[[Public person]]")
    gm.post("remove_topic", campaign.topics.last().uuid)
    text = f"[[Public person]] ![Public caption {{{{{MARKER} aside}}}}](img:{shown})\n\n"
    text += f"{{{{[[{MARKER} hook]] [[{MARKER} wanted]] ![{MARKER} caption](img:{hidden})}}}}"
    gm.post("new_entry", number=3, title="Public links", text=text)
    extras = dict.fromkeys(("days", "featured", "featured_for", "credit_title"), f"{MARKER} extras")
    gm.post("new_entry", number=4, title="t", text=f"[[Public person]] [[{MARKER} lost]] ![](img:{gone})", **extras)
    gm.post("remove_entry", campaign.entries.get(number=4).uuid)
    for code in (hidden, gone, portrait):
        campaign.illustrations.filter(code=code).update(data=f"{MARKER} pixels".encode())
    return {"topic_id": [topic.uuid for topic in campaign.topics.all()], "code": [shown, hidden, gone, portrait]}


@pytest.fixture
def planted(cast):
    """The campaign with its secrets, and a real value for each kind of route parameter."""
    gm = cast.gm
    cast.campaign.invitations.update(token=f"{MARKER}token")
    cast.ana.post("portrait", cast.ana.traveller, portrait=picture())
    gm.post("secret_notes", cast.ana.traveller, text=f"{MARKER} notes")
    gm.post(
        "new_entry",
        number=1,
        title="Public title",
        text=f"Public words {{{{{MARKER} inline}}}}\n\n{{{{{MARKER} block}}}}",
    )
    gm.post("new_entry", number=2, title=f"{MARKER} removed", text=f"{MARKER} removed")
    removed = cast.campaign.entries.get(number=2)
    gm.post("remove_entry", removed.uuid)
    gm.post("new_monster", **secret_monster(f"{MARKER} beast"))
    story = plant_the_story(cast) | plant_the_diary(cast)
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
    return story | {
        "campaign_id": [cast.campaign.id],
        "character_id": [cast.ana.traveller],
        "entry_id": [entry.uuid for entry in cast.campaign.entries.all()],
        "monster_id": [uuid for uuid, m in bestiary.monsters(cast.campaign).items() if m.max_hp == FIGURES["max_hp"]],
        "member_id": [gm.member.uuid],
        "picture_id": [cast.campaign.pictures.get().uuid],
        "before": [hidden.event.uuid, cast.campaign.events.filter(public=True).first().uuid],
        "name": list(COMMANDS["ryuutama"]),
        "token": ["unknown", re.search(r'data-poll="/poll/([^/]+)/"', cast.ana.read("table"))[1]],
    }


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def urls(values):
    """A route with a new kind of parameter fails here until it is given a value."""
    for route in routes():
        names = re.findall(r"<\w+:(\w+)>", route)
        for chosen in itertools.product(*(values[name] for name in names)):
            yield re.sub(r"<\w+:(\w+)>", r"{\1}", route).format(**dict(zip(names, chosen, strict=True)))


def replies(person, values):
    """Every route by GET, then by POST, with HTMX and without. Signing out would spoil the rest of the walk."""
    data = {"typed": "beast", "action": "attack", "target": "Z", "who": "A", "side": "enemies"}
    data |= {"number": 2, "title": "t", "text": "t"}
    for method, url, headers in itertools.product(("get", "post"), list(urls(values)), ({}, {"HX-Request": "true"})):
        if (method, url) != ("post", "/accounts/logout/"):
            response = getattr(person.client, method)(url, {"draft": ""} if method == "get" else data, headers=headers)
            assert response.status_code < 500, url
            yield f"{method} {url}", response.content.decode(errors="ignore") + str(response.headers)


def leaks(text):
    return re.findall(rf"{MARKER} ?\w*|(?<![\w-])873[0-3](?![\w-])", text, re.IGNORECASE)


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

    assert [url for url in urls(planted) if leaks(cast.gm.client.get(url).content.decode(errors="ignore"))] == []
    assert "Back to the GM" in cast.gm.get("bestiary").text


class OutsideSecrets(HTMLParser):
    """The text and attributes of a page that no `data-secret` element encloses."""

    def __init__(self, page):
        super().__init__()
        self.text, self.secret_tag, self.depth = "", None, 0
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        if not self.depth and "data-secret" in dict(attrs):
            self.secret_tag = tag
        self.depth += tag == self.secret_tag
        self.handle_data(str(attrs))

    def handle_endtag(self, tag):
        self.depth -= tag == self.secret_tag
        self.secret_tag = self.secret_tag if self.depth else None

    def handle_data(self, data):
        self.text += "" if self.depth else f" {data}"


def test_the_gm_sees_every_marker_and_only_inside_data_secret(cast, planted):
    pages = {url: cast.gm.client.get(url).content.decode(errors="ignore") for url in urls(planted)}

    assert {leak.removeprefix(MARKER).strip() for page in pages.values() for leak in leaks(page)} >= {
        *("token", "notes", "inline", "block", "removed", "beast", "description", "ability", "category", "material"),
        *("undone", "whisper", "roll", "8730", "8731", "8732", "8733"),
        *("route", "hardest", "future", "purpose", "happens", "checks", "scene", "journey", "ground", "prepared"),
        *("lurker", "draft", "blessing", "world", "line", "herbs", "goods"),
        *(
            "past",
            "plot",
            "portrait",
            "hook",
            "person",
            "place",
            "alias",
            "razed",
            "aside",
            "wanted",
            "caption",
            "pixels",
        ),
    }
    outside = {url: leaks(OutsideSecrets(page).text) for url, page in pages.items() if "/diary/pictures/" not in url}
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
        return re.sub(r'(name="(key|at|csrfmiddlewaretoken)" value|data-key)="[^"]*"|<time.*?</time>', "", page)

    assert board("weakling", initiative=1, defence=0, max_hp=5) == board("brute", initiative=8, defence=9, level=9)
