"""One page for each of a game's imports: choose a file, see what it would do, and confirm."""

import secrets
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign.accounts.middleware import keeps_post, kept_post
from campaign.catalogues.locking import prepare_then_store
from campaign.characters.forms import player_choices
from campaign.core.decorators import unlocked
from campaign.core.pages import go_to, page
from campaign.core.visibility import Viewer, gm_of, player_of, viewer_of
from campaign.exchange.imports import files, plans
from campaign.exchange.imports.plans import Choices, Fate, Kind, Plan, Unanswered, Unreadable
from campaign.exchange.imports.questions import Answers
from campaign.limits.bodies import accepts

ANSWER = "means:"  # before the name of a question, in a form


@unlocked
@accepts(megabytes=2 * files.MAX_MEGABYTES)  # a file comes back from its preview as text
@keeps_post
@require_http_methods(["GET", "POST"])
def import_file(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    game = viewer_of(request, campaign_id).campaign.game
    kinds = {one.name: one for one in game.imports}
    if kind not in kinds:
        raise Http404
    chosen = kinds[kind]
    viewer = (player_of if chosen.for_players else gm_of)(request, campaign_id)
    posted = request.method == "POST"
    sent = request.POST if posted else kept_post(request)
    context: dict[str, Any] = {
        "kind": chosen,
        "kinds": kinds.values(),
        "pasted": sent.get("pasted", "") if sent else "",
    }
    status = 200
    try:
        if sent is not None:
            data = _data(request, sent, chosen)
            answers = {name.removeprefix(ANSWER): str(sent[name]) for name in sent if name.startswith(ANSWER)}
            context["packed"] = partial(files.packed, data)
            if posted and "confirm" in sent:
                if _confirm(request, viewer, chosen, data, answers):
                    return go_to(request, reverse(chosen.shown_at[0], args=[campaign_id, *chosen.shown_at[1:]]))
                status, context["stale"] = 409, True
            context |= _preview(viewer, chosen, chosen.plan(data, viewer.campaign, answers))
    except Unanswered as error:
        context |= {"questions": error.questions, "asking": True}
    except Unreadable as error:
        status = 422
        context |= {"problems": error.problems, "questions": error.questions}
    return page(request, viewer, "imports/import.html", context, status=status)


def _data(request: HttpRequest, sent: QueryDict, kind: Kind) -> bytes:
    if uploads := request.FILES.getlist("file"):
        return files.read(((upload.name or "", upload) for upload in uploads), kind.join)
    if packed := sent.get("packed"):
        return files.unpacked(packed)
    if (pasted := sent.get("pasted", "")).strip():
        return files.of_text(pasted)
    raise Unreadable(_("Choose a file, or paste its contents."))


def _preview(viewer: Viewer, kind: Kind, plan: Plan) -> dict[str, Any]:
    return {
        "plan": plan,
        "questions": plan.questions,
        "lines": [(n, line) for n, line in enumerate(plan.lines) if line.fate is not Fate.PRESENT],
        "present": [line.name for line in plan.lines if line.fate is Fate.PRESENT],
        "new": plan.count(Fate.NEW),
        "replacing": plan.count(Fate.REPLACES),
        "players": player_choices(viewer.campaign) if kind.for_players and viewer.is_gm else [],
    }


def _confirm(request: HttpRequest, viewer: Viewer, kind: Kind, data: bytes, answers: Answers) -> bool:
    """False if it would no longer do what its preview said. A second tap finds that nothing is new."""
    sent, replace = request.POST, "replace" in request.POST

    def store(plan: Plan) -> bool:
        if sent.get("was") != plan.fingerprint and (plan.count(Fate.NEW) or (replace and plan.changes)):
            return False
        players = {n: sent.get(f"player_{n}", "") for n in range(len(plan.lines))}
        choices = Choices(viewer.member, secrets.token_urlsafe(), replace, players)
        count = plan.store(choices)
        messages.success(request, plans.outcome(plan, choices, count) if plan.changes else _("It is all here now."))
        return True

    return prepare_then_store(
        viewer.campaign, kind.basis, lambda: partial(store, kind.plan(data, viewer.campaign, answers))
    )
