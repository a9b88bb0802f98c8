from django.urls import path

from campaign.journeys.towns import markets, views

urlpatterns = [
    path("shop/", views.shop, name="shop"),
    path("shop/basket/", views.basket, name="basket"),
    path("shop/sell/", views.sell, name="sell"),
    path("shop/markets/<uuid:topic_id>/", markets.market, name="market"),
    path("town/", views.town, name="town"),
]
