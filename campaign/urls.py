from django.urls import URLPattern, URLResolver, include, path

from campaign.core import members
from campaign.core import views as core
from campaign.exchange.archives import urls as archives
from campaign.exchange.book import urls as book
from campaign.notifications import urls as notifications
from campaign.server.backups import outages
from campaign.table import home, navigation, odds, polling, routes
from campaign.table import order_views as orders
from campaign.table import views as table
from campaign.table.ready_made import views as ready_made
from campaign.table.television import views as television

in_campaign: list[URLPattern | URLResolver] = [
    path("do/<str:name>/", table.do, name="do"),
    *routes.of_every_game(),
    path("prepare/", navigation.prepare, name="prepare"),
    path("odds/", odds.ask, name="odds"),
    path("television/", television.television, name="television"),
    path("declare/<str:who>/", orders.declare, name="declare"),
    path("declare/<str:who>/withdraw/", orders.withdraw, name="withdraw"),
    path("orders/resume/", orders.resume, name="resume_orders"),
    path("deadline/", orders.deadline, name="deadline"),
    path("calls/<uuid:event_id>/close/", orders.close_call, name="close_call"),
    path("caught-up/", orders.caught_up, name="caught_up"),
    path("", include("campaign.core.urls")),
    path("", include("campaign.characters.urls")),
    path("", include("campaign.combats.urls")),
    path("adventures/sample/", ready_made.add, name="copy_sample"),
    path("", include("campaign.adventures.urls")),
    path("", include("campaign.journal.urls")),
    path("diary/handouts/", include("campaign.journal.handouts.urls")),
    path("map/", include("campaign.maps.urls")),
    path("calendar/", include("campaign.journal.calendar.urls")),
    path("", include("campaign.catalogues.urls")),
    path("", include("campaign.journal.threads.urls")),
    path("", include("campaign.table.search.urls")),
    path("", include("campaign.journal.random_tables.urls")),
    path("", include("campaign.notifications.urls")),
    path("", include("campaign.exchange.book.urls")),
    path("", include("campaign.exchange.imports.urls")),
    path("", include("campaign.exchange.archives.urls")),
]

handler403 = core.forbidden
handler500 = outages.server_error

urlpatterns = [  # the two busiest come first
    path("poll/<str:token>/", polling.poll, name="poll"),
    path("c/<uuid:campaign_id>/", include(in_campaign)),
    path("", home.home, name="home"),
    path("start/", home.start, name="start"),
    path("waiting/", home.waiting, name="waiting"),
    path("healthz", polling.healthz, name="healthz"),
    path("join/<str:token>/", members.join, name="join"),
    path("tv/<slug:token>/", television.watch, name="television_screen"),
    path("tv/<slug:token>/map/", television.party_map, name="television_map"),
    path("tv/<slug:token>/pictures/<slug:code>/", television.picture, name="television_picture"),
    path("campaigns/", include(archives.of_no_campaign)),
    path("guide/", include("campaign.table.guide.urls")),
    path("", include(notifications.of_the_site)),
    path("book/<slug:book_token>/", include(book.published)),
    path("accounts/", include("campaign.accounts.urls")),
    path("accounts/", include("campaign.table.signup.urls")),
]
