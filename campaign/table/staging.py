"""Playing a sample campaign through the real commands, with seeded dice."""

import random
import secrets
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import timedelta
from itertools import count
from typing import Any
from uuid import uuid4

from django.core.files.base import ContentFile
from django.utils import timezone
from PIL import Image

from campaign.core import illustrations, pictures, store
from campaign.core.dice import ServerDice
from campaign.core.models import Campaign, Event, MemberRole, Membership
from campaign.core.runner import Command
from campaign.core.visibility import Viewer
from campaign.journal import audiences, details, drafts, markup
from campaign.journal.calendar.forms import HappeningForm
from campaign.journal.entries import EntryForm, make_chapter, next_number
from campaign.journal.handouts import showing
from campaign.journal.models import Topic
from campaign.journal.random_tables.forms import TableForm
from campaign.journal.threads import lifecycle
from campaign.journal.threads.forms import NewPostForm
from campaign.journal.threads.models import Thread
from campaign.journal.topics import TopicForm
from campaign.table.commands import execute


@dataclass(frozen=True)
class Demo:
    """A game's sample campaign. `play` gets a stage whose dice come from `seed`, and the players."""

    title: Any
    seed: int
    play: Callable[["Stage", list[Membership]], None]


class Stage:
    def __init__(
        self, campaign: Campaign, seed: int | None = None, *, gm: Membership | None = None, as_one: bool = False
    ) -> None:
        """With `as_one`, undoing the first command takes back all that follow it."""
        self.campaign, self.as_one = campaign, as_one
        self.gm = gm or campaign.memberships.get(role=MemberRole.GM)
        self.dice = ServerDice(random.Random(seed))
        self.keys = count(secrets.randbits(48) if seed is None else 0)
        self.cause: Event | None = None

    @property
    def state(self) -> Any:
        return store.load(self.campaign)

    def do(self, actor: Membership, name: str, /, **args: Any) -> str:
        done = execute(Command(name, actor, args, f"demo-{next(self.keys)}", cause=self.cause), self.dice, self.dice)
        if self.as_one and self.cause is None:
            self.cause = done.event
        return done.new_id

    def write(
        self,
        author: Membership,
        title: str,
        text: str,
        *,
        days_ago: int | None = None,
        set_aside: Collection[str] = (),
        **more: Any,
    ) -> None:
        """Write a diary entry. Everyone is present unless away or in `set_aside`, by id. `more` holds other fields."""
        draft = drafts.draft(self.campaign)
        data: dict[str, Any] = {"number": next_number(self.campaign), "title": title}
        data |= {"covers": draft.covers, "covers_post": draft.covers_post}
        data |= details.usual_parts(store.characters(self.campaign))
        data |= {details.part_field(who): details.SET_ASIDE for who in set_aside}
        if days_ago is not None:
            data["played_on"] = timezone.localdate() - timedelta(days=days_ago)
        data |= more | {"text": text.replace("…draft…", draft.text)}
        _save(EntryForm(data, viewer=Viewer(author), entry=None, initial={}))

    def happening(self, author: Membership, day: int, month: str, name: str, text: str = "", **more: Any) -> None:
        data = {"date_day": day, "date_month": month, "name": name, "text": text, **more}
        _save(HappeningForm(data, viewer=Viewer(author), happening=None, initial={}))

    def hook(self, name: str, text: str = "", *, state: str = "open", secret: bool = False) -> None:
        self._page("hook", name, text, secret=secret, state=state)

    def note(self, name: str, text: str) -> None:
        self._page("note", name, text)

    def person(self, name: str, text: str = "", **more: Any) -> Topic:
        return self._page("person", name, text, **more)

    def place(self, name: str, text: str = "", **more: Any) -> Topic:
        return self._page("place", name, text, **more)

    def town(self, name: str, text: str = "", **more: Any) -> Topic:
        return self._page("town", name, text, **more)

    def world(self, name: str) -> Topic:
        return self._page("world", name, "")

    def line(self, page: Topic, author: Membership, heading: str, text: str, *, secret: bool = False) -> None:
        page.lines.create(heading=heading, text=text, author=author, author_name=author.user.username, secret=secret)

    def put(self, place: Topic, *pages: Topic) -> None:
        self.campaign.topics.filter(pk__in=[page.pk for page in pages]).update(parent=place.uuid)

    def relate(self, page: Topic, label: str, other: Topic, *, secret: bool = False) -> None:
        page.relations.create(label=label, other=other, secret=secret, author=self.gm)

    def _page(
        self,
        kind: str,
        name: str,
        text: str,
        *,
        secret: bool = False,
        only_for: Collection[Membership] = (),
        image: Image.Image | None = None,
        **more: str,
    ) -> Topic:
        data: dict[str, Any] = {"kind": kind, "name": name, "text": text, "picture": self._upload(image), **more}
        data["secret"] = audiences.SOME if only_for else audiences.GMS if secret else audiences.EVERYONE
        data["readers"] = [str(member.uuid) for member in only_for]
        _save(TopicForm(data, viewer=Viewer(self.gm), topic=None, initial={}))
        return self.campaign.topics.get(name=name)

    def _upload(self, image: Image.Image | None, author: Membership | None = None) -> str:
        """The picture's code, or nothing if there is no picture."""
        if image is None:
            return ""
        code = illustrations.add(Viewer(author or self.gm), ContentFile(pictures.encode(image)))
        illustrations.keep(self.campaign, code)
        return code

    def cover(self, image: Image.Image) -> None:
        """Give the campaign its picture."""
        self.campaign.picture = self._upload(image)
        self.campaign.save(update_fields=["picture"])

    def show(self, what: Topic | Image.Image, *to: Membership, caption: str = "") -> None:
        """Show a page or a picture, to everyone if nobody is named, and put it away."""
        page, picture = (what, "") if isinstance(what, Topic) else (None, self._upload(what))
        showing.put_away(showing.show(self.gm, to, page=page, picture=picture, caption=caption))

    def random_table(self, name: str, text: str, use: str = "") -> str:
        typed = {"name": name, "text": text, "use": use}
        _save(form := TableForm(typed, viewer=Viewer(self.gm), key=str(uuid4())))
        return form.key

    def roll_on(self, table: str) -> None:
        """With dice of its own, so that the rest of the sample does not depend on the table's rows."""
        dice = ServerDice(random.Random(1))
        execute(Command("table.roll", self.gm, {"table": table}, f"demo-{next(self.keys)}"), dice, dice)

    def picture(self, author: Membership, image: Image.Image, caption: str) -> str:
        """Upload a picture, and return the line of markup that puts it in a text by the same author."""
        return markup.picture(self._upload(image, author), caption)

    def thread(self, title: str, image: Image.Image | None = None) -> Thread:
        """Open a thread and make it the table's, so that later rolls appear in it."""
        thread = lifecycle.begin(Viewer(self.gm), title, uuid4(), at_table=True)
        thread.picture = self._upload(image)
        thread.save(update_fields=["picture"])
        return thread

    def chapter(self, thread: Thread) -> None:
        make_chapter(Viewer(self.gm), thread)

    def post(self, thread: Thread, author: Membership, voice: str, text: str, *to: Membership, npc: str = "") -> None:
        """Write a post. `voice` is a character's id or a kind of voice. Naming members in `to` makes it a whisper."""
        data = {"voice": voice, "speaker": npc, "text": text, "listeners": [str(member.uuid) for member in to]}
        _save(NewPostForm(data, viewer=Viewer(author), thread=thread))


def _save(form: EntryForm | TopicForm | NewPostForm | TableForm | HappeningForm) -> None:
    if not form.is_valid():
        raise ValueError(form.errors.as_text())
    form.save()
