from django.urls import path

from campaign.maps import edit_views, party_pictures, views

urlpatterns = [
    path("", views.show, name="maps"),
    path("party/picture/", party_pictures.party_picture, name="party_map"),
    path("<uuid:map_id>/", views.show, name="map"),
    path("<uuid:map_id>/pins/<uuid:pin_id>/", views.show, name="map_pin"),
    path("<uuid:map_id>/roads/<uuid:road_id>/", views.show, name="map_road"),
    path("<uuid:map_id>/picture/", views.picture, name="map_picture"),
    path("<uuid:map_id>/picture/<int:zoom>/<int:column>/<int:row>/", views.picture, name="map_tile"),
    path("new/", edit_views.edit_map, name="new_map"),
    path("<uuid:map_id>/edit/", edit_views.edit_map, name="edit_map"),
    path("<uuid:map_id>/remove/", edit_views.remove_map, name="remove_map"),
    path("<uuid:map_id>/fog/", edit_views.brush, name="map_fog"),
    path("<uuid:map_id>/pins/", edit_views.new_pin, name="new_pin"),
    path("<uuid:map_id>/roads/", edit_views.new_road, name="new_road"),
    path("pins/<uuid:pin_id>/", edit_views.edit_pin, name="edit_pin"),
    path("pins/<uuid:pin_id>/remove/", edit_views.remove_pin, name="remove_pin"),
    path("roads/<uuid:road_id>/", edit_views.edit_road, name="edit_road"),
    path("roads/<uuid:road_id>/remove/", edit_views.remove_road, name="remove_road"),
]
