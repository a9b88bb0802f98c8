from django.urls import path

from campaign.notifications import app_views, discord_views, mail_views, push_views, views

urlpatterns = [
    path("settings/discord/", discord_views.discord, name="discord"),
    path("settings/discord/remove/", discord_views.disconnect, name="remove_discord"),
]

of_the_site = [
    path("manifest.webmanifest", app_views.manifest, name="manifest"),
    path("service-worker.js", app_views.service_worker, name="service_worker"),
    path("offline/", app_views.offline, name="offline"),
    path("accounts/notices/", views.notices, name="notices"),
    path("accounts/notices/subscribe/", push_views.subscribe, name="subscribe_device"),
    path("accounts/notices/device/", push_views.change_device, name="change_device"),
    path("accounts/notices/discord/", views.discord_id, name="discord_id"),
    path("accounts/mail/", mail_views.mail, name="mail"),
    path("accounts/mail/remove/", mail_views.forget, name="remove_mail"),
    path("accounts/mail/confirm/<str:token>/", mail_views.confirm, name="confirm_mail"),
    path("accounts/mail/stop/<str:token>/", mail_views.unsubscribe, name="unsubscribe"),
]
