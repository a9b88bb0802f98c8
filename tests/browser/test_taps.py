"""What the commonest tasks cost, in taps. Opening a fold counts, and so does confirming. Typing does not."""

from collections import Counter
from functools import partial

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.touching import fold, newest, tap
from tests.server import DEMO_PASSWORD, serving_quickly

TAPS = {
    "from an invitation to a finished traveller": 15,  # the longest: a farmer who casts spells, with two d8 and a role
    "a prepared fight onto the board": 1,
    "a plain attack": 2,
    "undoing a mistake": 2,
    "a player's day, making camp too": 3,
    "a player's day, with standing orders": 0,
    "the GM's day alone, with new weather": 3,
}
FIRST_EVENING = {
    "from a new campaign to the GM's first roll": 4,
    "from an invitation to playing a ready-made character": 2,
    "showing a picture to the table": 2,
    "posting and acting, beyond the action's own tap": 1,  # the one that opens the composer
    "narrating and going on, beyond the action's own tap": 1,
    "from the map to a journey under way": 3,  # the last agrees to give up the journey that was planned
}
# The browser does the counting, and keeps its count from page to page.
COUNTING = """addEventListener("pointerdown", () => sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1, true)"""


def counted(counts, task, page, *steps):
    before = page.evaluate("Number(sessionStorage.taps ?? 0)")
    for step in steps:
        step()
    counts[task] += page.evaluate("Number(sessionStorage.taps ?? 0)") - before


def pick(page, **picks):
    for field, value in picks.items():
        page.locator(f"[name={field}][value='{value}']").click()


def act(page, words):
    """Tap, and wait until the page shows what came of it."""
    latest = newest(page)
    key = latest.get_attribute("data-key")
    tap(page, words)
    expect(latest).not_to_have_attribute("data-key", key)


def reach(step, *pages):
    for page in pages:
        expect(page.locator("#day")).to_have_attribute("data-step", step)


def sign_up(page, name):
    for field, value in {"username": name, "password": DEMO_PASSWORD, "again": DEMO_PASSWORD}.items():
        page.fill(f"[name={field}]", value)
    tap(page, "Create the account")


def join(page):
    sign_up(page, "ana")
    tap(page, "Create your traveller")
    page.fill("[name=name]", "Olmo")
    pick(page, traveller_class="farmer", side_job="hunt", archetype="magic", seasons="spring")
    for index in range(2):
        page.locator("[name=spells]").nth(index).click()
    pick(page, str=8, spi=8, dex=4, int=4, weapon="polearm")
    pick(page, roles="chronicler")
    tap(page, "Join the party")
    expect(page.locator("h1")).to_have_text("Olmo")
    expect(page.get_by_text("something left to choose")).to_have_count(0)


def new_campaign(gm):
    """Returns the invitation."""
    gm.goto("/accounts/signup/")
    sign_up(gm, "marta")
    gm.get_by_label("Name of the campaign").fill("The Salt Road")
    tap(gm, "Create the campaign")
    return gm.get_by_label("Link to join as: Player").input_value()


def set_the_table(gm):
    """A route, a prepared fight, and a traveller of the GM's for the roles that a day needs. Returns the invitation."""
    invitation = new_campaign(gm)
    table = gm.url
    gm.goto(table + "party/new/")
    gm.fill("[name=name]", "Wren")
    pick(gm, traveller_class="merchant", archetype="technical", weapon="blade", pack="muleteer")
    pick(gm, roles="guide")
    pick(gm, roles="quartermaster")
    tap(gm, "Join the party")
    expect(gm.locator("h1")).to_have_text("Wren")
    gm.goto(table + "fight/prepare/")
    gm.fill("[name=typed]", "2 × moss boar")
    tap(gm, "Save")
    expect(gm.locator("#prepared li")).to_have_count(1)
    gm.goto(table + "journey/plan/")
    for field, value in {"origin": "Applewick", "destination_name": "Saltmere", "km_0": "200"}.items():
        gm.fill(f"[name={field}]", value)
    gm.select_option("[name=terrain_0]", "grassland")
    tap(gm, "Save the route")
    expect(gm.locator(".route")).to_be_visible()
    gm.goto(table)
    return invitation


def fight(count, gm, ana):
    count("a prepared fight onto the board", gm, partial(act, gm, "2 × Moss boar"))
    expect(gm.locator("#board .enemies .token")).to_have_count(2)
    act(gm, "Roll everyone's initiative")
    while gm.locator("#turn h2").inner_text() != "Olmo":
        act(gm, "Pass")
    expect(ana.locator("#turn h2")).to_have_text("Olmo")
    count("a plain attack", ana, ana.locator("[data-key=attack] > summary").click, partial(act, ana, "Creature B"))
    expect(newest(gm)).to_contain_text("Olmo attacks Creature B")
    count("undoing a mistake", gm, gm.locator("#undo summary").click, partial(act, gm, "Undo this"))
    expect(gm.locator("#turn h2")).to_have_text("Olmo")
    gm.locator("#end-fight summary").click()
    act(gm, gm.locator("#end-fight button").last.inner_text())


