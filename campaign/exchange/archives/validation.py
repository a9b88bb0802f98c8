"""Checking what a line's JSON holds, with the dataclasses that will read it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from campaign.adventures.models import Scene
from campaign.catalogues.models import CatalogueEntry
from campaign.characters.models import Character
from campaign.core import codec, illustrations
from campaign.core.forms import is_uuid
from campaign.core.games import installed_games
from campaign.core.models import Campaign, Event, Illustration, Membership, Piece
from campaign.core.wording import all_words
from campaign.exchange.archives.unpacking import Unreadable, Wrong, objects
from campaign.journal.calendar.models import Happening
from campaign.journal.handouts.models import Handout
from campaign.journal.inline_dice import MAX_ROLLS, InlineRoll
from campaign.journal.models import Entry, Topic, TopicLine
from campaign.journal.numbers import MAX_NUMBER
from campaign.journal.random_tables.models import StoredTable
from campaign.journal.threads.models import Post, Thread
from campaign.journal.world.headings import HEADINGS
from campaign.maps.cutting import GREATEST_DEPTH, LEAST_DEPTH
from campaign.maps.fog import Fog
from campaign.maps.geometry import SIDE
from campaign.maps.models import MAX_KM, MAX_STRETCHES, Map, Pin, Road
from campaign.play_by_post.checks.models import Call
from campaign.play_by_post.orders.models import Order, Wait
from campaign.play_by_post.orders.running import FIGHT
from campaign.prose.models import Version
from rules.notes import Note
from rules.texts import excerpt
from rules.words import Phrase, Text

Line = dict[str, Any]
MAX_TEXT = 200_000


@dataclass(frozen=True)
class MovePlan:
    move: str
    text: str = ""
    target: str = ""
    fallback: str = ""
    ticks: tuple[str, ...] = ()
    answers: dict[str, str] = field(default_factory=dict)


def invalid(name: str) -> Wrong:
    return Wrong(_("“%(name)s” has a value that Andanzas cannot use.") % {"name": name})


def require(holds: object, name: str) -> None:
    if not holds:
        raise invalid(name)


def parsed(cls: Any, line: Line, name: str) -> Any:
    try:
        return codec.parse(cls, line[name])
    except (ValueError, KeyError):
        raise invalid(name) from None


@lru_cache(maxsize=4_096)
def _has_words(code: str, params: tuple[str, ...]) -> bool:
    try:
        return isinstance(all_words()[code] % dict.fromkeys(params, 1), str)
    except KeyError:
        return False


def check_json(value: Any, name: str, *, typed: bool = False) -> None:
    """Its depth and its numbers and, unless it is just as someone `typed` it, that its phrases can be worded."""
    for one in objects(value):
        if typed:
            continue
        if isinstance(code := one.get("code"), str):
            params = one.get("params", {})
            require(isinstance(params, dict) and _has_words(code, tuple(params)), name)
            require(isinstance(params.get("count", 0), int), name)
        if isinstance(decimal := one.get("multiplier"), str):  # with an exponent, it could be any number
            require(re.fullmatch(r"-?[0-9.,]{1,20}(E[-+]?[0-9])?", decimal), name)


def piece_of(game: str, line: Line, data: str = "data", uuid: str = "id") -> Any:
    kinds = installed_games()[game].kinds
    require(isinstance(line.get("kind"), str) and line["kind"] in kinds, "kind")
    require(line.get("version") == installed_games()[game].version, "version")
    piece = parsed(kinds[line["kind"]], line, data)
    require(is_uuid(piece.id) and piece.id == line.get(uuid), uuid)
    return piece


def require_listed_game(line: Line) -> None:
    """Ask this first of a campaign's line, since nothing else in it can be checked without its game."""
    require(isinstance(line.get("game"), str), "game")
    if line["game"] not in installed_games():
        problem = _("It is a campaign of “%(game)s”, a game that this server does not have.")
        raise Unreadable(problem % {"game": excerpt(line["game"])})


def _pictured(game: str, line: Line) -> None:
    require(not line["picture"] or re.fullmatch(illustrations.CODE, line["picture"]), "picture")


def _campaign(game: str, line: Line) -> None:
    _pictured(game, line)
    require(line["name"].strip(), "name")
    parsed(type(installed_games()[line["game"]].assemble([], {}).house), line, "house_rules")
    parsed(tuple[UUID, ...], line, "ready_made")


def _character(game: str, line: Line) -> None:
    require(not line["portrait"] or re.fullmatch(illustrations.CODE, line["portrait"]), "portrait")
    parsed(tuple[str, ...], line, "former_names")


def _event(game: str, line: Line) -> None:
    notes = parsed(tuple[Note, ...], line, "notes")
    require(notes or not line["corrects"], "notes")
    require(isinstance(line["arguments"], dict), "arguments")


def _listed(game: str, line: Line) -> None:
    shelves, fights = dict(installed_games()[game].catalogues), installed_games()[game].prepared_fights
    if fights:
        shelves[fights.shelf.kind] = fights.shelf
    require(line["kind"] in shelves, "kind")
    require(line["version"] == 1, "version")
    entry = parsed(shelves[line["kind"]].cls, line, "data")
    require(not shelves[line["kind"]].keys or entry.key, "data")


