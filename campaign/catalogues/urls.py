from django.urls import path

from campaign.catalogues import editing, views

urlpatterns = [
    path("catalogues/<slug:kind>/", views.catalogue, name="catalogue"),
    path("catalogues/<slug:kind>/new/", editing.edit, name="new_listed"),
    path("catalogues/<slug:kind>/<uuid:listed_id>/", editing.edit, name="edit_listed"),
    path("catalogues/<slug:kind>/<uuid:listed_id>/remove/", views.remove, name="remove_listed"),
    path("catalogues/<slug:kind>/csv/", views.download, name="download_catalogue"),
    path("catalogues/<slug:kind>/copy/", views.copy, name="copy_catalogue"),
    path("catalogues/<slug:kind>/clear/", views.remove_starters, name="remove_starters"),
    path("catalogues/<slug:kind>/<uuid:listed_id>/restore/", views.restore, name="restore_listed"),
    path("catalogues/<slug:kind>/versions/", views.earlier_versions, name="catalogue_versions"),
    path("house-rules/", views.house_rules, name="house_rules"),
]
