"""Asking for a link to reset a password. Nothing in the reply says whether there is such an account."""

from datetime import timedelta

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_http_methods

from campaign.accounts.models import User
from campaign.limits import rates
from campaign.limits.clients import address_of
from campaign.notifications import courier, smtp
from campaign.notifications.models import Mailbox

ASKS = rates.Rate("resets", 20, rates.HOUR)
MAILS_A_DAY = 5  # a link lasts a day, so the owner still has a working one if a stranger uses these up


class WhoForm(forms.Form):
    who = forms.CharField(
        label=gettext_lazy("Your name or e-mail address"),
        max_length=254,
        widget=forms.TextInput(attrs={"autocomplete": "username", "autocapitalize": "none", "autofocus": True}),
    )


@login_not_required
@require_http_methods(["GET", "POST"])
def forgotten(request: HttpRequest) -> HttpResponse:
    form, wait = WhoForm(request.POST if request.method == "POST" else None), 0
    if smtp.configured() and form.is_valid():
        if not (wait := rates.spend(ASKS, address_of(request))):
            _mail_links(form.cleaned_data["who"])
            courier.hurry(request)
            return redirect(f"{reverse('forgotten_password')}?sent=1")
        problem = gettext("Too many links have been asked for from your network.")
        form.add_error(None, rates.with_wait(problem, wait))
    context = {"form": form, "configured": smtp.configured(), "sent": "sent" in request.GET}
    return rates.slowed(render(request, "accounts/forgotten.html", context), wait)


def _mail_links(who: str) -> None:
    """Queue a reset link for each account with this name or address, since a family may share an address.

    The reply must not wait for the mail, because the delay would reveal that the account exists.
    """
    theirs = Q(user__in=User.objects.named(who)) | Q(address__iexact=who)
    boxes = Mailbox.objects.filter(theirs, confirmed=True, user__is_active=True).select_related("user")
    due = [box.pk for box in boxes if _count_one_more(box.user)]
    Mailbox.objects.filter(pk__in=due).update(reset_asked=timezone.now(), retry_at=None)


@transaction.atomic
def _count_one_more(user: User) -> bool:
    row, now = User.objects.select_for_update().filter(pk=user.pk), timezone.now()
    since = (now - timedelta(days=1)).timestamp()
    recent = [at for asked in row.values_list("resets_asked", flat=True) for at in asked if at > since]
    return len(recent) < MAILS_A_DAY and bool(row.update(resets_asked=[*recent, now.timestamp()]))
