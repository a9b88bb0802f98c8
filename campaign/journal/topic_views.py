"""The lists and pages of the world: people, places, hooks and notes."""

from typing import Any
from uuid import UUID, uuid4, uuid5

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.middleware import keeps_post, kept_post
from campaign.core.commands import digest
from campaign.core.decorators import unlocked
from campaign.core.pages import back, go_to, page
from campaign.core.picture_field import PictureInput
from campaign.core.visibility import Viewer, player_of, viewer_of
from campaign.journal import audiences, editor, topics, visibility
from campaign.journal.link_index import LinkIndex
from campaign.journal.links import Links, Page, key, page_of
from campaign.journal.models import HookState, Topic, TopicKind
from campaign.journal.topics import TopicForm
from campaign.journal.world import linking
from campaign.journal.world.pages import surroundings
from campaign.prose import versions
from campaign.prose.views import History, history_page


def _tab(kind: str) -> str:
    """The list that has the pages of this kind. It is the name of the list's route, its tab and its template."""
    tabs: dict[str, str] = {TopicKind.PERSON: "people", TopicKind.HOOK: "hooks", TopicKind.NOTE: "world_notes"}
    return tabs.get(kind, "places")


def _listing(request: HttpRequest, links: Links, tab: str, groups: list[tuple[str, list[Page]]]) -> HttpResponse:
    secret = visibility.topics(links.viewer).filter(secret=True)
    for_some = set(secret.exclude(readers=None).values_list("uuid", flat=True))
    index = LinkIndex(links)

    def row(listed: Page) -> dict[str, Any]:
        entries = [mention for mention in index.mentions(listed) if mention.number is not None]
        return {
            "page": listed,
            "place": next(iter(links.around(listed)), None),
            "count": len(entries),
            "last": entries[-1] if entries else None,
            "for_some": listed.uuid in for_some,
        }

    gone = topics.removable(links.viewer, removed=True).values_list("uuid", "name", "kind")
    context = {
        "tab": tab,
        "groups": [(heading, [row(listed) for listed in pages]) for heading, pages in groups if pages],
        "wanted": index.wanted(),
        "removed": [(uuid, name) for uuid, name, kind in gone if _tab(kind) == tab],
    }
    return page(request, links.viewer, f"journal/{tab}.html", context)


