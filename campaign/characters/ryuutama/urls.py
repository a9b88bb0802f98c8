from django.urls import path

from campaign.characters.ryuutama import picking, views

urlpatterns = [
    path("party/new/", views.create, name="create_character"),
    path("party/new/preview/", views.preview, name="preview_character"),
    path("party/enter/", views.enter, name="enter_character"),
    path("party/<uuid:character_id>/", views.sheet, name="sheet"),
    path("party/<uuid:character_id>/growth/", views.grow, name="growth"),
    path("party/<uuid:character_id>/pick/", picking.pick, name="pick_goods"),
]
