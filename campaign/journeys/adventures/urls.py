from django.urls import path

from campaign.adventures.urls import SCENE
from campaign.journeys.adventures import ryuujin, views

urlpatterns = [
    path("adventures/close/", views.close, name="close_adventure"),
    path(f"{SCENE}journey/", views.scene_journey, name="scene_journey"),
    path("ryuujin/", ryuujin.ryuujin, name="ryuujin"),
    path("ryuujin/history/", ryuujin.history, name="ryuujin_history"),
    path("ryuujin/gifts/<uuid:gift_id>/history/", ryuujin.history, name="gift_history"),
]
