"""A vault that is large enough to be read, and then stored, by a subprocess."""

import random

from playwright.sync_api import expect

from tests.imports.diaries import picture, zipped


def test_a_large_vault_goes_from_its_progress_to_its_preview_and_into_the_diary(at_table, console_errors):
    notes = {f"People/Person {n}.md": random.Random(n).randbytes(2_000).hex(" ") for n in range(40)}
    notes |= {"Session 90.md": "We met [[Person 7]]. ![[map.png|Our map]] %%XYZZY%%", "map.png": picture()}
    gm, player = at_table("gm"), at_table("player1")
    gm.goto(gm.table + "import/diary/")

    gm.set_input_files("[name=file]", {"name": "ours.zip", "mimeType": "application/zip", "buffer": zipped(notes)})
    gm.get_by_role("button", name="Preview").click()
    expect(gm.get_by_role("progressbar")).to_be_visible()
    gm.get_by_role("button", name="Import", exact=True).click(timeout=60_000)
    expect(gm.get_by_text("41 have been imported.")).to_be_visible(timeout=60_000)

    player.goto(player.table + "diary/")
    expect(player.get_by_role("link", name="Person 7")).to_be_visible()
    assert ("XYZZY" in player.content(), console_errors) == (False, [])
