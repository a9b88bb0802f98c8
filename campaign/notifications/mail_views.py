"""A user's mail settings, and the links in a mail that confirm or unsubscribe.

Those links need no sign-in, and change nothing on a GET.
"""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from campaign.accounts.models import User
from campaign.accounts.views import signed_in
from campaign.notifications import courier, digests, emails, smtp
from campaign.notifications.forms import MailForm
from campaign.notifications.links import site_of
from campaign.notifications.models import Digest, Mailbox
from campaign.notifications.views import page


@require_http_methods(["GET", "POST"])
def mail(request: HttpRequest) -> HttpResponse:
    """Save the choices of mail. A GET gives the whole Notices page, since mails already sent link here."""
    user = signed_in(request)
    if request.method == "GET" or not smtp.configured():
        return page(request)
    with transaction.atomic():
        User.objects.select_for_update().get(pk=user.pk)  # so that a double tap creates only one mailbox
        box = Mailbox.objects.select_for_update().filter(user=user).first() or Mailbox(user=user)
        form = MailForm(request.POST, box)
        if not form.is_valid():
            return page(request, status=422, mail_form=form)
        form.save(get_language() or box.language, site_of(request))
    courier.hurry(request)
    messages.success(request, _("Your choices have been saved."))
    return redirect("notices")


@require_POST
@transaction.atomic
def forget(request: HttpRequest) -> HttpResponse:
    """Remove the user's address. The mailbox's row stays, because it counts the day's confirmation mails."""
    if box := Mailbox.objects.select_for_update().filter(user=signed_in(request)).first():
        box.reset_for_new_address()
        box.address, box.confirmed, box.confirmation_due = "", False, False
        box.save()
        messages.success(request, _("Your address has been removed."))
    return redirect("notices")


@csrf_exempt  # the link is the proof, and a mail program's browser may keep no cookies
@login_not_required
@require_http_methods(["GET", "POST"])
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    try:
        key = signing.loads(token, salt=emails.CONFIRMING, max_age=emails.CONFIRM_WITHIN)
    except signing.BadSignature:
        key = ""
    box = Mailbox.objects.filter(key=key).first()
    if box and not box.confirmed and request.method == "POST":
        box.confirmed, now = True, timezone.now()
        box.rows.update(confirmed=True, confirmation_due=False, digest_from=now, digest_at=digests.next_due(box, now))
        courier.hurry(request)
    return render(request, "notifications/confirm.html", {"box": box}, status=200 if box else 404)


@csrf_exempt  # a mail program's own button posts here, as RFC 8058 has it
@login_not_required
@require_http_methods(["GET", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    box = Mailbox.objects.filter(key=token).first() if token.isprintable() else None
    if box and request.method == "POST":
        box.turns, box.digest = False, Digest.NEVER
        box.save(update_fields=["turns", "digest"])
    context = {"box": box, "stopped": box and not box.turns and box.digest == Digest.NEVER}
    return render(request, "notifications/unsubscribe.html", context, status=200 if box else 404)
