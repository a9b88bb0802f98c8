"""The GM's page for the campaign's Discord channel."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from campaign.core.pages import page
from campaign.core.visibility import Viewer, gm_of
from campaign.notifications import courier
from campaign.notifications.forms import WebhookForm
from campaign.notifications.links import site_of
from campaign.notifications.models import Webhook


@sensitive_post_parameters("address")
@require_http_methods(["GET", "POST"])
def discord(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    saved, blank = Webhook.objects.filter(campaign=campaign_id), Webhook(campaign=viewer.campaign)
    blank.language = get_language() or blank.language
    if request.method == "GET":
        return _page(request, viewer, WebhookForm(None, saved.first() or blank))
    with transaction.atomic():  # the courier writes this row too, without the campaign's lock
        form = WebhookForm(request.POST, saved.select_for_update().first() or blank)
        if form.is_valid():
            form.save(site_of(request))
            viewer.campaign.touch(gms_only=True)
    if form.errors:
        return _page(request, viewer, form, status=422)
    courier.hurry(request)
    if not form.hook.test_due:
        messages.success(request, _("Your choices have been saved."))
    return redirect("discord", campaign_id)


def _page(request: HttpRequest, viewer: Viewer, form: WebhookForm, status: int = 200) -> HttpResponse:
    context = {"form": form, "hook": form.hook, "here": reverse("discord", args=[viewer.campaign.pk])}
    return page(request, viewer, "notifications/discord.html", context, status=status)


@require_POST
def disconnect(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    Webhook.objects.filter(campaign=campaign_id).delete()
    viewer.campaign.touch(gms_only=True)
    messages.success(request, _("Nothing more will be posted to Discord."))
    return redirect("discord", campaign_id)
