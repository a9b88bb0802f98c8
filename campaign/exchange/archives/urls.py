from django.urls import path

from campaign.exchange.archives import printing, trash, views

urlpatterns = [
    path("export/", views.export, name="export"),
    path("deleted/", trash.deleted, name="deleted"),
    path("party/<uuid:character_id>/print/", printing.sheet, name="print_sheet"),
]
of_no_campaign = [
    path("import/", views.upload, name="import_campaign"),
    path("<uuid:campaign_id>/", views.deleted_campaign, name="deleted_campaign"),
]
