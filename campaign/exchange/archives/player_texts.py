"""The Markdown of a player's copy that the book lacks: handouts, pages that only some players read, and happenings."""

from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _

from campaign.core.markdown import escape
from campaign.core.visibility import Viewer
from campaign.core.wording import label
from campaign.journal import visibility as diary
from campaign.journal.calendar import visibility as calendar
from campaign.journal.handouts import visibility as shown
from campaign.journal.links import Links
from campaign.journal.world import headings
from campaign.prose.documents import PLACED
from rules.texts import one_line


class PlayerTexts:
    """`file_of` takes a picture's code, adds the picture to the copy, and returns its path there."""

    def __init__(self, viewer: Viewer, file_of: Callable[[str], str]) -> None:
        self.viewer, self.file_of, self.links = viewer, file_of, Links(viewer)

    def prose(self, text: str, to_root: str = "") -> str:
        """A stored text, without the names that its links hide, and with its pictures as files."""
        return PLACED.sub(lambda found: f"]({to_root}{self.file_of(found[1])})", self.links.masked(text))

    def _section(self, title: str, picture: str = "", text: str = "") -> str:
        parts = (f"## {escape(one_line(title))}", picture and f"![]({self.file_of(picture)})", self.prose(text))
        return "".join(f"{part}\n\n" for part in parts if part)

    def handouts(self) -> Iterator[str]:
        handouts = list(shown.handouts(self.viewer).reverse())
        for handout in handouts:
            if handout.picture:
                yield self._section(handout.caption or _("A picture"), handout.picture)
        shown_pages = {handout.page_id for handout in handouts}
        for page in self.links.topics:
            if page.secret or page.pk in shown_pages:
                yield self._section(page.name, page.picture, page.text)
            if page.secret:
                for heading in headings.sections(list(diary.lines(self.viewer).filter(topic=page).exclude(text=""))):
                    lines = (f"{line.text} *({escape(line.author_name)})*" for line in heading.lines)
                    yield self._section(f"{page.name}: {heading.title}", text="\n\n".join(lines))

    def happenings(self) -> Iterator[str]:
        dates = self.viewer.state.calendar
        for row in sorted(calendar.happenings(self.viewer), key=lambda row: dates.order(row.game_date)):
            yield self._section(f"{label(dates.worded(row.game_date))} · {row.name}", text=row.text)
