"""The campaigns that are measured. Their play goes through the real commands, and their history is copies of it."""

import random
from dataclasses import dataclass
from itertools import count, cycle
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.test import Client

from campaign.accounts.models import User
from campaign.core.models import Campaign, Event, MemberRole, Membership
from campaign.journal.models import Entry
from campaign.table import campaigns
from campaign.table.staging import Stage

NAMES = (f"member{number}" for number in count())
CLASSES = ("hunter", "farmer", "minstrel", "healer", "merchant")
HIDDEN_SHARE = 0.3
PROSE = "We followed the **river** until the light failed, and argued about the map. {Nobody was right.} " * 12


@dataclass(frozen=True)
class Seat:
    member: Membership
    session: str
    character: str = ""


@dataclass(frozen=True)
class Table:
    stage: Stage
    gm: Seat
    players: list[Seat]

    @property
    def url(self) -> str:
        return self.stage.campaign.get_absolute_url()


def _session(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


@transaction.atomic
def on_the_road(players: int = 5) -> Table:
    """A Ryuutama party, at the march of its first day."""
    stage = Stage(campaigns.create_campaign("The Long Road", User.objects.create_user(next(NAMES)), "ryuutama"), seed=1)
    seats = []
    for number, calling in zip(range(players), cycle(CLASSES), strict=False):
        member = stage.campaign.memberships.create(user=User.objects.create_user(next(NAMES)), role=MemberRole.PLAYER)
        picks: dict[str, Any] = {
            "traveller_class": calling,
            "archetype": "technical",
            "weapon": "blade",
            "pack": "wayfarer",
        }
        who = stage.do(
            member, "traveller.create", name=f"{calling.title()} {number:02}", str=6, dex=6, int=6, spi=6, **picks
        )
        seats.append(Seat(member, _session(member.user), who))
    stage.do(stage.gm, "journey.plan", origin="Here", destination_name="There", terrain_0="woods", km_0=900)
    stage.do(stage.gm, "day.begin", kind="travel", weather="clear")
    stage.do(stage.gm, "day.finish_step")
    return Table(stage, Seat(stage.gm, _session(stage.gm.user)), seats)


def fight(table: Table, monsters: int) -> None:
    table.stage.do(table.stage.gm, "fight.begin", typed=f"{monsters} wolf")
    table.stage.do(table.stage.gm, "fight.all_initiatives")


@transaction.atomic
def give_history(table: Table, events: int, entries: int) -> None:
    """Of the newest events none is for the players: that is 30 in 100 of them all. Of the older, a fifth are not."""
    stage, campaign, chance = table.stage, table.stage.campaign, random.Random(1)
    for private in (False, True):
        stage.do(stage.gm, "check", character=table.players[0].character, tap="str+dex", target=7, private=private)
    copied = ["command", "args", "notes", "changes", "public", "actor_name"]
    hidden, shown = ({name: getattr(event, name) for name in copied} for event in campaign.events.all()[:2])
    copies = (hidden if n > events * (1 - HIDDEN_SHARE) or chance.random() < 0.2 else shown for n in range(events))
    Event.objects.bulk_create((Event(campaign=campaign, key=uuid4().hex, **copy) for copy in copies), batch_size=2_000)
    _write(campaign, entries)


def _write(campaign: Campaign, entries: int) -> None:
    text = "\n\n".join([PROSE] * 3)
    rows = (
        Entry(campaign=campaign, number=n + 1, title="On the river", text=text, author_name="gm")
        for n in range(entries)
    )
    Entry.objects.bulk_create(rows)
