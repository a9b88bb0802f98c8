"""Planting a marker in the secrets that every game has, and walking every route."""

import io
import itertools
import re
from html.parser import HTMLParser
from unittest.mock import patch
from uuid import uuid4

from django.http import HttpResponseForbidden
from django.urls import URLResolver, get_resolver
from PIL import Image

from campaign.core.views import forbidden
from campaign.exchange.book.models import Publication
from campaign.table.television.models import TelevisionLink
from tests.builders import Always
from tests.web.bodies import body
from tests.web.diary import save_entry, save_page, upload
from tests.web.inputs import picture
from tests.web.maps import cleared, give_picture, make_map, make_pin, make_road
from tests.web.notices import paste
from tests.web.random_tables import save_table
from tests.web.scenes import open_scene, say

MARKER = "XYZZY"
# As typed, in a slug and capitalised. With any mixture of cases, some token among a walk's thousands would spell it.
SPELLINGS = f"{MARKER}|{MARKER.lower()}|{MARKER.title()}"
SECRET_CODE = "5ec7e7c0"  # how the code of a secret picture begins
ONE_GAMES_OWN = ("tab", "part_kind", "part_path", "listed_id", "begun_id", "forecast_id", "gift_id")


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
    gm.post("new_topic", kind="note", name=f"{MARKER} lore", text=MARKER, secret="on")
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
    return {"code": [shown, hidden, gone, portrait]}


def plant_the_world(cast):
    """Secret lines, relations and mentions, a public person in a secret place, and a secret one in a public town."""
    gm, pages = cast.gm, cast.campaign.topics
    lair, villain, person = (pages.get(name=name) for name in (f"{MARKER} place", f"{MARKER} person", "Public person"))
    town = save_page(gm, kind="town", name="Public town", parent=lair.uuid)
    save_page(gm, person, parent=lair.uuid)
    save_page(gm, villain, parent=town.uuid)
    gm.post("add_line", town.uuid, heading="threats", text=f"{MARKER} line [[Public person]]", secret="on")
    gm.post("add_line", town.uuid, heading="ruler", text=f"Public mayor {{{{{MARKER} usurper}}}}")
    gm.post("add_line", lair.uuid, heading="ruler", text=f"{MARKER} lord [[Public town]]")
    gm.post("add_relation", person.uuid, label=f"{MARKER} spies on", other=town.uuid, secret="on")
    gm.post("add_relation", villain.uuid, label=f"{MARKER} pays", other=person.uuid)
    say(gm, cast.campaign.threads.first(), f"Not public: {MARKER} hushed [[Public town]], Public person", to=[cast.ben])
    return {
        "line_id": [line.uuid for page in (town, lair) for line in page.lines.all()],
        "relation_id": [page.relations.get().uuid for page in (person, villain)],
    }


def plant_the_calendar(cast):
    """A secret happening with a picture, a removed one, and a public one with a secret and a secret past."""
    gm, rows = cast.gm, cast.campaign.happenings
    gm.do("time.calendar", season="spring", day=3, months="Thaw, Frost", year="year 9")
    text = f"{MARKER} doom [[Public person]] ![](img:{_marked(gm, 9)})"
    gm.post("new_happening", name=f"{MARKER} eclipse", date_day=4, text=text, secret="on")
    gm.post("new_happening", name=f"{MARKER} cancelled", date_day=5, text="[[Public person]]")
    gm.post("remove_happening", rows.last().uuid)
    gm.post("new_happening", name=f"{MARKER} unannounced", date_day=6, text=f"{MARKER} sketch", secret="on")
    text = f"Public games {{{{{MARKER} rigged}}}}"
    gm.post("edit_happening", rows.last().uuid, name="Public fair", text=text, secret="")
    return {"happening_id": [row.uuid for row in rows.all()]}


def plant_a_picture(cast):
    """The code of a picture whose pixels are a marker, for a game to give to an enemy. The walk asks for it."""
    code = upload(cast.gm, size=(40, 39))
    cast.campaign.illustrations.filter(code=code).update(data=f"{MARKER} monster".encode())
    cast.values["code"].append(code)
    return code


def plant_the_versions(cast):
    """Words that were public until the GM hid them, and secrets that only an earlier version still has."""
    gm = cast.gm
    entry = save_entry(gm, number=5, title="Public drafts", text=f"Public start. {MARKER} slip here.")
    save_entry(gm, entry, text=f"Public start. {{{{{MARKER} slip here.}}}} {{{{{MARKER} bygone}}}}")
    save_entry(gm, entry, text="Public start, retold.")
    page = save_page(gm, name="Public again", text=f"{MARKER} spoiler")
    save_page(gm, page, secret="on")
    save_page(gm, page, secret="", text="Public at last")
    return {"version_id": [cast.campaign.versions.filter(gm_only=True).first().uuid]}


