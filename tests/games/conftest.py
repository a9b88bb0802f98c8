from tests.browser.conftest import at_table, chromium, console_errors, demo_server, open_browser  # noqa: F401
from tests.web.conftest import cast  # noqa: F401
