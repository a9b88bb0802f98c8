"""A user's choices of mail and their id on Discord, and a GM's choices of what goes to Discord."""

from datetime import timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.core.mail.message import sanitize_address
from django.core.validators import EmailValidator
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign.accounts.models import User
from campaign.core.forms import tick
from campaign.notifications import digests, discord, discord_news
from campaign.notifications.models import Digest, DiscordAccount, DiscordCopy, Mailbox, Webhook

CONFIRMATIONS_A_DAY = 5
REGIONS = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/")


@cache
def _zones() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if name.startswith(REGIONS))
    return [(name, name.replace("_", " ")) for name in ("UTC", *names)]


class MailForm(forms.Form):
    address = forms.EmailField(
        label=_("Your e-mail address"),
        max_length=254,
        help_text=_("Nobody at your tables sees it."),
        widget=forms.EmailInput(attrs={"autocomplete": "email"}),
    )
    turns = tick(
        _("Tell me when it is my turn, or someone mentions me"),
        help_text=_("At most one mail each half hour, and none while you have the campaign open."),
    )
    digest = forms.ChoiceField(
        label=_("A digest of what has happened"),
        choices=Digest.choices,
        help_text=_("It comes at eight, and only if there is something to tell."),
    )
    time_zone = forms.ChoiceField(label=_("Your time zone"), choices=_zones)

    def __init__(self, data: Any, box: Mailbox) -> None:
        super().__init__(data, initial={name: getattr(box, name) for name in self.base_fields})
        self.box = box
        self.asked = [at for at in box.asked if at > (timezone.now() - timedelta(days=1)).timestamp()]

    def _needs_confirming(self, address: str) -> bool:
        return address != self.box.address or ("again" in self.data and not self.box.confirmed)

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        try:
            sendable = sanitize_address(address, "utf-8").isascii()
        except ValueError:
            sendable = False
        if not sendable or not address.isprintable() or '"' in address or "=?" in address:
            raise forms.ValidationError(EmailValidator.message)
        if self._needs_confirming(address) and len(self.asked) >= CONFIRMATIONS_A_DAY:
            raise forms.ValidationError(_("That is enough confirmation mails for one day. Try again tomorrow."))
        return address

    def save(self, language: str, site: str) -> None:
        box, now = self.box, timezone.now()
        if self._needs_confirming(self.cleaned_data["address"]):
            if self.cleaned_data["address"] != box.address:
                box.reset_for_new_address()
            box.confirmed, box.confirmation_due, box.retry_at = False, True, None
            box.asked = [*self.asked, now.timestamp()]
        if box.digest == Digest.NEVER:
            box.digest_from = now
        for name, value in {**self.cleaned_data, "language": language, "site": site}.items():
            setattr(box, name, value)
        if {"digest", "time_zone"} & set(self.changed_data):
            box.digest_at = digests.next_due(box, now)
        box.save()


class DiscordIdForm(forms.Form):
    discord_id = forms.CharField(
        label=_("Your Discord user ID"),
        required=False,
        help_text=_(
            "In Discord, turn on Developer Mode under Settings, Advanced. Then open your profile and choose "
            "“Copy User ID”. Leave this empty not to be mentioned."
        ),
        widget=forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"}),
    )

    def __init__(self, data: Any, user: User) -> None:
        self.saved, self.user = DiscordAccount.objects.filter(user=user), user
        super().__init__(data, initial={"discord_id": self.saved.values_list("discord_id", flat=True).first()})

    def clean_discord_id(self) -> str:
        number: str = self.cleaned_data["discord_id"].removeprefix("<@").removesuffix(">")
        if number and not discord.USER_ID.fullmatch(number):
            raise forms.ValidationError(_("A user ID is a number of 17 to 19 digits. It is not your name in Discord."))
        return number

    def save(self) -> None:
        if self.cleaned_data["discord_id"]:
            DiscordAccount.objects.update_or_create(user=self.user, defaults=self.cleaned_data)
        else:
            self.saved.delete()


class WebhookForm(forms.Form):
    address = forms.CharField(
        label=_("The webhook's address"),
        max_length=300,
        help_text=_("Whoever has it can post in your channel, so players never see it."),
        widget=forms.URLInput(attrs={"autocomplete": "off", "placeholder": "https://discord.com/api/webhooks/…"}),
    )
    turns = tick(_("Whose turn it is"))
    posts = tick(_("Posts in scenes"))
    rolls = tick(_("Rolls and results"))
    entries = tick(_("New diary entries"))
    language = forms.ChoiceField(label=_("The channel's language"), choices=settings.LANGUAGES)

    def __init__(self, data: Any, hook: Webhook) -> None:
        super().__init__(data, initial={name: getattr(hook, name) for name in self.base_fields})
        self.hook = hook

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if not discord.is_webhook(address):
            raise forms.ValidationError(
                _("Paste the whole address that Discord gives you. It begins with https://discord.com/api/webhooks/")
            )
        return address

    def save(self, site: str) -> None:
        """Save the choices, and have a test message sent to a new address.

        A new address, or a newly ticked subject, starts from now: nothing older is posted.
        """
        hook, latest = self.hook, discord_news.latest_cursors(self.hook)
        new = self.cleaned_data["address"] != hook.address
        for subject, cursor in discord_news.CURSORS.items():
            if new or discord_news.stopped(hook) or not getattr(hook, subject):
                setattr(hook, cursor, latest[cursor])
        if new:
            hook.reset_for_new_address()
            hook.thread = ""
        # Only the webhook that posted a message can edit or delete it.
        if not discord.same_webhook(hook.address, self.cleaned_data["address"]):
            DiscordCopy.objects.filter(webhook__campaign=hook.campaign).delete()
        if new or "test" in self.data:
            hook.test_due, hook.retry_at = True, None
        for name, value in {**self.cleaned_data, "site": site}.items():
            setattr(hook, name, value)
        hook.save()
