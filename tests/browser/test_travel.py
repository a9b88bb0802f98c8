"""Drawing a map on a phone, travelling along it by tapping, and finding the trail in the book."""

from playwright.sync_api import expect

from tests.browser.touching import fits, press, tap

TOWNS = {"Ash": (0.2, 0.3), "Birch": (0.5, 0.65), "Cove": (0.8, 0.3)}


def touch(page, across, down):
    """Tap the map at these shares of its frame."""
    frame = page.locator(".map-live")
    box = frame.bounding_box()
    frame.tap(position={"x": box["width"] * across, "y": box["height"] * down})


def use(page, tool):
    page.locator(f"#tool-{tool} > summary").tap()


def test_three_towns_are_drawn_travelled_and_found_in_the_book(at_table, console_errors):
    gm = at_table("gm", has_touch=True)
    gm.goto(gm.table + "journey/")
    gm.get_by_label("Km to go").fill("0")
    gm.keyboard.press("Enter")
    expect(gm.locator("#route")).to_contain_text("The party has arrived")

    gm.goto(gm.table + "map/")
    tap(gm, "New map")
    gm.locator("[name=name]").fill("Three Towns")
    gm.locator("[name=km_across]").fill("80")
    press(gm, "Save the map")
    expect(gm.locator("h1")).to_have_text("Three Towns")
    use(gm, "pin")
    for name, spot in TOWNS.items():
        touch(gm, *spot)
        gm.locator("#tool-pin [name=name]").fill(name)
        press(gm, "Drop the pin")
        expect(gm.locator(".map-live [data-pin]", has_text=name)).to_be_attached()
    use(gm, "road")
    roads = (("Ash", "Birch", "grassland"), ("Birch", "Cove", "woods"), ("Ash", "Cove", "mountain"))
    for count, (start, end, terrain) in enumerate(roads, 1):
        gm.locator("#tool-road [name=terrain]").select_option(terrain)
        touch(gm, *TOWNS[start])
        touch(gm, *TOWNS[end])
        expect(gm.locator(".map-live [data-road]")).to_have_count(count)
    use(gm, "road")
    touch(gm, *TOWNS["Ash"])
    press(gm, "Put the party here")
    expect(gm.locator("#map-card")).to_contain_text("The party is here")

    touch(gm, *TOWNS["Cove"])
    expect(gm.locator(".way > p")).to_have_text(["By way of Birch", "The direct road"])
    assert fits(gm)
    press(gm, "Set out")
    gm.wait_for_url(gm.table)
    expect(gm.locator("#route")).to_contain_text("km to Cove")
    at_the_start = gm.locator("#map-inset img").get_attribute("src")
    for _day in range(20):  # the dice may lose the party its way
        press(gm, "Rest of the day")
        expect(gm.locator("#day")).to_have_attribute("data-step", "night")
        if gm.locator("#party-place").count():
            break
        gm.get_by_label("Meals are provided").first.check()
        gm.locator(".weathers [value=clear]").check(force=True)
        press(gm, "Begin the day's travel")
    expect(gm.locator("#party-place")).to_have_text("Cove")
    expect(gm.locator("#map-inset img")).not_to_have_attribute("src", at_the_start)

    reader = at_table("player1", java_script_enabled=False)
    reader.goto(reader.table + "diary/book/route/")
    expect(reader.get_by_role("heading", name="From Ash to Cove")).to_be_visible()
    picture = reader.get_by_alt_text("The party's trail on the map “Three Towns”")
    assert picture.evaluate("image => image.naturalWidth") > 0
    reader.goto(picture.get_attribute("src"))
    expect(reader.locator(".map-walked")).to_be_visible()
    expect(reader.locator(".map-pin")).to_have_text(list(TOWNS))
    assert console_errors == []