def players_day(count, gm, ana):
    act(gm, "Begin the day's travel")
    for step in ("Health", "March", "Camp"):
        reach(step.lower(), ana)
        count("a player's day, making camp too", ana, partial(act, ana, f"Olmo · {step}"))
        if step != "Camp":
            expect(gm.get_by_role("button", name=f"Olmo · {step}")).to_have_count(0)
            act(gm, "Roll this step")  # which also makes any choice that the dice have brought
        if step == "March":
            act(gm, "Roll this step")
            act(gm, "On to supper")
    reach("night", gm, ana)


def day_under_orders(gm, ana):
    act(gm, "Begin the day's travel")
    act(gm, "Roll this step")
    reach("march", ana)
    expect(ana.locator(".latest .event", has_text="standing orders").last).to_contain_text("Olmo · march")
    act(gm, "Rest of the day")
    reach("night", ana)


def test_the_commonest_tasks_take_few_taps(open_browser, console_errors, tmp_path):
    counts = Counter()
    count = partial(counted, counts)
    with serving_quickly(tmp_path) as url:
        gm, ana = open_browser(url, LAPTOP), open_browser(url, {"width": 360, "height": 740}, has_touch=True)
        for page in (gm, ana):
            page.add_init_script(COUNTING)
        ana.goto(set_the_table(gm))
        count("from an invitation to a finished traveller", ana, partial(join, ana))
        ana.goto(gm.url)
        expect(gm.locator(".card")).to_have_count(2)

        fight(count, gm, ana)
        players_day(count, gm, ana)

        day = (partial(act, gm, words) for words in ("Begin the day's travel", "Rest of the day"))
        count("the GM's day alone, with new weather", gm, partial(pick, gm, weather="mist"), *day)
        expect(ana.locator("#day .step-head")).to_contain_text("mist")
        reach("night", gm, ana)

        tap(ana, "Declare day 3")
        pick(ana, repeat="always")
        tap(ana, "Declare")
        expect(gm.locator("#orders summary")).to_contain_text("(1)")
        expect(ana.locator("#orders-panel")).to_contain_text("standing orders")
        count("a player's day, with standing orders", ana, partial(day_under_orders, gm, ana))

    assert (dict(counts), console_errors) == (TAPS, [])


def write_and_act(count, task, page, words, action):
    """The action's own tap is not counted."""
    box = page.locator("#composer textarea")
    count(task, page, box.click, partial(box.fill, words))
    act(page, action)
    expect(page.locator("#scroller")).to_contain_text(words)


def test_a_first_evening_takes_few_taps(open_browser, console_errors, tmp_path):
    counts = Counter()
    count = partial(counted, counts)
    with serving_quickly(tmp_path) as url:
        gm, ana = open_browser(url, LAPTOP), open_browser(url, {"width": 360, "height": 740}, has_touch=True)
        for page in (gm, ana):
            page.add_init_script(COUNTING)
        ana.goto(new_campaign(gm))
        first_roll = partial(count, "from a new campaign to the GM's first roll", gm)
        first_roll(partial(tap, gm, "Start with this adventure"), gm.locator("#first-steps ol").wait_for)

        joining = partial(sign_up, ana, "ana"), partial(tap, ana, "Play Iria")
        count("from an invitation to playing a ready-made character", ana, *joining)
        expect(gm.locator("#first-steps .chip")).to_have_text("ana · Iria")
        first_roll(partial(act, gm, "Play the first scene"))

        count(
            "showing a picture to the table",
            gm,
            gm.locator("#first-steps img").click,
            partial(tap, gm, "Show everyone"),
        )
        expect(ana.locator(".handout img")).to_be_visible()
        tap(gm, "Put it away")
        expect(ana.locator(".handout img")).to_have_count(0)

        first_roll(partial(act, gm, "Ask everyone to roll"), partial(act, gm, "Roll for Maite"))
        expect(newest(ana)).to_contain_text("Maite")
        write_and_act(count, "posting and acting, beyond the action's own tap", ana, "I sing for it.", "Roll for Iria")
        expect(newest(gm)).to_contain_text("Iria")

        gm.get_by_role("link", name="Map", exact=True).click()
        gm.locator(".map-live .map-pin").first.wait_for(state="attached")
        setting_out = (partial(tap, gm, words) for words in ("The Heron Inn", "Set out", "Go on"))
        count("from the map to a journey under way", gm, *setting_out, gm.locator("#route").wait_for)
        expect(gm.locator("#route")).to_contain_text("The Heron Inn")

        fold(gm, "Hold the day")
        pick(gm, holds="health")
        act(gm, "Begin the day's travel")
        act(gm, "Roll this step")
        write_and_act(count, "narrating and going on, beyond the action's own tap", gm, "Larks.", "Go on with the day")
        reach("march", ana)

    assert (dict(counts), console_errors) == (FIRST_EVENING, [])
