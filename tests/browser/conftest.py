import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server import DEMO_PASSWORD, serving_the_demo

PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
# No page here lives long enough to repay an optimising compiler.
THRIFT = ["--disable-gpu", "--js-flags=--no-opt --no-maglev --single-threaded-gc"]
expect.set_options(timeout=10_000)


@pytest.fixture(scope="module")
def chromium():
    """One for each module: while Playwright's event loop runs, Django refuses to touch its database."""
    path = os.environ.get("ANDANZAS_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH, and ANDANZAS_CHROMIUM is not set")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=THRIFT)


@pytest.fixture(scope="module")
def demo_server(chromium, tmp_path_factory):
    with serving_the_demo(tmp_path_factory) as url:
        yield url


@pytest.fixture
def console_errors():
    return []


@pytest.fixture
def open_browser(chromium, console_errors):
    """Opens a separate browser for each person."""
    contexts = []

    def open_one(url, viewport=PHONE, locale="en", **options):
        options.setdefault("reduced_motion", "reduce")  # with no GPU, each frame of a tumbling die is dear
        context = chromium.new_context(base_url=url, viewport=viewport, locale=locale, **options)
        context.set_default_timeout(10_000)
        context.on("console", lambda message: message.type == "error" and console_errors.append(message.text))
        context.on("weberror", lambda error: console_errors.append(str(error.error)))
        contexts.append(context)
        return context.new_page()

    yield open_one
    for context in contexts:
        context.close()


def sign_in(page, username):
    page.fill("[name=username]", username)
    page.fill("[name=password]", DEMO_PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "/accounts/" not in url)


@pytest.fixture
def at_table(open_browser, demo_server):
    """Someone signed in to the demo, at the table of one of its campaigns or on a sheet."""

    def sit(username, sheet=None, campaign="The Road to Saltmere", **options):
        page = open_browser(demo_server, **options)
        page.goto("/accounts/login/")
        sign_in(page, username)
        page.locator("main a", has_text=campaign).first.click()
        page.wait_for_url("**/c/*/")
        page.table = page.url
        if sheet:
            page.locator(".card", has_text=sheet).click()
            expect(page.locator("h1")).to_have_text(sheet)
        return page

    return sit
