"""A Persona fight and a Dodecaedro fight, played on phones."""

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.touching import fold, press

PERSONA, DODECAEDRO = "The Last Train", "The Company of the Ninth Lock"


def start_afresh(gm):
    fold(gm, "End the fight")
    press(gm, "Called off")
    gm.get_by_role("link", name="Start a fight").click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_persona_fight_to_an_all_out_attack(at_table, console_errors):
    gm = at_table("gm", campaign=PERSONA, viewport=LAPTOP)
    noa, kenji = at_table("player1", campaign=PERSONA), at_table("player2", campaign=PERSONA, locale="es")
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

    expect(gm.locator(".latest .event").first).to_contain_text("(magic 2 − endurance 2) × 1.5")
    expect(kenji.locator(".latest .event").first).to_contain_text("¡Punto débil de Paraguas perdido B: electricidad!")
    expect(kenji.locator(".latest .event").first).not_to_contain_text("resistencia")
    press(kenji, "¡Todos Fuera!")

    expect(noa.locator(".latest .event").first).to_contain_text("Kenji calls an all-out attack!")
    expect(noa.locator(".latest .event").first).to_contain_text("Noa attacks Lost umbrella B")
    noa.get_by_role("link", name="Copy as a post").click()
    noa.get_by_role("link", name="BBCode").click()
    expect(noa.locator("textarea.post")).to_contain_text("[b]Kenji calls an all-out attack![/b]")
    assert (fits(noa), fits(kenji), console_errors) == (True, True, [])


def test_a_dodecaedro_fight_against_twenty(at_table, console_errors):
    gm, berta = at_table("gm", campaign=DODECAEDRO), at_table("player1", campaign=DODECAEDRO, locale="es")
    start_afresh(gm)
    for name, value in {"name": "Guards", "count": "20", "ranks": "4", "skills": "Attack 6, Parry 5"}.items():
        gm.fill(f"main [name={name}]", value)
    press(gm, "Begin the fight")
    expect(berta.locator(".band h3")).to_have_text(["Guards · 20/20"])

    berta.locator(".attack summary").click()
    berta.locator(".attack .modifiers").get_by_text("+2").first.click()
    berta.locator(".attack [name=reason_0]").fill("desde arriba")
    berta.get_by_role("button", name="Guards 7").press("Enter")
    expect(gm.locator(".latest .event").first).to_contain_text("+2 desde arriba")
    expect(gm.locator(".latest .event").first).to_contain_text("+5 Parry")
    expect(berta.locator(".latest .event").first).to_contain_text("supera a Guards 7 (Parry)")
    expect(berta.locator(".latest .event").first).not_to_contain_text("+5")
    berta.keyboard.press("Shift+Tab")
    expect(berta.get_by_role("button", name="Terminar el turno")).to_be_focused()

    gm.check(".pawn [value=A7]")
    press(gm, "+ Wounds")
    expect(gm.locator(".pawn .tally")).to_have_text("1")
    for rank in range(4):
        for number in range(1, 6):
            gm.check(f".pawn [value=A{rank * 5 + number}]")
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
    for name, value in {"name": "Pikemen", "count": "50", "ranks": "5"}.items():
        gm.fill(f"#reinforce [name={name}]", value)
    press(gm, "Add as enemies")
    expect(berta.locator(".band").last.locator(".pawn")).to_have_count(50)
    assert berta.locator(".band").last.bounding_box()["height"] < 300, "fifty fit in a third of a phone"
    fold(gm, "End the fight")
    press(gm, "Victory")

    expect(berta.locator(".latest .event").first).to_contain_text("Victoria")
    assert (fits(gm), fits(berta), console_errors) == (True, True, [])
