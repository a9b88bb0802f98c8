"""Every kind of page, from the routes. `python -m tests.browser.tour` furnishes a data folder and prints them.

It is a process of its own because Django will not touch a database beside Playwright.
"""

import json
from itertools import cycle

import django

from campaign.core.games import installed_games

if __name__ == "__main__":
    django.setup()

from django.core import signing
from django.core.management import call_command
from django.test.utils import override_settings, setup_test_environment

from campaign.accounts import resets
from campaign.accounts.models import SiteInvitation, User
from campaign.characters.models import Character
from campaign.core import store
from campaign.core.models import Campaign
from campaign.exchange.archives import deleting
from campaign.exchange.book.models import Publication
from campaign.journal.models import Topic
from campaign.notifications import emails
from campaign.notifications.models import Mailbox
from campaign.table import campaigns, demo
from campaign.table.television.models import TelevisionLink
from tests.web import adventuring
from tests.web.access import ACCESS
from tests.web.casts import Cast, Person
from tests.web.inputs import picture
from tests.web.maps import of_the_sample
from tests.web.probing import address, routes_of
from tests.web.roles import IN
from tests.web.scenes import open_scene, say

# Who stands for each role of access.py.
ACCOUNTS = {"gm": "gm", "ana": "player1", "reader": "reader", "visitor": None}
TELEVISION, PUBLISHED = "/tv/<token>/", "/book/<book_token>/"
# How the routes end that answer with a file, a fragment or a redirect.
NOT_PAGES = ("/healthz", "/start/", "/waiting/", "/poll/<token>/", "/new/preview/", "/csv/", ".html", ".md", ".zip")
NOT_PAGES += ("/pictures/<code>/", "/posts/<post_id>/")
NOT_PAGES += ("/editor/suggestions/", "/picture/", "/<column>/<row>/", "/<token>/map/", "/maps/<map_id>/")
NOT_PAGES += ("/manifest.webmanifest", "/service-worker.js", "/places/<topic_id>/", "/house-rules/example/")
NOT_PAGES += ("/game/file/",)
# Shared routes whose page is made of a game's own templates.
IN_EACH_GAME = ("party/", "party/<character_id>/print/", "house-rules/", "diary/book/party/", "declare/<who>/")
IN_EACH_GAME = (*(IN + route for route in IN_EACH_GAME), TELEVISION)
MUCH_THE_SAME = ("party/", "house-rules/", "diary/book/party/", "fight/", "fight/forecast/<forecast_id>/")
MUCH_THE_SAME = tuple(IN + route for route in MUCH_THE_SAME)
# What a fight changes, and what a new campaign has nothing to put in.
BOARDS = (IN, IN + "fight/", TELEVISION)
EMPTY = tuple(IN + route for route in ("", "party/", "journey/", "adventures/", "diary/", "scenes/", "diary/book/"))


def seated(campaign):
    roles = {"gm": "gm", "ana": "player", "reader": "reader"}
    return Cast(campaign=campaign, **{who: Person(campaign, ACCOUNTS[who], role) for who, role in roles.items()})


def own_ids(campaign):
    screen = TelevisionLink.objects.create(campaign=campaign, language="en")
    tokens = {(route, "token"): screen.token for route in (TELEVISION, TELEVISION + "map/")}
    return {"campaign_id": campaign.id, **tokens}


def furnish(cast):
    """A value for each parameter of a route, from a sample campaign. A new parameter fails until it has one."""
    gm, ana, campaign = cast.gm, cast.ana, cast.campaign
    character = Character.objects.get(player=ana.member).piece.uuid
    ana.post("portrait", character, portrait=picture())
    for number, title in ((201, "Torn out"), (202, "A quiet day")):
        ana.post("new_entry", number=number, title=title, text="We met [[Nobody]].")
    ana.post("remove_entry", campaign.entries.get(number=201).uuid)
    page = Topic.objects.filter(campaign=campaign, secret=False).first()
    ana.post("add_line", page.uuid, heading="threats", text="Wolves")
    thread = campaign.threads.first() or open_scene(gm)
    event = campaign.events.filter(public=True).first().uuid
    values = own_ids(campaign) | {
        **dict.fromkeys(("character_id", "who"), character),
        **dict.fromkeys(("before", "event_id"), event),
        "entry_id": campaign.entries.get(number=202).uuid,
        "entry_number": campaign.entries.order_by("number").first().number,
        "topic_id": page.uuid,
        "line_id": page.lines.last().uuid,
        **of_the_sample(campaign),
        "thread_id": thread.uuid,
        "happening_id": campaign.happenings.filter(secret=False).first().uuid,
        "table_id": campaign.random_tables.first().uuid,
        "post_id": say(ana, thread, "I look around.").uuid,
        "book_token": Publication.objects.get_or_create(campaign=campaign)[0].token,
        "token": campaign.invitations.first().token,
        "begun_id": campaign.events.filter(command="fight.begin").values_list("uuid", flat=True).first(),
    }
    return values | adventuring.furnish(cast) | cast.kit.furnish_sample(cast)


