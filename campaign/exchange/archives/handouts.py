"""The part of a player's copy that the book lacks: their handouts, and the pages that only some players read."""

from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _

from campaign.core.markdown import escape
from campaign.core.visibility import Viewer
from campaign.journal import markup
from campaign.journal import visibility as diary
from campaign.journal.handouts import visibility
from campaign.journal.links import Links
from campaign.journal.world import headings
from rules.texts import one_line


def section(file_of: Callable[[str], str], title: str, picture: str, text: str = "") -> str:
    for code in markup.placed_codes(text):
        text = text.replace(f"](img:{code})", f"]({file_of(code)})")
    parts = (f"## {one_line(title)}", picture and f"![]({file_of(picture)})", text)
    return "".join(f"{part}\n\n" for part in parts if part)


def sections(viewer: Viewer, file_of: Callable[[str], str]) -> Iterator[str]:
    """Markdown, without secrets. `file_of` takes a picture's code, and says where the copy will have it."""
    handouts, links = list(visibility.handouts(viewer).reverse()), Links(viewer)
    for handout in handouts:
        if handout.picture:
            yield section(file_of, handout.caption or _("A picture"), handout.picture)
    shown = {handout.page_id for handout in handouts}
    for page in diary.topics(viewer):
        if page.secret or page.pk in shown:
            yield section(file_of, page.name, page.picture, links.masked(page.text))
        if page.secret:
            for heading in headings.sections(list(diary.lines(viewer).filter(topic=page).exclude(text=""))):
                lines = (f"{links.masked(line.text)} *({escape(line.author_name)})*" for line in heading.lines)
                yield section(file_of, f"{page.name}: {heading.title}", "", "\n\n".join(lines))
