"""Writing a post with the editor's tools on a phone, and reading its spoiler without JavaScript."""

import base64

from playwright.sync_api import expect

from tests.web.inputs import picture

PASTE = """(area, data) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], "map.png"));
  area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  area.form.querySelector(".primary").click();
}"""


def test_a_post_takes_a_mention_dice_a_spoiler_and_a_picture_that_is_still_on_its_way(at_table, console_errors):
    page = at_table("player1")
    text = page.get_by_label("Your post")
    text.press_sequentially("Run, @bru")
    expect(page.locator("#suggestions > *")).to_have_text(["Bruno player2"])
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Insert dice").click()
    page.get_by_role("option", name="2d6").click()
    page.locator(".more-marks summary").click()
    page.get_by_role("button", name="spoiler").click()
    page.keyboard.type("a wolf")
    page.keyboard.press("End")
    expect(text).to_have_value("Run, @Bruno [[2d6]]||a wolf||")
    text.evaluate(PASTE, base64.b64encode(picture().read()).decode())
    expect(page.locator(".post .picture img")).to_be_visible()
    expect(text).to_have_value("")

    post = at_table("player2", java_script_enabled=False).locator(".post").last
    expect(post.locator(".mention.own")).to_have_text("@Bruno")
    expect(post.locator(".inline-roll")).to_contain_text(" = ")
    expect(post.get_by_text("a wolf")).to_be_hidden()
    post.get_by_label("Spoiler").press("Space")
    expect(post.get_by_text("a wolf")).to_be_visible()
    assert console_errors == []
