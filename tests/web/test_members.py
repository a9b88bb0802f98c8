import pytest

from campaign.core.models import Campaign


def link(cast, role="player"):
    return f"/join/{cast.campaign.invitations.get(role=role).token}/"


def test_a_new_campaign_opens_with_its_invitation_and_its_starters(cast):
    page = cast.outsider.client.post("/", {"name": "Another"}, follow=True).text
    campaign = Campaign.objects.get(name="Another")

    assert f"http://testserver/join/{campaign.invitations.get().token}/" in page
    assert 'class="qr"' in page
    assert [campaign.catalogue.filter(kind=kind).count() for kind in ("spells", "herbs", "monsters")] == [40, 8, 20]


def test_links_use_the_address_that_phones_can_reach(cast, settings):
    settings.PUBLIC_URL = "http://table.local:8000"

    assert f"http://table.local:8000{link(cast)}" in cast.gm.read("members")


@pytest.mark.parametrize("role", ["player", "reader", "gm"])
def test_a_link_joins_with_its_role_and_only_when_confirmed(cast, role):
    cast.gm.post("invite", role=role)

    cast.outsider.client.get(link(cast, role))
    assert cast.outsider.get("table").status_code == 404
    cast.outsider.client.post(link(cast, role))
    assert cast.campaign.memberships.get(user=cast.outsider.user).role == role


def test_a_link_does_not_change_a_members_role(cast):
    cast.gm.client.post(link(cast))

    assert cast.campaign.memberships.get(user=cast.gm.user).role == "gm"


def test_a_visitor_with_a_link_signs_up_first(cast):
    page = cast.visitor.client.get(link(cast)).text

    assert all(part in page for part in ("The Long Road", 'action="/accounts/signup/"', f'value="{link(cast)}"'))


def test_a_revoked_link_is_dead(cast):
    url = link(cast)
    cast.gm.post("revoke", cast.campaign.invitations.get().token)

    response = cast.outsider.client.post(url)

    assert (response.status_code, "The Long Road" in response.text) == (404, False)


def test_the_last_gm_can_neither_step_down_nor_leave(cast):
    assert cast.gm.post("set_role", cast.gm.member.uuid, role="player").status_code == 409
    assert cast.gm.post("remove_member", cast.gm.member.uuid).status_code == 409
    cast.gm.post("set_role", cast.ana.member.uuid, role="gm")
    assert cast.gm.post("remove_member", cast.gm.member.uuid).status_code == 303


def test_a_player_can_leave_but_not_remove_another(cast):
    assert cast.ana.post("remove_member", cast.ben.member.uuid).status_code == 403
    cast.ana.post("remove_member", cast.ana.member.uuid)

    assert cast.ana.get("table").status_code == 404
    assert "Anabel" in cast.gm.read("party")
    assert "Ana is no longer at the table. The GM now plays Anabel." in cast.ben.read("table")


def test_a_player_made_a_reader_can_no_longer_play_their_traveller(cast):
    cast.gm.post("set_role", cast.ana.member.uuid, role="reader")

    assert cast.ana.send("check", character=cast.ana.traveller, tap="str+str").status_code == 403


def test_settings_rename_the_campaign_and_leave_its_house_rules_alone(cast):
    cast.set_house_rules(day_km=40)
    cast.gm.post("settings", name="Renamed")

    assert cast.state.house.day_km == 40
    assert (cast.campaign.name, cast.campaign.players_throw_by_hand) == ("Renamed", False)
