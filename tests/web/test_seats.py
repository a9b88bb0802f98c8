"""After an import, each member takes their own seat with its link."""

import pytest
from django.urls import reverse

from campaign.accounts.models import User
from campaign.journal.threads.models import ReadMark
from tests.web.archiving import exported, imported
from tests.web.casts import Person
from tests.web.scenes import open_scene, say


@pytest.fixture
def copy(cast):
    scene = open_scene(cast.gm, "The ford")
    say(cast.gm, scene, "Somebody follows you.", to=[cast.ben])
    cast.ben.do("dice", dice="d6", purpose="Ben's own roll", private=True)
    cast.ben.read("thread", scene.uuid)
    campaign = imported(exported(cast.campaign), cast.gm.user)
    campaign.gm, campaign.ford = Person(campaign, "gm", "gm"), scene.uuid
    return campaign


def link(campaign, name):
    return reverse("join", args=[campaign.memberships.get(kept_for=name).invitation.token])


def test_a_seat_goes_to_whoever_opens_its_link_and_never_to_a_namesake(cast, copy):
    url, newcomer = link(copy, "ben"), Person(copy, "benjamin")

    assert [Person(copy, name).get("table").status_code for name in ("ana", "ben")] == [404, 404]
    assert url in copy.gm.read("members")
    assert "Benito" in newcomer.client.get(url).text
    assert newcomer.get("table").status_code == 404

    newcomer.client.post(url)

    assert "Somebody follows you." in newcomer.read("thread", copy.ford)
    assert "own roll" in newcomer.read("log")
    assert newcomer.send("sheet.set", character=cast.ben.traveller, figure="gold", value=1).status_code == 303
    assert Person(copy, "ben").client.post(url).status_code == 404
    assert not User.objects.filter(username="ben*").exists()


def test_someone_who_joined_already_keeps_both_pasts(cast, copy):
    early = Person(copy, "early", "player")
    early.do("dice", dice="d6", purpose="An early roll", private=True)
    say(copy.gm, copy.threads.get(), "To both of you.", to=[early, Person(copy, "ben*", "player")])
    early.read("thread", copy.ford)
    url = link(copy, "ben")
    assert "at this table already" in early.client.get(url).text

    early.client.post(url)

    assert all(words in early.read("log") for words in ("own roll", "An early roll"))
    assert all(words in early.read("thread", copy.ford) for words in ("Somebody follows you.", "To both of you."))
    assert [str(character.piece.uuid) for character in early.member.characters.all()] == [cast.ben.traveller]
    assert (copy.memberships.count(), ReadMark.objects.filter(member=early.member).count()) == (4, 1)
    assert "own roll" in cast.ben.read("log")


@pytest.mark.parametrize(("own", "seat", "role"), [("reader", "ana", "player"), ("gm", "reader", "gm")])
def test_of_two_roles_the_greater_stays(copy, own, seat, role):
    person = Person(copy, "early", own)

    person.client.post(link(copy, seat))

    assert copy.memberships.get(user=person.user).role == role


def test_the_links_are_the_gms_and_one_can_be_replaced(copy):
    old, ana = link(copy, "ben"), Person(copy, "ana")
    ana.client.post(link(copy, "ana"))
    copy.gm.post("invite", role="player")

    copy.gm.post("revoke", old.split("/")[2])

    assert "/join/" not in ana.read("members")
    assert [ana.client.get(url).status_code for url in (old, link(copy, "ben"))] == [404, 200]
    assert [one.seat for one in copy.gm.get("members").context["links"]] == [None]


def test_an_absent_gm_cannot_be_left_in_charge_and_a_removed_seat_leaves_no_account(copy):
    seat = copy.memberships.get(kept_for="ana")
    copy.gm.post("set_role", seat.uuid, role="gm")

    assert copy.gm.post("remove_member", copy.gm.member.uuid).status_code == 409
    copy.gm.post("remove_member", seat.uuid)
    assert not User.objects.filter(pk=seat.user_id).exists()
    assert not any(user.is_active or user.has_usable_password() for user in User.objects.filter(username__contains="*"))
