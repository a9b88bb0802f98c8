"""The games, and how each one's state is made of stored pieces."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.core import codec
from rules.dice import Dice
from rules.dodecaedro import fight as dodecaedro_fight
from rules.dodecaedro import returning as dodecaedro_returning
from rules.dodecaedro import state as dodecaedro
from rules.held_rolls import HeldRoll
from rules.notes import Result
from rules.persona import knowledge, turns
from rules.persona import returning as persona_returning
from rules.persona import secret_rolls as persona_secret_rolls
from rules.persona import state as persona
from rules.persona.fighters import Hero
from rules.persona.tables import HouseRules as PersonaRules
from rules.ryuutama import play
from rules.ryuutama import returning as ryuutama_returning
from rules.ryuutama import secret_rolls as ryuutama_secret_rolls
from rules.ryuutama.calendar import Calendar
from rules.ryuutama.held_rolls import HeldCheck
from rules.ryuutama.state import Day, Fight, Journey, Table
from rules.ryuutama.story import Ryuujin, Tale, Tally
from rules.ryuutama.tables import HouseRules, Role
from rules.ryuutama.traveller import Traveller


@dataclass(frozen=True)
class Game:
    """`kinds` gives each kind of piece its dataclass, whose instances have an `id`.

    `in_view` leaves out of a state what the GM does unseen, so that no player's page stirs for it.
    `characters` are sheets with an `id`, a `name` and `away`, and the `able` those who can roll a check now.
    `bring_back` returns a deleted sheet to play. Whoever plays one of the `chroniclers` edits any entry.

    Given the state before a secret roll and its result, `hold` puts what the roll changed among that state's
    `held_rolls`, and `release` later applies it. A game whose rolls change no sheet needs none of the three.
    """

    title: Any
    blurb: Any
    kinds: Mapping[str, type]
    version: int
    assemble: Callable[[Sequence[Any], Mapping[str, Any]], Any]
    pieces: Callable[[Any], Sequence[Any]]
    settle: Callable[[Any, Dice], Result[Any]]
    in_view: Callable[[Any], Any]
    characters: Callable[[Any], Sequence[Any]]
    able: Callable[[Any], Sequence[Any]]
    bring_back: Callable[[Any, Any], Result[Any]]
    chroniclers: Callable[[Any], Sequence[Any]] = lambda state: ()
    tales_told: Callable[[Any], Sequence[Tale]] = lambda state: ()
    held_rolls: Callable[[Any], Sequence[HeldRoll]] = lambda state: ()
    hold: Callable[[Any, Result[Any], HeldRoll], Any] = lambda before, result, roll: before
    release: Callable[[Any, Any], Result[Any]] = lambda state, held: Result.of(state)


def _ryuutama_table(pieces: Sequence[Any], house_rules: Mapping[str, Any]) -> Table:
    single = {type(piece): piece for piece in pieces}
    return Table(
        travellers=tuple(piece for piece in pieces if isinstance(piece, Traveller)),
        journey=single.get(Journey),
        day=single.get(Day),
        fight=single.get(Fight),
        house=codec.parse(HouseRules, house_rules),
        calendar=single.get(Calendar, Calendar()),
        tally=single.get(Tally, Tally()),
        tales=tuple(piece for piece in pieces if isinstance(piece, Tale)),
        ryuujin=single.get(Ryuujin),
        held_rolls=tuple(piece for piece in pieces if isinstance(piece, HeldCheck)),
    )


def _ryuutama_pieces(table: Table) -> Sequence[Any]:
    """The calendar and the tally are stored only once they say something."""
    single = (table.journey, table.day, table.fight, table.ryuujin, table.calendar, table.tally)
    telling = (piece for piece in single if piece not in (None, Calendar(), Tally()))
    return [*table.travellers, *table.tales, *table.held_rolls, *telling]


def _persona_table(pieces: Sequence[Any], house_rules: Mapping[str, Any]) -> persona.Table:
    single = {type(piece): piece for piece in pieces}
    return persona.Table(
        characters=tuple(piece for piece in pieces if isinstance(piece, Hero)),
        fight=single.get(persona.Fight),
        lore=single.get(persona.Lore, persona.Lore()),
        house=codec.parse(PersonaRules, house_rules),
        held_rolls=tuple(piece for piece in pieces if isinstance(piece, persona.HeldAttributeRoll)),
    )


def _dodecaedro_table(pieces: Sequence[Any], house_rules: Mapping[str, Any]) -> dodecaedro.Table:
    return dodecaedro.Table(
        characters=tuple(piece for piece in pieces if isinstance(piece, dodecaedro.Adventurer)),
        fight=next((piece for piece in pieces if isinstance(piece, dodecaedro.Fight)), None),
        house=codec.parse(dodecaedro.HouseRules, house_rules),
    )


GAMES = {
    "ryuutama": Game(
        title="Ryuutama",
        blurb=_("Journeys, provisions and gentle adventures."),
        kinds={
            "traveller": Traveller,
            "journey": Journey,
            "day": Day,
            "fight": Fight,
            "calendar": Calendar,
            "tally": Tally,
            "tale": Tale,
            "ryuujin": Ryuujin,
            "held_roll": HeldCheck,
        },
        version=1,
        assemble=_ryuutama_table,
        pieces=_ryuutama_pieces,
        settle=lambda table, dice: play.settle(table),
        in_view=lambda table: play.in_view(replace(table, held_rolls=())),
        characters=lambda table: table.travellers,
        able=lambda table: table.awake,
        bring_back=ryuutama_returning.bring_back,
        chroniclers=lambda table: [t for t in table.travellers if Role.CHRONICLER in t.roles],
        tales_told=lambda table: table.tales_told,
        held_rolls=lambda table: table.held_rolls,
        hold=ryuutama_secret_rolls.hold,
        release=ryuutama_secret_rolls.release,
    ),
    "persona": Game(
        title="Persona",
        blurb=_("A homebrew of arcana, affinities and all-out attacks."),
        kinds={"hero": Hero, "fight": persona.Fight, "lore": persona.Lore, "held_roll": persona.HeldAttributeRoll},
        version=1,
        assemble=_persona_table,
        pieces=lambda t: [
            *t.characters,
            *t.held_rolls,
            *(piece for piece in (t.fight, t.lore) if piece not in (None, persona.Lore())),
        ],
        settle=turns.settle,
        in_view=lambda table: knowledge.in_view(replace(table, held_rolls=())),
        characters=lambda table: table.characters,
        able=lambda table: [hero for hero in table.party if hero.hp],
        bring_back=persona_returning.bring_back,
        held_rolls=lambda table: table.held_rolls,
        hold=persona_secret_rolls.hold,
        release=persona_secret_rolls.release,
    ),
    "dodecaedro": Game(
        title="Sistema del Dodecaedro",
        blurb=_("One twelve-sided die, skills of your own, and no tables."),
        kinds={"adventurer": dodecaedro.Adventurer, "fight": dodecaedro.Fight},
        version=1,
        assemble=_dodecaedro_table,
        pieces=lambda table: [*table.characters, *filter(None, [table.fight])],
        settle=lambda table, dice: dodecaedro_fight.settle(table),
        in_view=dodecaedro_fight.in_view,
        characters=lambda table: table.characters,
        able=lambda table: table.party,
        bring_back=dodecaedro_returning.bring_back,
    ),
}
