import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
application = get_wsgi_application()

# The routes import nearly everything. It lives for ever, so the collector need not walk it again during requests.
get_resolver().url_patterns  # noqa: B018
gc.freeze()