def _scene(game: str, line: Line) -> None:
    own = installed_games()[game]
    fight = own.prepared_fights.shelf.cls | None if own.prepared_fights else None
    require(line["version"] == 1, "version")
    _typed({**own.adventures.scene_columns, "fight": fight})(game, line)


def _prose(game: str, line: Line) -> None:
    secrets = parsed(tuple[tuple[int, str], ...], line, "secrets")
    require(sum(len(text) for _at, text in secrets) <= MAX_TEXT, "secrets")
    require(all(type(at) is int and at >= 0 for at, _text in line["secrets"]), "secrets")


def _post(game: str, line: Line) -> None:
    _prose(game, line)
    rolls = parsed(tuple[InlineRoll, ...], line, "rolls")
    require(len(rolls) <= MAX_ROLLS and all(one.notation and one.roll for one in rolls), "rolls")


def _entry(game: str, line: Line) -> None:
    _prose(game, line)
    require(line["number"] <= MAX_NUMBER, "number")
    parsed(tuple[tuple[str, str, str], ...], line, "attendance")
    try:
        if line["credit_url"]:
            URLValidator(schemes=["http", "https"])(line["credit_url"])
    except ValidationError:
        raise invalid("credit_url") from None


def _topic(game: str, line: Line) -> None:
    _pictured(game, line)
    _prose(game, line)
    for name in ("aliases", "former_names", "secret_names"):
        parsed(tuple[str, ...], line, name)


def _line(game: str, line: Line) -> None:
    _prose(game, line)
    require(line["heading"] in HEADINGS, "heading")


def _happening(game: str, line: Line) -> None:
    _prose(game, line)
    require(line["date_day"], "date_day")


def _handout(game: str, line: Line) -> None:
    _pictured(game, line)
    require(bool(line["picture"]) != bool(line["page"]), "picture")


def _map(game: str, line: Line) -> None:
    _pictured(game, line)
    require(max(line["width"], line["height"]) == SIDE and min(line["width"], line["height"]) >= SIDE // 32, "width")
    require(0 < line["km_across"] <= MAX_KM, "km_across")
    require(not line["picture"] or LEAST_DEPTH <= line["depth"] <= GREATEST_DEPTH, "depth")
    try:
        Fog.unpacked(line["cleared"])
    except ValueError:
        raise invalid("cleared") from None


def _road(game: str, line: Line) -> None:
    bends = parsed(tuple[tuple[int, int], ...], line, "bends")
    require(all(type(at) is int and 0 <= at < SIDE for bend in line["bends"] for at in bend), "bends")
    require(len(parsed(tuple[tuple[str, Any], ...], line, "stretches")) == len(bends) + 1 <= MAX_STRETCHES, "stretches")
    lengths = [km for _terrain, km in line["stretches"] if km is not None]
    require(all(type(km) in (int, float) and 0 < km <= MAX_KM for km in lengths), "stretches")


def _version(game: str, line: Line) -> None:
    _prose(game, line)
    require(all(len(text) <= MAX_TEXT for text in parsed(dict[str, str], line, "fields").values()), "fields")


def _call(game: str, line: Line) -> None:
    parsed(Phrase, line, "title")
    parsed(dict[str, str | int | None], line, "arguments")
    require(all(map(is_uuid, parsed(tuple[str, ...], line, "characters"))), "characters")


def _order(game: str, line: Line) -> None:
    plans = {FIGHT: MovePlan, **installed_games()[game].order_plans}
    require(line["kind"] in plans, "kind")
    if line["plan"] != {}:
        parsed(plans[line["kind"]], line, "plan")
    parsed(tuple[Text, ...], line, "summary")
    parsed(Phrase | None, line, "blocked")
    require(all(map(is_uuid, parsed(dict[str, str], line, "done").values())), "done")


def _typed(types: Mapping[str, Any]) -> Callable[[str, Line], object]:
    return lambda game, line: [parsed(cls, line, name) for name, cls in types.items()]


# Each is given the game, and a line whose plain values have been checked against their columns.
CHECKS: dict[Any, Callable[[str, Line], object]] = {
    Campaign: _campaign,
    Membership: lambda game, line: require(line["name"].strip(), "name"),
    Piece: piece_of,
    CatalogueEntry: _listed,
    Event: _event,
    Illustration: lambda game, line: require(re.fullmatch(illustrations.CODE, line["code"]), "code"),
    Entry: _entry,
    Topic: _topic,
    TopicLine: _line,
    Character: _character,
    Happening: _happening,
    Handout: _handout,
    Map: _map,
    Pin: lambda game, line: require(max(line["x"], line["y"]) < SIDE, "x"),
    Road: _road,
    Thread: _pictured,
    Post: _post,
    Version: _version,
    Call: _call,
    Order: _order,
    StoredTable: _typed({"former_names": tuple[str, ...]}),
    Wait: lambda game, line: parsed(Phrase, line, "what"),
    Scene: _scene,
}
