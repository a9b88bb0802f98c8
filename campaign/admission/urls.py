from django.urls import path

from campaign.admission import forgotten, inviting, leaving, signing_up

urlpatterns = [
    path("signup/", signing_up.sign_up, name="sign_up"),
    path("signup/<slug:token>/", signing_up.sign_up, name="invited_sign_up"),
    path("invite/", inviting.invite, name="invite_to_site"),
    path("forgotten/", forgotten.forgotten, name="forgotten_password"),
    path("delete/", leaving.delete_account, name="delete_account"),
]
