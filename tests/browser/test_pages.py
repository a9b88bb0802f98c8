"""What only a browser shows: live pages, double taps, messages beside fields, drafts, and life without JavaScript."""

import pytest
from playwright.sync_api import expect

from campaign.core.games import installed_games
from tests.browser.conftest import LAPTOP, sign_in
from tests.browser.touching import newest
from tests.games.kit import kits
from tests.web.casts import PICKS

HP = "#vitals .hp input[name=value]"
BEHIND = ("End the turn",)  # it stands before the targets, of which there may be dozens
REFRESH = "import(document.querySelector('[type=module]').src.replace('main.js', 'live.js')).then((m) => m.refresh())"
FOCUS = """() => {
    const control = document.activeElement, whole = control.closest("label") ?? control;
    const { x, y, width, height } = whole.getBoundingClientRect();
    const uncovered = whole.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    const outlined = (one) => getComputedStyle(one).outlineStyle !== "none";
    return [whole.innerText || control.ariaLabel || "", uncovered && [control, whole].some(outlined)];
}"""
NEVER_COVERED = "#undo > summary, #turn :is(button, summary, .step-head):visible"
COVERED = """(controls) => controls.filter((control) => {
    const [one, toast] = [control, document.getElementById("toast")].map((box) => box.getBoundingClientRect());
    return one.top < Math.min(toast.bottom, document.querySelector(".tabs").offsetTop) && one.bottom > toast.top;
}).map((control) => control.innerText)"""


def set_hp(page, value):
    page.fill(HP, str(value))
    page.keyboard.press("Enter")
    expect(newest(page)).to_contain_text(f"→ {value}")


def test_others_changes_arrive_without_disturbing_typing(at_table, console_errors):
    player, gm = at_table("player1", "Maite"), at_table("gm", "Maite", viewport=LAPTOP)
    player.locator("#add-item > summary").click()
    [tent] = player.select_option("#add-item [name=kind]", label="Tent · 120 G")
    player.locator("#notes summary").first.click()
    player.get_by_label("Notes").press_sequentially("Half a thought")
    player.keyboard.press("ArrowLeft")

    set_hp(gm, 5)
    expect(player.locator(HP)).to_have_value("5")
    player.keyboard.type("!")

    expect(player.get_by_label("Notes")).to_have_value("Half a though!t")
    expect(player.locator("#add-item [name=kind]")).to_be_visible()
    expect(player.locator("#add-item [name=kind]")).to_have_value(tent)
    assert console_errors == []


def test_a_figure_that_changed_under_the_typing_is_told_and_then_can_be_replaced(at_table):
    player, gm = at_table("player2", "Bruno"), at_table("gm", "Bruno")
    player.fill(HP, "9")
    set_hp(gm, 2)
    expect(player.locator("#vitals .hp progress")).to_have_attribute("value", "2")

    player.keyboard.press("Enter")
    expect(player.locator("#vitals .error")).to_contain_text("This changed to 2")
    player.wait_for_timeout(1_000)  # nothing may send it again behind the player's back
    expect(gm.locator(HP)).to_have_value("2")
    expect(player.locator("#vitals .hp progress")).to_have_attribute("value", "2")
    player.keyboard.press("Enter")

    expect(gm.locator(HP)).to_have_value("9")
    expect(player.locator("#vitals .error")).to_have_count(0)


@pytest.mark.parametrize("pause", [0, 250])
def test_a_double_tap_rolls_once(at_table, pause):
    page = at_table("player3", "Iria", viewport=LAPTOP)
    page.locator(".checks summary").click()
    page.fill("[name=purpose]", f"Once {pause}")
    button = page.get_by_role("button", name="INT+INT")
    button.scroll_into_view_if_needed()
    page.evaluate("""pause => addEventListener("submit", ({ submitter }) => setTimeout(() => {
        const { x, y } = submitter.getBoundingClientRect();
        document.elementFromPoint(x + 9, y + 9).click();
        window.tappedTwice = true;
    }, pause), { once: true })""", pause)  # fmt: skip

    button.click()
    page.wait_for_function("() => window.tappedTwice")
    page.wait_for_timeout(1_000)

    expect(newest(page)).to_contain_text(f"Once {pause}")
    expect(page.locator(".latest .event", has_text=f"Once {pause}")).to_have_count(1)


def test_bad_input_gets_its_message_beside_the_field_and_stays(at_table):
    page = at_table("player4", "Teo", locale="es")
    field = page.get_by_label("Escribe una tirada")

    field.fill("FUE+DES+dos")
    field.press("Enter")
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(page.locator(".checks .joined .error")).to_contain_text("«dos» no es una característica")
    expect(field).to_have_value("FUE+DES+dos")

    field.fill("fue+des:8")
    field.press("Enter")
    expect(page.locator(".toast")).to_contain_text("contra 8")
    expect(page.locator(".checks .error")).to_have_count(0)


