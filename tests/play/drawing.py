"""Asking for every page and download of a campaign, in each role.

The routes come from the URL configuration. Their parameters come from the sample's own ids and from the links on the
pages already drawn, so a new page is drawn as soon as it has a route and a link.
"""

import html
import re
from functools import cache
from itertools import product
from urllib.parse import parse_qs, urlsplit

from django.urls import Resolver404, resolve

from campaign.core.games import installed_games
from tests.web.access import ACCESS
from tests.web.casts import Person
from tests.web.probing import PARAMETER, address, routes_of
from tests.web.roles import ANYONE, IN
from tests.web.walking import routes

LINK = re.compile(r'(?:href|src|hx-get|data-poll)="(/[^"#]*)')
EXPORT, SEARCH, PUBLISHED = IN + "export/", IN + "search/", "/book/<book_token>/"
# Each role's account in the demo, its seat, its name in access.py and its language.
ROLES = {
    "GM": ("gm", "gm", "gm", "en"),
    "owner": ("player1", "player", "ana", "es"),
    "other player": ("player2", "player", "ben", "en"),
    "reader": ("reader", "reader", "reader", "es"),
    "GM viewing as a player": ("gm", "gm", "reader", "en"),
    "visitor": (None, None, "visitor", "es"),
}


def plain(route):
    """As access.py writes it, without the types of its parameters."""
    return re.sub(r"<\w+:", "<", route)


@cache
def route_of(link):
    try:
        return "/" + plain(resolve(urlsplit(link).path).route)
    except Resolver404:  # a static file
        return None


def open_to(role, game):
    """The routes that it may GET. One that access.py does not list yet is tried by everyone."""
    foreign = set().union(*map(routes_of, installed_games())) - routes_of(game)
    return [
        route
        for route in map(plain, routes())
        if route not in foreign and ROLES[role][2] in ACCESS.get(route, [ANYONE])[0]
        if role == "visitor" or not route.startswith(PUBLISHED)
    ]


class Walker:
    """`values` are for the routes' parameters. `found` keeps an address for each route that a link led to."""

    def __init__(self, cast, values):
        self.cast, self.values, self.people, self.found = cast, values, {}, {}
        for role, (account, seat, _access, language) in ROLES.items():
            self.people[role] = Person(cast.campaign, account, seat)
            self.people[role].client.cookies["django_language"] = language
        self.people["GM viewing as a player"].post("preview", on=1)

    def addresses(self, route, several):
        names = PARAMETER.findall(route)
        if all(name in self.values or name in several for name in names):
            for chosen in product(*(several.get(name, [self.values.get(name)]) for name in names)):
                url = address(route, self.values | dict(zip(names, chosen, strict=True)))
                yield url + "?q=the" * (route == SEARCH)
        elif route in self.found:
            yield self.found[route]

    def ask(self, role, url, method="get"):
        """Returns whether it was drawn, and its links."""

        try:
            reply = getattr(self.people[role].client, method)(url)
            content = reply.getvalue()
            assert reply.status_code < 500
        except Exception as failure:
            failure.add_note(f"{method} {url}, as the {role}")
            raise
        is_a_page = reply.get("Content-Type", "").startswith("text/html")
        return reply.status_code == 200, map(html.unescape, LINK.findall(content.decode()) if is_a_page else ())

    def walk(self, role, wanted):
        """Returns those of the `wanted` routes that answered with a page or a file.

        A link is followed unless its route has been drawn already with the same names in its query.
        """
        game = self.cast.campaign.game_name
        characters = [sheet.id for sheet in installed_games()[game].characters(self.cast.state)]
        several = {"character_id": characters, "who": characters, "kind": list(installed_games()[game].catalogues)}
        seeds = dict.fromkeys(url for route in wanted for url in self.addresses(route, several))
        queue, queued, drawn = list(seeds), set(seeds), set()
        for url in queue:
            route, query = route_of(url), frozenset(parse_qs(urlsplit(url).query))
            if route in wanted and (url in seeds or (route, query) not in drawn):
                was_drawn, links = self.ask(role, url)
                if was_drawn:
                    drawn.add((route, query))
                    self.found[route] = url
                queue += [link for link in dict.fromkeys(links) if link not in queued]
                queued.update(queue)
        if EXPORT in wanted:
            assert self.ask(role, address(EXPORT, self.values), "post")[0], f"the {role} got no export"
        return {route for route, _query in drawn}
