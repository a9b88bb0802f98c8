from django.contrib.auth.views import LogoutView
from django.urls import path

from campaign.accounts import views

urlpatterns = [
    path("login/", views.SignInView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("reset/<str:token>/", views.reset_password, name="reset_password"),
    path("password/", views.change_password, name="change_password"),
    path("language/", views.set_language, name="set_language"),
]
