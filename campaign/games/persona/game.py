from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.adventures.parts import Adventures
from campaign.catalogues.persona.catalogues import ENEMIES, ITEMS, SKILLS, WEAPONS
from campaign.catalogues.persona.house import HouseRulesForm
from campaign.catalogues.shelves import Shelf
from campaign.combats.persona.board import board
from campaign.combats.persona.commands import PREPARED_FIGHTS
from campaign.core.games import Game, MapPaper
from campaign.exchange.imports.catalogues import Importer
from campaign.games.commands import SHARED_COMMANDS
from campaign.games.persona import commands, contexts, demo, pacing, storage, urls, wording
from campaign.games.persona.chronicle import CHRONICLE
from campaign.games.persona.imports import COLUMNS
from campaign.games.persona.outcomes import HEADLINES
from campaign.games.persona.ready_made import READY_MADE
from campaign.maps import party
from campaign.table.staging import Demo
from rules.frozen import replace
from rules.persona import knowledge, maxima, names, returning, secret_rolls, turns
from rules.trail import mark_fight

SHELVES: tuple[Shelf[Any], ...] = (SKILLS, WEAPONS, ITEMS, ENEMIES)
# fmt: off
ICONS = {
    "slash": "sword", "strike": "hammer", "pierce": "crosshair", "fire": "flame", "ice": "snowflake",
    "electricity": "zap", "light": "sun", "almighty": "sparkle",
    "heal": "heart-pulse", "restore": "battery-charging", "revive": "sunrise", "cure": "pill", "afflict": "skull",
}
# fmt: on

GAME = Game(
    name="persona",
    title="Persona",
    blurb=_("A home-made game of arcana, affinities and all-out attacks."),
    words=wording.WORDS,
    icons=ICONS,
    kinds=storage.KINDS,
    sheet_kind="hero",
    assemble=storage.assemble,
    pieces=storage.pieces,
    is_valid=storage.is_valid,
    settle=lambda table, dice: maxima.trim(table).then(turns.settle, dice).then(mark_fight),
    in_view=lambda table: knowledge.in_view(replace(table, held_rolls=())),
    characters=lambda table: table.characters,
    able=lambda table: [hero for hero in table.party if hero.hp],
    sheet_names=names.of_sheet,
    sheet_texts=lambda table, hero: (hero.persona,),
    bring_back=returning.bring_back,
    held_rolls=lambda table: table.held_rolls,
    hold=secret_rolls.hold,
    release=secret_rolls.release,
    commands=SHARED_COMMANDS | commands.COMMANDS,
    bookkeeping=("sheet.", "item.add", "skill.set"),
    routes=urls.urlpatterns,
    headlines=HEADLINES,
    pacing=pacing.PACING,
    catalogues={shelf.kind: shelf for shelf in SHELVES},
    prepared_fights=PREPARED_FIGHTS,
    adventures=Adventures(),
    house_form=HouseRulesForm,
    demo=Demo(_("The Last Train"), seed=1, play=demo.play),
    ready_made=READY_MADE,
    enemy_pictures=lambda table: (knowledge.glimpse(table, foe).picture for foe in table.fight.foes),
    trail=party.lines,
    map_paper=MapPaper("#eef0fa", "#d9ddf2", "#b9bfe4", margin="#d4f53c", ink="#14163a", open_country=False),
    party_map=party.current_map,
    map_parts=party.parts,
    board=board,
    thread_checks=contexts.thread_checks,
    printed_sheet=contexts.printed_sheet,
    chronicle=CHRONICLE,
    imports=[Importer(shelf, COLUMNS).kind() for shelf in SHELVES],
)
