"""The Dodecaedro's sample in Chromium. The tests share one server, and the last one ends its fight."""

from playwright.sync_api import expect

from tests.browser.touching import fits, fold, newest, press, start_afresh

SAMPLE = "The Company of the Ninth Lock"


def test_a_tap_in_a_stale_tab_is_refused_in_words_that_outlast_the_news(at_table):
    gm = at_table("gm", campaign=SAMPLE)
    stale = gm.context.new_page()
    stale.route("**/poll/**", lambda route: route.fulfill(status=204))
    stale.goto(gm.table)
    revision = gm.locator("#live").get_attribute("data-revision")
    gm.get_by_role("button", name="End the turn").click()
    expect(gm.locator("#live")).not_to_have_attribute("data-revision", revision)

    stale.get_by_role("button", name="End the turn").click()

    expect(stale.locator("#live")).not_to_have_attribute("data-revision", revision)
    expect(stale.locator("#toast [data-about]")).to_be_visible()


def test_a_dodecaedro_fight_against_twenty(at_table, console_errors):
    gm, berta = at_table("gm", campaign=SAMPLE), at_table("player1", campaign=SAMPLE, locale="es")
    start_afresh(gm)
    fold(gm, "Enemies who are not in the bestiary")
    for name, value in {"name": "Guards", "count": "20", "ranks": "4", "skills": "Attack 6, Parry 5"}.items():
        gm.fill(f"main [name={name}]", value)
    press(gm, "Begin the fight")
    expect(berta.locator(".band h3")).to_have_text(["Guards · 20/20"])

    berta.locator(".attack summary").click()
    berta.locator(".attack .modifiers").get_by_text("+2").first.click()
    berta.locator(".attack [name=reason_0]").fill("desde arriba")
    berta.get_by_role("button", name="Guards 7").press("Enter")
    expect(newest(gm)).to_contain_text("+2 desde arriba")
    expect(newest(gm)).to_contain_text("+5 Parry")
    expect(newest(berta)).to_contain_text("supera a Guards 7 (Parry)")
    expect(newest(berta)).not_to_contain_text("+5")
    expect(berta.get_by_role("button", name="Guards 7")).to_be_focused()

    gm.check(".pawn input[value=A8]")
    press(gm, "+ Wounds")
    expect(gm.locator(".pawn[data-key=A8] .tally")).to_have_text("Wounds 1")
    for rank in range(4):
        for number in range(1, 6):
            gm.check(f".pawn input[value=A{rank * 5 + number}]")
        press(gm, "Out", exact=True)
        expect(berta.locator(".band h3")).to_have_text(f"Guards · {15 - rank * 5}/20")
        if rank == 0:
            press(berta, "Terminar el turno")
            for name in ("Oto", "Yune", "Guards"):
                expect(gm.locator("#turn h2")).to_have_text(name)
                gm.wait_for_timeout(500)  # any sooner would be a double tap
                press(gm, "End the turn")
            expect(berta.locator("#turn")).to_contain_text("Asalto 2")

    fold(gm, "Bring in enemies")
    fold(gm, "Enemies who are not in the bestiary")
    for name, value in {"name": "Pikemen", "count": "50", "ranks": "5"}.items():
        gm.fill(f"#reinforce [name={name}]", value)
    press(gm, "Add as enemies")
    expect(berta.locator(".band").last.locator(".pawn")).to_have_count(50)
    assert berta.locator(".band").last.bounding_box()["height"] < 300, "fifty fit in a third of a phone"
    fold(gm, "End the fight")
    press(gm, "Victory")

    expect(newest(berta)).to_contain_text("Victoria")
    assert (fits(gm), fits(berta), console_errors) == (True, True, [])