@require_GET
def hooks(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    links = Links(viewer_of(request, campaign_id))
    headings = {
        HookState.TAKEN: _("Taken up"),
        HookState.OPEN: _("Still open"),
        HookState.RESOLVED: _("Already resolved"),
        HookState.DROPPED: _("Let go"),
    }
    groups = [(text, [p for p in links.pages if p.is_hook and p.state == state]) for state, text in headings.items()]
    return _listing(request, links, "hooks", groups)


@require_GET
def people(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    links = Links(viewer_of(request, campaign_id))
    return _listing(request, links, "people", [(_("People"), [p for p in links.pages if p.kind == TopicKind.PERSON])])


@require_GET
def places(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    links = Links(viewer_of(request, campaign_id))
    return _listing(request, links, "places", [(_("Places"), [p for p in links.pages if p.is_place])])


@require_GET
def notes(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    links = Links(viewer_of(request, campaign_id))
    return _listing(request, links, "world_notes", [("notes", [p for p in links.pages if p.kind == TopicKind.NOTE])])


@require_GET
def town(request: HttpRequest, campaign_id: UUID, topic_id: UUID) -> HttpResponse:
    """The address that a town had before it was a page."""
    pages = visibility.topics(viewer_of(request, campaign_id)).filter(Q(uuid=topic_id) | Q(former_id=topic_id))
    return redirect("topic", campaign_id, get_object_or_404(pages[:1]).uuid)


@require_GET
def topic(request: HttpRequest, campaign_id: UUID, topic_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    found = get_object_or_404(visibility.topics(viewer), uuid=topic_id)
    links, seen = Links(viewer), page_of(viewer, found)
    context = {
        "tab": _tab(seen.kind),
        "topic": seen,
        "html": links.html(seen.source),
        "readers": _readers(viewer, found),
        "states": list(HookState),
        "just_linked": linking.may_take_back(request, found),
        "wanted": LinkIndex(links).wanted(found),
        "namesakes": [other for other in links.pages if other.uuid != seen.uuid and other.keys & seen.keys],
        **surroundings(links, found),
    }
    return page(request, viewer, "journal/topic.html", context)


def _readers(viewer: Viewer, found: Topic) -> list[str]:
    """The names of the players whom a secret page is for. Only a GM is told them."""
    readers = set(found.readers.all()) if viewer.is_gm and found.secret else set()
    return [name for member, name in audiences.players(viewer).items() if member in readers] if readers else []


@require_GET
def history(request: HttpRequest, campaign_id: UUID, topic_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    found, args = get_object_or_404(visibility.topics(viewer), uuid=topic_id), [campaign_id, topic_id]
    present = audiences.document_of(found)
    links = Links(viewer)
    page_history = History(
        present,
        found.name,
        reverse("topic", args=args),
        TopicForm(None, viewer=viewer, topic=found, initial={}).fields,
        edit_url=reverse("edit_topic", args=args) if viewer.plays else "",
        fixed={"secret": present.values["secret"]},  # restoring never changes who reads it
        html=links.html,
        masked=links.compared,
    )
    return history_page(request, viewer, page_history)


@unlocked
@keeps_post
@require_http_methods(["GET", "POST"])
def write(request: HttpRequest, campaign_id: UUID, topic_id: UUID | None = None) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    if request.method == "POST":
        return _save(request, viewer, topic_id)
    existing, kept = _editable(viewer, topic_id), kept_post(request)
    if topic_id and not kept and (existing is None or existing.removed):
        blank = TopicForm(None, viewer=viewer, topic=None, initial={"draft": f"page:{topic_id}"})
        return _editor(request, blank, {"gone": True})
    initial = _as_initial(kept) if kept else _initial(request, viewer, existing)
    form = TopicForm(None, viewer=viewer, topic=existing, initial=initial)
    return _editor(request, form, {"kept": kept})


def _as_initial(sent: QueryDict) -> dict[str, Any]:
    """Posted data as a form's initial values, to show it again without validating it."""
    initial: dict[str, Any] = {**sent.dict(), "readers": sent.getlist("readers")}
    return initial | ({"picture": PictureInput().value_from_datadict(sent, {}, "picture")} if "picture" in sent else {})


def _editable(viewer: Viewer, topic_id: UUID | None) -> Topic | None:
    """None if it is unknown, or has been removed or hidden."""
    if topic_id is None:
        return None
    found = visibility.topics(viewer).filter(uuid=topic_id).first()
    return found or topics.removable(viewer, removed=True).filter(uuid=topic_id).first()


def _initial(request: HttpRequest, viewer: Viewer, existing: Topic | None) -> dict[str, Any]:
    if existing:
        return {"key": uuid4(), "draft": f"page:{existing.uuid}"}
    name, kind = request.GET.get("name", ""), request.GET.get("kind", TopicKind.PERSON.value)
    only_in_secrets = name and any(
        wanted.secret and key(wanted.name) == key(name) for wanted in LinkIndex(Links(viewer)).wanted()
    )
    return {
        "key": uuid4(),
        "draft": f"page:{digest([kind, key(name)])}",
        "name": name,
        "kind": kind,
        "parent": request.GET.get("parent", ""),
        "secret": "on" * bool(only_in_secrets),
    }


def _save(request: HttpRequest, viewer: Viewer, topic_id: UUID | None) -> HttpResponse:
    with editor.receiving(request, viewer) as (data, unfinished):
        # The same form sent twice makes one page.
        new_id = uuid5(viewer.member.uuid, digest([data.get("key") or uuid4(), data.get("name"), data.get("text")]))
        existing = _editable(viewer, topic_id) or _editable(viewer, new_id)
        form = TopicForm(None if unfinished else data, viewer=viewer, topic=existing, initial=_as_initial(data))
        if unsaved := unfinished or editor.instead_of_saving(form):
            return _editor(request, form, unsaved)
        lost = viewer.campaign.topics.filter(uuid=topic_id).first() if topic_id and not existing else None
        if lost and data.get("was"):
            editor.keep_late_edit(request, form, lost, audiences.document_of(lost))
            return redirect(_tab(form.cleaned_data["kind"]), viewer.campaign.pk)
        saved = form.save(new_id)
    form.tell_of_merge(request)
    if "next" in data:
        return back(request, viewer)
    return redirect("topic", viewer.campaign.pk, saved.uuid)


def _editor(request: HttpRequest, form: TopicForm, context: dict[str, Any]) -> HttpResponse:
    context |= {"topic": form.saved, "removable": form.topic and topics.removable(form.viewer).contains(form.topic)}
    return editor.show(request, form, "journal/write_topic.html", context)


@require_POST
def set_state(request: HttpRequest, campaign_id: UUID, topic_id: UUID) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    hook = get_object_or_404(visibility.topics(viewer), uuid=topic_id, kind=TopicKind.HOOK)
    if request.POST.get("state") not in HookState.values:
        return HttpResponseBadRequest()
    before, hook.state = audiences.document_of(hook), request.POST["state"]
    hook.save(update_fields=["state"])
    versions.record(viewer.member, before, audiences.document_of(hook))
    audiences.touch_readers(hook)
    return back(request, viewer)


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, topic_id: UUID) -> HttpResponse:
    """Or, with `restore`, bring it back."""
    viewer = player_of(request, campaign_id)
    found = get_object_or_404(topics.removable(viewer) | topics.removable(viewer, removed=True), uuid=topic_id)
    topics.set_removed(viewer, found, "restore" not in request.POST)
    return go_to(request, reverse(_tab(found.kind), args=[campaign_id]))
