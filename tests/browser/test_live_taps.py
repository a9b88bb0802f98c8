"""A tap does what its reader saw, whatever others do meanwhile."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.touching import newest


def roll(page, dice):
    page.locator("#free-dice").evaluate("(fold) => (fold.open = true)")
    page.locator("#free-dice [name=dice]").fill(dice)
    page.locator("#free-dice [name=purpose]").fill(dice)
    page.locator("#free-dice button").click()
    expect(newest(page)).to_contain_text(dice)


def test_the_open_undo_menu_keeps_its_event_and_an_undo_can_be_taken_back(at_table):
    gm, player = at_table("gm"), at_table("player1")
    roll(gm, "3d3")
    gm.locator("#undo summary").click()
    roll(player, "5d5")
    latest = gm.locator(".latest .event", has_text="5d5")
    expect(latest).to_have_count(1)

    expect(gm.locator("#undo")).to_contain_text("3d3")
    gm.get_by_role("button", name="Undo this").click()
    expect(gm.locator("#toast")).to_contain_text("Something else has happened")
    expect(latest).not_to_contain_text("undone")

    gm.locator("#undo summary").click()
    expect(gm.locator("#undo")).to_contain_text("5d5")
    gm.get_by_role("button", name="Undo this").click()
    expect(latest).to_contain_text("undone")
    gm.locator("#undo summary").click()
    gm.get_by_role("button", name="Redo this").click()
    expect(latest).not_to_contain_text("undone")


def test_a_button_that_takes_anothers_place_waits_a_moment(at_table):
    gm, other = at_table("gm"), at_table("gm")
    for _ in range(2):
        other.locator("#call summary").click()
        other.locator("#call button").click()
        expect(other.locator("#call[open]")).to_have_count(0)
    expect(gm.locator(".call")).to_have_count(2)
    expect(gm.locator("[data-swapped]")).to_have_count(0)
    gm.evaluate("""addEventListener('merged', () => {
        const button = document.querySelector('.call .due button');
        window.waited = getComputedStyle(button).pointerEvents === 'none';
    }, { once: true })""")
    gm.evaluate("document.documentElement.style.overflowAnchor = 'none'")

    other.get_by_role("button", name="Close this check").first.click()

    expect(gm.locator(".call")).to_have_count(1)
    assert gm.evaluate("window.waited")
    gm.get_by_role("button", name="Close this check").click()
    expect(gm.locator(".call")).to_have_count(0)


def test_the_tick_for_a_secret_roll_stays_and_the_page_polls_in_an_older_browser(at_table):
    player, gm = at_table("player2"), at_table("gm")
    gm.add_init_script("delete AbortSignal.timeout; delete Array.prototype.at; delete Array.prototype.findLast")
    gm.reload()
    player.locator("#free-dice summary").click()
    player.locator("#free-dice [name=private]").check()

    for dice in ("2d9", "4d9"):
        roll(player, dice)

    expect(gm.locator(".latest .event[data-secret]", has_text=re.compile("[24]d9"))).to_have_count(2)


def test_someone_who_was_removed_is_told_when_they_act(at_table):
    player, gm = at_table("player4"), at_table("gm")
    player.route("**/poll/**", lambda route: route.fulfill(status=204))
    gm.goto(gm.table + "members/")
    gm.locator("li", has_text="player4").locator("form[action$='/remove/']").evaluate("(form) => form.requestSubmit()")
    expect(gm.locator("main li", has_text="player4")).to_have_count(0)
    player.locator("#free-dice summary").click()
    player.locator("#free-dice [name=dice]").fill("d6")

    player.locator("#free-dice button").click()

    expect(player.get_by_text("You have left this campaign")).to_be_visible()


def test_no_script_needs_more_than_the_oldest_browsers_have():
    too_new = re.compile(
        r"AbortSignal\.(timeout|any)|\.to(Sorted|Reversed|Spliced)\(|\.groupBy\(|withResolvers|randomUUID"
        r"|\(\?<[=!]|\.(show|hide)Popover|checkVisibility|URL\.(canParse|parse)|\.requestSubmit\(|static \{"
    )
    scripts = (Path(__file__).parents[2] / "static/js").glob("*.js")

    found = {path.name: too_new.findall(re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"))) for path in scripts}

    assert [name for name, uses in found.items() if uses] == []
