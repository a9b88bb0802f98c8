"""The replies to edits of a sheet, for a test and for `benchmarks/replies.py`."""

from django.conf import settings
from django.utils import translation

from tests.web.regions import OpenPage, comparable

MOST_BYTES, LARGE_PARTY = 15_000, 12


def replies_to(cast, edits, person, language):
    """The reply to each of the `edits` of Ana's sheet, which `person` has open and up to date."""
    person.client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    who, replies = cast.ana.character, []
    with translation.override(language):  # or the last request would leave its own active
        page = OpenPage(person, person.url("sheet", who))
        for command, fields in edits:
            reply = page.send(command, character=who, confirmed="yes", **fields)
            if reply.status_code == 403:  # it is the GM's to make, and the player's page then fetches the news
                cast.gm.do(command, character=who, **fields)
                reply = page.refresh()
            assert page.merged, (command, fields, reply.text)
            replies.append(reply)
        assert comparable(page.html) == comparable(page.afresh())
    return replies


def fill_the_log(cast):
    """A reply lists the latest events, so it is at its largest once there are enough of them."""
    for _ in range(8):
        cast.gm.do("dice", dice="1d6")


def enlarge_the_party(cast):
    for number in range(LARGE_PARTY - len(cast.state.party)):
        cast.create_character(cast.gm, f"Companion {number}")
    fill_the_log(cast)


def setting(**figures):
    """Edits that set each figure to each of its values in turn."""
    return [("sheet.set", {"figure": name, "value": value}) for name, values in figures.items() for value in values]
