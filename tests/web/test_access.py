"""Every route, method and command against every role, and with the ids of another campaign."""

from uuid import uuid4

import pytest
from django import forms
from django.template.backends.django import Template

from campaign.accounts.models import User
from campaign.core.forms import Ids
from campaign.core.games import installed_games
from campaign.exchange.book.models import Publication
from campaign.table import campaigns
from tests.games.kit import kits
from tests.web import probing
from tests.web.access import ACCESS
from tests.web.casts import Cast, Person
from tests.web.probing import address, plain, probe, routes_of
from tests.web.roles import ANYONE, IN
from tests.web.walking import routes

QUARTERMASTERS = "provisions.set"  # Ben is one, and so may use it on Ana
FILLED_BADLY = ("check", "item.use", "skill.use")  # test_commands.py sends these with valid arguments
THE_SAME_ANYWHERE = ("campaign_id", "name", "kind", "entry_number", "book_token", "tab", "part_kind", "part_path")
FIELD_VALUES = {"notation": "d6", "dice": "d6", "value": 1, "item": 1, "level": 2, "figure": "hp", "typed": "wolf"}
FIELD_VALUES |= {"text": "Words"}
ID_FIELDS = {
    **dict.fromkeys(("character", "who", "helper", "opponent", "to", "target", "friend", "haggler"), "character_id"),
    **dict.fromkeys(("patient", "owner", "guests", "earners", "no_ration", "no_water", "on"), "character_id"),
    **dict.fromkeys(("spell", "spells", "what", "herb", "skill", "skills", "weapon"), "listed_id"),
    **{"event": "event_id", "call": "event_id", "fight": "fight_id", "adventure": "adventure_id", "scene": "scene_id"},
    **{"player": "member_id", "told_in": "thread_id"},
}


def walked_in(game):
    """A game's own routes, and with Ryuutama those that all games share."""
    others = {route for other in installed_games() for route in routes_of(other)} - routes_of(game)
    return [route for route in ACCESS if route in routes_of(game) or (game == "ryuutama" and route not in others)]


@pytest.fixture
def table(any_cast, monkeypatch):
    """Access is settled before any template is rendered, and rendering is most of the time."""
    any_cast.game, any_cast.values = any_cast.campaign.game_name, any_cast.kit.furnish(any_cast)
    monkeypatch.setattr(Template, "render", lambda self, context=None, request=None: (context or {}).get("inside", ""))
    return any_cast


def test_every_route_is_in_the_table():
    assert set(ACCESS) == set(map(plain, routes()))


def routes_by_role(table):
    """Each lets in only those listed, a refusal writes nothing, and an outsider cannot tell that a campaign exists."""
    for route in walked_in(table.game):
        url, (get, post) = address(route, table.values), ACCESS[route]
        asked = [(method, who, who in let) for method, let in (("GET", get), ("POST", post)) for who in sorted(ANYONE)]
        # A view settles the method before the role, so for the rest it is enough that the GM is refused.
        for method, who, allowed in (*asked, *((method, "gm", False) for method in ("PUT", "PATCH", "DELETE"))):
            outcome = probe(getattr(table, who), method, url)
            hidden = who == "outsider" and route.startswith(IN)
            if outcome.refused == allowed or (outcome.refused and outcome.writes) or (hidden and outcome.status == 403):
                yield ((method, route, who, outcome))


def second_campaign(table):
    """A second campaign of the same GM, so that nothing but its id tells the two apart."""
    campaign = campaigns.create_campaign("Another road", User.objects.get(username="gm"), table.game)
    mine = {name: Person(campaign, name, role) for name, role in (("gm", "gm"), ("ana", "player"))}
    return Cast(campaign=campaign, **mine)


def foreign_ids_in_routes(table, elsewhere):
    """They must be as good as made-up ones."""
    book = Publication.objects.create(campaign=elsewhere.campaign).token
    values = table.values | {"campaign_id": elsewhere.campaign.id, "book_token": book}
    for route in walked_in(table.game):
        ids = set(probing.PARAMETER.findall(route)) - set(THE_SAME_ANYWHERE)
        if not ids or not route.startswith((IN, "/book/")):
            continue
        made_up = {name: value for name, value in values.items() if name in THE_SAME_ANYWHERE}
        made_up |= dict.fromkeys(ids, uuid4())
        for person in (elsewhere.gm, elsewhere.ana)[: 1 + any("ana" in let for let in ACCESS[route])]:
            for method in (method for method, let in zip(("GET", "POST"), ACCESS[route], strict=True) if let):
                real, unreal = (probe(person, method, address(route, one)) for one in (values, made_up))
                if real != unreal or (method == "GET" and real.status == 200):
                    yield ((method, route, real, unreal))


def filled(form, ids):
    """Arguments that get as far as they can: each id from `ids`, and the first thing that fits everywhere else."""

    def value(name, field):
        if name in ID_FIELDS and (field.required or name in ("character", "who")):
            return ids[ID_FIELDS[name]] if ID_FIELDS[name] in ids else uuid4()
        if not field.required and name != "text":
            return ""
        if isinstance(field, forms.ChoiceField) and not isinstance(field, Ids):
            return next((key for key, _label in field.choices if key != ""), "")
        return FIELD_VALUES.get(name, getattr(field, "min_value", None) or 1)

    return {name: sent for name, field in form.fields.items() if (sent := value(name, field)) != ""}


def commands(table):
    for name, form in installed_games()[table.game].commands.items():
        blank = form(campaign=table.campaign)
        yield name, blank, filled(blank, table.values)


def commands_by_role(table):
    for name, _form, data in commands(table):
        url, for_players = table.gm.url("do", name), name in table.kit.players_commands.split()
        refused = {"reader": [403], "outsider": [404], "visitor": [302]} | ({} if for_players else {"ana": [403]})
        if table.values["character_id"] in (data.get("character"), data.get("who")) and name != QUARTERMASTERS:
            refused["ben"] = [403, 422] if name in FILLED_BADLY else [403]
        for who, statuses in refused.items():
            if (outcome := probe(getattr(table, who), "POST", url, data)).status not in statuses or outcome.writes:
                yield ((name, who, outcome))


def foreign_ids_in_commands(table, elsewhere):
    """The second campaign gets a character, so that a command there can have every id right but one."""
    own = table.values | {"character_id": elsewhere.create_character(elsewhere.ana, "Other")}
    for name, form, _data in commands(table):
        url, data = elsewhere.gm.url("do", name), filled(form, own)
        for field in ID_FIELDS.keys() & form.fields.keys() | ({"told_in"} if name == "dice" else set()):
            foreign = str(table.values[ID_FIELDS[field]])
            real, unreal = (probe(elsewhere.gm, "POST", url, data | {field: one}) for one in (foreign, uuid4()))
            if real != unreal:
                yield ((name, field, real, unreal))


def test_nobody_gets_further_than_their_role_or_their_campaign(table):
    """One test for the four walks, since furnishing a campaign takes as long as any of them."""
    elsewhere = second_campaign(table)
    walks = (routes_by_role(table), commands_by_role(table))
    walks += (foreign_ids_in_routes(table, elsewhere), foreign_ids_in_commands(table, elsewhere))

    wrong = [f"{walk.__name__}: {found}" for walk in walks for found in walk]

    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("game", kits())
def test_only_the_listed_commands_are_for_players(game):
    assert {name for name, form in installed_games()[game].commands.items() if not form.gm_only} == set(
        kits()[game].players_commands.split()
    )
