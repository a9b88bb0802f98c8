"""Deleting a campaign, restoring it, and deleting it for good."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaign.core import seats
from campaign.core.locking import locked
from campaign.core.models import Campaign
from campaign.exchange.archives import layout
from campaign.play_by_post.orders import waits

UNCONFIRMED_FOR = timedelta(days=1)
ROWS_AT_ONCE = 500


def delete(campaign: Campaign) -> None:
    with locked(campaign.pk) as held:
        if not held.deleted:
            held.deleted, held.deadline_at = timezone.now(), None
            held.save(update_fields=["deleted", "deadline_at"])
            held.touch()


def restore(campaign: Campaign) -> bool:
    """Restores a campaign, or confirms an import, and resumes its deadlines. False if it is being purged."""
    try:
        with locked(campaign.pk) as held:
            if not held.memberships.exists():
                return False
            if held.deleted:
                if not held.deadlines_paused:
                    waits.postpone(held, timezone.now() - held.deleted)
                held.deleted, held.unconfirmed = None, False
                held.save(update_fields=["deleted", "unconfirmed"])
                waits.start_deadlines(held)
                held.touch()
    except Campaign.DoesNotExist:
        return False
    return True


def purge(campaign: Campaign) -> None:
    """Removes a deleted campaign for good, a few rows at a time, so that other campaigns need not wait.

    Its memberships go first, so that nobody can open it. If this is cut short, `sweep` finishes it.
    """
    own = Campaign.objects.filter(pk=campaign.pk).exclude(deleted=None)
    with transaction.atomic():
        if not own.update(unconfirmed=True):
            return
        seats.withdraw_kept(campaign)
        campaign.memberships.all().delete()
    for part in reversed(layout.PARTS):
        rows = part.rows(campaign).order_by("-pk")
        while batch := list(rows.values_list("pk", flat=True)[:ROWS_AT_ONCE]):
            part.model._base_manager.filter(pk__in=batch).only("pk").delete()
    own.delete()


def sweep() -> None:
    """Discard the imports that nobody confirmed, and whatever a crash left half written or half deleted."""
    for campaign in Campaign.objects.filter(unconfirmed=True, deleted__lt=timezone.now() - UNCONFIRMED_FOR):
        purge(campaign)
