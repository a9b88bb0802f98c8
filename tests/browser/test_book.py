"""A visitor takes the published book home."""

from playwright.sync_api import expect


def test_the_downloaded_book_opens_offline_and_asks_for_nothing(at_table, open_browser, tmp_path, console_errors):
    gm = at_table("gm")
    gm.goto(gm.table + "diary/")
    gm.get_by_role("link", name="Book", exact=True).click()
    gm.get_by_role("link", name="Publish").click()
    gm.get_by_role("button", name="Publish").click()
    link = gm.get_by_label("Public link").input_value()
    gm.add_init_script("print = () => (document.title = `Printed ${document.querySelectorAll('#entry-1').length}`)")
    gm.goto(link)
    gm.keyboard.press("Control+p")
    expect(gm).to_have_title("Printed 1")

    visitor, file = open_browser(link, java_script_enabled=False), tmp_path / "book.html"
    visitor.goto(link)
    visitor.get_by_role("link", name="Print or download").click()
    with visitor.expect_download() as download:
        visitor.get_by_role("button", name="HTML").click()
    download.value.save_as(file)

    home, requests = open_browser(link, offline=True), []
    home.on("request", lambda request: requests.append(request.url))
    home.goto(file.as_uri())
    home.get_by_role("link", name="A bell for Saltmere").click()
    home.locator("#entry-1").get_by_role("link", name="Duchess").click()

    expect(home.get_by_role("heading", name="Duchess")).to_be_in_viewport()
    assert set(home.evaluate("[...document.images].map(image => image.naturalWidth > 0)")) == {True}
    assert home.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))") == ["loaded"] * 2
    assert home.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert [url for url in requests if not url.startswith("data:")] == [file.as_uri()]
    assert console_errors == []
