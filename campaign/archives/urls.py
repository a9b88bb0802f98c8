from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
of_no_campaign: list[URLPattern] = []
