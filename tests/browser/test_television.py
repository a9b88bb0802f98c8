"""The shared screen, in a browser of its own that has never signed in."""

from playwright.sync_api import expect

SMALL, LARGE = {"width": 1280, "height": 720}, {"width": 1920, "height": 1080}
AN_OLD_BROWSER = "delete window.fetch; delete window.AbortSignal; delete window.AbortController;"
WATCH_THE_WAKE_LOCK = "WakeLock.prototype.request = async (kind) => (window.awake = kind)"


def test_it_keeps_up_fits_a_crowd_outlasts_a_lost_signal_and_is_revoked(at_table, open_browser, console_errors):
    gm = at_table("gm", campaign="The Last Train", viewport=SMALL)
    gm.get_by_role("link", name="Television").click()
    gm.get_by_role("button", name="Make the link").click()
    link = gm.locator("[data-copy-source]").input_value()
    television = open_browser(link, viewport=SMALL, locale="es")
    television.add_init_script(AN_OLD_BROWSER + WATCH_THE_WAKE_LOCK)
    television.goto(link)

    gm.goto(gm.table)
    gm.locator("#reinforce summary").click()
    gm.fill("#reinforce [name=typed]", "45 × rumour")
    gm.get_by_role("button", name="Add as enemies").click()

    expect(television.locator(".token.foe")).to_have_count(48)
    for size in (SMALL, LARGE):
        television.set_viewport_size(size)
        for part in ("h1", ".order [aria-current]", ".token >> nth=0", ".bar >> nth=-1", ".event >> nth=0"):
            expect(television.locator(part)).to_be_in_viewport(ratio=0.99)
        assert television.evaluate("[document.documentElement.scrollHeight, awake]") == [size["height"], "screen"]
    assert (television.locator("[data-secret]").count(), television.context.cookies(), console_errors) == (0, [], [])

    television.context.set_offline(True)
    expect(television.get_by_text("No connection")).to_be_visible()
    gm.get_by_role("link", name="Television").click()
    gm.select_option("main [name=language]", "es")
    gm.get_by_role("button", name="Save").click()
    television.context.set_offline(False)
    expect(television.locator("#latest-title")).to_have_text("Últimos sucesos")
    expect(television.locator("#offline")).to_be_hidden()

    gm.get_by_role("button", name="Revoke").click()
    expect(television.locator("h1")).to_have_text("Este enlace no abre ninguna televisión")
    expect(television.locator(".token, .event")).to_have_count(0)
