"""A Dodecaedro fight, as the diary drafts it."""

import pytest

from campaign.journal import drafts
from tests.web.casts import new_cast


@pytest.mark.django_db
def test_those_who_are_out_are_counted_and_a_lone_enemy_keeps_its_name():
    cast = new_cast("dodecaedro")
    cast.gm.do("fight.begin", name="Tin soldiers", count=8)
    cast.gm.do("fight.reinforce", name="The Drum Major", count=1)
    cast.gm.do("fight.mark", who=["A1", "A3", "A4", "A5"], status="out")
    cast.gm.do("fight.mark", who=[cast.ana.character, "B1"], status="out")
    cast.gm.do("fight.mark", who=["A3", "A4"], status="back")

    assert drafts.draft(cast.campaign).text.endswith(
        "We had to fight eight tin soldiers. Then we had the Drum Major to deal with as well. "
        "We saw four of the tin soldiers go down. Anabel could fight no more. That was the end of the Drum Major."
    )
