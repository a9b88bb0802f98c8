"""A fixed cast for each game: a GM, two players with a character each, a reader and an outsider."""

from functools import cached_property
from itertools import count
from types import SimpleNamespace

from django.test import Client
from django.urls import reverse

from campaign.accounts.models import User
from campaign.core import store
from campaign.core.runner import Command
from campaign.core.wording import word
from campaign.table import campaigns
from campaign.table.commands import execute
from tests.builders import Always
from tests.games.kit import kits
from tests.web.pages import form_with

KEYS = count()
PICKS = {"traveller_class": "artisan", "archetype": "technical", "weapon": "blade", "pack": "wayfarer"}
PICKS |= dict.fromkeys(("str", "dex", "int", "spi"), 6)


class Person:
    """Someone with a browser, and perhaps a seat at the campaign."""

    def __init__(self, campaign, name=None, role=None):
        self.campaign = campaign
        if name:
            self.user = User.objects.filter(username=name).first() or User.objects.create_user(name)
        if role:
            self.member = campaign.memberships.get_or_create(user=self.user, role=role)[0]

    @cached_property
    def client(self):
        """Signed in when first needed, since most of a cast never open a page."""
        client = Client()
        if hasattr(self, "user"):
            client.force_login(self.user)
        return client

    @property
    def traveller(self):
        """Ryuutama's word for `character`, the id of this player's character."""
        return self.character

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.id, *args])

    def get(self, name, *args, **query):
        return self.client.get(self.url(name, *args), query)

    def read(self, name, *args, **query):
        response = self.get(name, *args, **query)
        assert response.status_code == 200
        return response.text

    def post(self, route, /, *args, htmx=False, **data):
        return self.client.post(self.url(route, *args), data, headers={"HX-Request": "true"} if htmx else {})

    def send(self, command, /, htmx=True, **data):
        """A command, as its form sends it."""
        return self.post("do", command, htmx=htmx, **{"key": next(KEYS), **data})

    def do(self, command, dice=None, /, **args):
        """A command with known dice, and no request."""
        return execute(Command(command, self.member, args, str(next(KEYS))), dice or Always(4))

    def tap(self, words, page, *args, within="", **typed):
        """Send the form of the button that says these words, as a browser would, with some fields typed over."""
        action, data = form_with(self.read(page, *args), words, within)
        return self.client.post(action, data | typed, headers={"HX-Request": "true"}, follow=True)

    def revision(self):
        self.member.refresh_from_db(fields=["revision"])
        return self.member.revision


class Cast(SimpleNamespace):
    @property
    def kit(self):
        return kits()[self.campaign.game_name]

    @property
    def state(self):
        self.campaign.refresh_from_db()
        return store.load(self.campaign)

    def sheet(self, person):
        return self.state.traveller(person.traveller)

    def create_character(self, person, name, **changes):
        return person.do(self.kit.create, **{**self.kit.picks(self), "name": name, **changes}).new_id

    def set_house_rules(self, **changes):
        form = self.gm.get("house_rules").context["form"]
        saved = {f.name: f.value() for f in form if f.value() is not False}
        return self.gm.post("house_rules", **saved | {"confirmed": "yes"} | changes)

    def listed(self, shelf, name):
        """The id of an entry in one of the campaign's catalogues."""
        return next(uuid for uuid, entry in shelf.read(self.campaign).items() if word(shelf.name(entry)) == name)

    def set_out(self):
        self.gm.do("journey.plan", origin="Here", destination_name="There", terrain_0="woods", km_0=90)
        self.gm.do("day.begin", kind="travel", weather="clear")

    def fight(self, typed="2 × wolf"):
        """Ana acts first, then Ben, then the wolves."""
        self.gm.do("fight.begin", typed=typed)
        self.kit.roll_initiative(self)


def seat(game):
    campaign = campaigns.create_campaign("The Long Road", User.objects.get_or_create(username="gm")[0], game)
    seats = {"gm": "gm", "ana": "player", "ben": "player", "reader": "reader", "outsider": None}
    return Cast(campaign=campaign, visitor=Person(campaign), **{n: Person(campaign, n, r) for n, r in seats.items()})


def new_cast(game):
    cast = seat(game)
    cast.ana.character = cast.create_character(cast.ana, "Anabel", **cast.kit.anas_picks)
    cast.ben.character = cast.create_character(cast.ben, "Benito", **cast.kit.bens_picks)
    return cast
