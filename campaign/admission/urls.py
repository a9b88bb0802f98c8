from django.urls import path

from campaign.admission import forgotten, leaving, signing_up

urlpatterns = [
    path("signup/", signing_up.sign_up, name="sign_up"),
    path("forgotten/", forgotten.forgotten, name="forgotten_password"),
    path("delete/", leaving.delete_account, name="delete_account"),
]
