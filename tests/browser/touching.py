"""Finding a control by its words, and using it."""


def _ready(page):
    """A page that has just opened may not have run its scripts yet, and they replace some controls, such as pins."""
    page.wait_for_load_state("domcontentloaded")
    return page


def fold(page, words):
    _ready(page).locator("main summary", has_text=words).first.click()


def press(page, name, **options):
    _ready(page).locator("main").get_by_role("button", name=name, **options).first.click()


def tap(page, name):
    """A button or a link, anywhere on the page."""
    _ready(page).get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def start_afresh(gm):
    fold(gm, "End the fight")
    press(gm, "Called off")
    gm.get_by_role("link", name="Start a fight").click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def newest(page):
    """The newest result: the last of a stream, or the first of the log beside any other page."""
    return page.locator(".timeline .event").last.or_(page.locator("aside.latest .event").first)
