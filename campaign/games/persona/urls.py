from django.urls import path

from campaign.catalogues.persona import formulas
from campaign.characters.persona import views as characters
from campaign.combats.persona import views as combats
from campaign.games.persona import forecasts, page

urlpatterns = [
    path("", page.table, name="table"),
    path("party/new/", characters.create, name="create_character"),
    path("party/<uuid:character_id>/", characters.sheet, name="sheet"),
    path("fight/", combats.fight, name="fight"),
    path("fight/post/", combats.post, name="fight_post"),
    path("fight/post/<uuid:begun_id>/", combats.post, name="fight_post"),
    path("house-rules/example/", formulas.example, name="formula_example"),
    *forecasts.urlpatterns,
]