def of_the_site(gm):
    box = Mailbox.objects.create(user=User.objects.create_user("forgetful"), address="forgetful@example.org")
    deleting.delete(deleted := campaigns.create_campaign("A false start", gm, "ryuutama"))
    return {
        ("/campaigns/<campaign_id>/", "campaign_id"): deleted.id,
        ("/accounts/mail/confirm/<token>/", "token"): signing.dumps(box.key, salt=emails.CONFIRMING),
        ("/accounts/signup/<token>/", "token"): SiteInvitation.objects.create(inviter=gm).token,
        ("/accounts/mail/stop/<token>/", "token"): box.key,
        ("/accounts/reset/<token>/", "token"): resets.path_for(box.user).split("/")[-2],
    }


def the_other_way(sample, gm):
    """A campaign that is fighting if the game's sample is at peace, and at peace if that is fighting."""
    cast = seated(campaigns.create_campaign("Another evening", gm, sample.game_name))
    character = cast.create_character(cast.ana, "Anabel")
    if not store.load(sample).fighting:
        cast.gm.do("fight.begin", **cast.kit.enemies(2))
        cast.ana.do("fight.initiative", who=character)
    return own_ids(cast.campaign)


def stop(game, route, values, state="", **more):
    readers = [who for who in ACCOUNTS if who in ACCESS[route][0]]
    if "visitor" in readers:  # whoever is signed in gets the same, or is sent on
        readers = ["visitor"]
    name = " ".join(filter(None, (game, route.replace(IN, "…/"), state)))
    return {"name": name, "url": address(route, values), "readers": readers, "status": 200} | more


def by_route(samples):
    """A game's own routes in that game, and the others in turn. One that is `again` repeats another's templates."""
    in_turn = cycle(samples)
    for route, (readers, _writers) in ACCESS.items():
        if not readers or route.endswith(NOT_PAGES):
            continue
        games = [game for game in samples if route in routes_of(game) or route in IN_EACH_GAME]
        if route == IN + "catalogues/<kind>/":
            for game, shelves in ((name, one.catalogues) for name, one in installed_games().items()):
                for number, kind in enumerate(shelves):
                    yield stop(game, route, samples[game] | {"kind": kind}, kind, again=number > 0)
        elif route == IN + "catalogues/<kind>/new/":
            for game, shelves in ((name, one.catalogues) for name, one in installed_games().items()):
                for kind in (kind for kind, shelf in shelves.items() if shelf.gms_only):
                    yield stop(game, route, samples[game] | {"kind": kind}, kind)
        elif route == IN + "catalogues/<kind>/<listed_id>/":
            entry = {"kind": "monsters", "listed_id": samples["ryuutama"]["monster"]}
            yield stop("ryuutama", route, samples["ryuutama"] | entry)
        elif route == IN + "catalogues/<kind>/versions/":
            yield stop("ryuutama", route, samples["ryuutama"] | {"kind": "goods"})
        elif route.startswith(PUBLISHED):
            yield stop("ryuutama", route, samples["ryuutama"], again=route != PUBLISHED)
        elif route.endswith(("book/route/", "import/travellers/", "import/<kind>/")):
            yield stop("ryuutama", route, samples["ryuutama"] | {"kind": "goods"})
        else:
            for number, game in enumerate(games or [next(in_turn)]):
                yield stop(game, route, samples[game], again=number > 0 and route in MUCH_THE_SAME)


def by_reply(values):
    """Pages with no route of their own: the answers to a form, with no JavaScript, and the refusals."""

    def reply(state, route, status, post=None, **parts):
        url = address(route, values | parts)
        return {"name": state, "url": url, "readers": ["gm"], "status": status, "post": post}

    yield reply("not found", "/nowhere/", 404)
    yield reply("forbidden", IN + "settings/", 403) | {"readers": ["ana"]}
    yield reply("expired form", IN + "diary/new/", 403, {"text": "Half a thought", "csrfmiddlewaretoken": "old"})
    yield reply("bad command", IN + "do/<name>/", 422, {"notation": "d7"}, name="check")
    yield reply("own dice", IN + "do/<name>/", 200, {"notation": "d6+d8", "by_hand": 1}, name="check")
    yield reply("import's preview", IN + "import/goods/", 200, {"pasted": "name,price,size\nKite,30,1\nTent,99,3"})
    yield reply("import's problems", IN + "import/goods/", 422, {"pasted": "name,price,size\nKite,dear,1"})
    yield reply("search results", IN + "search/?q=bell", 200)
    yield reply("the menu", IN + "export/", 200) | {"menu": "#menu"}
    yield reply("undo", IN + "export/", 200) | {"menu": "#undo"}


@override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"])
def tour():
    call_command("migrate", verbosity=0)
    setup_test_environment()
    demo.install("never typed")
    casts = {campaign.game_name: seated(campaign) for campaign in Campaign.objects.order_by("created")}
    first = casts["ryuutama"]
    site = of_the_site(first.gm.user)
    samples = {game: furnish(cast) | site for game, cast in casts.items()}
    stops = [*by_route(samples), *by_reply(samples["ryuutama"])]
    for game, cast in casts.items():
        other = the_other_way(cast.campaign, first.gm.user)
        stops += [stop(game, route, other, "the other way", again=route == IN + "fight/") for route in BOARDS]
    new = own_ids(seated(campaigns.create_campaign("A blank page", first.gm.user, "ryuutama")).campaign)
    stops += [stop("ryuutama", route, new, "empty", again=route != IN) for route in EMPTY]
    sessions = {who: getattr(first, who).client.session.session_key for who in ACCOUNTS if ACCOUNTS[who]}
    return {"sessions": sessions, "stops": stops}


if __name__ == "__main__":
    print(json.dumps(tour()))
