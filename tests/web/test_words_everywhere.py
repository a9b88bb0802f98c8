"""Words sent with an action, with every kind of mark in them, followed to each place that they reach."""

from campaign.journal import drafts, markup
from campaign.journal.threads.models import Post
from tests.web.bodies import body
from tests.web.diary import shown, upload
from tests.web.notices import connect, subscribe, turn_on
from tests.web.pages import has_word

COPIES = ("book_whole", "book_html", "book_md", "book_zip")


def act(person, text, **more):
    fields = {f"post-{name}": value for name, value in {"text": text, **more}.items()}
    assert person.send("dice", dice="d6", **fields).status_code == 303
    return Post.objects.latest("pk")


def test_each_mark_is_told_as_its_place_needs(cast, office, discord, pushes, later):
    subscribe(cast.ana, office, digest="daily")
    connect(cast.gm, discord)
    phone = turn_on(cast.ana, pushes)
    post = act(cast.gm, "@Anabel, it leaps [[2d6+1]]. ||It is tame.|| {{It is Odoric [[d4]].}}\n\n    It howls.")
    later(minutes=30)
    later(days=1)

    mention, digest = (mail.get_content() for mail in office.take())
    (notice,) = phone.take()
    for text in (mention, digest, notice["body"]):
        assert ("it leaps 🎲 2d6+1: " in text, "(spoiler) It howls." in text) == (True, True)
        assert [word for word in ("tame", "Odoric", "[[") if word in text] == []
        assert [dice for dice in ("d4", "1d4") if has_word(text, dice)] == []
    channel = str(discord.take())
    assert ("||It is tame.||" in channel, "🎲 2d6+1" in channel, "Odoric" in channel) == (True, True, False)
    found = " ".join(shown(cast.ben, "main", "search", q="leaps"))
    assert "it leaps" in found
    assert [word for word in ("tame", "Odoric", "[[") if word in found] == []

    assert "Anabel, it leaps. ||It is tame.||" in drafts.draft(cast.campaign).text
    cast.ana.post("make_chapter", post.thread.uuid)
    for text in (body(cast.ana.get(name)) for name in COPIES):
        assert [words for words in ("Anabel, it leaps.", "It is tame.", "It howls.") if words not in text] == []
        assert [mark for mark in ("@Anabel", "2d6+1", "||", "It is Odoric", "<code>") if mark in text] == []


def test_a_whispers_words_dice_and_picture_stay_private_while_its_action_is_public(cast, discord, later):
    connect(cast.gm, discord)
    code = upload(cast.ana)
    act(cast.gm, "Dawn.")
    post = act(cast.ana, f"I pocket it [[3d20]].\n\n{markup.picture(code)}", listeners="gm")
    cast.ben.post("make_chapter", post.thread.uuid)
    later(minutes=5)

    pages = [cast.ben.read("table"), cast.ben.read("log"), *(body(cast.ben.get(name)) for name in COPIES)]
    for text in (*pages, str(discord.take()), drafts.draft(cast.campaign).text):
        assert ("pocket" in text, has_word(text, "3d20"), code in text) == (False, False, False)
    assert [one.get("illustration", code).status_code for one in (cast.gm, cast.ana, cast.ben)] == [200, 200, 404]
    assert cast.gm.get("book_picture", code).status_code == 404
    assert str(cast.campaign.events.first().uuid) in pages[0]
