from django.urls import path

from campaign.journeys import views

urlpatterns = [
    path("journey/", views.journey, name="journey"),
    path("journey/plan/", views.plan, name="plan_journey"),
    path("journey/reroute/", views.reroute, name="reroute"),
    path("provisions/", views.provisions, name="provisions"),
]
