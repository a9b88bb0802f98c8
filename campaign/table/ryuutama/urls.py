from django.urls import path

from campaign.adventures import urls as adventures
from campaign.characters.ryuutama import urls as characters
from campaign.combats.ryuutama import urls as combats
from campaign.forecasts import ryuutama as forecasts
from campaign.journeys import urls as journeys
from campaign.table.ryuutama import page
from campaign.towns import urls as towns

urlpatterns = [
    path("", page.table, name="table"),
    *(route for app in (characters, journeys, combats, towns, adventures, forecasts) for route in app.urlpatterns),
]
