from django.utils.translation import gettext_lazy as _

from campaign.catalogues.dodecaedro.house import HouseRulesForm
from campaign.characters.dodecaedro.views import checking
from campaign.combats.dodecaedro.board import board
from campaign.core.games import Game
from campaign.games.commands import SHARED_COMMANDS
from campaign.games.dodecaedro import commands, contexts, demo, pacing, storage, urls, wording
from campaign.journal.drafts import Chronicle
from campaign.table.staging import Demo
from rules.dodecaedro import fight, returning

GAME = Game(
    name="dodecaedro",
    title="Sistema del Dodecaedro",
    blurb=_("One twelve-sided die, skills of your own, and no tables."),
    words=wording.WORDS,
    kinds=storage.KINDS,
    sheet_kind="adventurer",
    assemble=storage.assemble,
    pieces=storage.pieces,
    is_valid=storage.is_valid,
    settle=lambda table, dice: fight.settle(table),
    in_view=fight.in_view,
    characters=lambda table: table.characters,
    able=lambda table: table.party,
    bring_back=returning.bring_back,
    commands=SHARED_COMMANDS | commands.COMMANDS,
    routes=urls.urlpatterns,
    pacing=pacing.PACING,
    house_form=HouseRulesForm,
    demo=Demo(_("The Company of the Ninth Lock"), seed=2, play=demo.play),
    board=board,
    thread_checks=checking,
    printed_sheet=contexts.printed_sheet,
    chronicle=Chronicle(sentences={"fight.out": _("Out of the fight: %(who)s.")}),
)
