from django.urls import path

from campaign.notifications import discord_views, mail_views

urlpatterns = [
    path("settings/discord/", discord_views.discord, name="discord"),
    path("settings/discord/remove/", discord_views.disconnect, name="remove_discord"),
]

of_accounts = [
    path("", mail_views.mail, name="mail"),
    path("remove/", mail_views.forget, name="remove_mail"),
    path("confirm/<str:token>/", mail_views.confirm, name="confirm_mail"),
    path("stop/<str:token>/", mail_views.unsubscribe, name="unsubscribe"),
]
