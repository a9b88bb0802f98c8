from django.urls import path

from campaign.characters import views

urlpatterns = [
    path("party/", views.party, name="party"),
    path("party/<uuid:character_id>/notes/", views.notes, name="notes"),
    path("party/<uuid:character_id>/secret-notes/", views.notes, {"secret": True}, name="secret_notes"),
    path("party/<uuid:character_id>/portrait/", views.portrait, name="portrait"),
    path("party/<uuid:character_id>/player/", views.hand_over, name="hand_over"),
]
