"""A marker is planted in every secret field, and every route is walked as everyone who must not see it."""

import pytest

from campaign.core.models import Membership
from tests.web import adventuring
from tests.web.bodies import body
from tests.web.walking import MARKER, SECRET_CODE, OutsideSecrets, is_a_page, leaks, replies, urls

FOR_MEMBERS = ("The Long Road", "Anabel", "Public words", "Public person", "Public caption", "Public thread")
FOR_MEMBERS += (
    "Public find",
    "Public post",
    "Public pin",
)
IN_EVERY_GAME = {
    *("token", "notes", "inline", "block", "removed", "undone", "whisper", "caption", "pixels", "monster"),
    *("past", "plot", "portrait", "hook", "person", "place", "alias", "razed", "aside", "wanted"),
    *("subtable", "unrolled", "trap", "discarded"),
    *("underworld", "lair", "fogged", "unpinned", "depths", "shortcut", "beyond", "uncharted"),
    *("behind", "retracted", "confided", "hushed", "stranger"),
    *("handed", "entrusted", "confidant", "footnote", "slipped", SECRET_CODE),
}


@pytest.mark.parametrize("who", ["ana", "reader"])
def test_no_route_shows_a_secret_to_a_member(any_planted, who):
    cast = any_planted

    seen = list(replies(getattr(cast, who), cast.values))

    assert [(url, leaks(text)) for url, text in seen if leaks(text)] == []
    assert all(any(words in text for _, text in seen) for words in (*FOR_MEMBERS, *cast.kit.public_words))


@pytest.mark.parametrize("who", ["outsider", "visitor"])
def test_no_route_shows_anything_to_an_outsider_or_a_visitor(cast, planted, who):
    """Their refusals are alike in every game, and test_access.py checks that each game's routes refuse them."""
    private = (*FOR_MEMBERS, *cast.kit.public_words, "WEBP")
    before = (cast.state, list(Membership.objects.values()))

    seen = list(replies(getattr(cast, who), planted))

    assert [url for url, text in seen if leaks(text) or any(words in text for words in private)] == []
    assert (cast.state, list(Membership.objects.values())) == before


def test_the_gm_sees_every_marker_only_inside_data_secret_and_none_as_a_player(any_planted):
    gm = any_planted.gm

    def pages():
        return {url: body(gm.client.get(url)) for url in urls(any_planted.values)}

    own = pages()
    gm.post("preview", on=1)

    found = {leak.removeprefix(MARKER).strip() for page in own.values() for leak in leaks(page)}
    assert found >= IN_EVERY_GAME | adventuring.PLANTED | any_planted.kit.markers
    assert [url for url, page in own.items() if is_a_page(url) and leaks(OutsideSecrets(page).text)] == []
    assert [url for url, page in pages().items() if leaks(page)] == []
    assert "Back to the GM" in gm.get("begin_fight").text
