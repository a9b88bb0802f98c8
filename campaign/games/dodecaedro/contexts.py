"""What the Dodecaedro's own templates need on the pages that every game shares."""

from typing import Any

from campaign.characters.dodecaedro.commands import PROSE
from campaign.core.visibility import Viewer
from rules.dodecaedro.state import Table


def printed_sheet(viewer: Viewer, table: Table, who: str) -> dict[str, Any]:
    sheet = table.character(who)
    return {"sheet": sheet, "prose": [(part, getattr(sheet, part)) for part in PROSE]}
