from tests.web.deeds import undo

SKILLS = ["Riding a very tall horse", "Zither", "Axe"]


def test_skills_stay_in_the_order_that_they_were_written_even_through_undo(company):
    hero = company.ana.do("character.create", name="Cora", skills=", ".join(f"{name} 5" for name in SKILLS)).new_id
    assert list(company.state.character(hero).skills) == SKILLS

    company.ana.do("sheet.skills", character=hero, skills="Axe 1")
    undo(company)

    assert list(company.state.character(hero).skills) == SKILLS
