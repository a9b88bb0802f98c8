"""One of each kind of prose, and reading its versions."""

from collections.abc import Callable
from dataclasses import dataclass

from bs4 import BeautifulSoup

from campaign.characters.models import Character
from campaign.journal.threads.models import Post
from tests.web.diary import save_entry, save_page
from tests.web.pages import form_with
from tests.web.scenes import open_scene, say

FIRST = "We left at dawn.\n\nOdo fed us.\n\nWe slept."


@dataclass
class Prose:
    """`one` and `other` both edit its `field`, on the page at `url`."""

    one: object
    other: object
    url: str
    history: str
    stored: Callable[[], str]
    field: str = "text"

    def open(self, person):
        page = BeautifulSoup(person.client.get(self.url).text, "html.parser")
        form = next(
            f for f in page.main("form") if f.select("input[name=was]") and f.select(f"textarea[name={self.field}]")
        )
        return form_with(f"<main>{form}</main>", "Save")

    def save(self, person, opened, text, **more):
        action, data = opened
        return person.client.post(action, data | {self.field: text} | more)

    def write(self, person, text):
        return self.save(person, self.open(person), text)


def entry(cast):
    row = save_entry(cast.ana, text=FIRST)
    urls = (cast.gm.url(route, row.uuid) for route in ("edit_entry", "entry_history"))
    return Prose(cast.ana, cast.gm, *urls, lambda: cast.campaign.entries.get().text)


def page(cast):
    row = save_page(cast.ana, name="Odo", text=FIRST)
    urls = (cast.gm.url(route, row.uuid) for route in ("edit_topic", "topic_history"))
    return Prose(cast.ana, cast.ben, *urls, lambda: cast.campaign.topics.get().text)


def post(cast):
    row = say(cast.ana, open_scene(cast.gm), FIRST)
    urls = (cast.gm.url(route, row.uuid) for route in ("edit_post", "post_history"))
    return Prose(cast.ana, cast.ana, *urls, lambda: Post.objects.get().text)


def notes(cast):
    who = cast.ana.traveller
    cast.ana.post("notes", who, text=FIRST)
    urls = (cast.gm.url(route, who) for route in ("sheet", "notes_history"))
    return Prose(cast.ana, cast.gm, *urls, lambda: Character.objects.get(piece__uuid=who).notes)


def town_line(cast):
    town = save_page(cast.gm, kind="town", name="Saltmere")
    cast.ana.post("add_line", town.uuid, heading="ruler", text=FIRST)
    history = cast.gm.url("line_history", town.lines.get().uuid)
    return Prose(cast.ana, cast.gm, cast.gm.url("topic", town.uuid), history, lambda: town.lines.get().text)


def adventure(cast):
    cast.gm.post("new_adventure", title="North", route=FIRST)
    rows = cast.campaign.adventures
    urls = (cast.gm.url(route, rows.get().uuid) for route in ("edit_adventure", "adventure_history"))
    return Prose(cast.gm, cast.gm, *urls, lambda: rows.get().route, "route")


def adventure_scene(cast):
    cast.gm.post("new_adventure", title="North")
    whole = cast.campaign.adventures.get()
    cast.gm.post("new_scene", whole.uuid, number=1, title="The ford", terrain="woods", happens=FIRST)
    urls = (cast.gm.url(route, whole.uuid, whole.scenes.get().uuid) for route in ("edit_scene", "scene_history"))
    return Prose(cast.gm, cast.gm, *urls, lambda: whole.scenes.get().happens, "happens")


def ryuujin(cast):
    cast.gm.do("ryuujin.describe", name="Ao", colour="blue", appearance=FIRST)
    urls = map(cast.gm.url, ("ryuujin", "ryuujin_history"))
    return Prose(cast.gm, cast.gm, *urls, lambda: cast.state.ryuujin.appearance, "appearance")


def gift(cast):
    cast.gm.do("ryuujin.describe", name="Ao", colour="blue")
    made = cast.gm.do("ryuujin.write", kind="blessing", name="Luck", text=FIRST, effects="heal 2")
    history = cast.gm.url("gift_history", made.new_id)
    return Prose(cast.gm, cast.gm, cast.gm.url("ryuujin"), history, lambda: cast.state.ryuujin.gifts[0].text)


def soup(reply):
    return BeautifulSoup(reply.text, "html.parser")


def read(person, url):
    reply = person.client.get(url)
    assert reply.status_code == 200
    return soup(reply)


def version_urls(person, history):
    """Of all but the present one, newest first."""
    return [history + link["href"] for link in read(person, history).select(".version a[href^='?version']")]


def all_that_is_read(person, history):
    return "".join(read(person, url).text for url in (history, *version_urls(person, history)))
