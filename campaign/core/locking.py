"""The one way to write in a campaign: one writer at a time, on either database."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from campaign.core import lists
from campaign.core.models import Campaign
from campaign.core.prepared import prepared


@prepared
def _for_update(campaign: UUID) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update(no_key=True).filter(pk=campaign)


@contextmanager
def locked(campaign_id: UUID) -> Iterator[Campaign]:
    """A transaction that holds the campaign against other writers. It gives the campaign as it is now.

    Inside another transaction it is a savepoint, and the lock lasts until the outer one ends.
    """
    with transaction.atomic():
        if not (found := _for_update(campaign_id)):
            raise Campaign.DoesNotExist
        lists.activate(found[0])
        yield found[0]
