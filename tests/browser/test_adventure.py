"""The main job, end to end, with the server's own dice: so every step here must hold whatever they show."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.touching import newest, tap
from tests.server import DEMO_PASSWORD, serving_quickly


def act(page, button):
    """Tap, and wait until the page shows what came of it."""
    revision = page.locator("#live").get_attribute("data-revision")
    with page.expect_response(lambda reply: reply.ok and ("/do/" in reply.url or reply.request.redirected_from)):
        button.click()
    expect(page.locator("#live")).not_to_have_attribute("data-revision", revision)


def catch_up(*pages):
    """Nobody ever reloads: each page must get there by itself."""
    ahead = max(pages, key=lambda page: newest(page).locator("time").get_attribute("datetime"))
    key = newest(ahead).get_attribute("data-key")
    for page in pages:
        expect(newest(page)).to_have_attribute("data-key", key)


def sign_up(page, name):
    page.fill("[name=username]", name)
    page.fill("[name=password]", DEMO_PASSWORD)
    page.fill("[name=again]", DEMO_PASSWORD)
    page.keyboard.press("Enter")


def make_traveller(page, name, calling, role):
    page.locator("#welcome a").click()
    page.fill("[name=name]", name)
    # 20 HP outlast two fumbled marches, and a fumbled weapon leaves mastered fists.
    picks = {"traveller_class": calling, "archetype": "attack", "str": 8, "spi": 4, "weapon": "blade", "roles": role}
    for field, value in picks.items():
        page.check(f"[name={field}][value='{value}']")
    page.check("[name=second_weapon][value=unarmed]")
    expect(page.locator("#preview")).to_contain_text("750")
    page.locator(".finish button").click()
    expect(page.locator("h1")).to_have_text(name)
    page.locator(".tabs a").first.click()


def play_step(step, everyone, rollers):
    for page in rollers:
        expect(page.locator("#day")).to_have_attribute("data-step", step)
        act(page, page.locator("#day .due button").first)
        if page.locator("[name=option]").count():
            act(page, page.locator("[name=option]").last)
    catch_up(*everyone)


def test_a_gm_and_two_players_play_from_sign_up_to_the_diary(open_browser, console_errors, tmp_path):
    with serving_quickly(tmp_path) as url:
        gm, ana, ben = everyone = open_browser(url, LAPTOP), open_browser(url, locale="es"), open_browser(url)
        gm.goto("/")
        sign_up(gm, "marta")
        gm.get_by_label("Name of the campaign").fill("The Salt Road")
        tap(gm, "Create the campaign")
        expect(gm.locator("svg.qr")).to_be_visible()
        invitation = gm.get_by_label("Link to join as: Player").input_value()

        for page, name in ((ana, "ana"), (ben, "ben")):
            page.goto(invitation)
            sign_up(page, name)
        make_traveller(ana, "Olmo", "hunter", "guide")
        make_traveller(ben, "Wren", "farmer", "chronicler")
        expect(gm.locator(".card")).to_have_count(2)

        tap(gm, "Plan a journey")
        gm.get_by_label("Starting from").fill("Applewick")
        gm.get_by_label("Destination", exact=True).fill("Saltmere")
        for row, (terrain, km) in enumerate((("grassland", "40"), ("woods", "50"))):
            gm.select_option(f"[name=terrain_{row}]", terrain)
            gm.fill(f"[name=km_{row}]", km)
        tap(gm, "Save the route")
        expect(ana.locator(".route")).to_contain_text("90 km hasta Saltmere")

        # The players roll the first day themselves, and the GM rolls the second in one tap.
        act(gm, gm.get_by_role("button", name="Begin the day's travel"))
        play_step("health", everyone, [ben, ana])
        play_step("march", everyone, [ana, ben])
        play_step("direction", everyone, [ana])
        act(gm, gm.get_by_role("button", name="On to supper"))
        play_step("camp", everyone, [ben])
        gm.check("[data-region=dawn] [name=weather][value=rain]")
        act(gm, gm.get_by_role("button", name="Begin the day's travel"))
        act(gm, gm.get_by_role("button", name="Rest of the day"))
        expect(ana.locator("#day")).to_contain_text("Día 2")
        expect(ana.locator("#day")).to_have_attribute("data-step", "night")

        tap(gm, "Prepare")
        tap(gm, "Bestiary")
        tap(gm, "New entry")
        for field, value in {"name": "Scarecrow", "max_hp": "2", "initiative": "4", "damage_bonus": "-20"}.items():
            gm.fill(f"[name={field}]", value)
        tap(gm, "Save")
        tap(gm, "Prepare")
        tap(gm, "Fights")
        tap(gm, "Start a fight")
        gm.fill("[name=typed]", "2 × scarecrow")
        tap(gm, "Begin the fight")
        act(ana, ana.get_by_role("button", name="Iniciativa"))
        act(ben, ben.get_by_role("button", name="Initiative"))
        for _turn in range(100):
            catch_up(*everyone)
            if not gm.locator("#turn").count():
                break
            assert "Scarecrow" not in ana.content() + ben.content()
            page = next((player for player in (ana, ben) if player.locator(".actions").count()), gm)
            page.locator("[data-key=attack] > summary").click()
            act(page, page.locator(".targets button").first)
        expect(gm.locator("#day")).to_contain_text("Victory")
        expect(ana.locator("#day")).to_have_attribute("data-step", "night")

        ana.get_by_role("link", name="Diario", exact=True).click()
        ben.get_by_role("link", name="Diary", exact=True).click()
        tap(ben, "Draft from our days")
        expect(ben.get_by_label("Text")).to_have_value(re.compile(r"Day 1.*Day 2.*We won the fight\.", re.DOTALL))
        ben.get_by_label("Title").fill("Straw in the wind")
        ben.get_by_label("Text").fill(ben.get_by_label("Text").input_value() + " {Nobody slept.}")
        tap(ben, "Save the entry")

        expect(ana.locator(".leaf")).to_contain_text("Diario nº 1")
        expect(ana.locator(".leaf .aside")).to_have_text("Nobody slept.")
        tap(gm, "Diary")
        expect(gm.locator(".leaf")).to_contain_text("We set our course from Applewick to Saltmere")
        assert console_errors == []
