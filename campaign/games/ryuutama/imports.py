"""What a Ryuutama campaign can import: its catalogues from spreadsheets, and whatever Foundry VTT has."""

from functools import partial, update_wrapper
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama.catalogues import GOODS, HERBS, MONSTERS, SPELLS
from campaign.catalogues.ryuutama.classes import CLASSES, CONDITIONS, SKILLS
from campaign.catalogues.ryuutama.lands import TERRAINS, WEATHERS
from campaign.catalogues.shelves import Shelf
from campaign.exchange.imports.catalogues import Importer
from campaign.exchange.imports.headers import Columns
from campaign.exchange.imports.plans import Kind
from campaign.exchange.imports.views import import_file
from campaign.games.ryuutama import rows, vocabulary
from campaign.games.ryuutama.foundry import catalogues, packs, travellers

COLUMNS = Columns(vocabulary.HEADINGS, rows.ROLLS | rows.CHECKS, vocabulary.WORDS)
OR_FOUNDRY = _("Or what Foundry VTT exports, as many files as you like.")


def _importer(shelf: Shelf[Any], *hints: Any, **options: Any) -> Importer:
    """Of a catalogue that Foundry VTT has too."""
    read_json = partial(catalogues.records_for, shelf.kind)
    return Importer(shelf, COLUMNS, [*hints, OR_FOUNDRY], read_json=read_json, join=packs.join, **options)


IMPORTERS = (
    _importer(SPELLS),
    _importer(HERBS),
    _importer(
        GOODS,
        _("Name, price and size are enough."),
        read_row=rows.read_good,
        missing=rows.unguessable,
        mentions_defaults=False,
    ),
    _importer(MONSTERS, read_row=rows.read_monster),
    _importer(CLASSES),
    _importer(SKILLS, read_row=rows.read_skill),
    *(Importer(shelf, COLUMNS) for shelf in (CONDITIONS, TERRAINS, WEATHERS)),
)
KINDS = (
    *(importer.kind() for importer in IMPORTERS),
    Kind(
        name="foundry",
        title="Foundry VTT",
        hints=[
            _("Spells, herbs, goods, monsters, classes, skills and roll tables, from either Ryuutama system."),
            _("Close Foundry VTT and zip the “packs” folder of the system or of your world, or choose exported files."),
        ],
        plan=partial(catalogues.everything, IMPORTERS),
        basis=catalogues.basis,
        shown_at=("catalogue", SPELLS.kind),
        join=packs.join,
    ),
    Kind(
        name="travellers",
        title=_("Travellers"),
        hints=[_("In Foundry VTT, right-click the actor and choose Export Data. Either Ryuutama system will do.")],
        plan=travellers.plan,
        basis=travellers.party_names,
        shown_at=("party",),
        join=packs.join,
        for_players=True,
    ),
)
import_travellers = update_wrapper(partial(import_file, kind="travellers"), import_file)
