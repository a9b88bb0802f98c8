from django.urls import path

from campaign.table.guide import views

urlpatterns = [
    path("players/", views.guide, {"name": "players"}, name="players_guide"),
    path("gms/", views.guide, {"name": "gms"}, name="gms_guide"),
]
