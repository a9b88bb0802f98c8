from django.urls import path

from campaign.table.search import views

urlpatterns = [path("search/", views.search, name="search")]
