"""Two days and a fight are played by post without leaving the table, and the book holds what was written."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.touching import fits, fold, newest, press, tap

SEATS = {"gm": LAPTOP, "player1": PHONE}
WORDS = {
    "rain": "The rain thins, and the hollow trees begin to whistle.",
    "march": "I pull my hood down and take the lead.",
    "dusk": "By dusk every boot is full of water.",
    "dawn": "Morning comes grey and very quiet.",
    "ladle": "This old ladle has seen worse mornings.",
    "wolves": "Something steps out from between the roots.",
    "shield": "I plant my feet and keep it away from the mule.",
    "peace": "It takes a ration from the path, and is gone.",
}


def act(page, words, button, *, opening=None):
    """Types in the composer and taps an action, which posts the words."""
    page.locator("#composer textarea").fill(WORDS[words])
    if opening:
        fold(page, opening)
    press(page, button)
    expect(page.locator("#timeline .post").last).to_contain_text(WORDS[words])
    expect(page.locator("#composer textarea")).to_have_value("")


def test_on_a_phone_the_gms_table_is_about_two_screens_with_what_is_due_in_the_first(at_table):
    gm = at_table("gm", viewport={"width": 390, "height": 844})

    expect(gm.locator("#story .notes")).to_be_hidden()
    expect(gm.get_by_role("button", name="Bruno · March")).to_be_in_viewport(ratio=1)
    assert gm.evaluate("document.documentElement.scrollHeight / innerHeight") < 2.5


def test_before_the_first_post_a_phone_has_the_composer_under_what_is_due(at_table):
    gm = at_table("gm", viewport=LAPTOP)
    gm.locator("#manage > summary").click()
    press(gm, "End the scene")
    expect(gm.locator("#stream-title")).to_have_text("Latest events")

    maite = at_table("player1")

    parts = ("#day", "#composer", "#spoils", "#party", "#scroller", "#route")
    tops = [maite.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)
    expect(maite.locator("#composer textarea")).to_be_in_viewport(ratio=1)


def test_two_days_and_a_fight_by_post_end_up_in_the_book(at_table, console_errors):
    gm, maite, bruno = at_table("gm", viewport=LAPTOP), at_table("player1"), at_table("player2")
    gm.goto(gm.table + "fight/prepare/")
    gm.fill("[name=typed]", "moss boar")
    tap(gm, "Save")
    expect(gm.locator("#prepared")).to_contain_text("Moss boar")
    gm.goto(gm.table)
    visited = []
    for page in (gm, maite, bruno):
        page.on("framenavigated", lambda frame: visited.append(frame.url))

    act(gm, "rain", re.compile(r"^\s*Post"))
    expect(maite.locator("#timeline .post").last).to_contain_text(WORDS["rain"])
    for part in (maite.locator("#composer textarea"), maite.get_by_role("button", name="Maite · March")):
        expect(part).to_be_in_viewport(ratio=1)

    maite.locator("#composer textarea").fill(WORDS["march"])
    expect(maite.get_by_role("button", name="Maite · March")).to_be_in_viewport(ratio=1)
    fold(maite, "Quick roll")
    maite.get_by_label("Check", exact=True).fill("nonsense")
    press(maite, "Roll", exact=True)
    expect(maite.locator("main .error")).to_be_visible()
    expect(maite.locator("#composer textarea")).to_have_value(WORDS["march"])
    act(maite, "march", "Maite · March")
    expect(newest(maite)).to_contain_text("Maite · march")
    act(gm, "dusk", "Rest of the day")

    act(gm, "dawn", "Begin the day's travel")
    act(bruno, "ladle", "Bruno · Health")
    act(gm, "wolves", "Moss boar")
    press(gm, "Roll everyone's initiative")
    turn = gm.locator("#turn .step-head h2")
    expect(gm.get_by_role("button", name="Pass")).to_be_visible()
    while (who := turn.inner_text()) != "Bruno":
        press(gm, "Pass")
        expect(turn).not_to_have_text(who)
    act(bruno, "shield", "Defend")
    expect(gm.locator("#timeline")).to_contain_text("Bruno defends")
    act(gm, "peace", "Parley", opening="End the fight")
    press(gm, "Rest of the day")
    expect(maite.locator("#day")).to_have_attribute("data-step", "night")
    expect(maite.locator("#timeline .post", has_text=WORDS["march"])).to_have_count(1)
    assert (set(visited) <= {gm.table}, fits(maite)) == (True, True)

    gm.locator("#manage > summary").click()
    press(gm, "Make it a chapter")
    tap(gm, "Read it in the book")
    for words in WORDS.values():
        expect(gm.locator("body")).to_contain_text(words)
    assert [error for error in console_errors if "422" not in error] == []


def test_the_posts_stay_in_sight_and_a_lost_reply_leaves_no_words_to_send_twice(at_table):
    gm, noa = (at_table(user, campaign="The Last Train", viewport=size) for user, size in SEATS.items())
    banner = gm.locator(".stream .thread-banner").bounding_box()
    assert gm.locator("#unread").bounding_box()["y"] >= banner["y"] + banner["height"]

    gm.locator("#composer textarea").fill("One.\n\nTwo.\n\nThree.\n\nFour.\n\nFive.\n\nSix.\n\nSeven.\n\nEight.")
    noa.locator("#scroller").evaluate("scroller => { scroller.scrollTop = 0 }")
    press(gm, "Pass")
    expect(noa.locator("#timeline .post").last).to_contain_text("Eight.")
    assert noa.locator("#toast").is_hidden()

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    gm.route("**/do/**", lose_the_reply)
    act(gm, "dusk", "Pass")
