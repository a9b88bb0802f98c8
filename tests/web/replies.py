"""The replies to edits of a sheet, for a test and for `benchmarks/replies.py`."""

from django.conf import settings
from django.utils import translation

from campaign.core.undo import undoable
from tests.web.regions import OpenPage, comparable

MOST_BYTES, LARGE_PARTY = 15_000, 12


def replies_to(cast, edits, person, language):
    """The reply to each of the `edits` of Ana's sheet, which `person` has open and up to date.

    An edit is a command and its fields. One of an item is made with that item's fold open. An undo is no edit, and its
    reply is not listed.
    """
    person.client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    who, replies = cast.ana.character, []
    with translation.override(language):  # or the last request would leave its own active
        page = OpenPage(person, person.url("sheet", who))
        for command, fields in edits:
            if command == "undo":
                cast.gm.do("undo", event=undoable(cast.campaign).uuid)
                page.refresh()
                continue
            page.open_only_the_fold_with(f"do/{command}/", f'name="item" value="{fields.get("item")}"')
            reply = page.send(command, character=who, confirmed="yes", **fields)
            if reply.status_code == 403:  # it is the GM's to make, and the player's page then fetches the news
                cast.gm.do(command, character=who, **fields)
                reply = page.refresh()
            assert page.merged, (command, fields, reply.text)
            replies.append(reply)
        assert comparable(page.unfolded()) == comparable(page.afresh())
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


def each_undone(*edits):
    """These edits, with an undo after each, so that they can all be made again."""
    return [one for edit in edits for one in (edit, ("undo", {}))]