def plant_the_scenes(cast):
    """A secret in a post, a deleted post, and whispers between the GM and Ben, which Ana must not hear.

    The scene is a chapter of the book, and some words of it are made secret afterwards.
    """
    gm, scene = cast.gm, open_scene(cast.gm, "Public thread")
    say(gm, scene, f"Public post [[d6]] {{{{{MARKER} behind [[d6+8739]]}}}}")
    cast.ben.post("remove_post", say(cast.ben, scene, f"{MARKER} retracted").uuid)
    confided = say(cast.ben, scene, f"Not public: {MARKER} blurted", to=["gm"])
    cast.ben.post("edit_post", confided.uuid, text=f"Not public: {MARKER} confided")
    say(gm, scene, f"Not public: {MARKER} hushed [[d6+8739]]", to=[cast.ben], voice="npc", speaker=f"{MARKER} stranger")
    gm.post("make_chapter", scene.uuid)
    slip = say(gm, scene, f"Public slip {MARKER} unsaid")
    gm.post("edit_post", slip.uuid, text=f"Public slip {{{{{MARKER} unsaid}}}}")
    gm.do("post.call", who=[cast.ben.character], question=f"{MARKER} asked", private=True)
    return {"thread_id": [scene.uuid], "post_id": [post.uuid for post in scene.posts.all()]}


def plant_the_tables(cast):
    """A row that is not rolled, one rolled in secret, and in one rolled openly all that only the GM may read."""
    gm = cast.gm
    inner = save_table(gm, f"{MARKER} subtable", f"Public find\n{MARKER} unrolled")
    row = f"[[table: {MARKER} subtable]] {{{{{MARKER} trap}}}} near [[{MARKER} place]], by [[{MARKER} person|someone]]"
    outer = save_table(gm, "Public table", f"{row}, [[{MARKER} former]]\n{MARKER} unrolled")
    gm.do("table.roll", Always(1), table=outer)
    gm.do("table.roll", Always(2), table=inner, private=True)
    gm.post("remove_random_table", save_table(gm, f"{MARKER} discarded", "A row"))
    return {"table_id": [outer]}


def plant_the_maps(cast):
    """Pins and roads that are secret, fogged, deleted or of a secret page, and a secret map that a pin opens.

    The tile under the fog has a marker in its metadata. test_map_fog.py looks at the pixels of real ones.
    """
    campaign = cast.campaign
    hidden = make_map(campaign, f"{MARKER} underworld", secret=True)
    known = make_map(campaign, "Public map", fog=True, cleared=cleared((1000, 1000), (3000, 1000)))
    Image.new("RGB", (8, 8)).save(tile := io.BytesIO(), "WEBP", xmp=f"{MARKER} uncharted ".encode())
    give_picture(known, (2, 3, 2), tile.getvalue())
    home, near = make_pin(known, "Public pin", 1000, 1000, opens=hidden), make_pin(known, "Public inn", 3000, 1000)
    lair = make_pin(known, f"{MARKER} lair", 2000, 1200, secret=True)
    far = make_pin(known, f"{MARKER} fogged", 7000, 5000)
    make_pin(known, "A pin", 2500, 900, topic=campaign.topics.get(name=f"{MARKER} place"))
    make_pin(known, f"{MARKER} unpinned", 1500, 900, removed=True)
    make_pin(hidden, f"{MARKER} depths", 2000, 1000)
    make_pin(hidden, "A pin", 1000, 1000, topic=campaign.topics.get(name="Public person"))
    make_road(home, lair)
    for stop in (lair, home):
        cast.gm.do("party.move", pin=stop.uuid)
    roads = make_road(home, near, name=f"{MARKER} shortcut", secret=True), make_road(home, far, name=f"{MARKER} beyond")
    ids = {"map_id": [known.uuid, hidden.uuid], "pin_id": [home.uuid, lair.uuid, far.uuid]}
    return ids | {"road_id": [road.uuid for road in roads], "zoom": [2], "column": [3], "row": [2]}


def plant_the_handouts(cast, scene):
    """Pictures and a page that only Ben has, a handout taken back, and the face of a secret page that speaks in public.

    One picture is known by its bytes, and is asked for. The others are known by their codes, which must not be told.
    """
    gm, campaign, ben = cast.gm, cast.campaign, cast.ben.member.uuid
    asked, handed, face, masked, withdrawn = upload(gm, size=(41, 19)), *(_marked(gm, number) for number in range(4))
    campaign.illustrations.filter(code=asked).update(data=f"{MARKER} handed".encode())
    text = f"{MARKER} entrusted [[Public person]] ![](img:{asked})"
    confidant = save_page(gm, name=f"{MARKER} confidant", text=text, picture=face, secret="some", readers=ben)
    save_page(gm, name="Public stranger", picture=masked, secret="on")
    say(gm, scene, "Public greeting", voice="npc", speaker="Public stranger")
    gm.post("show_players", picture=withdrawn, caption=f"{MARKER} withdrawn")
    gm.post("take_back", campaign.handouts.get().uuid)
    told = save_page(gm, name="Public handout", text=f"Public notice {{{{{MARKER} footnote}}}}")
    gm.post("show_players", page=told.uuid)
    for what in ({"picture": asked}, {"page": confidant.uuid}, {"picture": handed, "caption": f"{MARKER} slipped"}):
        gm.post("show_players", to=ben, **what)
    return asked


