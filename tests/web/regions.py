"""An open page, which takes in replies as static/js/regions.js does."""

import re

MARKED = re.compile(r'<(div|li|tbody|template) data-region="([^"]+)" data-digest="(\w+)"')
# These differ each time that a page is drawn.
ONE_OFF = re.compile(r'(name="(?:key|csrfmiddlewaretoken)" value|data-(?:poll|command-key|csrf-token))="[^"]*"')


def live_routes(cast):
    """The name and the arguments of each page that answers a command with its regions."""
    routes = [("table",), ("party",), ("fight",), ("sheet", cast.ana.character), ("sheet", cast.ben.character)]
    own = {route.name for route in cast.campaign.game.routes}
    return routes + [(name,) for name in ("provisions", "journey") if name in own]


def regions_of(html):
    """Each region's digest and HTML, by its id."""
    found = {}
    for start in MARKED.finditer(html):
        depth = 0
        for tag in re.compile(rf"<(/?){start[1]}\b[^>]*>").finditer(html, start.start()):
            if not (depth := depth + (-1 if tag[1] else 1)):
                break
        assert start[2] not in found, f"two regions are called {start[2]}"
        found[start[2]] = start[3], html[start.start() : tag.end()]
    return found


def comparable(html):
    """The title, and what is inside <body>."""
    return ONE_OFF.sub(r"\1", re.sub("<body[^>]*>", "", html)).splitlines()


class OpenPage:
    """`sent` has the ids of the regions that the last reply brought."""

    def __init__(self, person, url):
        self.person, self.url, self.held = person, url, {}
        self.refresh()

    @property
    def headers(self):
        return {"HX-Request": "true", "X-Regions": " ".join(digest for digest, _html in self.held.values())}

    def _merge(self, reply):
        self.merged = reply.status_code == 200 and 'id="live"' in reply.text
        if self.merged:
            self.html, self.sent = reply.text, set()
            for name, (digest, html) in regions_of(reply.text).items():
                if html.startswith("<template"):
                    assert self.held[name][0] == digest
                    self.html = self.html.replace(html, self.held[name][1])
                else:
                    self.sent.add(name)
            self.held = regions_of(self.html)
        return reply

    def refresh(self):
        return self._merge(self.person.client.get(self.url, headers=self.headers))

    def send(self, command, /, **data):
        return self._merge(
            self.person.client.post(self.person.url("do", command), {"next": self.url, **data}, headers=self.headers)
        )

    def afresh(self):
        return self.person.client.get(self.url, headers={"HX-Request": "true"}).text
