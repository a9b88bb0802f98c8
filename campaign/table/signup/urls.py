from django.urls import path

from campaign.table.signup import account_deletion, password_reset, site_invitations, views

urlpatterns = [
    path("signup/", views.sign_up, name="sign_up"),
    path("signup/<slug:token>/", views.sign_up, name="invited_sign_up"),
    path("invite/", site_invitations.invite, name="invite_to_site"),
    path("forgotten/", password_reset.forgotten, name="forgotten_password"),
    path("delete/", account_deletion.delete_account, name="delete_account"),
]
