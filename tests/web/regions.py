"""An open page, which takes in replies as static/js/regions.js does."""

import re

MARKED = re.compile(r'<(div|li|tbody|span|template) data-region="([^"]+)" data-digest="(\w+)"')
STUB = re.compile(r'data-digest="(\w+)" data-stub')
FOLD = re.compile(r'<[^>]* data-fold="(\w+)"')
# These differ each time that a page is drawn.
ONE_OFF = re.compile(r'(name="(?:key|csrfmiddlewaretoken)" value|data-(?:poll|command-key|csrf-token))="[^"]*"')


def live_routes(cast):
    """The name and the arguments of each page that answers a command with its regions."""
    routes = [("table",), ("party",), ("fight",), ("sheet", cast.ana.character), ("sheet", cast.ben.character)]
    own = {route.name for route in cast.campaign.game.routes}
    return routes + [(name,) for name in ("provisions", "journey") if name in own]


def _end(html, start):
    """Where the element ends whose opening tag `MARKED` has found."""
    depth = 0
    for tag in re.compile(rf"<(/?){start[1]}\b[^>]*>").finditer(html, start.start()):
        if not (depth := depth + (-1 if tag[1] else 1)):
            break
    return tag.end()


def regions_of(html):
    """Each region's digest and HTML, by its id."""
    found = {}
    for start in MARKED.finditer(html):
        assert start[2] not in found, f"two regions are called {start[2]}"
        found[start[2]] = start[3], html[start.start() : _end(html, start)]
    return found


def merged(reply, held):
    """The page that a partial reply leaves, from the regions that were `held`, as `regions_of` gives them."""
    sent = {name: html for name, (_digest, html) in regions_of(reply).items() if not html.startswith("<template")}

    def filled(html, start=0):
        """With each region in it, from `start` on, as the reply has it or else as it was."""
        while found := MARKED.search(html, start):
            own = filled(sent.get(found[2]) or held.get(found[2], ("", ""))[1], 1)
            html, start = html[: found.start()] + own + html[_end(html, found) :], found.start() + len(own)
        return html

    return filled(reply), set(sent)


def comparable(html):
    """The title, and what is inside <body>."""
    return ONE_OFF.sub(r"\1", re.sub("<body[^>]*>", "", html)).splitlines()


class OpenPage:
    """`sent` has the ids of the regions that the last reply brought. Its folds are closed, but for `open_folds`."""

    def __init__(self, person, url):
        self.person, self.url, self.held, self.open_folds = person, url, {}, set()
        self.refresh()

    @property
    def headers(self):
        held = " ".join(digest for digest, _html in self.held.values())
        return {"HX-Request": "true", "X-Regions": held, "X-Open-Folds": " ".join(self.open_folds)}

    def _merge(self, reply):
        self.merged = reply.status_code == 200 and 'id="live"' in reply.text
        if self.merged:
            self.html, self.sent = merged(reply.text, self.held)
            self.held = regions_of(self.html)
            assert all(self.held[name][0] == digest for name, (digest, _html) in regions_of(reply.text).items())
        return reply

    def refresh(self):
        return self._merge(self.person.client.get(self.url, headers=self.headers))

    def send(self, command, /, **data):
        return self._merge(
            self.person.client.post(self.person.url("do", command), {"next": self.url, **data}, headers=self.headers)
        )

    def open_only_the_fold_with(self, *texts):
        """Opens the first fold whose HTML has all of these, and closes the others."""
        self.unfolded()
        folds = ((FOLD.match(html), html) for _digest, html in self.held.values())
        self.open_folds = set([fold[1] for fold, html in folds if fold and all(text in html for text in texts)][:1])

    def unfolded(self):
        """The page once each of its folds has been opened. They are then closed again."""
        before, sent = set(self.open_folds), self.sent
        while stubs := set(STUB.findall(self.html)):
            assert not stubs & self.open_folds, "an open fold was not sent"
            self.open_folds |= stubs
            self.refresh()
        self.open_folds, self.sent = before, sent
        return self.html

    def afresh(self):
        return self.person.client.get(self.url, headers={"HX-Request": "true"}).text
