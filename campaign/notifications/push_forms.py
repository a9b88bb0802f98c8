"""A browser's subscription to push, and what its user wants to hear of there."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaign.accounts.views import signed_in
from campaign.core.forms import tick
from campaign.notifications import devices, push
from campaign.notifications.links import site_of
from campaign.notifications.models import Device

MOST_DEVICES = 10


class SubscriptionForm(forms.Form):
    """Filled in by `push.js`. `server_key` is the site's public key with which the browser subscribed."""

    endpoint = forms.CharField(max_length=2_000)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)
    server_key = forms.CharField(max_length=100)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST)
        self.request, self.user = request, signed_in(request)
        known = devices.of_browser(request).filter(user=self.user).first()
        self.device = known or Device(user=self.user, posts_from=timezone.now())

    def clean(self) -> None:
        sent = self.cleaned_data
        if self.errors or sent["server_key"] != push.public_key() or not push.are_keys(sent["p256dh"], sent["auth"]):
            raise forms.ValidationError(_("Notices could not be turned on. Reload the page and try again."))
        if not push.is_endpoint(sent["endpoint"]):
            raise forms.ValidationError(
                _("Andanzas does not know this browser's notice service. Try Chrome, Edge, Firefox or Safari.")
            )
        if self.user.devices.exclude(key=self.device.key).exclude(endpoint=sent["endpoint"]).count() >= MOST_DEVICES:
            raise forms.ValidationError(
                _("You can have notices on %(most)s devices. Remove one first.") % {"most": MOST_DEVICES}
            )

    def save(self) -> Device:
        device, request = self.device, self.request
        # An endpoint identifies a browser, which gets the notices of one account: the last to subscribe there.
        Device.objects.filter(endpoint=self.cleaned_data["endpoint"]).exclude(key=device.key).delete()
        for name, value in self.cleaned_data.items():
            setattr(device, name, value)
        device.name, device.auth_hash = devices.name_of(request), self.user.get_session_auth_hash()
        device.language, device.site = get_language() or device.language, site_of(request)
        device.attempts, device.retry_at = 0, None
        device.save()
        return device


class ChoicesForm(forms.Form):
    turns = tick(_("It is my turn"))
    mentions = tick(_("Someone mentions me"))
    whispers = tick(_("Someone whispers to me"))

    def __init__(self, data: Any, device: Device) -> None:
        super().__init__(data, prefix="push", initial={name: getattr(device, name) for name in self.base_fields})
        self.device = device

    def save(self) -> None:
        """Save the choices. Turning on mentions or whispers sends no notices for posts written while both were off."""
        was_told = self.device.mentions or self.device.whispers
        self.device.rows.update(**self.cleaned_data, **({} if was_told else {"posts_from": timezone.now()}))
