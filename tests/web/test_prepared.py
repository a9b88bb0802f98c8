from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from campaign.core.models import Membership
from campaign.core.prepared import prepared
from tests.web.casts import new_cast


@prepared
def members(campaign, role, *, count):
    return Membership.objects.filter(role=role, campaign=campaign).select_related("user")[:count]


def names(*args, count=9):
    return [member.user.username for member in members(*args, count=count)]


def test_each_call_has_its_own_arguments(cast):
    other = new_cast("ryuutama")
    other.ben.member.delete()

    assert names(cast.campaign.pk, "player") == ["ana", "ben"]
    assert names(cast.campaign.pk, "player", count=1) == ["ana"]
    assert names(cast.campaign.pk, "gm") == ["gm"]
    assert names(other.campaign.pk, "player") == ["ana"]


def test_rows_are_read_afresh(cast):
    assert names(cast.campaign.pk, "reader") == ["reader"]
    cast.reader.member.delete()

    assert names(cast.campaign.pk, "reader") == []


@pytest.mark.django_db(transaction=True)
def test_another_thread_uses_its_own_connection(cast):
    def elsewhere():
        try:
            return names(cast.campaign.pk, "gm")
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        assert names(cast.campaign.pk, "gm") == pool.submit(elsewhere).result() == ["gm"]
