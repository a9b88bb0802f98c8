from django.urls import path

from campaign.exchange.imports import views

urlpatterns = [
    path("import/diary/", views.bring_in, {"kind": "diary"}, name="import_diary"),
    path("import/<slug:kind>/", views.bring_in, name="import_catalogue"),
]
