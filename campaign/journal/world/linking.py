"""Linking a page's unlinked mentions in one step, and taking that back. Each text that changes gets a version."""

from collections.abc import Callable, Iterator
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from campaign.core.pages import back
from campaign.core.visibility import Viewer, player_of
from campaign.journal import audiences, entries, visibility
from campaign.journal.calendar import forms as happenings
from campaign.journal.calendar.models import Happening
from campaign.journal.links import Links
from campaign.journal.models import Entry, Topic, TopicLine
from campaign.journal.threads import posting
from campaign.journal.threads.forms import MAX_POST
from campaign.journal.threads.models import Post
from campaign.journal.world import lines
from campaign.journal.world.backlinks import Backlink, Backlinks
from campaign.journal.world.rewriting import rewritten
from campaign.journal.writing import MAX_TEXT
from campaign.prose import versions
from campaign.prose.documents import Document

JUST_LINKED = "just_linked"  # in the session: the page, and the first and the last version of its last step
# For each kind of text: its document, and how long it may be.
KINDS: dict[type, tuple[Callable[[Any], Document], int]] = {
    Entry: (entries.document_of, MAX_TEXT),
    Topic: (audiences.document_of, MAX_TEXT),
    TopicLine: (lines.document_of, lines.MAX_LENGTH),
    Happening: (happenings.document_of, MAX_TEXT),
    Post: (posting.document_of, MAX_POST),
}


def changes(backlinks: Backlinks, found: list[Backlink]) -> Iterator[tuple[Any, str, list[Any]]]:
    """Each text that the viewer may link, with its new words and secrets.

    A secret page is linked only where players will not see it, since a new link would point its name out to them.
    """
    page, linking = backlinks.page, backlinks.names.links_for
    for one in found:
        if one.row and one.unlinked and not page.private:
            outside = linking if not page.secret or (one.hidden and not _has_readers(one.row)) else None
            text, hidden = rewritten(
                one.row.text, one.row.secrets, outside, linking if backlinks.viewer.is_gm else None
            )
            if (text, hidden) != (one.row.text, one.row.secrets) and len(text) <= KINDS[type(one.row)][1]:
                yield one.row, text, hidden


def _has_readers(row: Topic | TopicLine | Happening) -> bool:
    """Whether some player reads it, though it is secret."""
    if isinstance(row, TopicLine):
        return not row.secret and _has_readers(row.topic)
    return isinstance(row, Topic) and row.readers.exists()


def _save(viewer: Viewer, changed: list[tuple[Any, str, Any]]) -> None:
    in_view = False
    for row, text, hidden in changed:
        document_of, fields = KINDS[type(row)][0], ["text", "secrets"]
        before = document_of(row)
        in_view |= text != row.text and not before.gm_only
        if isinstance(row, Post) and text != row.text:
            row.edited = timezone.now()
            fields.append("edited")
        row.text, row.secrets = text, hidden
        row.save(update_fields=fields)
        versions.record(viewer.member, before, document_of(row))
    viewer.campaign.touch(gms_only=not in_view)


def _taken_back(viewer: Viewer, found: list[Backlink], first: int, last: int) -> Iterator[tuple[Any, str, Any]]:
    """The texts whose newest version is from that step, as they were before it."""
    for row in filter(None, (one.row for one in found)):
        newest = list(versions.of(viewer.campaign, KINDS[type(row)][0](row).subject)[:2])
        if len(newest) == 2 and first <= newest[0].pk <= last and newest[0].text == row.text:
            yield row, newest[1].text, newest[1].secrets


def may_take_back(request: HttpRequest, topic: Topic) -> bool:
    return bool(request.session.get(JUST_LINKED, [None])[0] == topic.pk)


def _newest_version(viewer: Viewer) -> int:
    return viewer.campaign.versions.values_list("pk", flat=True).first() or 0


@require_POST
def link(request: HttpRequest, campaign_id: UUID, topic_id: UUID) -> HttpResponse:
    """Turn plain mentions of a page into links or, with `undo`, take back the last such step."""
    viewer = player_of(request, campaign_id)
    topic, links = get_object_or_404(visibility.topics(viewer), uuid=topic_id), Links(viewer)
    backlinks = Backlinks(links, links.by_id[topic.uuid])
    if "undo" in request.POST:
        if may_take_back(request, topic):
            _page, first, last = request.session.pop(JUST_LINKED)
            _save(viewer, list(_taken_back(viewer, backlinks.all(), first, last)))
            messages.info(request, _("The links are taken back, but for those in texts that were edited since."))
    elif changed := list(changes(backlinks, backlinks.all())):
        first = _newest_version(viewer) + 1
        _save(viewer, changed)
        request.session[JUST_LINKED] = [topic.pk, first, _newest_version(viewer)]
        told = ngettext("Linked in %(count)s text.", "Linked in %(count)s texts.", len(changed))
        messages.success(request, told % {"count": len(changed)})
    return back(request, viewer)
