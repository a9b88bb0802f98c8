"""The designer in Chromium: what needs its script."""

from playwright.sync_api import expect


def test_names_are_picked_and_the_sample_follows_the_form(at_table, console_errors):
    gm = at_table("gm", campaign="Special Delivery")
    gm.goto(f"{gm.table}prepare/game/field/dodge/")
    gm.fill("[name=formula]", "40")
    gm.locator("select.names").select_option(label="Heart")

    expect(gm.locator("[name=formula]")).to_have_value("40 + Heart")
    expect(gm.locator("#sample [data-key=dodge]")).to_contain_text("46")
    expect(gm.locator("#consequences")).to_contain_text("Tobal: Swerve")

    gm.goto(f"{gm.table}prepare/game/outcome/swoop.hit/")
    gm.fill("[name=when0_value]", "99")
    expect(gm.locator("#advice")).to_contain_text("“It lands” never happens")
    gm.locator("[data-row=effects-0] > summary").click()
    gm.fill("[name=effects-0-amount]", "d4")
    expect(gm.locator("[data-row=effects-0] > summary")).to_contain_text("by d4")
    gm.locator("[data-row=effects-0] select.names").select_option(label="margin")
    expect(gm.locator("[data-row=effects-0] > summary")).to_contain_text("d4 + margin")
    assert console_errors == []
