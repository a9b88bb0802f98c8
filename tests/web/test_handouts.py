import io
import zipfile

import pytest

from campaign.table.television.models import TelevisionLink
from tests.web.diary import save_page, shown, upload
from tests.web.inputs import picture
from tests.web.scenes import soup


def show(cast, *to, **what):
    assert cast.gm.post("show_players", to=[person.member.uuid for person in to], **what).status_code == 303
    return cast.campaign.handouts.first()


def in_front(*people, route="party"):
    return [" ".join(shown(person, ".in-front :is(h2, .prose)", route)) for person in people]


def kept(*people):
    return [shown(person, ".handouts b", "handouts") for person in people]


def gets(code, *people):
    return [person.get("illustration", code).status_code == 200 for person in people]


@pytest.fixture
def screen(cast, client):
    link = TelevisionLink.objects.create(campaign=cast.campaign, language="en")
    return lambda path="": client.get(f"/tv/{link.token}/{path}")


def test_a_picture_for_everyone_is_on_every_page_and_the_television_until_it_is_put_away(cast, screen):
    code = upload(cast.gm)

    handout = show(cast, picture=code, caption="The map")

    assert in_front(cast.ana, cast.ben, cast.reader) == in_front(cast.ana, route="diary") * 3 == ["The map"] * 3
    assert (f"/pictures/{code}/" in screen().text, screen(f"pictures/{code}/").status_code) == (True, 200)

    assert shown(cast.gm, ".on-show b", "party") == ["The map"]
    cast.gm.post("put_away", handout.uuid)

    assert (in_front(cast.ana), "The map" in screen().text) == ([""], False)
    assert (kept(cast.ana), gets(code, cast.ana), cast.campaign.handouts.get()) == ([["The map"]], [True], handout)


def test_a_picture_for_one_player_reaches_nobody_else_and_stirs_no_other_page(cast, screen):
    code, before = upload(cast.gm), cast.ben.revision()

    handout = show(cast, cast.ana, picture=code, caption="The key")

    assert in_front(cast.ana, cast.ben, cast.reader) == ["The key", "", ""]
    assert (kept(cast.ana, cast.ben), gets(code, cast.ana, cast.ben)) == ([["The key"], []], [True, False])
    assert ("The key" in screen().text, screen(f"pictures/{code}/").status_code) == (False, 404)
    assert shown(cast.gm, ".holder", "handouts") == ["Anabel (ana)"]
    cast.gm.post("take_back", handout.uuid)
    assert cast.ben.revision() == before


def test_closing_is_for_oneself_and_never_closes_something_newer(cast):
    first = show(cast, picture=upload(cast.gm), caption="First")
    cast.ana.post("dismiss_handout", first.uuid)
    assert in_front(cast.ana, cast.ben) == ["", "First"]

    show(cast, caption="Second", **{"picture-upload": picture((33, 22))})
    cast.ben.post("dismiss_handout", first.uuid)

    assert (in_front(cast.ana, cast.ben), kept(cast.ben)) == (["Second"] * 2, [["Second", "First"]])


def test_showing_again_adds_players_and_taking_back_removes_them(cast):
    code = upload(cast.gm)
    show(cast, cast.ana, picture=code, caption="The key")
    handout = show(cast, cast.ben, chosen=code)
    assert kept(cast.ana, cast.ben, cast.gm) == [["The key"]] * 3

    cast.gm.post("take_back", handout.uuid, player=cast.ana.member.uuid)
    assert (gets(code, cast.ana, cast.ben), in_front(cast.ana, cast.ben)) == ([False, True], ["", "The key"])

    cast.gm.post("take_back", handout.uuid)
    assert (gets(code, cast.ben), kept(cast.ben, cast.gm)) == ([False], [[], []])


def test_a_secret_page_is_shown_without_its_secrets_and_hidden_again_when_taken_back(cast, screen):
    hidden = upload(cast.gm)
    page = save_page(cast.gm, name="Odoric", text="First thoughts", secret="on")
    save_page(cast.gm, page, text=f"A ferryman. {{{{A thief. ![](img:{hidden})}}}}")

    handout = show(cast, page=page.uuid)

    assert in_front(cast.ana) == ["Odoric A ferryman."]
    assert ["ferryman" in screen().text, "thief" in screen().text, *gets(hidden, cast.ana)] == [True, False, False]
    assert "thoughts" not in cast.ana.read("topic_history", page.uuid)

    cast.gm.post("take_back", handout.uuid)

    assert (cast.ana.get("topic", page.uuid).status_code, "Odoric" in screen().text) == (404, False)


