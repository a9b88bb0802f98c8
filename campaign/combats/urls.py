from django.urls import path

from campaign.combats import views

urlpatterns = [
    path("fight/prepare/", views.prepare, name="prepare_fight"),
    path("fight/prepare/<uuid:fight_id>/", views.prepare, name="prepare_fight"),
    path("fight/prepare/<uuid:fight_id>/remove/", views.remove_fight, name="remove_fight"),
]
