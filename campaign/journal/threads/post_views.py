"""A thread's page, and writing, editing and deleting its posts."""

from datetime import datetime
from functools import partial
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.middleware import keeps_post, kept_post
from campaign.core.log import log_entries
from campaign.core.models import Event
from campaign.core.pages import back, page, refused
from campaign.core.visibility import Viewer, player_of, viewer_of
from campaign.journal import inline_dice
from campaign.journal.links import Links
from campaign.journal.threads import at_table, composing, lifecycle, stream, unread, visibility
from campaign.journal.threads.forms import EditPostForm, NewPostForm, VoiceName
from campaign.journal.threads.models import Post, Thread
from campaign.journal.threads.paging import ThreadPager, TimeSpan, moment_of, stamp
from campaign.journal.threads.posting import document_of, touch_readers
from campaign.journal.threads.reading import Reader, rows_in
from campaign.prose.views import History, history_page


@keeps_post
@require_http_methods(["GET", "POST"])
def thread(request: HttpRequest, campaign_id: UUID, thread_id: UUID) -> HttpResponse:
    viewer = (player_of if request.method == "POST" else viewer_of)(request, campaign_id)
    found = get_object_or_404(viewer.campaign.threads, uuid=thread_id)
    answered, initial = composing.whisper_asked_for(request, viewer)
    # A reply has a draft of its own, or an earlier one could turn it into a public post.
    draft = f"{viewer.member.uuid}:{(answered or found).uuid}:post"
    context: dict[str, Any] = {"draft_key": draft, "answered": answered.uuid if answered else ""}
    if request.method == "GET":
        kept = kept_post(request)
        initial = composing.as_initial(kept) if kept else initial
        form = NewPostForm(None, viewer=viewer, thread=found, initial=initial) if viewer.plays else None
        context |= {"form": form, "kept": bool(kept), "fresh": bool(kept)}
        return _thread(request, Reader(viewer), found, context)
    form = NewPostForm(request.POST, viewer=viewer, thread=found)
    if form.is_valid() and "preview" not in request.POST:
        if not found.closed:
            post = form.save()
            return _to_post(viewer, post, whispering=post.whisper)
        form.add_error(None, lifecycle.CLOSED)
    reader = Reader(viewer)
    context |= {"form": form, "fresh": True}
    if not form.errors:
        context["shown"] = reader.view_of(form.typed(), form.audience())
    return _thread(request, reader, found, context, status=422 if form.errors else 200)


