"""All that shared code knows of a game. It gets one as `campaign.game`, and the `GAMES` setting lists them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db.models import Q
from django.utils.module_loading import import_string

from rules.frozen import replace
from rules.notes import Result
from rules.starter_tables import STORY_TABLES, WEATHER, StarterTable

if TYPE_CHECKING:
    from django.urls import URLPattern

    from campaign.adventures.parts import Adventures
    from campaign.catalogues.house import HouseForm
    from campaign.catalogues.shelves import Shelf
    from campaign.characters.roster import Card
    from campaign.combats.prepared import PreparedFights
    from campaign.core.commands import CommandForm
    from campaign.core.effects.language import EffectLanguage
    from campaign.core.models import Campaign
    from campaign.core.outcomes import Headline
    from campaign.core.visibility import Viewer
    from campaign.exchange.book.editions import Edition
    from campaign.exchange.imports.plans import Kind
    from campaign.journal.calendar.timeline import PastJourney
    from campaign.journal.drafts import Chronicle
    from campaign.journal.world.elsewhere import Texts
    from campaign.maps.geometry import Point
    from campaign.maps.models import Map
    from campaign.maps.visibility import MapView, PinView
    from campaign.play_by_post.orders.running import Pacing
    from campaign.table.ready_made.contents import ReadyMade
    from campaign.table.staging import Demo
    from rules.dice import Dice
    from rules.expressions import SheetName
    from rules.held_rolls import HeldRoll
    from rules.random_tables import RandomTable
    from rules.words import Phrase, Text

Context = dict[str, Any]


@dataclass(frozen=True)
class MapPaper:
    """The look of a map that has no picture. The paper shades from its `middle` to its `sides` and `corners`."""

    middle: str = "#f6ebcb"
    sides: str = "#ecd9a9"
    corners: str = "#dcc088"
    margin: str = "#e6d0a0"
    ink: str = "#6b4a2b"  # of the frame, the compass and the scale
    open_country: bool = True  # whether grass, trees and hills dot the land where no road or pin says what grows


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """Its state is one frozen value, which is stored as pieces. `name` is stored with each campaign."""

    name: str
    title: Any
    own_title: Callable[[Any], str] = lambda state: ""  # what one campaign calls it, on a book's cover and on paper
    blurb: Any
    words: Mapping[str, Any]  # for the codes that only this game uses
    icons: Mapping[str, str] = field(default_factory=dict)  # the Lucide icon of each thing that `{% icon %}` is given
    style_sheets: Sequence[str] = ()  # shared ones that only some games need, such as "css/meters.css"

    # Storage. `kinds` gives each kind of piece its dataclass, whose instances have an `id`.
    kinds: Mapping[str, type]
    sheet_kind: str
    version: int = 1
    assemble: Callable[[Sequence[Any], Mapping[str, Any]], Any]  # a state, from its pieces and the house rules
    # The state with the campaign's own lists, which are given by their catalogues' kinds. See core/lists.py.
    with_lists: Callable[[Any, Mapping[str, Any]], Any] = lambda state, lists: replace(state, **lists)
    pieces: Callable[[Any], Sequence[Any]]
    is_valid: Callable[[Any], bool]  # whether a state that came in an archive can be played

    # Rules.
    refreshed: Callable[[Campaign, Any], Any] = lambda campaign, state: state  # updates what it copied from rows
    settle: Callable[[Any, Dice], Result[Any]]  # whatever follows from any change, such as the next round
    in_view: Callable[[Any], Any]  # the state without what the GM does unseen
    characters: Callable[[Any], Sequence[Any]]  # sheets, with an `id`, a `name`, `away` and `favourite_rolls`
    able: Callable[[Any], Sequence[Any]]  # those who can roll a check now
    sheet_names: Callable[[Any, Any], Sequence[SheetName]]  # what dice can name, given the state and a sheet
    sheet_texts: Callable[[Any, Any], Iterable[Text]] = lambda state, sheet: ()  # its own words, which search reads
    bring_back: Callable[[Any, Any], Result[Any]]  # returns a deleted sheet to play
    chroniclers: Callable[[Any], Sequence[Any]] = lambda state: ()  # their players may edit any diary entry

    # Secret rolls, for a game whose checks can change a sheet. `hold` gets the state before the roll and its result,
    # and keeps the change among the `held_rolls` until the GM has `release` apply it.
    held_rolls: Callable[[Any], Sequence[HeldRoll]] = lambda state: ()
    hold: Callable[[Any, Result[Any], HeldRoll], Any] = lambda before, result, roll: before
    release: Callable[[Any, Any], Result[Any]] = lambda state, held: Result.of(state)

    # Play. A command's name is part of its address and of the stored log, so it never changes.
    commands: Mapping[str, type[CommandForm]]
    bookkeeping: tuple[str, ...] = ("sheet.",)  # how the names begin of the commands that a thread folds away
    headlines: Mapping[str, Headline] = field(default_factory=dict)  # what a folded run says, by note code
    routes: Sequence[URLPattern]
    pacing: Pacing
    catalogues: Mapping[str, Shelf[Any]] = field(default_factory=dict)
    prepared_fights: PreparedFights | None = None  # with a bestiary; the table includes _prepared_buttons.html
    adventures: Adventures  # its state is `Adventuring`, and its kinds have a "tale"
    house_form: type[HouseForm]
    effect_language: Callable[[Campaign, str], EffectLanguage[Any] | None] = lambda campaign, key: None  # by its `key`
    doubts: Callable[[Campaign, Sequence[Any]], list[str]] = lambda campaign, entries: []  # about catalogue entries
    demo: Demo
    ready_made: ReadyMade | None = None  # an adventure and characters for a first evening

    # Random tables. A GM can mark one for the game to roll by itself: `table_uses` gives those choices, in groups,
    # and `unfit_rows` the problems of a table that is so marked.
    starter_tables: Sequence[StarterTable] = (WEATHER, *STORY_TABLES)
    table_uses: Callable[[], Sequence[tuple[str, Sequence[tuple[str, Any]]]]] = lambda: ()
    unfit_rows: Callable[[RandomTable], Sequence[Phrase]] = lambda table: ()

    # Maps. A road's stretches are of the game's `terrains`, and `terrain_look` gives each its drawing in
    # core/_scenery.html and its tint on parchment.
    # The state stores a `Trail` (rules/trail.py) as a piece, and `settle` calls its `mark_fight`.
    # Fog lifts along the lines of the party's `trail`, and the Map place opens on `party_map`.
    # `map_parts` is given the map and the chosen pin, if any. It may return an SVG `overlay`, and the names of
    # templates for the page's `tabs`, the pin's `card` and a `panel`, which read whatever else it returns as `parts`.
    terrains: Any = ()  # an enum, which stands for the campaign's list if it is an `OpenEnum`
    terrain_look: Callable[[Any], tuple[str, str]] = lambda terrain: ("", "")
    trail: Callable[[Viewer, Map], Iterable[Sequence[Point]]] = lambda viewer, row: ()
    map_paper: MapPaper = field(default_factory=MapPaper)
    party_map: Callable[[Viewer], str] = lambda viewer: ""
    map_parts: Callable[[Viewer, MapView | None, PinView | None], Context] = lambda viewer, view, pin: {}
    # Called when a page or a pin that everyone knows is renamed, with its former name, its name, and its ids.
    place_renamed: Callable[[Campaign, str, str, set[str]], None] = lambda campaign, former, name, ids: None

    # Time. Every state has a `calendar`. A game that plays its days out gives the calendar's page the template for
    # passing them, as `passing_time`, with that template's values.
    passing_time: Callable[[Any], Context] = lambda state: {}
    journeys: Callable[[Viewer], Iterable[PastJourney]] = lambda viewer: ()  # for the timeline

    # What shared pages give to the game's own templates.
    place_panel: str = ""  # a template for the page of a place, which reads `topic`
    board: Callable[[Viewer, Any, Mapping[str, Card[Any]]], Context | None]
    enemy_pictures: Callable[[Any], Iterable[str]] = lambda state: ()  # the codes that players see in its fight
    television: Callable[[Viewer, Any], Context] = lambda viewer, state: {}  # between fights
    thread_checks: Callable[[Viewer, Any, list[Card[Any]]], Context]  # for rolling from a thread's page
    printed_sheet: Callable[[Viewer, Any, str], Context]

    # Navigation. `places` gives the place of the game's own pages, by how their addresses begin, and `tabs` the routes
    # and titles that it adds to the tabs of "map", "world" or "diary".
    places: Mapping[str, str] = field(default_factory=dict)
    tabs: Mapping[str, Sequence[tuple[str, Any]]] = field(default_factory=dict)

    # The diary and the book.
    chronicle: Chronicle
    has_route: Callable[[Viewer], bool] = lambda viewer: False  # whether the book has a chapter on the route
    route_chapter: Callable[[Edition, str | None], Iterable[str]] = lambda edition, page: ()

    # Files and texts.
    imports: Sequence[Kind] = ()
    texts: Callable[[Viewer], Iterable[Texts]] = lambda viewer: ()  # those that no other game has
    exported_story: Callable[[Viewer], str] = lambda viewer: ""  # HTML, for a player's own copy
    # What its kinds of order outside fights must parse as, in an archive.
    order_plans: Mapping[str, type] = field(default_factory=dict)


def of_live_campaign() -> Q:
    """Rows whose campaign can be opened. A campaign whose game is not listed stays stored, but is not played."""
    return Q(campaign__deleted=None, campaign__game_name__in=settings.GAMES)


@cache
def installed_games() -> dict[str, Game]:
    """The games in `settings.GAMES`, by name. The first is the default for a new campaign."""
    return {name: import_string(f"campaign.games.{name}.game.GAME") for name in settings.GAMES}
