from django.urls import URLPattern, URLResolver, include, path

from campaign.book import urls as book
from campaign.core import views as core
from campaign.table import routes
from campaign.table import views as table

in_campaign: list[URLPattern | URLResolver] = [
    *routes.of_every_game(),
    path("do/<str:name>/", table.do, name="do"),
    path("", include("campaign.core.urls")),
    path("", include("campaign.characters.urls")),
    path("", include("campaign.journal.urls")),
    path("", include("campaign.catalogues.urls")),
    path("", include("campaign.calls.urls")),
    path("", include("campaign.threads.urls")),
    path("", include("campaign.search.urls")),
    path("", include("campaign.telling.urls")),
    path("", include("campaign.book.urls")),
]

handler403 = core.forbidden

urlpatterns = [
    path("", table.home, name="home"),
    path("start/", table.start, name="start"),
    path("healthz", table.healthz, name="healthz"),
    path("poll/<str:token>/", table.poll, name="poll"),
    path("join/<str:token>/", core.join, name="join"),
    path("book/<slug:book_token>/", include(book.published)),
    path("accounts/", include("campaign.accounts.urls")),
    path("c/<uuid:campaign_id>/", include(in_campaign)),
]
