"""A fixed cast for each game: a GM, two players with a character each, a reader and an outsider."""

from functools import cached_property
from itertools import count
from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import reverse

from campaign.accounts.models import User
from campaign.catalogues.persona import catalogues as persona
from campaign.core import store
from campaign.core.runner import Command
from campaign.core.wording import word
from campaign.table import campaigns
from campaign.table.commands import execute
from tests.builders import Always
from tests.web.notices import discord, later, office  # noqa: F401
from tests.web.pages import form_with
from tests.web.planting import plant_dodecaedro, plant_persona, plant_ryuutama
from tests.web.walking import plant_what_every_game_has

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
        return self.client.post(action, data | typed, headers={"HX-Request": "true"})

    def revision(self):
        self.member.refresh_from_db(fields=["revision"])
        return self.member.revision


class Cast(SimpleNamespace):
    @property
    def state(self):
        self.campaign.refresh_from_db()
        return store.load(self.campaign)

    def sheet(self, person):
        return self.state.traveller(person.traveller)

    def set_house_rules(self, **changes):
        form = self.gm.get("house_rules").context["form"]
        return self.gm.post("house_rules", **{f.name: f.value() for f in form if f.value() is not False} | changes)

    def listed(self, shelf, name):
        """The id of an entry in one of the campaign's catalogues."""
        return next(uuid for uuid, entry in shelf.read(self.campaign).items() if word(shelf.name(entry)) == name)

    def set_out(self):
        self.gm.do("journey.plan", origin="Here", destination_name="There", terrain_0="woods", km_0=90)
        self.gm.do("day.begin", kind="travel", weather="clear")

    def fight(self, typed="2 × wolf"):
        """Ana acts first, then Ben, then the wolves."""
        self.gm.do("fight.begin", typed=typed)
        self.ana.do("fight.initiative", Always(5), who=self.ana.traveller)
        self.ben.do("fight.initiative", Always(4), who=self.ben.traveller)


def seat(game):
    campaign = campaigns.create_campaign("The Long Road", User.objects.get_or_create(username="gm")[0], game)
    seats = {"gm": "gm", "ana": "player", "ben": "player", "reader": "reader", "outsider": None}
    return Cast(campaign=campaign, visitor=Person(campaign), **{n: Person(campaign, n, r) for n, r in seats.items()})


@pytest.fixture
def cast(db):
    people = seat("ryuutama")
    people.ana.traveller = people.ana.do(
        "traveller.create", name="Anabel", roles=["guide", "chronicler"], **PICKS
    ).new_id
    people.ben.traveller = people.ben.do("traveller.create", name="Benito", roles=["quartermaster"], **PICKS).new_id
    return people


def hero_picks(people, name="Anabel", agility=7, skills=("Match flare", "Kind word")):
    """Strength, magic and endurance are 5, and the umbrella pierces."""
    picks = {"name": name, "persona": "Echo", "arcana": "fool", "weapon": people.listed(persona.WEAPONS, "Umbrella")}
    picks |= {"strength": 5, "magic": 5, "endurance": 5, "agility": agility, "luck": 10 - agility}
    return picks | {"attribute_0": 15, "skills": [people.listed(persona.SKILLS, skill) for skill in skills]}


@pytest.fixture
def heroes(db):
    """A Persona campaign. Ana acts before Ben, and both before late homework, which is weak to their fire."""
    people = seat("persona")
    people.ana.hero = people.ana.do("character.create", **hero_picks(people)).new_id
    people.ben.hero = people.ben.do("character.create", **hero_picks(people, "Benito", agility=6)).new_id
    return people


@pytest.fixture
def company(db):
    """A Dodecaedro campaign."""
    people = seat("dodecaedro")
    people.ana.hero = people.ana.do("character.create", name="Anabel", skills="Attack 8, Climb 10").new_id
    people.ben.hero = people.ben.do("character.create", name="Benito", skills="Parry 6").new_id
    return people


@pytest.fixture
def planted(cast):
    """Secrets in Ryuutama's campaign, and a value for each kind of route parameter."""
    return plant_ryuutama(cast)


@pytest.fixture(params=[("heroes", plant_persona), ("company", plant_dodecaedro)], ids=lambda param: param[0])
def other_game(request, db):
    """The cast of each game but Ryuutama, with its secrets planted."""
    fixture, plant = request.param
    cast = request.getfixturevalue(fixture)
    shared = plant_what_every_game_has(cast, cast.ana.hero)
    own, cast.markers = plant(cast)
    cast.values = shared | own
    return cast
