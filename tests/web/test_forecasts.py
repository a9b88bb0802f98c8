"""Asking for a forecast, waiting for it and reading it."""

from datetime import timedelta
from unittest.mock import patch
from uuid import uuid4

import pytest
from bs4 import BeautifulSoup
from django.test import TestCase
from django.utils import timezone

from campaign.combats.ryuutama.setups import FIGHTS
from campaign.core.models import Membership
from campaign.forecasts import jobs, processes, worker
from campaign.forecasts.models import Forecast, State
from rules.ryuutama import journey_forecast
from tests.web.forecasting import forecast, in_this_process

KNOWN = {"road": "typed", "destination_name": "Milltown", "terrain_0": "grassland", "km_0": 30, "known_0": "on"}
OTHER = {"b_road": "typed", "b_destination_name": "Peak", "b_terrain_0": "woods", "b_km_0": 90, "b_known_0": "on"}


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def glance(response):
    return {row.th.text: [cell.text for cell in row("td")] for row in soup(response).select("#glance tbody tr")}


def everything(cast):
    return cast.state, cast.campaign.events.count(), list(Membership.objects.values_list("revision"))


def prepare_scene(cast):
    cast.gm.post("new_adventure", title="To come")
    adventure = cast.campaign.adventures.get()
    cast.gm.post("new_scene", adventure.uuid, number=1, title="Hidden way")
    scene = adventure.scenes.get()
    cast.gm.post("scene_journey", adventure.uuid, scene.uuid, **KNOWN | {"origin": "Here", "destination_name": "Lair"})
    cast.gm.post("scene_fight", adventure.uuid, scene.uuid, typed="3 × wolf")
    return str(scene.uuid)


def test_two_routes_side_by_side_from_real_subprocesses(cast):
    page = forecast(cast.gm, "journey", run=processes.run, **KNOWN, **OTHER)

    assert glance(page)["Usual day of arrival"] == ["1", "3"]
    assert glance(page)["Food to take"] == ["2", "6"]
    assert "They arrive on day 1 in every run." in page.text
    assert "16 runs, with a margin of error of up to ±23 points." in page.text
    assert [len(soup(page).select(f".finding {part}")) for part in ("> p", "svg[aria-label]", "table")] == [8, 8, 8]
    assert soup(page).select_one("[name=b_km_0]")["value"] == "90"


def test_a_forecast_changes_nothing_and_is_the_same_twice(cast):
    cast.set_out()
    cast.fight()
    before = everything(cast)

    for subject, typed in (("journey", {"road": "ahead"}), ("fight", {"under_way": 1})):
        first, second = (soup(forecast(cast.gm, subject, **typed)).select(".finding") for _ in range(2))
        assert first == second != []

    assert everything(cast) == before


def test_it_says_when_the_game_has_moved_on(cast):
    page = forecast(cast.gm, "journey", **KNOWN)
    cast.set_out()

    assert "moved on" not in page.text
    assert "moved on" in cast.gm.read("journey_forecast", Forecast.objects.get().uuid)


def test_players_forecast_journeys_only_while_the_gm_lets_them(cast):
    def statuses():
        people = (cast.ana, cast.reader, cast.outsider)
        return [person.get("journey_forecast").status_code for person in people], "/forecast/" in cast.ana.read(
            "journey"
        )

    assert statuses() == ([403, 403, 404], False)
    assert [cast.ana.post(route, open=1, **KNOWN).status_code for route in ("open_forecasts", "journey_forecast")] == [
        403
    ] * 2

    cast.gm.tap("Open it to players", "journey_forecast")
    assert statuses() == ([200, 403, 404], True)
    assert "data-secret" not in forecast(cast.ana, "journey", **KNOWN).text
    assert cast.ana.post("fight_forecast", typed="wolf").status_code == 403

    cast.gm.tap("Close it to players", "journey_forecast")
    assert cast.ana.get("journey_forecast", Forecast.objects.get().uuid).status_code == 403


