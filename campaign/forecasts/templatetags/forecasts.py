from django import template

from campaign.forecasts import asking

register = template.Library()
register.filter("may_forecast_journeys", asking.may_forecast_journeys)
