"""Whether the diary still lacks the entry that sums up the last adventure."""

from typing import Any

from campaign.core.visibility import Viewer
from campaign.journal.drafts import Summary


def unwritten(viewer: Viewer, state: Any) -> Summary | None:
    summary = viewer.campaign.game.chronicle.last_adventure(state) if viewer.plays else None
    return None if summary is None or viewer.campaign.entries.filter(uuid=summary.id).exists() else summary
