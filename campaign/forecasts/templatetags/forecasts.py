from django import template

from campaign.forecasts import access

register = template.Library()
register.filter("may_forecast_journeys", access.may_forecast_journeys)
