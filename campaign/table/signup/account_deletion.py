"""Deleting an account. Its owner leaves each table as any member does, and what they wrote there stays."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_http_methods

from campaign.accounts import throttle
from campaign.accounts.models import User
from campaign.accounts.views import signed_in
from campaign.core import seats
from campaign.core.commands import digest
from campaign.core.forms import hidden
from campaign.core.locking import locked
from campaign.core.models import Campaign, MemberRole, Membership


@dataclass(frozen=True)
class DeletionPlan:
    """What deleting an account would do to each of its memberships.

    `left` are in campaigns that go on without the user. `lost` are in campaigns with no other active member, which are
    deleted too. `needed` are in campaigns that have other members and no other GM, and prevent the deletion.
    `heirs` are other people's: each becomes the GM of a campaign that cannot be opened to choose one, because its game
    is not listed.
    """

    left: list[Membership] = field(default_factory=list)
    lost: list[Membership] = field(default_factory=list)
    needed: list[Membership] = field(default_factory=list)
    heirs: list[Membership] = field(default_factory=list)

    @property
    def fingerprint(self) -> str:
        return digest([*(member.campaign_id for member in self.lost), *(heir.uuid for heir in self.heirs)])


def plan_deletion(user: User) -> DeletionPlan:
    plan = DeletionPlan()
    for member in Membership.objects.filter(user=user).select_related("campaign"):
        others = Membership.objects.filter(campaign=member.campaign, user__is_active=True).exclude(user=user)
        if not others.exists():
            plan.lost.append(member)
        elif member.role != MemberRole.GM or others.gms().exists():
            plan.left.append(member)
        elif member.campaign.game_name in settings.GAMES:
            plan.needed.append(member)
        else:
            plan.left.append(member)
            plan.heirs.append(min(others, key=lambda other: (other.role != MemberRole.PLAYER, other.pk)))
    return plan


@transaction.atomic
def delete(user: User, agreed: str) -> bool:
    """Delete the account, and return whether that was done.

    Nothing changes if a campaign needs the user as its GM, or if the campaigns that would be deleted or handed on no
    longer match `agreed`, the fingerprint from the page that the user read.
    """
    for campaign_id in sorted(Membership.objects.filter(user=user).values_list("campaign", flat=True)):
        with suppress(Campaign.DoesNotExist), locked(campaign_id):
            pass  # each lock lasts until this function's transaction ends
    plan = plan_deletion(user)
    if plan.needed or plan.fingerprint != agreed:
        return False
    Membership.objects.filter(pk__in=[heir.pk for heir in plan.heirs]).update(role=MemberRole.GM)
    for member in plan.left:
        seats.leave_campaign(member)
    for member in plan.lost:
        seats.withdraw_kept(member.campaign)
        member.campaign.delete()
    throttle.clear_attempts(user)
    User.objects.filter(pk=user.pk).delete()
    return True


class DeleteForm(forms.Form):
    was = hidden(required=False)
    password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, data: Any) -> None:
        super().__init__(data)
        self.request = request

    def clean_password(self) -> None:
        throttle.require_password(self.request, signed_in(self.request), self.cleaned_data["password"])


@require_http_methods(["GET", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    user, status = signed_in(request), 200
    form = DeleteForm(request, request.POST if request.method == "POST" else None)
    if form.is_valid():
        if delete(user, form.cleaned_data["was"] or DeletionPlan().fingerprint):
            logout(request)
            messages.success(request, gettext("Your account has been deleted."))
            return redirect("login")
        form.add_error(None, gettext("Your campaigns have changed since you opened this page. Read it again."))
        status = 409
    return render(request, "accounts/delete.html", {"form": form, "plan": plan_deletion(user)}, status=status)