def _thread(
    request: HttpRequest, reader: Reader, found: Thread, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    viewer, pager = reader.viewer, ThreadPager(reader.viewer, found)
    start, until, seen = (moment_of(request.GET.get(name)) for name in ("from", "until", "seen"))
    read = unread.read_until(viewer.member, found)
    waiting = unread.by_others(viewer).filter(thread=found, created__gt=read).order_by("created")
    first = None if viewer.previewing else waiting.values_list("created", flat=True).first()
    if start is None:
        opens_on_unread = first and not until and "newest" not in request.GET
        start = pager.start_for(first) if first and opens_on_unread else pager.start_before(until)
    span, seen = pager.span(start, until), seen or read
    rows, skipped = rows_in(pager, span), first is not None and first < start
    if rows and rows[-1].created > read and not skipped and not viewer.previewing:
        unread.mark(viewer.member, found, rows[-1].created)
    blocks = _blocks(reader, rows, None if viewer.previewing or skipped else seen)
    playing = viewer.plays and not found.closed and span.end is None
    context |= _page_links(request, pager, span, until, seen, context["answered"]) | {
        "thread": lifecycle.heading(found),
        "told_in": None if found.closed else found.uuid,
        "at_table": found.uuid == viewer.campaign.table_thread,
        "manages": lifecycle.may_manage(viewer, found),
        "blocks": blocks,
        "has_unread": any(isinstance(block, stream.FirstUnread) for block in blocks),
        "skipped": waiting.count() if skipped else 0,
        "playing": playing,
        "people": composing.people(reader),
    }
    if found.closed:
        context["reply_url"] = ""
    if playing and (own := [card for card in reader.cards.values() if card.mine and not card.sheet.away]):
        context |= viewer.campaign.game.thread_checks(viewer, viewer.state, own)
    return page(request, viewer, "threads/thread.html", context, status=status)


def _blocks(reader: Reader, rows: list[Post | Event], seen: datetime | None) -> list[stream.Block]:
    """The unread line goes before the first post or result after `seen` that someone else made."""
    entries = log_entries(reader.viewer, [row for row in rows if isinstance(row, Event)])
    member, told = reader.viewer.member.pk, {entry.uuid for entry in entries if entry.notes}

    def is_news(row: Post | Event) -> bool:
        if isinstance(row, Post):
            return not row.removed and row.author_id != member
        return row.uuid in told and (row.actor_id != member or bool(row.how))

    marked: list[stream.Row] = [*rows]
    if first := next((row for row in rows if seen and row.created > seen and is_news(row)), None):
        marked.insert(marked.index(first), stream.FirstUnread())
    posts = [reader.view_of(row) for row in rows if isinstance(row, Post)]
    return stream.blocks(reader.viewer.campaign.game, marked, posts, entries, in_view=at_table.IN_VIEW)


def _page_links(
    request: HttpRequest, pager: ThreadPager, span: TimeSpan, until: datetime | None, seen: datetime, reply: object
) -> dict[str, Any]:
    """`here` is what a live refresh asks for. It pins the page's start and what had been read on arriving."""
    pinned = {"from": stamp(span.start), "seen": stamp(seen)} | ({"until": stamp(until)} if until else {})
    earlier = span.start > unread.NEVER and pager.has(created__lt=span.start)
    return {
        "here": f"{request.path}?{urlencode({**pinned, 'reply': reply} if reply else pinned)}",
        "reply_url": f"{request.path}?{urlencode(pinned)}&reply=",
        "earlier": f"?until={stamp(span.start)}" if earlier else "",
        "later": f"?from={stamp(span.end)}" if span.end else "",
    }


def _at_table(viewer: Viewer, post: Post) -> HttpResponse | None:
    """The way to a post that the table shows, unless the reader would skip unread ones by going there."""
    if post.thread.uuid != viewer.campaign.table_thread:
        return None
    shown, read = at_table.newest_posts(viewer, post.thread), unread.read_until(viewer.member, post.thread)
    if post not in shown or at_table.skips_unread(viewer, post.thread, shown, read):
        return None
    return HttpResponseRedirect(f"{viewer.campaign.get_absolute_url()}#post-{post.uuid}", status=303)


def _to_post(viewer: Viewer, post: Post, *, whispering: bool = False) -> HttpResponse:
    """Someone who is `whispering` finds the same people ticked, or their next words would be public."""
    start = ThreadPager(viewer, post.thread).start_for(post.created)
    url = reverse("thread", args=[viewer.campaign.pk, post.thread.uuid])
    again = f"&whispered={post.uuid}" if whispering else ""
    return HttpResponseRedirect(f"{url}?from={stamp(start)}{again}#post-{post.uuid}", status=303)


@require_GET
def link(request: HttpRequest, campaign_id: UUID, post_id: UUID) -> HttpResponse:
    """A post's lasting address. A whisper is not found by someone who may not read it."""
    viewer = viewer_of(request, campaign_id)
    post = get_object_or_404(visibility.posts(viewer), uuid=post_id)
    return _at_table(viewer, post) or _to_post(viewer, post)


@keeps_post
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, campaign_id: UUID, post_id: UUID) -> HttpResponse:
    """Only its author edits a post. One that was deleted meanwhile is saved, and stays deleted."""
    viewer = player_of(request, campaign_id)
    own = visibility.removable(viewer).filter(author=viewer.member)
    post, reader = get_object_or_404(own, uuid=post_id), Reader(viewer)
    context: dict[str, Any] = {"draft_key": f"{viewer.member.uuid}:{post_id}", "fresh": True}
    if request.method == "GET":
        kept = kept_post(request)
        form = EditPostForm(None, viewer=viewer, post=post, initial=kept.dict() if kept else None)
        context |= {"kept": bool(kept), "fresh": bool(kept)}
    else:
        form = EditPostForm(request.POST, viewer=viewer, post=post)
        if "preview" not in request.POST:
            form.merge(viewer, document_of(post))
        if form.is_valid() and "preview" in request.POST:
            context["shown"] = reader.view_of(form.typed())
        elif form.is_valid():
            form.tell_of_merge(request)
            post = form.save()
            return _at_table(viewer, post) or _to_post(viewer, post)
    context |= {"form": form, "here": request.path, "people": composing.people(reader), "post_id": post_id}
    context |= {"title": post.thread.title, "whisper": post.whisper, "removed": post.removed}
    return page(request, viewer, "threads/edit.html", context, status=422 if form.errors else 200)


@require_GET
def history(request: HttpRequest, campaign_id: UUID, post_id: UUID) -> HttpResponse:
    """A whisper's versions are read by those who read the whisper."""
    viewer = viewer_of(request, campaign_id)
    post, args = get_object_or_404(visibility.posts(viewer), uuid=post_id), [campaign_id, post_id]
    links = Links(viewer)
    post_history = History(
        document_of(post),
        f"{post.thread.title} · {post.name}",
        reverse("post_link", args=args),
        {"voice": VoiceName(viewer), "text": EditPostForm.base_fields["text"]},
        edit_url=reverse("edit_post", args=args) if viewer.plays and post.author_id == viewer.member.pk else "",
        html=partial(links.html, rolls=inline_dice.readable(post, with_secrets=viewer.is_gm)),
        masked=links.compared,
    )
    return history_page(request, viewer, post_history)


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, post_id: UUID) -> HttpResponse:
    """Or, with `restore`, bring it back. The rolls around it are events, and stay."""
    viewer = player_of(request, campaign_id)
    post, restoring = get_object_or_404(visibility.removable(viewer), uuid=post_id), "restore" in request.POST
    if restoring and post.removed and not visibility.restorable(viewer).contains(post):
        return refused(request, viewer, _("A GM deleted this, so only a GM can restore it."))
    post.set_removed(not restoring, by=viewer.member)
    post.save(update_fields=["removed", "removed_by_gm"])
    touch_readers(post)
    return back(request, viewer)
