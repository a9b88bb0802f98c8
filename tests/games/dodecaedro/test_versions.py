"""A Dodecaedro sheet's texts and skills merge, ask about a clash, and keep their versions."""

import pytest

from tests.web.pages import errors, form_with
from tests.web.prose import version_urls
from tests.web.test_versions import answered

FIRST = "A rope.\n\nA lamp.\n\nA knife."


def opened(person, who, part):
    """What saves the form of this part, as it is on the sheet now."""
    page = person.read("sheet", who)
    action, data = form_with("<main>" + page[page.index(f'id="{part}"') :], "Save")
    return lambda **typed: person.client.post(action, data | typed)


def test_a_text_merges_keeps_both_sides_of_a_clash_and_is_restored(company):
    ana, gm, who = company.ana, company.gm, company.ana.character
    ana.do("sheet.write", character=who, part="gear", text=FIRST)
    first, second = opened(ana, who, "gear"), opened(ana, who, "gear")
    opened(gm, who, "gear")(text=FIRST.replace("rope", "chain"))

    first(text=FIRST.replace("knife", "sword"))
    ana.client.post(*answered(second(text=FIRST.replace("rope", "ladder")), "both"))
    assert company.state.character(who).gear == "A chain.\n\nA ladder.\n\nA lamp.\n\nA sword."

    earliest = version_urls(ana, ana.url("sheet_history", who, "gear"))[2]
    assert "Restore this version" not in company.ben.client.get(earliest).text
    ana.client.post(*form_with(ana.client.get(earliest).text, "Restore this version"))
    assert company.state.character(who).gear == FIRST


def test_skills_merge_and_are_restored(company):
    ana, who = company.ana, company.ana.character
    save = opened(ana, who, "skills")
    opened(company.gm, who, "skills")(skills="Attack 9\nClimb 10")

    save(skills="Attack 8\nClimb 10\nSwim 2")
    assert company.state.character(who).skills == {"Attack": 9, "Climb": 10, "Swim": 2}

    earliest = version_urls(ana, ana.url("sheet_history", who, "skills"))[-1]
    ana.client.post(*form_with(ana.client.get(earliest).text, "Restore this version"))
    assert company.state.character(who).skills == {"Attack": 8, "Climb": 10}


@pytest.mark.parametrize(("part", "text"), [("gear", "{{a stolen ring}}"), ("name", ""), ("name", "x" * 41)])
def test_a_text_holds_no_secret_and_a_name_keeps_its_limits(company, part, text):
    assert "text" in errors(company.ana.send("sheet.write", character=company.ana.character, part=part, text=text))


def test_a_player_edits_their_gear_around_the_gms_secret(company):
    cast, who = company, company.ana.character
    cast.gm.do("sheet.write", character=who, part="gear", text="A **ring**. {{It is cursed.}}")

    cast.ana.do("sheet.write", character=who, part="gear", text="Rope.\n\nA **ring**.")

    assert cast.state.character(who).gear == "Rope.\n\nA **ring**. {{It is cursed.}}"
    page = cast.ana.read("sheet", who)
    assert ("<strong>ring</strong>" in page, "cursed" in page) == (True, False)
