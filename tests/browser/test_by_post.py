"""Four players who are never online together: each visit is a new browser, closed before the next opens."""

import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE, sign_in
from tests.browser.touching import fold, newest, press
from tests.server import ANDANZAS, environment, serving_the_demo

PLAYERS = {"player1": "Maite", "player2": "Bruno", "player3": "Iria", "player4": "Teo"}


@pytest.fixture
def server(chromium, tmp_path_factory, tmp_path):
    """One for each test, so that the demo's road and rations are enough whatever the dice do."""
    with serving_the_demo(tmp_path_factory, tmp_path, "--workers=2") as url:
        yield url


@pytest.fixture
def visit(open_browser, server):
    @contextmanager
    def one(username):
        page = open_browser(server, **{"viewport": LAPTOP} if username == "gm" else {})
        page.goto("/accounts/login/")
        sign_in(page, username)
        page.home = page.title()
        page.locator("main a.shelf", has_text="The Road to Saltmere").click()
        page.wait_for_url("**/c/*/")
        yield page
        page.context.close()

    return one


def declare(page, link, choose=lambda: None):
    page.get_by_role("link", name=link).click()
    choose()
    press(page, "Declare", exact=True)
    page.wait_for_url("**/c/*/")


def open_a_new_day(gm):
    press(gm, "Rest of the day")
    expect(gm.locator("#day")).to_have_attribute("data-step", "night")
    # Nobody is to be too hurt to act, whatever the dice have done so far.
    table = gm.url
    for url in gm.locator("#party .card").evaluate_all("cards => cards.map((card) => card.href)"):
        gm.goto(url)
        gm.fill("#vitals .hp input[name=value]", gm.get_attribute("#vitals .hp progress", "max"))
        with gm.expect_response(lambda response: response.request.method == "POST"):
            gm.keyboard.press("Enter")
    gm.goto(table)
    press(gm, "Begin the day's travel")
    expect(gm.locator("#day")).to_have_attribute("data-step", "health")


def test_a_whole_day_costs_each_player_one_visit(visit, console_errors):
    with visit("gm") as gm:
        open_a_new_day(gm)

    for username in PLAYERS:
        with visit(username) as page:
            assert page.home.startswith(("(1)", "(2)", "(3)", "(4)"))  # each demo campaign may be waiting
            expect(page.locator("#day")).to_have_attribute("data-step", "health")
            volunteers = page.get_by_label("I volunteer to make camp")
            declare(page, "Declare day", volunteers.check if username == "player2" else lambda: None)

    with visit("gm") as gm:
        expect(gm.locator("#day")).to_have_attribute("data-step", "night")
        expect(gm.locator("#orders-panel .waits")).to_contain_text("The GM · the dawn of day")
        expect(newest(gm)).to_contain_text("declared ahead")
        expect(newest(gm)).to_contain_text("Bruno · camp")
        expect(gm.locator("#missed")).to_be_visible()
    assert console_errors == []


def test_the_toast_shows_ones_own_result_and_not_the_declared_moves_that_follow_it(visit):
    with visit("gm") as gm:
        open_a_new_day(gm)
    for username in ("player1", "player2", "player3"):
        with visit(username) as page:
            declare(page, "Declare day")

    with visit("gm") as gm:
        gm.set_viewport_size(PHONE)
        press(gm, "Roll this step")
        expect(newest(gm)).to_contain_text("declared ahead")
        expect(gm.locator(".toast")).to_contain_text("Teo · health")


def test_a_whole_round_costs_each_player_one_visit(visit, console_errors):
    with visit("gm") as gm:
        open_a_new_day(gm)
        table = gm.url
        gm.get_by_role("link", name="Start a fight").click()
        gm.fill("main [name=typed]", "5 × wolf")
        press(gm, "Begin the fight")
        gm.wait_for_url(table)
        for letter in "ABCDE":
            gm.goto(f"{table}declare/{letter}/")
            fold(gm, "Pass")
            gm.locator("details[open]").get_by_role("button", name="Declare").click()
            gm.wait_for_url(table)

    for username in PLAYERS:
        with visit(username) as page:
            expect(page.locator("#turn")).not_to_contain_text("Round")
            declare(page, "Declare the next turn")

    with visit("gm") as gm:
        expect(gm.locator("#turn")).to_contain_text("Round 2")
        gm.get_by_role("link", name="The whole log").last.click()
        for name in PLAYERS.values():
            expect(gm.locator(".event", has_text=f"{name} attacks").first).to_contain_text("declared ahead")
    assert console_errors == []


def let_a_day_pass(folder):
    with closing(sqlite3.connect(folder / "data/andanzas.sqlite3", timeout=20)) as database, database:
        database.execute("UPDATE pace_wait SET deadline = datetime(deadline, '-25 hours')")
        database.execute("UPDATE core_campaign SET deadline_at = datetime(deadline_at, '-25 hours')")


def test_a_silent_players_deadline_passes(visit, tmp_path, console_errors):
    with visit("gm") as gm:
        open_a_new_day(gm)
        fold(gm, "Set a deadline")
        gm.get_by_label("Hours that a player has").fill("24")
        gm.keyboard.press("Enter")
        expect(gm.locator("#deadline > summary")).to_have_text("Deadline: 24 hours")
    with visit("player4") as page:
        expect(page.locator("#waits > summary")).to_contain_text("deadline:")
    for username in ("player1", "player2", "player3"):
        with visit(username) as page:
            declare(page, "Declare day")
            expect(page.locator("#orders-panel .waits")).to_contain_text("Teo")

    let_a_day_pass(tmp_path)
    command = [*ANDANZAS, "tick", "--data-dir", str(tmp_path / "data")]
    crons = [
        subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, stderr=subprocess.STDOUT) for _ in range(2)
    ]
    assert [(cron.communicate()[0], cron.returncode) for cron in crons] == [(b"", 0)] * 2

    with visit("player4") as page:
        expect(page.locator("#day")).to_have_attribute("data-step", "night")
        expect(page.locator("#missed")).to_contain_text("A deadline passed")
        page.get_by_role("link", name="The whole log").last.click()
        late = page.locator(".event", has_text="deadline passed: the default")
        expect(late.filter(has_text="Teo · health")).to_have_count(1)
    assert console_errors == []
