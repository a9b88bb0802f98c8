from django.urls import path

from campaign.exchange.imports import views
from campaign.exchange.imports.diaries.views import import_diary

urlpatterns = [
    path("import/diary/", import_diary, name="import_diary"),
    path("import/<slug:kind>/", views.import_file, name="import_catalogue"),
]
