"""The page of handouts, and the GM's page for showing something."""

from typing import Any
from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.views import next_url
from campaign.core import illustrations
from campaign.core.forms import as_uuid
from campaign.core.models import MemberRole
from campaign.core.pages import back, page, rejected
from campaign.core.visibility import Viewer, gm_of, viewer_of
from campaign.journal import audiences
from campaign.journal import visibility as diary
from campaign.journal.handouts import showing, visibility
from campaign.journal.handouts.forms import ShowForm
from campaign.journal.handouts.models import Handout
from campaign.journal.links import page_of

PICTURES_OFFERED = 24


@require_GET
def handouts(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    found = visibility.handouts(viewer)
    if viewer.is_gm:
        rows = _for_the_gm(viewer, list(found.prefetch_related("recipients", "page__readers")))
    else:
        rows = [{"handout": visibility.view_of(viewer, one)} for one in found]
    return page(request, viewer, "handouts/handouts.html", {"tab": "handouts", "rows": rows})


def _for_the_gm(viewer: Viewer, found: list[Handout]) -> list[dict[str, Any]]:
    """Each handout, with who has it and whether it is on anyone's screen."""
    players = audiences.players(viewer)
    on_show = viewer.campaign.memberships.exclude(role=MemberRole.GM).values_list("showing", flat=True)
    showing_now = {viewer.campaign.showing, *on_show}

    def row(handout: Handout) -> dict[str, Any]:
        hidden = handout.page if handout.page and handout.page.secret else None
        holders = set(players if handout.everyone else handout.recipients.all())
        holders &= set(hidden.readers.all() if hidden else players)
        return {
            "handout": visibility.view_of(viewer, handout),
            "code": handout.picture,
            "holders": [(member.uuid, name) for member, name in players.items() if member in holders],
            "on_show": handout.uuid in showing_now,
        }

    return [row(handout) for handout in found]


@require_http_methods(["GET", "POST"])
def show(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Asks who is to see the `page` or `picture` in the query. With none, it offers the pictures too."""
    viewer = gm_of(request, campaign_id)
    if request.method == "GET":
        context = {"form": ShowForm(None, viewer), "subject": _subject(request, viewer)}
        context["next"] = next_url(request, reverse("handouts", args=[campaign_id]))
        if not context["subject"]:
            context["offered"] = _offered(viewer)
        return page(request, viewer, "handouts/show.html", context)
    data = request.POST.copy()
    if "chosen" in data:  # a picture that was tapped, which outranks the one in the field
        data["picture"] = str(data["chosen"])
    form = ShowForm(data, viewer)
    if not form.is_valid():
        return rejected(request, viewer, form)
    form.save()
    return back(request, viewer)


def _offered(viewer: Viewer) -> list[tuple[str, bool]]:
    """The newest pictures' codes, each with whether some player cannot see it. Others' unsaved ones are left out."""
    found = viewer.campaign.illustrations.filter(Q(fresh=False) | Q(uploader=viewer.member))
    anyone, codes = Viewer.onlooker(viewer.campaign), found.values_list("code", flat=True)[:PICTURES_OFFERED]
    return [(code, not illustrations.may_see(anyone, code)) for code in codes]


def _subject(request: HttpRequest, viewer: Viewer) -> dict[str, Any]:
    """What the query names: the field and value that show it, and how it looks."""
    campaign, query = viewer.campaign, request.GET
    if "page" in query:
        seen = page_of(viewer, get_object_or_404(diary.topics(viewer), uuid=as_uuid(query["page"])))
        return {"field": "page", "value": seen.uuid, "src": illustrations.url(viewer, seen.thumbnail), "page": seen}
    if "picture" in query:
        code = get_object_or_404(campaign.illustrations.only("campaign", "code"), code=query["picture"]).code
        return {"field": "picture", "value": code, "src": illustrations.url(viewer, code)}
    return {}


@require_POST
def put_away(request: HttpRequest, campaign_id: UUID, handout_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    if handout := viewer.campaign.handouts.filter(uuid=handout_id).first():  # another GM may have taken it back
        showing.put_away(handout)
    return back(request, viewer)


@require_POST
def take_back(request: HttpRequest, campaign_id: UUID, handout_id: UUID) -> HttpResponse:
    """Take a handout back from everyone who has it, or from one `player`."""
    viewer = gm_of(request, campaign_id)
    if handout := viewer.campaign.handouts.filter(uuid=handout_id).first():
        if "player" not in request.POST:
            showing.take_back(viewer.member, handout)
        elif player := {str(one.uuid): one for one in viewer.campaign.memberships.all()}.get(request.POST["player"]):
            showing.take_back(viewer.member, handout, player)
    return back(request, viewer)


@require_POST
def dismiss(request: HttpRequest, campaign_id: UUID, handout_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    showing.dismiss(viewer.member, handout_id)
    return back(request, viewer)
