from django.urls import path

from campaign.characters import notes, offering, views

urlpatterns = [
    path("party/", views.party, name="party"),
    path("party/<uuid:character_id>/notes/", notes.save, name="notes"),
    path("party/<uuid:character_id>/secret-notes/", notes.save, {"secret": True}, name="secret_notes"),
    path("party/<uuid:character_id>/notes/history/", notes.history, name="notes_history"),
    path(
        "party/<uuid:character_id>/secret-notes/history/", notes.history, {"secret": True}, name="secret_notes_history"
    ),
    path("party/<uuid:character_id>/portrait/", views.portrait, name="portrait"),
    path("party/<uuid:character_id>/player/", views.hand_over, name="hand_over"),
    path("party/<uuid:character_id>/take/", offering.take, name="take_character"),
]
