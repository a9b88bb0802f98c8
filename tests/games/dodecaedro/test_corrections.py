"""Correcting enemies in a fight, and the questions asked before something is lost."""

from tests.web.test_correcting_fights import asks, correcting, sending


def test_a_group_is_corrected_and_keeps_what_is_marked_on_it(company):
    company.gm.do("fight.begin", name="Gards", count=3, counters="Wounds", secret=True)
    save = correcting(company)
    company.gm.do("fight.mark", who=["A2"], add="Wounds")

    save(name="Guards", count=6, ranks=2, skills="Parry 47")

    [group] = company.state.battle.groups
    assert (group.name, [rank.size for rank in group.ranks], group.skills) == ("Guards", [3, 3], {"Parry": 47})
    assert group.counters == {"A2": {"Wounds": 1}}
    assert ["→ 47" in person.read("fight") for person in (company.gm, company.ana)] == [True, False]


def test_shrinking_a_group_asks_only_about_marked_members_who_then_come_back_clean(company):
    company.gm.do("fight.begin", name="Guards", count=5, counters="Wounds")
    company.gm.do("fight.mark", who=["A3"], add="Wounds")
    company.gm.do("fight.mark", who=["A4"], status="out")
    correcting(company)(count=4)
    save = correcting(company)

    asks(company, lambda **more: save(count=2, **more), "is lost: Guards 3 and 4.")
    correcting(company)(count=5)

    assert (company.state.battle.groups[0].counters, company.state.battle.out) == ({}, ())


def test_a_group_leaves_the_fight_once_the_gm_is_sure(company):
    company.gm.do("fight.begin", name="Guards", count=5)

    asks(company, sending(company.gm, "fight.leave", who="A"), "Guards leaves the fight for good")

    assert (company.state.battle.order, "End it in victory" in company.gm.read("fight")) == (
        (company.ana.character, company.ben.character),
        True,
    )
