"""Turning push on in a browser, and testing, changing and removing a user's devices."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaign.accounts.models import User
from campaign.accounts.views import signed_in
from campaign.limits import rates
from campaign.notifications import courier, devices
from campaign.notifications.models import Device
from campaign.notifications.push_forms import ChoicesForm, SubscriptionForm
from campaign.notifications.views import page

TESTS = rates.Rate("test-notices", 20, rates.HOUR)


@sensitive_post_parameters("endpoint", "auth")
@require_POST
@transaction.atomic
def subscribe(request: HttpRequest) -> HttpResponse:
    """With `renew`, a script is replacing a subscription. That never brings back a device that was removed."""
    User.objects.select_for_update().get(pk=request.user.pk or 0)  # so that a double tap creates only one device
    form, renewing = SubscriptionForm(request), "renew" in request.POST
    if renewing and not form.device.pk:
        return HttpResponse(status=410)
    if not form.is_valid():
        return page(request, status=422, push_errors=form.non_field_errors())
    response = HttpResponse(status=204) if renewing else redirect("notices")
    devices.remember(response, form.save())
    return response


@require_POST
def change_device(request: HttpRequest) -> HttpResponse:
    own = Device.objects.filter(user=signed_in(request))
    device = next((one for one in own if str(one.pk) == request.POST.get("device")), None)
    if device is None:
        messages.warning(request, _("That device no longer gets notices."))
    elif "remove" in request.POST:
        device.delete()
        messages.success(request, _("That device no longer gets notices."))
    elif "test" in request.POST:
        _send_test(request, device)
    elif (form := ChoicesForm(request.POST, device)).is_valid():
        form.save()
        messages.success(request, _("Your choices have been saved."))
    return redirect("notices")


def _send_test(request: HttpRequest, device: Device) -> None:
    if wait := rates.spend(TESTS, str(device.user_id)):
        messages.warning(request, rates.with_wait(_("That is enough test notices for now."), wait))
        return
    device.rows.update(test_due=True, retry_at=None)
    courier.hurry(request)
    messages.success(request, _("A test notice is on its way."))
