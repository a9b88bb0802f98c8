from django.urls import path

from campaign.prose import views

urlpatterns = [path("versions/<uuid:version_id>/hide/", views.hide, name="hide_version")]
