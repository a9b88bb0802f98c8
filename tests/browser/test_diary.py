"""Writing a rich entry on a phone, with JavaScript and without."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.conftest import sign_in


@pytest.fixture
def editor(at_table):
    def sit(username, **options):
        page = at_table(username, **options)
        page.goto(page.url + "diary/new/")
        return page

    return sit


def map_file():
    data = io.BytesIO()
    Image.new("RGB", (900, 600), "teal").save(data, "JPEG")
    return {"name": "map.jpg", "mimeType": "image/jpeg", "buffer": data.getvalue()}


def add_picture(page, caption):
    page.locator("summary", has_text="Pictures").click()
    page.set_input_files("[name=pictures]", map_file())
    page.get_by_label("Caption").fill(caption)
    page.get_by_role("button", name="Add the picture").click()


def test_names_and_pictures_go_where_the_cursor_is_and_a_draft_keeps_the_details(editor, console_errors):
    page = editor("gm")
    text = page.get_by_label("Text")
    page.get_by_label("Title").fill("Fog")
    text.press_sequentially("We reached [[salt")
    expect(page.locator("#suggestions > *")).to_have_text(["Saltmere"])
    page.get_by_role("option", name="Saltmere").click()
    page.keyboard.type(" with the mule")
    for _ in "the mule":
        page.keyboard.press("Shift+ArrowLeft")
    page.get_by_role("button", name="Insert a link").click()
    page.get_by_role("option", name="Duchess").click()
    page.keyboard.type(". [[ferrym\n")
    page.locator("summary", has_text="who was there").click()
    page.get_by_label("Teo").select_option("aside")
    page.reload()
    expect(text).to_have_value("We reached [[Saltmere]] with [[Duchess|the mule]]. {{[[The ferryman]]}}")

    text.press("Control+Home")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Add a picture").click()
    assert chooser.value.element.evaluate("input => input.isConnected")  # an iPhone needs that
    chooser.value.set_files(map_file())
    expect(text).to_have_value(re.compile(r"^!\[\]\(img:\w+\)\n\nWe reached"))
    page.get_by_label("Title").press("Enter")

    expect(page.locator(".leaf header")).to_contain_text("Set aside: Teo")
    expect(page.locator(".leaf figure img")).to_have_js_property("naturalWidth", 900)
    page.get_by_role("link", name="the mule").click()
    expect(page.locator("#mentions")).to_contain_text("Fog")
    assert console_errors == []


def test_a_secret_pages_name_goes_in_a_secret_unless_only_gms_read_the_text(editor):
    page = editor("gm")
    page.goto(page.url.replace("diary/new/", "diary/pages/new/"))
    text = page.get_by_label("Description")

    for audience, written in (("some", "{{[[The ferryman]]}}"), ("on", "[[The ferryman]]")):
        page.get_by_label("Who sees it").select_option(audience)
        text.fill("")
        text.press_sequentially("[[ferrym")
        page.get_by_role("option", name="The ferryman").click()
        expect(text).to_have_value(written)


def test_signing_out_discards_the_drafts_of_that_account_and_of_no_other(editor):
    page = editor("player1")
    address = page.url
    page.get_by_label("Text").fill("Left by an expired sign-in")
    page.goto("/accounts/delete/")
    page.get_by_role("button", name="Delete my account for good").click()
    expect(page.locator(".error")).to_be_visible()  # no password, so they have not left
    page.wait_for_load_state()
    page.context.clear_cookies(name="sessionid")
    page.goto(address)
    sign_in(page, "gm")
    expect(page.get_by_label("Text")).to_have_value("")
    page.wait_for_load_state()
    page.get_by_label("Text").fill("{{A secret}}")

    page.locator("#menu summary").click()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("button", name="Discard them and sign out").click()

    page.wait_for_url("**/accounts/login/")
    kept = page.evaluate("Object.values(localStorage).map((draft) => JSON.parse(draft).text)")
    assert kept == ["Left by an expired sign-in"]


def test_it_works_without_javascript(editor):
    page = editor("player1", java_script_enabled=False)
    page.get_by_label("Title").fill("Rain")
    page.get_by_label("Text").fill("[[Odo]] fed [[Duchess]]")
    add_picture(page, "Supper")
    page.get_by_role("button", name="Save the entry").click()
    expect(page.locator(".leaf .prose")).to_have_text("Odo fed Duchess Supper")

    page.get_by_role("link", name="Odo").click()
    page.get_by_role("button", name="Save the page").click()

    expect(page.locator("#mentions")).to_contain_text("Rain")
