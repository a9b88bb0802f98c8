from django.urls import path

from campaign.search import views

urlpatterns = [path("search/", views.search, name="search")]
