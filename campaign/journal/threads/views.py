"""The list of threads, and what is done to a thread as a whole."""

import secrets
from typing import Any
from uuid import UUID, uuid5

from django import forms
from django.core.paginator import Paginator
from django.db.models import Case, OuterRef, Subquery, When
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_POST

from campaign.core import illustrations
from campaign.core.commands import digest
from campaign.core.forms import PublicLine, as_uuid, tick
from campaign.core.pages import back, go_to, page, rejected
from campaign.core.picture_field import PictureField
from campaign.core.visibility import NotForThisRole, Viewer, gm_of, player_of, viewer_of
from campaign.journal.inline_dice import spelled_out
from campaign.journal.markup import plain
from campaign.journal.threads import lifecycle, unread, visibility
from campaign.journal.threads.models import Post, Thread
from campaign.prose.forms import DocumentForm

THREADS_A_PAGE = 30
GLIMPSE = 400


class TitleForm(DocumentForm):
    title = PublicLine(label=_("Title"), max_length=200)


class NewThreadForm(TitleForm):
    aside = tick(_("A side scene: the table's rolls stay where they are"))


@require_GET
def threads(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The list of threads: open ones first, led by the table's, and then by the last post that this viewer may read."""
    viewer = viewer_of(request, campaign_id)
    newest = visibility.posts(viewer).filter(thread=OuterRef("pk")).order_by("-created")[:1]
    found = visibility.threads(viewer).annotate(
        last=Subquery(newest.values("pk")),
        at=Coalesce(Subquery(newest.values("created")), "created"),
        elsewhere=Case(When(uuid=viewer.campaign.table_thread, then=0), default=1),
    )
    listed = found.order_by("closed", "elsewhere", "-at").values(
        "pk", "uuid", "title", "picture", "closed", "last", "at"
    )
    shown = Paginator(listed, THREADS_A_PAGE).get_page(request.GET.get("page"))
    last = {pk: _glimpse(post) for pk, post in Post.objects.in_bulk([one["last"] for one in shown]).items()}
    counts = {thread.pk: number for thread, number in unread.counts_for(viewer)}
    context = {
        "threads": [(one, counts.get(one["pk"], 0), last.get(one["last"])) for one in shown],
        "any_unread": bool(counts),
        "shown": shown,
    }
    return page(request, viewer, "threads/threads.html", context)


def _glimpse(post: Post) -> dict[str, Any]:
    return {"name": post.name, "whisper": post.whisper, "text": plain(spelled_out(post))[:GLIMPSE]}


@require_POST
def begin(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Opens a thread. The table's form also sends `follows`, the thread to close, and is redirected to the table."""
    viewer, form = player_of(request, campaign_id), NewThreadForm(request.POST)
    if not form.is_valid():
        return rejected(request, viewer, form)
    title = form.cleaned_data["title"]
    uuid = uuid5(viewer.member.uuid, digest([request.POST.get("key") or secrets.token_urlsafe(), title]))
    lifecycle.begin(viewer, title, uuid, at_table=viewer.is_gm and not form.cleaned_data["aside"])
    if viewer.is_gm and "follows" in request.POST:
        follows = as_uuid(request.POST["follows"])
        if follows and (ended := viewer.campaign.threads.filter(uuid=follows).first()):
            lifecycle.set_closed(ended, True)
        return back(request, viewer)
    return go_to(request, reverse("thread", args=[campaign_id, uuid]))


def _managed(viewer: Viewer, thread_id: UUID) -> Thread:
    thread = get_object_or_404(viewer.campaign.threads, uuid=thread_id)
    if not lifecycle.may_manage(viewer, thread):
        raise NotForThisRole(viewer)
    return thread


@require_POST
def rename(request: HttpRequest, campaign_id: UUID, thread_id: UUID) -> HttpResponse:
    viewer, form = player_of(request, campaign_id), TitleForm(request.POST)
    thread = _managed(viewer, thread_id)
    form.merge(viewer, lifecycle.title_of(thread))
    if not form.is_valid():
        return rejected(request, viewer, form)
    Thread.objects.filter(pk=thread.pk).update(title=form.cleaned_data["title"], opener=thread.opener or viewer.member)
    viewer.campaign.touch()
    return back(request, viewer)


@require_POST
def picture(request: HttpRequest, campaign_id: UUID, thread_id: UUID) -> HttpResponse:
    viewer, form = player_of(request, campaign_id), forms.Form(request.POST)
    thread, form.fields["picture"] = _managed(viewer, thread_id), PictureField(viewer)
    if not form.is_valid():
        return rejected(request, viewer, form)
    Thread.objects.filter(pk=thread.pk).update(picture=form.cleaned_data["picture"])
    illustrations.keep(viewer.campaign, form.cleaned_data["picture"])
    viewer.campaign.touch()
    return back(request, viewer)


@require_POST
def close(request: HttpRequest, campaign_id: UUID, thread_id: UUID) -> HttpResponse:
    """Close a thread, or with `reopen` open it again. With `leave`, the table does not move on to an older thread."""
    viewer = player_of(request, campaign_id)
    thread = _managed(viewer, thread_id)
    if "leave" in request.POST and viewer.campaign.table_thread == thread.uuid:
        lifecycle.set_table_thread(viewer.campaign, None)
    lifecycle.set_closed(thread, "reopen" not in request.POST)
    return back(request, viewer)


@require_POST
def move_table(request: HttpRequest, campaign_id: UUID, thread_id: UUID) -> HttpResponse:
    """Make this the table's thread, reopening it if need be. With `leave`, leave the table with no thread."""
    viewer = gm_of(request, campaign_id)
    campaign, thread = viewer.campaign, _managed(viewer, thread_id)
    if "leave" not in request.POST:
        lifecycle.set_closed(thread, False)
        lifecycle.set_table_thread(campaign, thread)
    elif campaign.table_thread == thread.uuid:
        lifecycle.set_table_thread(campaign, None)
        campaign.touch()
    return back(request, viewer)


@require_POST
def mark_read(request: HttpRequest, campaign_id: UUID, thread_id: UUID | None = None) -> HttpResponse:
    """Mark one thread as read, or all of them."""
    viewer = viewer_of(request, campaign_id)
    for thread, _number in unread.counts_for(viewer):
        if thread_id in (None, thread.uuid):
            unread.mark(viewer.member, thread, timezone.now())
    return back(request, viewer)
