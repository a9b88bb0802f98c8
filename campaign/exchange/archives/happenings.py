"""The happenings in a player's copy."""

from collections.abc import Callable, Iterator

from campaign.core.markdown import escape
from campaign.core.visibility import Viewer
from campaign.core.wording import label
from campaign.exchange.archives.handouts import section
from campaign.journal.calendar.visibility import happenings
from campaign.journal.links import Links


def sections(viewer: Viewer, file_of: Callable[[str], str]) -> Iterator[str]:
    """Markdown, by date and without secrets. `file_of` says where the copy will have a picture."""
    calendar, links = viewer.state.calendar, Links(viewer)
    for row in sorted(happenings(viewer), key=lambda row: calendar.order(row.game_date)):
        title = escape(f"{label(calendar.worded(row.game_date))} · {row.name}")
        yield section(file_of, title, "", links.masked(row.text))
