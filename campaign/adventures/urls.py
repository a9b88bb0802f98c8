from django.urls import path

from campaign.adventures import views

SCENE = "adventures/<uuid:adventure_id>/scenes/<uuid:scene_id>/"

urlpatterns = [
    path("adventures/", views.adventures, name="adventures"),
    path("adventures/new/", views.edit_adventure, name="new_adventure"),
    path("adventures/<uuid:adventure_id>/", views.adventure, name="adventure"),
    path("adventures/<uuid:adventure_id>/edit/", views.edit_adventure, name="edit_adventure"),
    path("adventures/<uuid:adventure_id>/history/", views.history, name="adventure_history"),
    path("adventures/<uuid:adventure_id>/remove/", views.remove, name="remove_adventure"),
    path("adventures/<uuid:adventure_id>/scenes/new/", views.edit_scene, name="new_scene"),
    path(SCENE, views.edit_scene, name="edit_scene"),
    path(f"{SCENE}history/", views.history, name="scene_history"),
    path(f"{SCENE}remove/", views.remove, name="remove_scene"),
    path(f"{SCENE}fight/", views.scene_fight, name="scene_fight"),
]
