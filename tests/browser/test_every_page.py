"""Every kind of page, on a small phone: axe finds nothing, nothing scrolls sideways or is too small for a thumb,
and the console, where the content security policy would complain, stays quiet.

Roles, languages and themes are spread among the pages. ANDANZAS_EVERY_VIEW=1 asks for each page in all of them.
"""

import json
import os
import subprocess
import sys
from itertools import product
from pathlib import Path
from zlib import crc32

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests import server
from tests.services import PostOffice

EVERY_VIEW = bool(os.environ.get("ANDANZAS_EVERY_VIEW"))
SMALL_PHONE = {"width": 360, "height": 740}
AUDIT = Path(__file__).with_name("audit.js").read_text(encoding="utf-8")
SEND = """([action, fields]) => {
    const form = Object.assign(document.createElement("form"), { method: "post", action });
    for (const [name, value] of Object.entries(fields)) {
        form.append(Object.assign(document.createElement("textarea"), { name, value }));
    }
    document.body.appendChild(form).submit();
}"""
CSRF_TOKEN = "t" * 32


@pytest.fixture
def tour(chromium, tmp_path, tmp_path_factory):
    """A furnished server's address, a session for each role, and the pages."""
    server.copy_the_demo(tmp_path_factory, tmp_path)
    env = server.environment() | {"ANDANZAS_COURIER": "0"}
    furnishing = env | {"DJANGO_SETTINGS_MODULE": "campaign.settings", "ANDANZAS_DATA_DIR": str(tmp_path / "data")}
    command, root = (sys.executable, "-m", "tests.browser.tour"), Path(__file__).parents[2]
    printed = subprocess.run(command, cwd=root, env=furnishing, stdout=subprocess.PIPE, check=True).stdout
    office = PostOffice()  # with none, the pages about mail would have no forms
    office.start()
    env |= {"ANDANZAS_SMTP_HOST": "127.0.0.1", "ANDANZAS_SMTP_PORT": str(office.port)}
    process = server.start(tmp_path, port := server.free_port(), env=env)
    yield json.loads(printed) | {"url": f"http://127.0.0.1:{port}"}
    process.terminate()
    process.wait(20)
    office.stop()


def views_of(stop):
    """By the page's name, so that a new page changes no other's. A GM's is the fullest, and so counts twice."""
    readers = stop["readers"]
    if EVERY_VIEW:
        return product(readers, ("en", "es"), [("light", "dark")])
    if stop.get("again"):
        return []
    views = list(product([readers[0], *readers], ("en", "es"), [("light",), ("dark",)]))
    return [views[crc32(stop["name"].encode()) % len(views)]]


def arrive(page, tour, stop, who, language):
    cookies = {"sessionid": tour["sessions"].get(who, "none"), "django_language": language, "csrftoken": CSRF_TOKEN}
    page.context.add_cookies([{"name": name, "value": value, "url": tour["url"]} for name, value in cookies.items()])
    if not stop.get("post"):
        return page.goto(stop["url"])
    page.goto("/accounts/password/")
    with page.expect_navigation() as navigation:
        page.evaluate(SEND, [stop["url"], {"csrfmiddlewaretoken": CSRF_TOKEN} | stop["post"]])
    return navigation.value


def faults_in(page, tour, stop, who, language, themes):
    reply = arrive(page, tour, stop, who, language)
    if (reply.status, reply.url) != (stop["status"], tour["url"] + stop["url"]):
        yield f"it answers {reply.status} at {reply.url}"
        return
    for theme in themes:
        page.emulate_media(color_scheme=theme)
        found = page.evaluate(AUDIT, {"menu": stop.get("menu"), "coloursOnly": theme != themes[0]})
        yield from (f"{fault} [{theme}]" for fault in found)


def test_no_page_has_a_fault(tour, open_browser, console_errors):
    page, faults = open_browser(tour["url"], SMALL_PHONE, has_touch=True), []
    page.add_init_script(AXE_SCRIPT)

    for stop in tour["stops"]:
        for who, language, themes in views_of(stop):
            found = list(faults_in(page, tour, stop, who, language, themes))
            found += [error for error in console_errors if f"a status of {stop['status']}" not in error]
            console_errors.clear()
            faults += [f"{stop['name']} ({who}, {language}): {fault}" for fault in found]

    assert not faults, "\n".join(faults)
