from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from campaign.accounts import views
from campaign.accounts.forms import SignInForm

urlpatterns = [
    path("login/", LoginView.as_view(template_name="accounts/login.html", form_class=SignInForm), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("signup/", views.sign_up, name="sign_up"),
    path("password/", views.change_password, name="change_password"),
    path("language/", views.set_language, name="set_language"),
]
