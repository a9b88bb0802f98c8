"""Forecasts of Persona's fights, through their pages."""

from campaign.forecasts.models import Forecast
from tests.web import adventuring
from tests.web.forecasting import forecast
from tests.web.test_forecasts import soup


def test_personas_fights_are_forecast_before_and_after_they_begin(heroes):
    [counted, *_others] = (name for name in heroes.gm.get("begin_fight").context["form"].fields if "count_" in name)
    before = soup(forecast(heroes.gm, "fight", **{counted: 2}))
    heroes.gm.do("fight.begin", **{counted: 2})
    during = forecast(heroes.gm, "fight", under_way=1)

    assert before.select_one(f"[name={counted}]")["value"] == "2"
    assert "all-out attack" in before.select_one("#assumptions").text
    assert "goes on from round 1" in during.text
    assert ["/forecast/" in person.read("fight") for person in (heroes.gm, heroes.ana)] == [True, False]
    assert heroes.ana.get("fight_forecast", Forecast.objects.first().uuid).status_code == 403
    assert heroes.gm.get("journey_forecast").status_code == 404


def test_a_prepared_fight_is_forecast_without_beginning(heroes):
    key = adventuring.prepare_fight(heroes, "Ambush", typed="3 rumour")

    assert "3 × rumour" in soup(forecast(heroes.gm, "fight", fight=key)).text.lower()
    assert not heroes.state.fighting
