"""The archive's format: its files, and the name of each value in them. docs/archives.md describes it.

These names are a promise. A model or a column may be renamed, and then only its side of a line here changes.

A change to a released format needs a new `VERSION`. So that older archives still open, give a new file its `since`, and
a new name its line in `ADDED`. Every version must open `tests/stored/archive-1.zip`: never regenerate it, add another.
"""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model

from campaign.accounts.models import SiteInvitation, User
from campaign.adventures.models import Adventure, Scene
from campaign.catalogues.models import CatalogueEntry, CatalogueVersion
from campaign.characters.models import Character
from campaign.core.models import Campaign, Event, Illustration, Invitation, Membership, Piece
from campaign.exchange.book.models import Publication
from campaign.forecasts.models import Forecast, PlayerForecastAccess
from campaign.journal.calendar.models import Happening
from campaign.journal.handouts.models import Handout
from campaign.journal.models import Entry, Relation, Topic, TopicLine
from campaign.journal.random_tables.models import StoredTable
from campaign.journal.threads.models import Post, ReadMark, Thread
from campaign.maps.models import Map, Pin, Road, Tile
from campaign.notifications.models import Device, DiscordAccount, DiscordCopy, Mailbox, Webhook
from campaign.play_by_post.checks.models import Answer, Call
from campaign.play_by_post.orders.models import Order, Wait
from campaign.prose.models import Version
from campaign.table.television.models import TelevisionLink

FORMAT, VERSION = "andanzas-campaign", 2
PLAYER_COPY = "andanzas-keepsake"  # the format of a player's copy, which is for reading
MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Part:
    """One file, with a line for each row of a model. `columns` gives each of a line's names its field.

    `within` leads from a row to its campaign. Other lines refer to a row by the UUID that `key` leads to.
    An archive in a format older than `since` does not have the file.
    """

    name: str
    model: type[Model]
    columns: dict[str, str] = field(repr=False)
    within: str = "campaign"
    key: str = ""
    since: int = 1

    @property
    def file(self) -> str:
        return f"{self.name}.jsonl"

    def field(self, name: str) -> Any:
        return self.model._meta.get_field(self.columns[name])

    def rows(self, campaign: Campaign) -> Any:
        return self.model._base_manager.filter(**{self.within: campaign.pk})


def _named(same: str, **renamed: str) -> dict[str, str]:
    return renamed | {name: name for name in same.split()}


