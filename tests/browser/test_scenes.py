"""A scene on a phone: whispers, drafts and live updates, and the same without JavaScript."""

import re

from playwright.sync_api import expect


def in_scene(at_table, username, **options):
    page = at_table(username, campaign="The Last Train", **options)
    page.locator("#unread-posts").click()
    expect(page.locator("h1")).to_have_text("The doors open")
    return page


def test_a_whisper_keeps_its_listeners_as_a_draft_and_reaches_only_them(at_table, console_errors):
    noa, kenji, lucia = (in_scene(at_table, f"player{number}") for number in (1, 2, 3))
    expect(noa.locator(".first-unread")).to_be_in_viewport()
    kenji.get_by_label("Your post").fill("Half a thought")

    noa.get_by_label("Your post").fill("Did you hear that?")
    noa.get_by_text("Whisper to…").click()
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
    expect(kenji.locator(".first-unread + li")).to_contain_text("The last train slows down")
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
