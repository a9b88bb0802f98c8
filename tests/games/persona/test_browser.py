"""Persona's sample in Chromium: a scene on phones, the shared screen, and a fight. They share one server."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.touching import fits, fold, newest, press, start_afresh

SAMPLE = "The Last Train"
SMALL, LARGE = {"width": 1280, "height": 720}, {"width": 1920, "height": 1080}
AN_OLD_BROWSER = "delete window.fetch; delete window.AbortSignal; delete window.AbortController;"
WATCH_THE_WAKE_LOCK = "WakeLock.prototype.request = async (kind) => (window.awake = kind)"


def in_scene(at_table, username, **options):
    page = at_table(username, campaign=SAMPLE, **options)
    expect(page.locator(".first-unread + li")).to_contain_text("The last train slows down")
    page.locator("#stream-title a").click()
    expect(page.locator("h1")).to_have_text("The doors open")
    return page


def test_a_whisper_keeps_its_listeners_as_a_draft_and_reaches_only_them(at_table, console_errors):
    noa, kenji, lucia = (in_scene(at_table, f"player{number}") for number in (1, 2, 3))
    kenji.get_by_label("Your post").fill("Half a thought")

    noa.get_by_label("Your post").fill("Did you hear that?")
    noa.get_by_text("Voice, whisper, preview").click()
    noa.get_by_label("Kenji (player2)").check()
    noa.reload()
    expect(noa.get_by_label("Kenji (player2)")).to_be_checked()
    expect(noa.get_by_label("The GM", exact=True)).not_to_be_checked()
    noa.get_by_role("button", name="Preview").click()
    expect(noa.locator("#composer .post")).to_contain_text("Whisper to Kenji")
    noa.get_by_role("button", name="Whisper", exact=True).click()

    expect(noa.locator("li:target")).to_be_in_viewport()
    expect(noa.get_by_label("Your post")).to_have_value("")
    expect(kenji.locator(".whisper")).to_contain_text("Did you hear that?")
    expect(kenji.get_by_label("Your post")).to_have_value("Half a thought")

    kenji.get_by_text("Roll a check").click()
    kenji.locator("#own-checks .taps button").first.click()
    expect(lucia.locator("#timeline .event").last).to_contain_text("Kenji")
    expect(lucia.locator(".whisper")).to_have_count(0)
    assert console_errors == []


def test_posting_editing_and_finding_without_javascript(at_table):
    page = in_scene(at_table, "player4", java_script_enabled=False)

    page.get_by_label("Your post").fill("I hum a tune.")
    page.get_by_role("button", name="Post", exact=True).click()
    page.locator("li:target").get_by_role("link", name="Edit").click()
    page.get_by_label("Your post").fill("I hum a canción.")
    page.get_by_role("button", name="Save").click()
    page.locator("#menu summary").click()
    page.get_by_role("link", name="Search").click()
    page.get_by_role("searchbox").fill("CANCION hum")
    page.keyboard.press("Enter")
    page.locator(".hit", has=page.locator("mark", has_text="canción")).click()

    expect(page.locator("li:target")).to_contain_text(re.compile("Dani.*edited.*I hum a canción", re.DOTALL))


def test_the_television_keeps_up_fits_a_crowd_outlasts_a_lost_signal_and_is_revoked(
    at_table, open_browser, console_errors
):
    gm = at_table("gm", campaign=SAMPLE, viewport=SMALL)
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


def test_a_persona_fight_to_an_all_out_attack(at_table, console_errors):
    gm = at_table("gm", campaign=SAMPLE, viewport=LAPTOP)
    noa, kenji = at_table("player1", campaign=SAMPLE), at_table("player2", campaign=SAMPLE, locale="es")
    start_afresh(gm)
    gm.get_by_label("Type the enemies").fill("2 × lost umbrella")
    press(gm, "Begin the fight")

    # Noa and Kenji are 4 and 3 points quicker than an umbrella, so their 20 cannot be dodged.
    for page, own_dice, skill, target, go_on in (
        (noa, "Roll my own dice", "Static", "Lost umbrella A", "Go on"),
        (kenji, "Tirar mis propios dados", "Calambre", "Paraguas perdido B", "Seguir"),
    ):
        page.locator("#menu summary").click()
        page.get_by_role("button", name=own_dice).click()
        expect(page.locator("#turn [name=by_hand]").first).to_be_attached()
        expect(gm.get_by_role("button", name="All-out attack!")).to_have_count(0)
        fold(page, skill)
        press(page, target)
        page.fill("#face-1", "20")
        page.get_by_role("button", name=go_on).click()
        expect(page.locator("dialog[open]")).to_have_count(0)

    expect(newest(gm)).to_contain_text("(magic 2 − endurance 2) × 1.5")
    expect(newest(kenji)).to_contain_text("¡Punto débil de Paraguas perdido B: electricidad!")
    expect(newest(kenji)).not_to_contain_text("resistencia")
    press(kenji, "¡Todos Fuera!")

    expect(newest(noa)).to_contain_text("Kenji calls an all-out attack!")
    expect(newest(noa)).to_contain_text("Noa attacks Lost umbrella B")
    noa.get_by_role("link", name="Copy as a post").click()
    noa.get_by_role("link", name="BBCode").click()
    expect(noa.locator("textarea.post")).to_contain_text("[b]Kenji calls an all-out attack![/b]")
    assert (fits(noa), fits(kenji), console_errors) == (True, True, [])
