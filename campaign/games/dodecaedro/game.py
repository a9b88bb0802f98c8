"""The Sistema del Dodecaedro: its commands, its pages' addresses, and how its state is stored."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.urls import path
from django.utils.translation import gettext_lazy as _

from campaign.adventures.parts import Adventures
from campaign.catalogues.dodecaedro.bestiary import CREATURES
from campaign.characters.commands import Remove, SetAside
from campaign.characters.dodecaedro import commands as sheets
from campaign.characters.dodecaedro import meters, weapons
from campaign.characters.dodecaedro import views as characters
from campaign.characters.dodecaedro.choices import armed
from campaign.characters.dodecaedro.commands import PROSE
from campaign.characters.dodecaedro.views import checking
from campaign.combats.dodecaedro import commands as fights
from campaign.combats.dodecaedro import enemies
from campaign.combats.dodecaedro import views as combats
from campaign.combats.dodecaedro.board import board
from campaign.combats.illustrations import SetBackdrop
from campaign.core import codec
from campaign.core.commands import CommandForm
from campaign.core.games import Game, MapPaper
from campaign.core.visibility import Viewer
from campaign.exchange.imports.catalogues import Importer
from campaign.exchange.imports.headers import Columns
from campaign.games.commands import SHARED_COMMANDS
from campaign.games.dodecaedro import checks as calls
from campaign.games.dodecaedro import demo, pacing, page, wording
from campaign.games.dodecaedro.chronicle import CHRONICLE
from campaign.games.dodecaedro.house import HouseRulesForm
from campaign.games.dodecaedro.outcomes import HEADLINES
from campaign.games.dodecaedro.ready_made import READY_MADE
from campaign.maps import party
from campaign.table.staging import Demo
from rules import roster
from rules.adventures import Tale
from rules.calendar import Calendar
from rules.dodecaedro import fight, names
from rules.dodecaedro.fight import MAX_ENEMIES
from rules.dodecaedro.meters import read
from rules.dodecaedro.state import Adventurer, Fight, HouseRules, Meters, Table
from rules.trail import Trail, mark_fight

COMMANDS: dict[str, type[CommandForm]] = {
    "character.create": sheets.Create,
    "character.aside": SetAside,
    "character.remove": Remove,
    "sheet.write": sheets.Write,
    "sheet.skills": sheets.SetSkills,
    "sheet.save_weapon": weapons.SaveWeapon,
    "sheet.remove_weapon": weapons.RemoveWeapon,
    "sheet.maximum": meters.SetMaximum,
    "meter.change": meters.ChangeMeter,
    "meter.save": meters.SaveMeter,
    "meter.remove": meters.RemoveMeter,
    "meter.restore": meters.RestoreMeter,
    "check": sheets.Check,
    "check.call": calls.Call,
    "check.answer": calls.Answer,
    "check.group": sheets.GroupCheck,
    "fight.begin": enemies.Begin,
    "fight.reinforce": enemies.Reinforce,
    "fight.correct": enemies.Correct,
    "fight.leave": enemies.Leave,
    "fight.attack": fights.Attack,
    "fight.end_turn": fights.EndTurn,
    "fight.move": fights.Move,
    "fight.mark": fights.Mark,
    "fight.backdrop": SetBackdrop,
    "fight.end": fights.End,
}


ROUTES = [
    path("", page.table, name="table"),
    path("party/new/", characters.create, name="create_character"),
    path("party/<uuid:character_id>/", characters.sheet, name="sheet"),
    path("party/<uuid:character_id>/history/<str:part>/", characters.history, name="sheet_history"),
    path("meters/", meters.page, name="meters"),
    path("fight/", combats.fight, name="fight"),
]


KINDS: dict[str, type] = {
    "adventurer": Adventurer,
    "fight": Fight,
    "trail": Trail,
    "calendar": Calendar,
    "tale": Tale,
    "meters": Meters,
}
COLUMNS = Columns(
    {
        "skills": "habilidades, skill",
        "maxima": "meters, marcadores, máximos",
        "weapons": "armas, attacks, ataques, spells, sortilegios",
        "ranks": "filas",
        "secret": "secreto",
    }
)


def assemble(pieces: Sequence[Any], house_rules: Mapping[str, Any]) -> Table:
    return Table(
        characters=tuple(piece for piece in pieces if isinstance(piece, Adventurer)),
        fight=next((piece for piece in pieces if isinstance(piece, Fight)), None),
        calendar=next((piece for piece in pieces if isinstance(piece, Calendar)), Calendar()),
        tales=tuple(piece for piece in pieces if isinstance(piece, Tale)),
        house=codec.parse(HouseRules, house_rules),
        trail=next((piece for piece in pieces if isinstance(piece, Trail)), Trail()),
        named_meters=next((piece for piece in pieces if isinstance(piece, Meters)), None),
    )


def pieces(table: Table) -> Sequence[Any]:
    single = (table.fight, table.trail, table.calendar, table.named_meters)
    return [*table.characters, *table.tales, *(piece for piece in single if piece not in (None, Trail(), Calendar()))]


def is_valid(table: Table) -> bool:
    groups = table.fight.groups if table.fight else ()
    keys = [meter.key for meter in table.meters.every]
    return len(set(keys)) == len(keys) and sum(abs(rank.size) for one in groups for rank in one.ranks) <= MAX_ENEMIES


def printed_sheet(viewer: Viewer, table: Table, who: str) -> dict[str, Any]:
    sheet = table.character(who)
    return {
        "sheet": sheet,
        "gauges": read(table.meters.in_use, sheet.counters, sheet.maxima),
        "armed": armed(table, sheet),
        "prose": [(part, getattr(sheet, part)) for part in PROSE],
    }


GAME = Game(
    name="dodecaedro",
    title="Sistema del Dodecaedro",
    blurb=_("One twelve-sided die, skills of your own, and no tables."),
    words=wording.WORDS,
    style_sheets=("css/meters.css",),
    kinds=KINDS,
    sheet_kind="adventurer",
    assemble=assemble,
    pieces=pieces,
    is_valid=is_valid,
    settle=lambda table, dice: fight.settle(table).then(mark_fight),
    in_view=fight.in_view,
    characters=lambda table: table.characters,
    able=lambda table: table.party,
    sheet_names=names.of_sheet,
    sheet_texts=lambda table, one: (one.about, one.abilities, one.spells, one.gear, *one.skills),
    bring_back=roster.bring_back,
    commands=SHARED_COMMANDS | COMMANDS,
    bookkeeping=("sheet.", "meter."),
    routes=ROUTES,
    headlines=HEADLINES,
    pacing=pacing.PACING,
    adventures=Adventures(),
    catalogues={CREATURES.kind: CREATURES},
    prepared_fights=enemies.PREPARED_FIGHTS,
    house_form=HouseRulesForm,
    demo=Demo(_("The Company of the Ninth Lock"), seed=12, play=demo.play),
    ready_made=READY_MADE,
    enemy_pictures=lambda table: (fight.as_known(group).picture for group in table.fight.groups),
    trail=party.lines,
    map_paper=MapPaper("#faf8f2", "#efece2", "#dedacd", margin="#faf8f2", ink="#191816"),
    party_map=party.current_map,
    map_parts=party.parts,
    board=board,
    television=lambda viewer, table: {"meters": table.meters},
    thread_checks=checking,
    printed_sheet=printed_sheet,
    places={"meters/": "prepare"},
    chronicle=CHRONICLE,
    imports=[Importer(CREATURES, COLUMNS).kind()],
)
