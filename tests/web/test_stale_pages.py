"""Forms that are sent twice, or from a page that is out of date."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.urls import reverse

from campaign.core.models import Campaign
from tests.web.by_post import hours_pass
from tests.web.pages import form_with


def new_campaign_form(person):
    return form_with(person.client.get(reverse("home")).text, "Create the campaign")[1] | {"name": "Twice"}


def test_the_new_campaign_form_makes_one_campaign_however_often_it_is_sent(cast):
    first, second = new_campaign_form(cast.ana), new_campaign_form(cast.ana)

    urls = [cast.ana.client.post(reverse("home"), form).url for form in (first, first, second)]

    assert urls[0] == urls[1] != urls[2]
    assert Campaign.objects.filter(name="Twice").count() == 2


@pytest.mark.parametrize("htmx", [True, False])
def test_someone_who_has_left_is_told_so_and_learns_no_more_than_anyone(cast, htmx):
    cast.ana.post("remove_member", cast.ana.member.uuid)

    reply = cast.ana.send("dice", htmx=htmx, text="My <last> words")
    nowhere = cast.ana.client.post(reverse("do", args=[uuid4(), "dice"]))

    assert (reply.status_code, nowhere.status_code) == (404, 404)
    assert all("You have left this campaign" in one.text for one in (reply, nowhere))
    assert "My &lt;last&gt; words" in reply.text
    assert "You have left this campaign" not in cast.ben.send("no.such.command").text


def test_settings_from_an_old_page_do_not_undo_anothers(cast):
    old = form_with(cast.gm.read("settings"), "Save")[1]
    cast.gm.post("settings", **old | {"name": "Renamed"})

    reply = cast.gm.post("settings", **old | {"shows_odds": ""})

    assert (reply.status_code, Campaign.objects.get().name) == (409, "Renamed")


@pytest.mark.parametrize(("waited", "left"), [(60, 12), (1, 48)])
def test_a_shorter_deadline_gives_nobody_more_time(cast, waited, left):
    cast.set_out()
    cast.gm.post("deadline", hours=72)
    hours_pass(cast, waited)

    cast.gm.post("deadline", hours=48)

    wait = cast.campaign.waits.first()
    assert round((wait.deadline - wait.since) / timedelta(hours=1)) - waited == left


def test_only_a_form_that_was_saved_lets_its_draft_go(cast):
    def cookies(person, name):
        reply = person.post("settings", name=name, draft_id=["abc1", "no good"])
        return [cookie for cookie in reply.cookies if "draft" in cookie]

    assert [cookies(cast.gm, "Fine"), cookies(cast.gm, ""), cookies(cast.visitor, "Fine")] == [
        ["saved-draft-abc1"],
        [],
        [],
    ]
