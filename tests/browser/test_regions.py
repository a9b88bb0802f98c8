"""A page that is kept up by partial replies."""

from playwright.sync_api import expect

from tests.browser.touching import newest

# Each element with the attributes that the server gave it, and the text. Odds come later, by a request of their own.
OUTLINE = """() => {
    const live = document.getElementById("live").cloneNode(true);
    for (const odds of live.querySelectorAll("[data-keep]")) odds.replaceChildren();
    live.querySelector("#unread")?.remove(); // it stays for as long as the page is open
    const own = /^(data-(poll|command-key|csrf-token|swapped)|open|tabindex|class)$/;
    const token = (one, name) => name === "value" && ["key", "csrfmiddlewaretoken"].includes(one.name);
    const attributes = (one) => [...one.attributes].filter(({ name }) => !own.test(name) && !token(one, name));
    const described = (one) => one.tagName + attributes(one).map(({ name, value }) => ` ${name}=${value}`).sort();
    return [...[...live.querySelectorAll("*")].map(described), ...live.textContent.split(/\\s+/)];
}"""


def assert_as_if_reloaded(page):
    kept = page.evaluate(OUTLINE)
    page.reload()
    assert page.evaluate(OUTLINE) == kept


def set_figure(page, label, value):
    with page.expect_response("**/do/sheet.set/") as sent:
        page.locator("#vitals").get_by_label(label, exact=True).fill(value)
        page.keyboard.press("Enter")
    expect(newest(page)).to_contain_text(value)
    return sent.value.text()


def test_an_edit_brings_only_its_regions_and_the_other_pages_follow(at_table):
    player = at_table("player1")
    player.locator("#party .card", has_text="player1").click()
    gm = at_table("gm", player.locator(".sheet-head h1").inner_text())
    gm.locator("#secret-notes > details > summary").click()
    gm.locator("#secret-notes textarea").fill("Half a thought")

    reply = set_figure(player, "Gold", "4321")

    assert ('value="4321"' in reply, "Add an item" in reply, len(reply) < 15_000) == (True, False, True)
    expect(gm.locator("#vitals").get_by_label("Gold", exact=True)).to_have_value("4321")
    expect(gm.locator("#secret-notes textarea")).to_have_value("Half a thought")
    assert_as_if_reloaded(player)


def test_the_same_tap_twice_counts_twice_though_its_form_is_not_sent_again(at_table):
    player = at_table("player1")
    player.locator("#free-dice [name=dice]").evaluate("(field) => (field.defaultValue = '1d6')")  # with nothing typed
    latest = newest(player)
    for _ in range(3):
        before = latest.get_attribute("data-key")
        with player.expect_response("**/do/dice/") as sent:
            player.locator("#free-dice form").evaluate("(form) => form.requestSubmit()")
        expect(latest).not_to_have_attribute("data-key", before)

    assert 'id="free-dice"' not in sent.value.text()


def test_a_region_that_a_reply_wrongly_left_out_is_fetched(at_table):
    """As when another reply changed it while this one was on its way."""
    player = at_table("player1")
    player.locator("#party .card", has_text="player1").click()
    player.evaluate("""addEventListener("htmx:beforeSwap", () => {
        document.querySelector("[data-region=skills]").remove();
    }, { once: true })""")

    set_figure(player, "Gold", "987")

    expect(player.locator("#skills")).to_be_visible()
    expect(player.locator("#live template[data-region]")).to_have_count(0)


def test_a_stale_region_inside_one_that_was_left_out_is_fetched(at_table):
    player = at_table("player1")
    player.locator("#party .card", has_text="player1").click()
    player.evaluate("""addEventListener("htmx:beforeSwap", () => {
        const stats = document.querySelector("[data-region=stats]");
        stats.dataset.digest = "0123456789";
        stats.replaceChildren();
    }, { once: true })""")

    set_figure(player, "Gold", "987")

    expect(player.locator(".stats")).to_be_visible()


