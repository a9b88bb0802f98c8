from django.urls import path

from campaign.television import views

# `VisitMiddleware` knows a member's visit by its `campaign_id`, and a television that is left on is nobody's.
urlpatterns = [
    path("c/<uuid:shown_id>/television/", views.television, name="television"),
    path("c/<uuid:shown_id>/television/portraits/<uuid:picture_id>/", views.portrait, name="television_portrait"),
]
