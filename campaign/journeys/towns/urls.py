from django.urls import path

from campaign.journeys.towns import places, views

urlpatterns = [
    path("shop/", views.shop, name="shop"),
    path("shop/basket/", views.basket, name="basket"),
    path("shop/sell/", views.sell, name="sell"),
    path("town/", views.town, name="town"),
    path("places/", places.places, name="places"),
    path("places/new/", places.add, name="new_place"),
    path("places/<uuid:place_id>/", places.place, name="place"),
    path("places/<uuid:place_id>/rename/", places.rename, name="rename_place"),
    path("places/<uuid:place_id>/remove/", places.remove, name="remove_place"),
    path("places/<uuid:place_id>/lines/", places.add_line, name="add_line"),
    path("places/<uuid:place_id>/lines/<uuid:line_id>/", places.edit_line, name="edit_line"),
    path("places/<uuid:place_id>/lines/<uuid:line_id>/history/", places.line_history, name="line_history"),
]
