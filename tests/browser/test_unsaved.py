"""Nothing typed is lost, and nothing unsaved passes for saved."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.touching import newest

HP = "form.figure:has([name=figure][value=hp])"


def visit(page, path):
    page.goto(page.table + path)
    return page


def another_tab(page, path):
    tab = page.context.new_page()
    tab.table = page.table
    return visit(tab, path)


def drafts(page):
    return page.evaluate("Object.keys(localStorage).filter((name) => name.includes('.draft.')).length")


def own_sheet(at_table, username="gm"):
    return at_table(username, sheet="Maite")


def test_a_figure_typed_offline_stays_marked_and_is_sent_later(at_table):
    page = own_sheet(at_table)
    box = page.locator(f"{HP} [name=value]")
    page.context.set_offline(True)

    box.fill("3")
    box.press("Enter")
    expect(page.locator(HP)).to_contain_text("Not saved yet")
    page.context.set_offline(False)

    expect(page.locator(HP)).not_to_contain_text("Not saved")
    expect(box).to_have_attribute("value", "3")
    assert drafts(page) == 0


def test_a_figure_that_was_never_sent_comes_back_marked(at_table):
    page = own_sheet(at_table)
    page.route("**/do/**", lambda route: route.abort())
    page.locator(f"{HP} [name=value]").fill("4")

    page.reload()

    expect(page.locator(f"{HP} [name=value]")).to_have_value("4")
    expect(page.locator(HP)).to_contain_text("Not saved.")
    page.get_by_role("button", name="Leave it as it was").click()
    expect(page.locator(f"{HP} [name=value]")).not_to_have_value("4")
    assert drafts(page) == 0


def test_a_figure_whose_question_is_declined_goes_back(at_table):
    page = own_sheet(at_table, "player1")
    box = page.locator(f"{HP} [name=value]")
    saved = box.input_value()
    box.fill("-50")
    box.press("Enter")

    page.locator("dialog").get_by_role("link", name="Cancel").click()

    expect(box).to_have_value(saved)


def test_a_half_filled_creation_form_survives_a_reload_in_every_game(at_table):
    page = at_table("gm")
    page.goto("/")
    tables = [link.get_attribute("href") for link in page.locator("a.shelf").all()]
    assert len(tables) == len(settings.GAMES)

    for table in tables:
        page.goto(f"{table}party/new/")
        page.locator("main [name=name]").fill("Half made")
        options = page.locator("main label.option")
        if options.count():
            options.nth(1).click()

        page.reload()

        expect(page.locator("main [name=name]")).to_have_value("Half made")
        if options.count():
            expect(options.nth(1).locator("input")).to_be_checked()
        page.get_by_role("button", name="Discard it").click()
        expect(page.locator("main [name=name]")).to_have_value("")
    assert drafts(page) == 0


def test_an_entrys_draft_comes_back_and_is_joined_to_what_another_tab_saved(at_table):
    page = visit(at_table("gm", viewport=LAPTOP), "catalogues/spells/")
    path = page.locator("#entries a").first.evaluate("link => link.href").removeprefix(page.table)
    visit(page, path).locator("main [name=name]").fill("Mine")
    other = another_tab(page, path)
    other.locator("[name=cost]").fill("77")
    other.get_by_role("button", name="Save", exact=True).click()
    expect(other.locator("#messages")).to_be_visible()

    page.reload()

    expect(page.get_by_text("Your unsaved text is back.")).to_be_visible()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#entries li", has_text="Mine")).to_contain_text("MP 77")


def test_house_rules_are_kept_through_a_refusal_and_forgotten_once_saved(at_table):
    page = visit(at_table("gm"), "house-rules/")
    page.get_by_text("Journeys and health").click()
    figure = page.locator("#house-rules .settings input").first
    usual = figure.input_value()
    figure.fill("-77777")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Nothing is saved yet")).to_be_visible()

    visit(page, "house-rules/")
    expect(figure).to_have_value("-77777")
    figure.fill(usual)
    page.locator("#house-rules [open] [type=checkbox]").first.click()
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("button", name="Go on").click()  # the rule bears on the sheets

    expect(page.locator("#messages")).to_be_visible()
    page.wait_for_load_state()
    assert drafts(page) == 0


def test_two_tabs_have_a_draft_each_and_both_come_back_after_closing(at_table):
    page = at_table("player1")
    tabs = [another_tab(page, "diary/new/")]
    tabs[0].get_by_label("Title").fill("First")
    tabs.append(another_tab(page, "diary/new/"))
    expect(tabs[1].get_by_role("button", name="Bring it here")).to_be_visible()
    expect(tabs[1].get_by_label("Title")).to_have_value("")
    tabs[1].get_by_label("Title").fill("Second")

    def shown(tabs):
        return {tab.get_by_label("Title").input_value(): tab.locator("[name=uuid]").input_value() for tab in tabs}

    before = shown(tabs)
    for tab in tabs:
        tab.reload()
    assert list(shown(tabs).items()) == list(before.items())
    assert len(set(before.values())) == 2

    for tab in tabs:
        tab.close()
    page.wait_for_function("() => Object.values(localStorage).every((draft) => !JSON.parse(draft)[' open'])")
    assert shown([another_tab(page, "diary/new/") for _ in range(2)]) == before


def test_signing_out_asks_first(at_table):
    page = visit(at_table("player2"), "diary/new/")
    page.get_by_label("Title").fill("Unsaved")
    page.locator("#menu summary").click()

    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("button", name="Cancel").click()
    assert drafts(page) == 1

    page.locator("#menu summary").click()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("button", name="Discard them and sign out").click()
    page.wait_for_url("**/accounts/login/")
    assert drafts(page) == 0


def test_what_is_typed_while_a_reply_is_on_its_way_stays(at_table):
    page, held = at_table("player3"), []
    page.locator("#free-dice summary").click()
    page.route("**/do/dice/", lambda route: held.append(route), times=1)
    page.locator("#free-dice [name=dice]").fill("7d7")
    page.locator("#free-dice button").click()
    page.locator("#free-dice [name=purpose]").fill("Typed meanwhile")

    held[0].continue_()

    expect(newest(page)).to_contain_text("d7")
    expect(page.locator("#free-dice [name=purpose]")).to_have_value("Typed meanwhile")


@pytest.mark.parametrize(("with_file", "timeout"), [(True, 0), (False, 30_000)])
def test_an_upload_has_no_time_limit(at_table, with_file, timeout):
    page = own_sheet(at_table)
    page.evaluate("addEventListener('htmx:beforeSend', ({ detail }) => (window.limit = detail.xhr.timeout))")
    form = page.locator("form:has([type=file])") if with_file else page.locator(HP)
    if with_file:
        form.locator("[type=file]").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"no"})

    form.evaluate("(form) => form.requestSubmit()")

    assert page.evaluate("window.limit") == timeout