def test_dice_thrown_by_hand(at_table):
    page = at_table("player4", "Teo")
    page.locator("#menu summary").click()
    page.get_by_role("button", name="Roll my own dice").click()
    expect(page.locator(".checks [name=by_hand]")).to_be_attached()
    page.get_by_role("button", name="SPI+SPI").click()

    for second in ("13", "3"):
        page.fill("#face-1", "2")
        page.fill("#face-2", second)
        page.get_by_role("button", name="Go on").click()
        expect(page.locator("dialog[open] .error")).to_have_count(int(second == "13"))

    expect(newest(page)).to_contain_text("thrown by hand")
    expect(newest(page).locator(".die").first).to_have_text("2")


def test_undo_is_two_taps(at_table):
    gm = at_table("gm", "Teo")
    before = gm.input_value(HP)
    set_hp(gm, 1)

    gm.locator("#undo summary").click()
    gm.get_by_role("button", name="Undo this").click()

    expect(gm.locator(HP)).to_have_value(before)


def test_a_draft_survives_a_closed_tab_and_an_expired_login(at_table):
    page = at_table("player4")
    context, editor = page.context, page.table + "diary/new/"
    page.goto(editor)
    page.get_by_label("Title").fill("Unfinished")
    page.get_by_label("Text").fill("We had only just")
    page.close()

    page = context.new_page()
    page.goto(editor)
    expect(page.get_by_label("Text")).to_have_value("We had only just")
    page.get_by_label("Text").fill("We had only just begun.")
    context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Save the entry").click()
    sign_in(page, "player4")
    page.get_by_role("button", name="Save the entry").click()

    expect(page.locator(".leaf")).to_contain_text("We had only just begun.")
    page.wait_for_load_state()
    page.goto(editor)
    expect(page.get_by_label("Text")).to_have_value("")


def test_a_phone_that_loses_its_connection_says_so_and_catches_up(at_table):
    player, gm = at_table("player3", "Iria"), at_table("gm", "Iria")
    player.context.set_offline(True)
    expect(player.get_by_text("No connection.")).to_be_visible()
    set_hp(gm, 7)
    player.context.set_offline(False)

    expect(player.locator(HP)).to_have_value("7")
    expect(player.get_by_text("No connection.")).to_be_hidden()


def test_what_was_tapped_with_no_signal_can_be_sent_again_when_the_signal_returns(at_table, console_errors):
    player, gm = at_table("player3", "Iria"), at_table("gm", "Iria")
    player.context.set_offline(True)
    player.get_by_role("button", name="STR+DEX").click()
    player.wait_for_event("requestfailed", lambda request: "revision=" in request.url)
    set_hp(gm, 6)
    player.context.set_offline(False)

    expect(player.locator(HP)).to_have_value("6")
    expect(player.get_by_text("That did not go through.")).to_be_visible()
    player.get_by_role("button", name="Send it again").click()
    expect(newest(gm)).to_contain_text("STR")
    expect(player.get_by_text("That did not go through.")).to_be_hidden()
    console_errors.clear()


def test_a_tap_whose_reply_was_lost_is_not_rolled_twice_when_sent_again(at_table, console_errors):
    player = at_table("player3", "Iria")
    before = newest(player).get_attribute("data-key")
    player.route("**/do/**", lambda route: (route.fetch(), route.abort()), times=1)
    player.get_by_role("button", name="STR+DEX").click()
    expect(newest(player)).not_to_have_attribute("data-key", before)
    rolled = newest(player).get_attribute("data-key")

    with player.expect_response("**/do/**") as again:
        player.get_by_role("button", name="Send it again").click()

    player.reload()
    assert (again.value.status, newest(player).get_attribute("data-key")) == (200, rolled)
    console_errors.clear()


def test_the_till_follows_the_basket_which_outlasts_a_gift_of_gold(at_table, console_errors):
    player, gm = at_table("player1"), at_table("gm", "Maite")
    player.goto(player.table + "shop/")
    for _ in range(2):
        player.locator(".ware", has_text="Delicious ration").get_by_label("One more").click()
    expect(player.locator("#till")).to_contain_text("Total 140 G")

    gm.get_by_label("Gold").first.fill("200")
    gm.keyboard.press("Enter")
    expect(player.locator("#till")).to_contain_text("60 G left")
    player.get_by_role("button", name="Buy", exact=True).click()

    expect(gm.locator("#inventory")).to_contain_text("Delicious ration")
    expect(player.locator("#till")).not_to_contain_text("Total")
    assert console_errors == []


def test_the_button_that_haggles_holds_its_words_and_its_odds_on_a_phone(at_table):
    gm = at_table("gm", viewport={"width": 360, "height": 640})
    merchant = PICKS | {"name": "Inés", "traveller_class": "merchant"}
    token = gm.locator("[name=csrfmiddlewaretoken]").first.input_value()
    gm.request.post(gm.table + "do/traveller.create/", form=merchant | {"csrfmiddlewaretoken": token})
    gm.goto(gm.table + "shop/")

    gm.locator(".ware", has_text="Food").first.locator("input").fill("4")

    expect(gm.locator(".haggle .odds")).to_contain_text("%")
    assert gm.locator(".haggle").evaluate("(one) => one.scrollWidth <= one.clientWidth && one.offsetHeight < 80")
    gm.locator("#undo summary").click()
    gm.get_by_role("button", name="Undo this").click()
    expect(gm.locator(".haggle")).to_have_count(0)


