from django.urls import path

from campaign.combats.ryuutama import views

urlpatterns = [
    path("fight/", views.fight, name="fight"),
    path("fight/new/", views.begin, name="begin_fight"),
    path("fight/pick/", views.pick, name="pick_enemies"),
    path("fight/correct/", views.correct, name="correct_enemy"),
]
