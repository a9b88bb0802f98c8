from django.urls import path

from campaign.core import members, views
from campaign.core.effects.views import pickers

urlpatterns = [
    path("members/", members.members, name="members"),
    path("members/<uuid:member_id>/role/", members.set_role, name="set_role"),
    path("members/<uuid:member_id>/remove/", members.remove_member, name="remove_member"),
    path("invitations/", members.invite, name="invite"),
    path("invitations/<str:token>/revoke/", members.revoke, name="revoke"),
    path("settings/", views.settings, name="settings"),
    path("preview/", views.preview, name="preview"),
    path("effects/", pickers, name="effect_pickers"),
    path("own-dice/", views.own_dice, name="own_dice"),
    path("log/", views.log, name="log"),
    path("log/<uuid:before>/", views.log, name="log"),
    path("events/<uuid:event_id>/", views.event, name="event"),
]
