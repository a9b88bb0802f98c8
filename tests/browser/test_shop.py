"""The shop's search, which changes the list under an open basket."""

from playwright.sync_api import expect


def test_a_search_keeps_the_basket_outlasts_the_live_page_and_ends_with_the_purchase(at_table, console_errors):
    player, gm = at_table("player1"), at_table("gm", "Maite")
    player.goto(player.table + "shop/")
    player.locator(".ware", has_text="Delicious ration").get_by_label("One more").click()

    player.get_by_label("Find goods").fill("chest")
    expect(player.locator(".ware")).to_have_count(2)
    player.locator(".ware", has_text="Chest").get_by_label("One more").click()
    gm.get_by_label("Gold").first.fill("200")
    gm.keyboard.press("Enter")
    expect(player.locator("#till")).to_contain_text("120 G left")
    expect(player.locator(".ware")).to_have_count(2)
    player.get_by_role("button", name="Buy", exact=True).click()

    expect(player.get_by_label("Find goods")).to_have_value("")
    expect(player.locator("#till")).not_to_contain_text("Total")
    expect(player.locator("#till")).to_contain_text("120 G")
    assert console_errors == []
