"""All that shared code knows of a game. It gets one as `campaign.game`, and the `GAMES` setting lists them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.utils.module_loading import import_string

from rules.notes import Result

if TYPE_CHECKING:
    from django.urls import URLPattern

    from campaign.catalogues.house import HouseForm
    from campaign.catalogues.shelves import Shelf
    from campaign.characters.roster import Card
    from campaign.core.commands import CommandForm
    from campaign.core.visibility import Viewer
    from campaign.play_by_post.orders.running import Pacing
    from campaign.table.staging import Demo
    from rules.dice import Dice
    from rules.held_rolls import HeldRoll

Context = dict[str, Any]


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """Its state is one frozen value, which is stored as pieces. `name` is stored with each campaign."""

    name: str
    title: Any
    blurb: Any

    # Storage. `kinds` gives each kind of piece its dataclass, whose instances have an `id`.
    kinds: Mapping[str, type]
    sheet_kind: str
    version: int = 1
    assemble: Callable[[Sequence[Any], Mapping[str, Any]], Any]  # a state, from its pieces and the house rules
    pieces: Callable[[Any], Sequence[Any]]
    is_valid: Callable[[Any], bool]  # whether a state that came in an archive can be played

    # Rules.
    settle: Callable[[Any, Dice], Result[Any]]  # whatever follows from any change, such as the next round
    in_view: Callable[[Any], Any]  # the state without what the GM does unseen
    characters: Callable[[Any], Sequence[Any]]  # sheets, each with an `id`, a `name` and `away`
    able: Callable[[Any], Sequence[Any]]  # those who can roll a check now
    bring_back: Callable[[Any, Any], Result[Any]]  # returns a deleted sheet to play
    chroniclers: Callable[[Any], Sequence[Any]] = lambda state: ()  # their players may edit any diary entry
    tales_told: Callable[[Any], Sequence[Any]] = lambda state: ()

    # Secret rolls, for a game whose checks can change a sheet. `hold` gets the state before the roll and its result,
    # and keeps the change among the `held_rolls` until the GM has `release` apply it.
    held_rolls: Callable[[Any], Sequence[HeldRoll]] = lambda state: ()
    hold: Callable[[Any, Result[Any], HeldRoll], Any] = lambda before, result, roll: before
    release: Callable[[Any, Any], Result[Any]] = lambda state, held: Result.of(state)

    # Play. A command's name is part of its address and of the stored log, so it never changes.
    commands: Mapping[str, type[CommandForm]]
    routes: Sequence[URLPattern]
    pacing: Pacing
    catalogues: Mapping[str, Shelf[Any]] = field(default_factory=dict)
    house_form: type[HouseForm]
    demo: Demo

    # What shared pages give to the game's own templates.
    board: Callable[[Viewer, Any, Mapping[str, Card[Any]]], Context | None]
    television: Callable[[Viewer, Any], Context] = lambda viewer, state: {}  # between fights
    thread_checks: Callable[[Viewer, Any, list[Card[Any]]], Context]  # for rolling from a scene's page
    printed_sheet: Callable[[Viewer, Any, str], Context]


@cache
def installed_games() -> dict[str, Game]:
    """By name. The first is the one that a new campaign is offered."""
    return {name: import_string(f"campaign.games.{name}.game.GAME") for name in settings.GAMES}
