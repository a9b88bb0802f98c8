from django.urls import path

from campaign.journal.calendar import happening_views, views

urlpatterns = [
    path("", views.calendar, name="calendar"),
    path("timeline/", views.timeline, name="timeline"),
    path("happenings/new/", happening_views.write, name="new_happening"),
    path("happenings/<uuid:happening_id>/", happening_views.happening, name="happening"),
    path("happenings/<uuid:happening_id>/edit/", happening_views.write, name="edit_happening"),
    path("happenings/<uuid:happening_id>/history/", happening_views.history, name="happening_history"),
    path("happenings/<uuid:happening_id>/remove/", happening_views.remove, name="remove_happening"),
]
