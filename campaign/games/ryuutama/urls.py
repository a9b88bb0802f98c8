from django.urls import path

from campaign.characters.ryuutama import urls as characters
from campaign.combats.ryuutama import views as combats
from campaign.games.ryuutama import imports, page
from campaign.games.ryuutama.forecasts import subjects as forecasts
from campaign.journeys import urls as journeys
from campaign.journeys.adventures import urls as adventures
from campaign.journeys.towns import urls as towns

urlpatterns = [
    path("", page.table, name="table"),
    path("fight/", combats.fight, name="fight"),
    path("import/travellers/", imports.import_travellers, name="import_travellers"),
    *(route for app in (characters, journeys, towns, adventures, forecasts) for route in app.urlpatterns),
]