def test_a_secret_page_shown_to_one_player_becomes_theirs_and_a_public_one_stays_public(cast):
    secret, public = save_page(cast.gm, name="Odoric", secret="on"), save_page(cast.gm, name="Pia")

    def opened():
        return [[one.get("topic", page.uuid).status_code for one in (cast.ana, cast.ben)] for page in (secret, public)]

    handouts = [show(cast, cast.ana, page=page.uuid) for page in (secret, public)]
    assert opened() == [[200, 404], [200, 200]]

    for handout in handouts:
        cast.gm.post("take_back", handout.uuid)
    assert opened() == [[404, 404], [200, 200]]


@pytest.mark.parametrize("hide", ["secret", "removed"])
def test_a_page_that_is_hidden_or_removed_leaves_the_screens_and_the_handouts(cast, screen, hide):
    page = save_page(cast.gm, name="Odoric")
    show(cast, page=page.uuid)

    save_page(cast.gm, page, secret="on") if hide == "secret" else cast.gm.post("remove_topic", page.uuid)

    assert (in_front(cast.ana), kept(cast.ana), "Odoric" in screen().text) == ([""], [[]], False)


def test_a_player_who_has_left_is_an_error_and_never_means_everyone(cast):
    code, gone = upload(cast.gm), cast.ben.member.uuid
    cast.gm.post("remove_member", gone, confirmed="yes")

    replies = [cast.gm.post("show_players", htmx=True, **data) for data in ({"picture": code, "to": gone}, {})]

    assert ["no longer at this table" in replies[0].text, "Choose a picture" in replies[1].text] == [True, True]
    assert not cast.campaign.handouts.exists()


def test_a_characters_portrait_can_be_shown(cast):
    cast.ana.post("portrait", cast.ana.character, portrait=picture())

    show(cast, picture=cast.campaign.illustrations.get().code)

    assert cast.ben.client.get(soup(cast.ben, "party").select_one(".in-front img")["src"]).content[8:12] == b"WEBP"


def test_a_players_copy_has_their_own_handouts_and_pages_and_nobody_elses(cast):
    code = upload(cast.gm)
    show(cast, cast.ana, picture=code, caption="The key")
    save_page(cast.gm, name="Odoric", text="A ferryman. {{A thief.}}", secret="some", readers=cast.ana.member.uuid)

    def copy(person):
        archive = zipfile.ZipFile(io.BytesIO(b"".join(person.post("export").streaming_content)))
        return " ".join(f"{name} {archive.read(name).decode(errors='ignore')}" for name in archive.namelist())

    found = [
        [words in text for words in ("The key", f"{code}.webp", "ferryman", "thief")]
        for text in map(copy, (cast.ana, cast.ben))
    ]
    assert found == [[True, True, True, False], [False] * 4]


def test_putting_away_a_private_picture_reminds_the_gm_of_what_is_still_on_the_television(cast):
    show(cast, picture=upload(cast.gm), caption="The map")
    private = show(cast, cast.ana, picture=upload(cast.gm, (9, 9)), caption="The key")

    cast.gm.post("put_away", private.uuid)

    assert (shown(cast.gm, ".on-show b", "party"), in_front(cast.ana, cast.ben)) == (["The map"], ["", "The map"])


def test_a_search_finds_a_caption_only_for_those_who_have_the_picture(cast):
    show(cast, cast.ana, picture=upload(cast.gm), caption="A rusty key")

    found = [soup(one, "search", q="rusty").select(".hit") for one in (cast.ana, cast.ben)]

    assert [len(hits) for hits in found] == [1, 0]


def test_the_gallery_marks_what_is_secret_and_leaves_out_what_a_player_has_not_sent(cast):
    public, whispered, _unsent = (upload(cast.ana, (size, size)) for size in (40, 50, 60))
    cast.ana.post("table_post", text=f"![](img:{public})")
    cast.ana.post("table_post", text=f"![](img:{whispered})", listeners="gm")

    offered = soup(cast.gm, "show_players").select(".gallery button")

    assert {one["value"]: one.text.strip() for one in offered} == {public: "", whispered: "Secret"}
