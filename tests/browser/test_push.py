"""Push and the service worker in Chromium. Only the browser's link to its vendor's service is replaced."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests import server
from tests.browser.conftest import sign_in
from tests.push_service import PushService, encode

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1"
VENDOR = """
const kept = () => JSON.parse(localStorage.getItem("vendor"));
PushManager.prototype.getSubscription = async () => kept() && {
  options: { applicationServerKey: Uint8Array.from(kept().key).buffer },
  toJSON: () => ({ endpoint: kept().endpoint, keys: { p256dh: kept().p256dh, auth: kept().auth } }),
  unsubscribe: async () => localStorage.removeItem("vendor"),
};
PushManager.prototype.subscribe = async function ({ applicationServerKey }) {
  const key = [...applicationServerKey];
  if (!kept()) localStorage.setItem("vendor", JSON.stringify({ key, ...(await vendorSubscribe(key)) }));
  return this.getSubscription();
};
// A headless browser reports that it has no permission, whatever was granted.
Object.defineProperty(Notification, "permission", { get: () => "granted" });
Notification.requestPermission = async () => "granted";
"""
# A headless browser has nowhere to show a notice or to open a window, so the worker's calls are recorded.
RECORDER = """() => {
  self.shown = new Promise((resolve) => (registration.showNotification = async (...notice) => resolve(notice)));
  self.opened = new Promise((resolve) => (clients.openWindow = async (url) => resolve(url)));
}"""
TAP = """async () => {
  const notification = { close() {}, data: (await shown)[1].data };
  dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
  return opened;
}"""
CACHED = """async () => {
  const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return requests.flat().map(({ url }) => new URL(url).pathname).filter((path) => !path.startsWith("/static/"));
}"""


@pytest.fixture(scope="module")
def pushes():
    service = PushService()
    yield service
    service.stop()


@pytest.fixture(scope="module")
def demo_server(chromium, tmp_path_factory, pushes):
    with pytest.MonkeyPatch.context() as patch:
        environment = server.environment() | {"ANDANZAS_PUSH_STAND_IN": pushes.url}
        patch.setattr(server, "environment", lambda: environment)
        with server.serving_the_demo(tmp_path_factory) as url:
            yield url


def turn_on(page, pushes):
    page.context.expose_function("vendorSubscribe", lambda key: pushes.subscribe(encode(bytes(key))).fields)
    page.context.add_init_script(VENDOR)
    page.goto("/accounts/notices/")
    page.get_by_role("button", name="Turn on notices on this device").click()
    expect(page.get_by_label("It is my turn", exact=True)).to_be_checked()


def deliver(page, origin, notice):
    session, found = page.context.new_cdp_session(page), []
    session.on("ServiceWorker.workerRegistrationUpdated", lambda event: found.extend(event["registrations"]))
    session.send("ServiceWorker.enable")
    while not found:
        page.wait_for_timeout(20)
    message = {"origin": origin, "registrationId": found[0]["registrationId"], "data": json.dumps(notice)}
    session.send("ServiceWorker.deliverPushMessage", message)


def test_a_phone_turns_notices_on_shows_one_and_keeps_nothing_private(at_table, demo_server, pushes, console_errors):
    page = at_table("player1")
    turn_on(page, pushes)

    page.evaluate("localStorage.removeItem('vendor')")  # the browser drops it, and the next page renews it
    with page.expect_response("**/subscribe/"):
        page.reload()
    page.get_by_role("button", name="Send a test").click()
    notice = None
    while notice is None:  # the table waits for this player, and that notice may come first
        assert pushes.arrived.acquire(timeout=20)
        arrived = list(pushes.subscriptions.values())[-1].take()
        notice = next((one for one in arrived if one["title"] == "Andanzas"), None)

    page.goto(page.table)
    (worker,) = page.context.service_workers
    worker.evaluate(RECORDER)
    deliver(page, demo_server, notice)
    title, options = worker.evaluate("shown")
    assert (title, options["body"]) == ("Andanzas", "This device will tell you when a table needs you.")
    assert worker.evaluate(TAP) == f"{demo_server}/accounts/notices/"
    assert (page.evaluate(CACHED), console_errors) == (["/offline/"], [])

    worker.evaluate("self.online = fetch; self.fetch = () => Promise.reject(new TypeError('no signal')); null")
    page.reload()
    expect(page.locator("h1")).to_have_text("No signal")
    worker.evaluate("self.fetch = online; null")
    page.get_by_role("link", name="Try again").click()
    expect(page).to_have_title(re.compile("Saltmere"))

    page.goto("/accounts/notices/")
    page.locator(".menu summary").click()
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/login/")
    page.wait_for_function("() => !localStorage.getItem('vendor')")
    sign_in(page, "player1")
    page.goto("/accounts/notices/")
    expect(page.get_by_role("button", name="Turn on notices on this device")).to_be_visible()


def test_an_iphone_outside_the_home_screen_is_told_to_install(at_table):
    page = at_table("player2", user_agent=IPHONE, has_touch=True)
    page.context.add_init_script("delete window.PushManager")
    page.goto("/accounts/notices/")

    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    expect(page.get_by_role("button", name="Turn on notices on this device")).to_be_hidden()