# fmt: off
CAMPAIGN = Part("campaign", Campaign, within="pk", columns=_named(
    "id name picture house_rules players_throw_by_hand shows_odds created deadline_hours deadlines_paused "
    "ready_made",
    game="game_name", table_scene="table_thread",
))
# Whether it has a `PlayerForecastAccess`.
PLAYERS_FORECAST = "players_forecast"
MEMBERS = Part("members", Membership, key="uuid", columns=_named(
    "role last_seen away_from away_until", id="uuid", name="kept_for",
))
PIECES = Part("pieces", Piece, key="uuid", columns=_named("kind version in_play data", id="uuid"))
CATALOGUES = Part("catalogues", CatalogueEntry, key="uuid", columns=_named("kind version removed data", id="uuid"))
CATALOGUE_VERSIONS = Part("catalogue-versions", CatalogueVersion, within="entry__campaign", since=2, columns=_named(
    "entry version data replaced", id="uuid",
))
EVENTS = Part("events", Event, key="uuid", columns=_named(
    "created actor actor_name command how public listeners undone undoes cause corrects notes changes",
    id="uuid", arguments="args", idempotency_key="key", scene="thread",
))
LINES = Part("place-lines", TopicLine, within="topic__campaign", columns=_named(
    "heading text secrets author author_name secret removed removed_by_gm", id="uuid", place="topic",
))
ILLUSTRATIONS = Part("illustrations", Illustration, columns=_named(
    "code uploader fresh width height thumbnail", picture="data",
))
# Only format 1 has these two files. Its portraits are read as illustrations, and its towns and worlds as pages.
PORTRAITS = Part("portraits", Illustration, columns=ILLUSTRATIONS.columns)
TOWNS = Part("places", Topic, key="uuid", columns=_named("kind name removed", id="uuid"))
# A line refers only to earlier files, or to earlier lines of its own.
PARTS = (
    MEMBERS,
    PIECES,
    Part("characters", Character, within="piece__campaign", key="piece__uuid", columns=_named(
        "piece player portrait notes secret_notes former_names offered",
    )),
    CATALOGUES,
    CATALOGUE_VERSIONS,
    EVENTS,
    ILLUSTRATIONS,
    Part("diary-entries", Entry, columns=_named(
        "number title text secrets author author_name covers removed removed_by_gm created played_on days attendance "
        "featured featured_for credit_title credit_author credit_url covers_posts date_day date_month date_year",
        id="uuid", scene="thread",
    )),
    Part("diary-pages", Topic, key="uuid", columns=_named(
        "kind name aliases former_names secret_names state text secrets secret readers picture author removed "
        "removed_by_gm parent former_id",
        id="uuid",
    )),
    Part("happenings", Happening, since=2, columns=_named(
        "name date_day date_month date_year text secrets secret author removed removed_by_gm", id="uuid",
    )),
    Part("handouts", Handout, since=2, columns=_named(
        "picture caption page everyone recipients revealed shown", id="uuid",
    )),
    Part("maps", Map, key="uuid", since=2, columns=_named(
        "name width height km_across picture depth fog cleared secret removed", id="uuid",
    )),
    Part("map-tiles", Tile, since=2, columns=_named("picture zoom column row created", tile="data")),
    Part("pins", Pin, key="uuid", since=2, columns=_named(
        "map x y name symbol opens secret removed", id="uuid", page="topic",
    )),
    Part("roads", Road, since=2, columns=_named("start end name bends stretches secret removed", id="uuid")),
    Part("scenes", Thread, key="uuid", columns=_named("title picture opener closed created", id="uuid")),
    Part("posts", Post, within="thread__campaign", columns=_named(
        "author author_name voice speaker character text secrets whisper listeners created edited removed "
        "removed_by_gm rolls",
        id="uuid", scene="thread",
    )),
    Part("read-marks", ReadMark, within="thread__campaign", columns=_named("member until", scene="thread")),
    Part("adventures", Adventure, key="uuid", columns=_named(
        "title goal reason start destination route hardest removed", id="uuid",
    )),
    Part("adventure-scenes", Scene, within="adventure__campaign", columns=_named(
        "adventure number title time_of_day terrain weather senses purpose happens checks version journey fight "
        "removed",
        id="uuid",
    )),
    LINES,
    Part("relations", Relation, within="topic__campaign", since=2, columns=_named(
        "label other secret author", id="uuid", page="topic",
    )),
    Part("calls", Call, key="event__uuid", columns=_named("event title arguments characters heard closed wants_post")),
    Part("random-tables", StoredTable, since=2, columns=_named("name former_names text use removed", id="uuid")),
    Part("answers", Answer, within="call__campaign", columns=_named("call who event")),
    Part("orders", Order, columns=_named(
        "who kind member plan summary repeat scope lapsed done paused blocked", idempotency_key="key",
    )),
    Part("waits", Wait, columns=_named("key character name what public since deadline")),
    Part("versions", Version, since=2, columns=_named(
        "subject author_name created by_gm gm_only text secrets fields", id="uuid",
    )),
)
# fmt: on
# Names that older archives lack: the format that brought each, and the value that it has in those before.
ADDED: dict[Any, dict[str, tuple[int, Any]]] = {
    model: {"removed_by_gm": (2, False)} for model in (Entry, Topic, Post, TopicLine)
}
for model in (Campaign, Topic, Thread):
    ADDED.setdefault(model, {})["picture"] = (2, "")
ADDED[Topic] |= {"readers": (2, []), "parent": (2, None), "former_id": (2, None)}
ADDED[TopicLine]["secrets"] = (2, [])
ADDED[Character] = {"former_names": (2, []), "offered": (2, False)}
ADDED[Campaign]["ready_made"] = (2, [])
ADDED[Entry] |= {"covers_posts": (2, None), "scene": (2, None)}
ADDED[Entry] |= {"date_day": (2, None), "date_month": (2, ""), "date_year": (2, None)}
ADDED[Post]["rolls"] = (2, [])
ADDED[Call] = {"wants_post": (2, False)}
OF_MODEL = {part.model: part for part in PARTS}


def parts_of(version: int) -> list[Part]:
    """The files of an archive in this format, in the order in which they are read."""
    parts = [part for part in PARTS if part.since <= version]
    if version == 1:
        parts.insert(parts.index(PIECES), PORTRAITS)
        parts.insert(parts.index(LINES), TOWNS)
    return parts


# Whatever is neither above nor here fails a test. Integer keys and the column of the campaign need no mention.
MODELS_LEFT_OUT = {
    User: "passwords and settings belong to an install, and a member's name is in their line",
    Invitation: "its token lets anyone in",
    SiteInvitation: "its token lets anyone make an account",
    TelevisionLink: "its token lets anyone watch",
    DiscordCopy: "it belongs to a webhook",
    Publication: "its token lets anyone read",
    Webhook: "its address lets anyone post",
    Mailbox: "it is a person's address",
    Device: "it is a person's browser",
    DiscordAccount: "it is a person's id elsewhere",
    Forecast: "it is no part of the game, and can be run again",
    PlayerForecastAccess: f"it is the campaign's {PLAYERS_FORECAST}",
}
FIELDS_LEFT_OUT = {
    (Campaign, "deadline_at"): "it follows from the waits",
    (Campaign, "deleted"): "an import is never born deleted",
    (Campaign, "unconfirmed"): "it is a step of importing",
    (Campaign, "lists_stamp"): "it follows from the catalogues",
    (Campaign, "showing"): "only open screens read it",
    (CatalogueEntry, "stamp"): "it only tells a worker that its copy of the catalogue is out of date",
    (Membership, "user"): "accounts belong to an install",
    (Membership, "showing"): "only open pages read it",
    (Membership, "revision"): "only open pages read it",
}