def _marked(gm, number):
    code = f"{SECRET_CODE}{number:02}"
    gm.campaign.illustrations.filter(code=upload(gm, size=(41, 20 + number))).update(code=code)
    return code


def plant_what_every_game_has(cast, character):
    """Returns a value for each kind of route parameter. A game replaces those of its own routes with real ones."""
    gm, campaign = cast.gm, cast.campaign
    campaign.invitations.update(token=f"{MARKER}token")
    paste(gm)  # its address holds the marker
    Publication.objects.create(campaign=campaign, token=f"{MARKER}book")
    TelevisionLink.objects.create(campaign=campaign, token=f"{MARKER}screen", language="en")
    cast.ana.post("portrait", character, portrait=picture())
    gm.post("notes", character, text=f"Public notes {{{{{MARKER} margin [[Public person]]}}}}")
    gm.post("secret_notes", character, text=f"{MARKER} notes")
    gm.post(
        "new_entry",
        number=1,
        title="Public title",
        text=f"Public words {{{{{MARKER} inline}}}}\n\n{{{{{MARKER} block}}}}",
    )
    gm.post("new_entry", number=2, title=f"{MARKER} removed", text=f"{MARKER} removed")
    removed = campaign.entries.get(number=2)
    gm.post("remove_entry", removed.uuid)
    values = plant_the_diary(cast) | plant_the_versions(cast) | plant_the_scenes(cast) | plant_the_world(cast)
    values["code"].append(plant_the_handouts(cast, campaign.threads.get(uuid=values["thread_id"][0])))
    return {
        **values,
        "topic_id": [topic.uuid for topic in campaign.topics.all()],
        **plant_the_tables(cast),
        **plant_the_calendar(cast),
        **plant_the_maps(cast),
        "handout_id": [campaign.handouts.first().uuid],
        **{name: [uuid4()] for name in ONE_GAMES_OWN},
        "campaign_id": [campaign.id],
        "character_id": [character],
        "entry_id": [entry.uuid for entry in campaign.entries.all()],
        "entry_number": [entry.number for entry in campaign.entries.all()],
        "book_token": ["unknown"],  # test_book_secrets.py walks the real one
        "member_id": [gm.member.uuid],
        "before": [campaign.events.filter(public=True).first().uuid],
        "event_id": [event.uuid for event in campaign.events.all()[:1]],
        "who": [character, "A"],
        "part": ["gear"],
        "kind": list(campaign.game.catalogues),
        "name": list(campaign.game.commands),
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


def _forbidding():
    """The 403 page depends on nothing but its reader. Drawing it is a third of a walk, so each route draws it once."""
    drawn = set()

    def forbid(request, exception):
        if (route := request.resolver_match.route) in drawn:
            return HttpResponseForbidden()
        drawn.add(route)
        return forbidden(request, exception)

    return forbid


def replies(person, values):
    """Every route by GET, then by POST, with HTMX and without. Signing out would spoil the rest of the walk.

    What is not there, or does not take the method, is not tried again with HTMX.
    """
    data = {"typed": "beast", "action": "attack", "target": "Z", "who": "A", "side": "enemies"}
    data |= {"number": 2, "title": "t", "text": "t"}
    query = {"draft": "", "q": "public", "reply": values["post_id"][-1]}
    forbid = _forbidding()
    for method, url in itertools.product(("get", "post"), list(urls(values))):
        for headers in ({}, {"HX-Request": "true"}) if (method, url) != ("post", "/accounts/logout/") else ():
            with patch("campaign.urls.handler403", forbid):
                response = getattr(person.client, method)(url, query if method == "get" else data, headers=headers)
            assert response.status_code < 500, url
            yield f"{method} {url}", body(response) + str({**response.headers, "Content-Length": ""})
            if response.status_code in (404, 405):
                break


def is_a_page(url):
    return "/diary/pictures/" not in url and "/picture/" not in url and not url.endswith(("/csv/", "/game/file/"))


def leaks(text):
    return re.findall(rf"(?:{SPELLINGS}) ?\w*|{SECRET_CODE}|(?<![\w-])873[0-39](?![\w-])", text)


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
