"""A map's fog and view, in a browser."""

from playwright.sync_api import expect

DRAWING = ".map-live .map-drawing"


def test_the_brush_survives_a_lost_signal_and_a_players_view_survives_the_news(at_table, console_errors):
    gm, player = at_table("gm", viewport={"width": 1280, "height": 800}), at_table("player1")
    for page in (gm, player):
        page.goto(page.table + "map/")
    player.get_by_role("button", name="Zoom in").click()
    view, chapel = player.locator(DRAWING).bounding_box(), player.locator(".map-list a", has_text="The drowned chapel")
    expect(chapel).to_have_count(0)

    gm.locator("#tool-fog summary").click()
    spot = gm.locator(".map-live .map-pin", has_text="The drowned chapel").locator(".map-spot").bounding_box()
    gm.context.set_offline(True)
    for down in (120, 30):
        gm.mouse.move(spot["x"] - 60, spot["y"] + down)
        gm.mouse.down()
        gm.mouse.move(spot["x"] + 90, spot["y"] + down, steps=4)
        gm.mouse.up()
    gm.context.set_offline(False)

    expect(chapel).to_have_count(1, timeout=15_000)
    assert player.locator(DRAWING).bounding_box() == view
    chapel.press("Enter")
    expect(player.locator("#map-card")).to_be_focused()
    assert [
        error for error in console_errors if "INTERNET_DISCONNECTED" not in error and not error.startswith("htmx:")
    ] == []
