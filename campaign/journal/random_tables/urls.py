from django.urls import path

from campaign.journal.random_tables import views

urlpatterns = [
    path("tables/", views.tables, name="random_tables"),
    path("tables/new/", views.write, name="new_random_table"),
    path("tables/<uuid:table_id>/", views.table, name="random_table"),
    path("tables/<uuid:table_id>/edit/", views.write, name="edit_random_table"),
    path("tables/<uuid:table_id>/history/", views.history, name="random_table_history"),
    path("tables/<uuid:table_id>/remove/", views.remove, name="remove_random_table"),
]
