"""Deleting an account. Its owner leaves each table as any member does, and what they wrote there stays."""

from dataclasses import dataclass, field
from typing import Any

from django import forms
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
from campaign.core.models import Campaign, MemberRole, Membership


@dataclass(frozen=True)
class Parting:
    """A user's seats: those that they simply leave, those whose campaign goes with them, and those that hold them."""

    left: list[Membership] = field(default_factory=list)
    lost: list[Membership] = field(default_factory=list)
    needed: list[Membership] = field(default_factory=list)

    @property
    def fingerprint(self) -> str:
        return digest([member.campaign_id for member in self.lost])


def parting_of(user: User) -> Parting:
    parting = Parting()
    for member in Membership.objects.filter(user=user).select_related("campaign"):
        others = Membership.objects.filter(campaign=member.campaign, user__is_active=True).exclude(user=user)
        if not others.exists():
            parting.lost.append(member)
        elif member.role == MemberRole.GM and not others.gms().exists():
            parting.needed.append(member)
        else:
            parting.left.append(member)
    return parting


@transaction.atomic
def delete(user: User, agreed: str) -> bool:
    """Nothing changes while a table needs them, or if the campaigns to be lost are not those that they `agreed` to."""
    own = Membership.objects.filter(user=user).values("campaign")
    list(Campaign._base_manager.select_for_update().filter(pk__in=own).order_by("pk"))
    parting = parting_of(user)
    if parting.needed or parting.fingerprint != agreed:
        return False
    for member in parting.left:
        seats.leave_campaign(member)
    for member in parting.lost:
        seats.withdraw_kept(member.campaign)
        member.campaign.delete()
    throttle.forgive(user)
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
        if delete(user, form.cleaned_data["was"] or Parting().fingerprint):
            logout(request)
            messages.success(request, gettext("Your account has been deleted."))
            return redirect("login")
        form.add_error(None, gettext("Your campaigns have changed since you opened this page. Read it again."))
        status = 409
    return render(request, "accounts/delete.html", {"form": form, "parting": parting_of(user)}, status=status)