def test_a_prepared_journey_and_the_gms_forecasts_stay_secret(cast):
    scene = prepare_scene(cast)
    cast.gm.post("open_forecasts", open=1)

    assert "Lair" in soup(forecast(cast.gm, "journey", road=scene)).select_one("[data-secret] #glance").text
    assert soup(cast.gm.get("journey_forecast", scene=scene)).select_one("[name=road] [selected]")["value"] == scene
    assert "Lair" not in cast.ana.read("journey_forecast", scene=scene)
    assert cast.ana.post("journey_forecast", road=scene).status_code == 422
    cast.gm.post("preview", on=1)
    assert [p.get("journey_forecast", Forecast.objects.get().uuid).status_code for p in (cast.ana, cast.gm)] == [
        404
    ] * 2


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"km_0": 2_001}, "km_0", "2000"),
        ({"km_0": 0}, "km_0", "at least one leg"),
        (OTHER | {"b_terrain_0": ""}, "b_terrain_0", "terrain"),
        ({"refill_days": -1}, "refill_days", "greater than"),
        ({"weathers": "frogs"}, "weathers", "valid choice"),
        ({"road": "ahead"}, "road", "valid choice"),
    ],
)
def test_bad_input_gets_its_message_and_nothing_typed_is_lost(cast, typed, field, message):
    plain, in_place = (cast.gm.post("journey_forecast", htmx=htmx, **KNOWN | typed) for htmx in (False, True))

    assert (plain.status_code, in_place.status_code, Forecast.objects.count()) == (422, 422, 0)
    assert message in soup(in_place).select_one(f"[data-about={field}]").text
    assert message in soup(plain).select_one(f"#id_{field}_error").text
    assert soup(plain).select_one("[name=destination_name]")["value"] == "Milltown"


def test_legs_of_a_route_that_is_not_chosen_are_not_judged(cast):
    assert glance(forecast(cast.gm, "journey", **KNOWN, b_km_0="many"))["Food to take"] == ["2"]


def test_a_route_being_planned_can_be_forecast_and_then_saved(cast):
    typed = {name: value for name, value in KNOWN.items() if name != "road"}
    form = soup(forecast(cast.gm, "journey", planning="journey.plan", origin="Here", **typed)).select_one(
        "#question form"
    )
    fields = {field["name"]: field["value"] for field in form.select("input[value]:not([type=checkbox])")}

    cast.gm.client.post(form.select_one(".saves")["formaction"], fields | {"terrain_0": "grassland"})

    assert (cast.state.road.origin, cast.state.road.destination, cast.state.road.km) == ("Here", "Milltown", 30)


def test_the_longest_route_says_how_it_was_cut_short(cast, monkeypatch):
    monkeypatch.setattr(journey_forecast, "MAX_DAYS", 10)
    legs = {f"{name}_{row}": value for row in range(20) for name, value in (("terrain", "alpine"), ("km", 2_000))}

    page = forecast(cast.gm, "journey", work_a_lane=1, **legs)

    assert (glance(page)["Usual day of arrival"], glance(page)["Food to take"]) == ([">10"], ["20+"])
    assert all(words in page.text for words in ("there are fewer of them", "runs stop after day 10", "8 runs"))


def test_it_says_when_time_ran_out(cast):
    def late(task, report):
        return processes.Answer(in_this_process(task, report).runs, timed_out=True)

    assert "Cut short: time ran out" in forecast(cast.gm, "journey", run=late, **KNOWN).text
    assert "before one run" in forecast(cast.gm, "journey", run=lambda *_: processes.Answer([[]], True), **KNOWN).text


def test_a_crash_frees_its_slot_and_keeps_what_was_typed(cast):
    def crash(task, report):
        raise processes.Failed

    page = forecast(cast.gm, "journey", run=crash, **KNOWN)

    assert "was stopped" in page.text
    assert (Forecast.objects.get().slot, soup(page).select_one("[name=km_0]")["value"]) == (None, "30")


def test_progress_shows_without_javascript_and_a_dead_servers_forecast_is_given_up(cast):
    url = cast.gm.post("journey_forecast", **KNOWN).url
    Forecast.objects.update(state=State.RUNNING, slot=0, percent=40)
    running = soup(cast.gm.client.get(url))
    Forecast.objects.update(heard_at=timezone.now() - timedelta(minutes=1))
    stopped = soup(cast.gm.client.get(url))

    assert (running.progress["value"], running.select_one("noscript meta")["http-equiv"]) == ("40", "refresh")
    assert (stopped.progress, stopped.select_one("noscript meta"), Forecast.objects.get().slot) == (None, None, None)


