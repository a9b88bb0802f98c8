from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama.catalogues import GOODS, HERBS, MONSTERS, SPELLS
from campaign.catalogues.ryuutama.house import HouseRulesForm
from campaign.characters.ryuutama import sheets
from campaign.combats.ryuutama.board import board
from campaign.core.games import Game
from campaign.games.commands import SHARED_COMMANDS
from campaign.games.ryuutama import commands, contexts, demo, pacing, storage, urls
from campaign.table.staging import Demo
from rules.ryuutama import play, returning, secret_rolls
from rules.ryuutama.tables import Role

GAME = Game(
    name="ryuutama",
    title="Ryuutama",
    blurb=_("Journeys, provisions and gentle adventures."),
    kinds=storage.KINDS,
    sheet_kind="traveller",
    assemble=storage.assemble,
    pieces=storage.pieces,
    is_valid=storage.is_valid,
    settle=lambda table, dice: play.settle(table),
    in_view=lambda table: play.in_view(replace(table, held_rolls=())),
    characters=lambda table: table.travellers,
    able=lambda table: table.awake,
    bring_back=returning.bring_back,
    chroniclers=lambda table: [one for one in table.travellers if Role.CHRONICLER in one.roles],
    tales_told=lambda table: table.tales_told,
    held_rolls=lambda table: table.held_rolls,
    hold=secret_rolls.hold,
    release=secret_rolls.release,
    commands=SHARED_COMMANDS | commands.COMMANDS,
    routes=urls.urlpatterns,
    pacing=pacing.PACING,
    catalogues={shelf.kind: shelf for shelf in (SPELLS, HERBS, GOODS, MONSTERS)},
    house_form=HouseRulesForm,
    demo=Demo(_("The Road to Saltmere"), seed=3, play=demo.play),
    board=board,
    television=contexts.television,
    thread_checks=contexts.thread_checks,
    printed_sheet=sheets.context,
)
