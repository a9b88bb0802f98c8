from django.urls import path

from campaign.journal.handouts import views

urlpatterns = [
    path("", views.handouts, name="handouts"),
    path("show/", views.show, name="show_players"),
    path("<uuid:handout_id>/put-away/", views.put_away, name="put_away"),
    path("<uuid:handout_id>/take-back/", views.take_back, name="take_back"),
    path("<uuid:handout_id>/dismiss/", views.dismiss, name="dismiss_handout"),
]
