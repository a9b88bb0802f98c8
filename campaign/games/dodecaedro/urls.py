from django.urls import path

from campaign.characters.dodecaedro import views as characters
from campaign.combats.dodecaedro import views as combats
from campaign.games.dodecaedro import page

urlpatterns = [
    path("", page.table, name="table"),
    path("party/new/", characters.create, name="create_character"),
    path("party/<uuid:character_id>/", characters.sheet, name="sheet"),
    path("party/<uuid:character_id>/history/<str:part>/", characters.history, name="sheet_history"),
    path("fight/", combats.fight, name="fight"),
    path("fight/new/", combats.begin, name="begin_fight"),
    path("fight/correct/", combats.correct, name="correct_enemy"),
]