def test_a_sheet_hides_the_forms_that_its_figures_rule_out(at_table):
    player = at_table("player4")
    player.locator("#party .card", has_text="player4").click()
    spell = player.locator("#magic .offer", has_text="Rising sap")
    spell.locator("> summary").click()
    spell.get_by_text("Concentration and help").click()
    target, tick = spell.get_by_role("button", name="Bruno"), spell.get_by_label("Spend a fumble point")

    for label, value, hidden, said in (
        ("HP", "0", [target, player.locator(".checks")], "no state to do that"),
        ("MP", "1", [target], "does not have the MP"),
        ("Fumble points", "0", [tick], "Concentrate"),
    ):
        set_figure(player, label, "5")
        expect(tick).to_be_visible()
        set_figure(player, label, value)
        expect(spell.get_by_text(said)).to_be_visible()
        assert not any(one.is_visible() for one in hidden)
        set_figure(player, label, "4")

    expect(target).to_be_visible()
    assert_as_if_reloaded(player)


def test_a_fold_that_changed_while_closed_is_fetched_when_opened_or_when_the_signal_returns(at_table):
    player = at_table("player2")
    player.locator("#party .card", has_text="player2").click()
    fold, favourite = player.locator("#describe"), player.locator("#describe [name=favourite]")
    fold.locator("> summary").click()
    favourite.fill("A tin whistle")
    fold.get_by_role("button", name="Save").click()
    expect(fold.locator("[data-stub]")).to_be_attached()

    player.context.set_offline(True)
    fold.locator("> summary").click()
    expect(fold).to_contain_text("Loading")
    player.context.set_offline(False)

    expect(favourite).to_have_value("A tin whistle")


def test_a_fold_that_is_opened_while_a_reply_is_on_its_way_keeps_what_is_typed(at_table):
    player = at_table("player3")
    player.locator("#party .card", has_text="player3").click()
    gm = at_table("gm", player.locator(".sheet-head h1").inner_text())
    held = []
    player.route(player.url, lambda route: held.append(route), times=1)
    with player.expect_request(player.url):
        gm.locator("#describe > summary").click()
        gm.locator("#describe [name=favourite]").fill("A brass key")
        gm.locator("#describe").get_by_role("button", name="Save").click()

    player.locator("#describe > summary").click()
    player.locator("#describe [name=name]").fill("Half a name")
    held[0].continue_()

    expect(player.locator("#describe [name=favourite]")).to_have_value("A brass key")
    expect(player.locator("#describe [name=name]")).to_have_value("Half a name")


def test_a_reply_is_merged_though_its_form_has_left_the_page(at_table):
    """As when another reply took the form away while this one was on its way."""
    player = at_table("player1")
    player.locator("#party .card", has_text="player1").click()
    player.evaluate("""addEventListener("htmx:beforeSend", ({ target }) => {
        setTimeout(() => target.remove());
    }, { once: true })""")

    set_figure(player, "Gold", "654")

    assert player.locator("#live, .skip").count() == 2


def test_regions_come_and_go_with_a_fight(at_table):
    gm, player = at_table("gm"), at_table("player2")
    gm.goto(gm.table + "fight/new/")
    gm.locator("[name=typed]").fill("2 wolf")
    gm.locator("[name=typed]").evaluate("(field) => field.form.requestSubmit()")
    gm.get_by_role("button", name="Roll everyone's initiative").click()
    expect(player.locator("#turn .step-head")).to_contain_text("Round 1")
    assert_as_if_reloaded(player)

    for _ in range(2):
        before = newest(gm).get_attribute("data-key")
        gm.locator("#undo summary").click()
        gm.get_by_role("button", name="Undo this").click()
        expect(newest(gm)).not_to_have_attribute("data-key", before)
    expect(player.locator(".latest .event.undone")).to_have_count(2)
    expect(player.locator("#party .card").first).to_be_visible()
    assert_as_if_reloaded(player)
    assert_as_if_reloaded(gm)
