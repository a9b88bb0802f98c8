"""Showing the players, on a phone that is in the middle of something else."""

from playwright.sync_api import expect


def test_two_taps_show_a_picture_and_nothing_typed_is_lost_under_it(at_table, console_errors):
    gm, player, other = at_table("gm"), at_table("player1"), at_table("player2")
    player.goto(player.table + "diary/new/")
    player.fill("textarea[name=text]", "Half a sentence")

    gm.get_by_role("link", name="Show the players").click()
    gm.locator(".gallery button").last.click()

    expect(player.get_by_role("dialog").locator("img")).to_be_visible()
    player.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(player.locator(".in-front")).to_have_count(0)
    expect(player.locator("textarea[name=text]")).to_have_value("Half a sentence")
    expect(other.get_by_role("dialog")).to_be_visible()
    gm.get_by_role("button", name="Put it away").click()
    expect(other.locator(".in-front")).to_have_count(0)

    gm.goto(gm.table + "diary/")
    gm.locator(".prose img").first.click()
    gm.get_by_role("button", name="Show everyone").click()

    expect(other.get_by_role("dialog")).to_contain_text("The road to the sea")
    gm.get_by_role("button", name="Put it away").click()
    expect(other.locator(".in-front")).to_have_count(0)
    assert console_errors == []
