"""A user's Notices page: their devices, their mail, and their id on Discord."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from campaign import hosting
from campaign.accounts.views import signed_in
from campaign.notifications import devices, smtp
from campaign.notifications.forms import DiscordIdForm, MailForm
from campaign.notifications.models import Mailbox
from campaign.notifications.push_forms import ChoicesForm


def _is_secure_context(request: HttpRequest) -> bool:
    """Browsers offer push over HTTPS, and to a site on their own machine."""
    return request.is_secure() or split_domain_port(request.get_host())[0].strip("[]") in hosting.LOOPBACK


def page(request: HttpRequest, status: int = 200, **bound: Any) -> HttpResponse:
    """`bound` replaces a part of the context, such as a form with its errors."""
    user = signed_in(request)
    own, browser = list(user.devices.all()), devices.of_browser(request).first()
    this = next((device for device in own if device == browser), None)
    context = {
        "here": reverse("notices"),
        "secure": _is_secure_context(request),
        "this_device": this,
        "this_is_live": this is not None and devices.is_live(this),
        "devices": [(device, devices.is_live(device)) for device in own],
        "choices_form": this and ChoicesForm(None, this),
        "push_errors": (),
        "sends_mail": smtp.configured(),
        "mail_form": MailForm(None, Mailbox.objects.filter(user=user).first() or Mailbox(user=user)),
        "discord_form": DiscordIdForm(None, user),
    }
    return render(request, "notifications/notices.html", context | bound, status=status)


@require_GET
def notices(request: HttpRequest) -> HttpResponse:
    return page(request)


@require_POST
def discord_id(request: HttpRequest) -> HttpResponse:
    form = DiscordIdForm(request.POST, signed_in(request))
    if not form.is_valid():
        return page(request, status=422, discord_form=form)
    form.save()
    messages.success(request, _("Your choices have been saved."))
    return redirect("notices")
