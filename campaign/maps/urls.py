from django.urls import path

from campaign.maps import views

urlpatterns = [
    path("", views.show, name="maps"),
    path("<uuid:map_id>/", views.show, name="map"),
    path("<uuid:map_id>/pins/<uuid:pin_id>/", views.show, name="map_pin"),
    path("<uuid:map_id>/roads/<uuid:road_id>/", views.show, name="map_road"),
    path("<uuid:map_id>/picture/", views.picture, name="map_picture"),
    path("<uuid:map_id>/picture/<int:zoom>/<int:column>/<int:row>/", views.picture, name="map_tile"),
]
