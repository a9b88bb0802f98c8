"""What the cast does in the tests of several subjects."""

import html
import re

from campaign.core.undo import undoable

PASSWORD = "a long road home"


def undo(cast):
    return cast.gm.do("undo", event=str(undoable(cast.campaign).uuid))


def sign_up(client, **changes):
    return client.post("/accounts/signup/", {"username": "Eva", "password": PASSWORD, "again": PASSWORD} | changes)


def post_of(person, *args, **query):
    return html.unescape(
        re.search(r"<textarea.*?>(.*?)</textarea>", person.read("fight_post", *args, **query), re.S)[1]
    )