def test_an_entry_is_pasted_saved_with_enter_and_found(at_table):
    gm = at_table("gm", viewport=LAPTOP)
    gm.goto(gm.table + "catalogues/herbs/new/")
    gm.get_by_text("Paste from a spreadsheet").click()
    gm.locator("[name=pasted]").fill("Moly\t40\twoods\theal d6")
    gm.get_by_role("button", name="Fill in the fields").click()
    expect(gm.locator("main [name=price]")).to_have_value("40")

    gm.locator("main [name=name]").press("Enter")

    expect(gm.get_by_text("1 entry has changed.")).to_be_visible()
    gm.get_by_label("Find by name").fill("mol")
    expect(gm.locator("#entries li")).to_contain_text(["Moly Price 40 · heal d6"])
    expect(gm.locator("#entries li")).to_have_count(1)


def test_a_scenes_draft_survives_a_reload_and_goes_once_it_is_saved(at_table):
    gm = at_table("gm")
    gm.get_by_role("link", name="A bell for Saltmere").click()
    gm.get_by_role("link", name="New scene").click()
    editor = gm.url
    gm.get_by_label("Title").fill("The way home")
    gm.get_by_label("Weather").select_option("snow")

    gm.reload()
    gm.get_by_role("button", name="Save").click()

    expect(gm.locator("article", has_text="6. The way home")).to_contain_text("Snow")
    gm.goto(editor)
    expect(gm.get_by_label("Title")).to_have_value("")


def test_a_spell_is_two_taps(at_table):
    page = at_table("player4", "Teo", locale="es")

    page.locator("#magic summary", has_text="Savia nueva").click()
    page.locator("#magic").get_by_role("button", name="Bruno").click()

    expect(page.locator(".toast")).to_contain_text("Teo lanza Savia nueva. Objetivo: Bruno.")
    expect(page.locator("#magic .offer[open]")).to_have_count(0)


def test_it_works_without_javascript(at_table):
    page = at_table("player1", java_script_enabled=False)
    page.get_by_role("button", name="Maite · March").click()
    expect(newest(page)).to_contain_text("Maite · march")

    page.locator("summary", has_text="Quick roll").click()
    page.get_by_label("Check").fill("d7")
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator(".error")).to_contain_text("There is no d7.")
    page.get_by_label("Check").fill("d8")
    page.get_by_role("button", name="Try again").click()
    expect(newest(page)).to_contain_text("Maite rolls")


def test_the_odds_follow_the_options_as_they_are_ticked(at_table, console_errors):
    page = at_table("player4", "Teo")
    page.get_by_label("Type a check").fill("d6+d6:8")
    expect(page.locator(".checks [data-region^=check] .odds")).to_contain_text("42%")

    page.fill(".checks [name=target]", "8")
    odds = page.locator(".taps button", has_text="INT+INT").locator(".odds b")
    plain = odds.inner_text()
    page.locator(".checks summary").click()
    page.locator(".checks [name=mind]").check()

    expect(odds).not_to_have_text(plain)
    assert console_errors == []


def press_by_keyboard(page, words):
    """Tabs on to a control and presses it. Each stop on the way must be seen to have the focus."""
    expect(page.locator(".settling")).to_have_count(0)
    for _ in range(30):
        page.keyboard.press("Shift+Tab" if words in BEHIND else "Tab")
        text, visible = page.evaluate(FOCUS)
        assert visible, text
        if words in text:
            return page.keyboard.press("Enter")
    raise AssertionError(f"{words} is too far for a keyboard")


def test_fights_are_played_by_keyboard_and_each_result_is_heard_once_and_covers_nothing(at_table):
    gm = at_table("gm", viewport={"width": 360, "height": 480})
    gm.goto(gm.table + "fight/new/")
    gm.fill("main [name=typed]", "wolf")
    gm.keyboard.press("Enter")
    expect(gm.locator("#turn")).to_be_visible()

    for name, game in installed_games().items():
        campaign, moves = str(game.demo.title), kits()[name].keyed_moves
        gm.goto("/")
        gm.goto(gm.locator("main a", has_text=campaign).first.get_attribute("href") + "fight/")
        press_by_keyboard(gm, "Skip to the content")
        for *controls, result in moves:
            for words in controls:
                press_by_keyboard(gm, words)
            expect(gm.locator("#spoken")).to_contain_text(result)
            expect(gm.locator(".toast")).to_be_in_viewport(ratio=0.99)
            assert gm.locator(NEVER_COVERED).evaluate_all(COVERED) == []
            assert gm.locator(".toast .events").evaluate("(box) => box.clientHeight >= Math.min(box.scrollHeight, 56)")
            expect(gm.locator("main :focus")).to_be_visible()
        heard = gm.locator("#spoken p").all_text_contents()
        gm.evaluate(REFRESH)
        assert gm.locator("#spoken p").all_text_contents() == heard
        assert gm.locator("[aria-live], [role=log], [role=status]").count() == 1
