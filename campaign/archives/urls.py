from django.urls import path

from campaign.archives import printing, views, wastebasket

urlpatterns = [
    path("export/", views.export, name="export"),
    path("deleted/", wastebasket.deleted, name="deleted"),
    path("party/<uuid:character_id>/print/", printing.sheet, name="print_sheet"),
]
of_no_campaign = [
    path("import/", views.upload, name="import_campaign"),
    path("<uuid:campaign_id>/", views.deleted_campaign, name="deleted_campaign"),
]
