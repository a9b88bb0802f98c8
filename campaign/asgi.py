"""What each worker of `andanzas serve` runs: the pages, and the clock that applies deadlines."""

from campaign import wsgi  # first, since it sets Django up
from campaign.server.gateway import Gateway
from campaign.table import clock

application = Gateway(wsgi.application)
clock.start()