@pytest.mark.parametrize(("subject", "typed"), [("journey", KNOWN | OTHER), ("fight", {"typed": "wolf"})])
def test_early_figures_say_how_many_runs_they_rest_on_and_give_way_to_the_last(cast, subject, typed):
    pages = []

    def watched(task, report):
        answer = in_this_process(task, report)
        for count in (8, 4):  # a report with fewer runs than the page has changes nothing
            report(0.5, [runs[:count] for runs in answer.runs])
        pages.append(cast.gm.get(f"{subject}_forecast", Forecast.objects.get().uuid))
        return answer

    last, early = soup(forecast(cast.gm, subject, run=watched, **typed)), soup(pages[0])

    assert all(words in early.text for words in ("Early figures", "8 runs, with a margin of error of up to ±29"))
    assert all(words in last.text for words in ("The forecast is ready.", "16 runs"))
    assert len(early.select(".plot")) == len(last.select(".plot")) > 0
    assert "Cut short: each run" not in early.text
    refreshers = "noscript meta[http-equiv=refresh], #progress [hx-get]"
    assert [len(page.select(refreshers)) for page in (early, last)] == [2, 0]


def test_a_forecast_that_waits_for_its_turn_shows_its_preview_and_keeps_it_if_stopped(cast, monkeypatch):
    monkeypatch.setattr(worker, "PREVIEW_SECONDS", 60)
    monkeypatch.setattr(jobs, "take_slot", lambda pk: Forecast.objects.update(state=State.FAILED) and False)
    monkeypatch.setattr(jobs, "launch", jobs.supervise)

    with TestCase.captureOnCommitCallbacks(execute=True):
        url = cast.gm.post("journey_forecast", **KNOWN).url
    page = cast.gm.client.get(url).text

    assert all(words in page for words in ("16 runs", "was stopped before it was ready"))
    assert "The forecast is ready." not in page


def test_few_run_at_once_in_order_and_few_wait(cast, monkeypatch):
    cast.gm.post("open_forecasts", open=1)
    for person in (cast.gm, cast.gm, cast.ana, cast.ben):
        person.post("journey_forecast", **KNOWN)
    replaced, first, second, third = Forecast.objects.order_by("pk")

    assert replaced.state == State.FAILED
    assert [jobs.take_slot(one.pk) for one in (third, second, first, third)] == [False, True, True, False]
    monkeypatch.setattr(jobs, "MAX_PENDING", 2)
    assert "busy" in cast.ben.post("journey_forecast", **KNOWN).text


def test_a_forecast_that_is_replaced_holds_its_slot_until_it_has_stopped(cast):
    held = []

    def replaced(task, report):
        with patch.object(jobs.transaction, "on_commit"):
            cast.gm.post("journey_forecast", **KNOWN)
        held.extend([report(0.5, []), Forecast.objects.last().slot])
        return processes.Answer([[]], timed_out=True)

    page = forecast(cast.gm, "journey", run=replaced, **KNOWN)

    assert (held, Forecast.objects.last().slot) == ([False, 0], None)
    assert "was stopped" in page.text


def test_only_a_members_latest_are_kept(cast, monkeypatch):
    monkeypatch.setattr(jobs, "KEPT_EACH", 2)

    urls = [cast.gm.post("journey_forecast", **KNOWN).url for _ in range(3)]

    assert [cast.gm.client.get(url).status_code for url in urls] == [404, 200, 200]


def test_a_fight_is_forecast_when_typed_prepared_or_in_a_scene(cast):
    scene = prepare_scene(cast)
    cast.gm.post("prepare_fight", typed="3 × wolf")
    [prepared] = FIGHTS.read(cast.campaign)

    pages = [
        soup(forecast(cast.gm, "fight", **typed))
        for typed in ({"typed": "3 × wolf"}, {"fight": prepared}, {"scene": scene})
    ]

    assert pages[0].select_one("[data-secret] #glance h2").text == "Against 3 × Wolf"
    assert pages[0].select(".finding") == pages[1].select(".finding") == pages[2].select(".finding")
    assert pages[0].select_one("[name=typed]")["value"] == "3 × wolf"
    assert cast.state.fight is None


@pytest.mark.parametrize("typed", [{}, {"under_way": 1}, {"typed": "unicorn"}, {"fight": uuid4()}, {"scene": "x"}])
def test_a_fight_that_cannot_be_forecast_says_why(cast, typed):
    response = cast.gm.post("fight_forecast", htmx=True, **typed)

    assert (response.status_code, len(soup(response).select(".error"))) == (422, 1)


def test_a_hopeless_fight(cast):
    headlines = soup(forecast(cast.gm, "fight", typed="100 × wolf", work_a_lane=1)).select(".headlines dd")

    assert [figure.text for figure in headlines[:2]] == ["0%", "100%"]
