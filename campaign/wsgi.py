import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
application = get_wsgi_application()

# Load the routes, and so nearly all the code. Freezing it spares the garbage collector from scanning it again.
get_resolver().url_patterns  # noqa: B018
gc.freeze()
gc.set_threshold(20_000)  # at the usual 700 it would stop each request many times, to find all still in use
