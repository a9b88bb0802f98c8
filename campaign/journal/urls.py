from django.urls import path

from campaign.journal import views

urlpatterns = [
    path("diary/", views.diary, name="diary"),
    path("diary/new/", views.write, name="new_entry"),
    path("diary/<uuid:entry_id>/", views.entry, name="entry"),
    path("diary/<uuid:entry_id>/edit/", views.write, name="edit_entry"),
    path("diary/<uuid:entry_id>/remove/", views.remove, name="remove_entry"),
]
