"""A user's campaigns, and what waits for them in each."""

import secrets
from itertools import count
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods

from campaign.accounts.models import User
from campaign.accounts.views import signed_in
from campaign.core.campaign_forms import NewCampaignForm
from campaign.core.commands import digest
from campaign.core.games import installed_games
from campaign.core.models import Campaign, MemberRole
from campaign.play_by_post.orders import waits
from campaign.play_by_post.orders.models import Wait
from campaign.table import campaigns, deadlines
from rules.words import Phrase


@require_http_methods(["GET", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST if request.method == "POST" else None)
    key = request.POST.get("key") or secrets.token_urlsafe()
    if form.is_valid():
        name, game = form.cleaned_data["name"], form.cleaned_data["game"] or next(iter(installed_games()))
        same_if_sent_again = UUID(digest([request.user.pk, name, game, key]), version=4)
        return redirect(campaigns.create_campaign(name, signed_in(request), game, same_if_sent_again))
    games = installed_games()
    every = signed_in(request).memberships.select_related("campaign").order_by("-pk")
    names = _names(signed_in(request))
    for member in every:
        member.campaign.name = names.get(member.campaign_id, member.campaign.name)
    memberships = [m for m in every if m.campaign.game_name in games]
    live = [(m, m.campaign.game) for m in memberships if not m.campaign.deleted]
    deleted = [m.campaign for m in memberships if m.campaign.deleted and m.role == MemberRole.GM]
    context: dict[str, Any] = {"form": form, "key": key, "games": games.items(), "memberships": live}
    context["without_game"] = [m.campaign for m in every if m not in memberships and not m.campaign.deleted]
    context["unconfirmed"] = [campaign for campaign in deleted if campaign.unconfirmed]
    context["deleted"] = [campaign for campaign in deleted if not campaign.unconfirmed]
    return render(request, "table/home.html", context | {"waits": _waits_on(signed_in(request))})


def _names(user: User) -> dict[UUID, str]:
    """How this user's campaigns are listed. Namesakes, such as an imported copy, are numbered in the order joined."""
    names: dict[UUID, str] = {}
    rows = list(user.memberships.order_by("pk").values_list("campaign", "campaign__name"))
    taken = {name for _id, name in rows}
    for campaign, name in rows:
        numbered = (f"{name} ({number})" for number in count(2))
        names[campaign] = next(one for one in numbered if one not in taken) if name in names.values() else name
        taken.add(names[campaign])
    return names


def _waits_on(user: User) -> list[tuple[Wait, Phrase]]:
    late = Campaign.objects.filter(memberships__user=user, deadline_at__lte=timezone.now())
    for campaign in late.filter(game_name__in=installed_games()):
        deadlines.apply_deadline(campaign)
    found = list(Wait.objects.on_user(user).select_related("campaign"))
    names = _names(user) if found else {}
    for wait in found:
        wait.campaign.name = names.get(wait.campaign_id, wait.campaign.name)
    return [(wait, waits.what(wait)) for wait in found]


@require_GET
def waiting(request: HttpRequest) -> HttpResponse:
    """What waits for this user in all their campaigns, for the home page and the count in any tab's title."""
    return render(request, "orders/_yours.html", {"waits": _waits_on(signed_in(request))})


@require_GET
def start(request: HttpRequest) -> HttpResponse:
    """Where signing in leads: straight to the table, for someone who has only one."""
    memberships = signed_in(request).memberships.live()[:2]
    return redirect(memberships[0].campaign if len(memberships) == 1 else "home")
