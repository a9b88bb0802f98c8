from django.urls import path

from campaign.combats import views

urlpatterns = [
    path("fight/new/", views.begin, name="begin_fight"),
    path("fight/pick/", views.pick, name="pick_enemies"),
    path("fight/correct/", views.correct, name="correct_enemy"),
    path("fight/prepare/", views.prepare, name="prepare_fight"),
    path("fight/prepare/<uuid:fight_id>/", views.prepare, name="prepare_fight"),
    path("fight/prepare/<uuid:fight_id>/remove/", views.remove_fight, name="remove_fight"),
]
