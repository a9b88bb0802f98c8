"""Aiming at the board's figures, and seeing the blow land."""

from playwright.sync_api import expect

from tests.browser.touching import newest, press, start_afresh

COUNT_IMPACTS = """window.impacts = [];
new MutationObserver((changes) => changes.forEach(({ target, addedNodes }) => addedNodes.forEach((node) => {
  if (node.className === "impact") impacts.push(target.dataset.token);
}))).observe(document.body, { childList: true, subtree: true })"""


def test_a_skill_is_aimed_on_the_board_and_each_watcher_sees_it_land_once(at_table, console_errors):
    gm = at_table("gm", campaign="The Last Train")
    watcher = at_table("player2", campaign="The Last Train", reduced_motion="no-preference")
    start_afresh(gm)
    gm.fill("main [name=typed]", "2 × ticket gate")
    press(gm, "Begin the fight")
    expect(watcher.locator("#board .foe")).to_have_count(2)
    for page in (gm, watcher):
        page.evaluate(COUNT_IMPACTS)

    gm.locator("#turn .offer > summary", has_text="Static").click()
    gm.locator("#board .aim[value=B]").click()

    expect(newest(watcher)).to_contain_text("uses Static on Ticket gate B")
    press(gm, "Pass")
    expect(newest(watcher)).not_to_contain_text("uses Static")
    assert (watcher.evaluate("impacts"), gm.evaluate("impacts"), console_errors) == (["B"], [], [])
