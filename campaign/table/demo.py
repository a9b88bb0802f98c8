"""A sample campaign, played through the real commands with seeded dice."""

import random
from itertools import count
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.accounts.models import User
from campaign.characters.models import Character
from campaign.core import store
from campaign.core.dice import ServerDice
from campaign.core.models import Campaign, MemberRole, Membership
from campaign.core.runner import Command
from campaign.core.visibility import Viewer
from campaign.journal import drafts
from campaign.journal.entries import EntryForm, next_number
from campaign.table import campaigns
from campaign.table.commands import execute
from rules.ryuutama import actions, attacks
from rules.ryuutama.state import Table

USERNAMES = ("gm", "player1", "player2", "player3", "player4")
SEED = 3


class NameTaken(Exception):
    """A real account has one of the demo's names, and its password must not be replaced."""


@transaction.atomic
def install(password: str) -> Campaign:
    """Adds the campaign once. Later runs only set the accounts' password."""
    users = []
    for username in USERNAMES:
        user = User.objects.named(username).first() or User(username=username, is_demo=True)
        if not user.is_demo:
            raise NameTaken(user.username)
        if not user.check_password(password):  # setting it again would sign everyone out
            user.set_password(password)
            user.save()
        users.append(user)
    if existing := users[0].memberships.first():
        return existing.campaign
    campaign = campaigns.found(_("The Road to Saltmere"), users[0])
    players = [campaign.memberships.create(user=user, role=MemberRole.PLAYER) for user in users[1:]]
    _play(_Table(campaign), players)
    return campaign


class _Table:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.gm = campaign.memberships.get(role=MemberRole.GM)
        self.dice = ServerDice(random.Random(SEED))
        self.keys = count()

    @property
    def state(self) -> Table:
        table: Table = store.load(self.campaign)
        return table

    def do(self, actor: Membership, name: str, /, **args: Any) -> str:
        return execute(Command(name, actor, args, f"demo-{next(self.keys)}"), self.dice).new_id

    def write(self, author: Membership, title: str, text: str) -> None:
        draft = drafts.draft(self.campaign)
        data = {"number": next_number(self.campaign), "title": title, "covers": draft.covers}
        form = EntryForm(
            data | {"text": text.replace("…draft…", draft.text)}, viewer=Viewer(author), entry=None, initial={}
        )
        if not form.is_valid():
            raise ValueError(form.errors.as_text())
        form.save()


def _travellers() -> list[dict[str, Any]]:
    def traveller(name: str, calling: str, archetype: str, dice: tuple[int, ...], **more: Any) -> dict[str, Any]:
        stats = dict(zip(("str", "dex", "int", "spi"), dice, strict=True))
        return {"name": name, "traveller_class": calling, "archetype": archetype, "pack": "wayfarer"} | stats | more

    return [
        traveller(
            "Maite", "hunter", "attack", (6, 8, 6, 4), weapon="bow", second_weapon="light_blade", roles=["leader"]
        )
        | {"favourite": _("A heron's feather")},
        traveller("Bruno", "farmer", "attack", (8, 6, 4, 6), weapon="polearm", second_weapon="axe", pack="muleteer")
        | {"roles": ["quartermaster"], "favourite": _("His grandmother's ladle")},
        traveller("Iria", "minstrel", "technical", (4, 6, 8, 6), weapon="light_blade", roles=["guide"])
        | {"favourite": _("A map with one corner burnt"), "buy_light_shield": 1},
        traveller("Teo", "healer", "magic", (6, 6, 6, 6), weapon="blade", roles=["chronicler"])
        | {"favourite": _("A tin of buttons"), "buy_light_shield": 1},
    ]


def _play(table: _Table, players: list[Membership]) -> None:
    gm = table.gm
    ids = [table.do(player, "traveller.create", **picks) for player, picks in zip(players, _travellers(), strict=True)]
    owners = dict(zip(ids, players, strict=True))
    Character.objects.filter(piece__uuid=ids[2]).update(
        notes=_("Owes a song to the ferryman of Saltmere."), secret_notes=_("The ferryman is her father.")
    )
    legs = [
        ("grassland", 30, _("The Drovers' Way"), True),
        ("woods", 45, _("Whistling Wood"), False),
        ("hills", 30, "", False),
        ("mountain", 30, _("Gull Pass"), False),
    ]
    route = {
        f"{field}_{row}": value
        for row, leg in enumerate(legs)
        for field, value in zip(("terrain", "km", "name", "known"), leg, strict=True)
    }
    table.do(gm, "journey.plan", origin=_("Applewick"), destination_name=_("Saltmere"), beds=True, **route)
    table.do(gm, "day.begin", kind="travel", weather="clear")
    table.do(gm, "day.finish")
    table.write(
        gm,
        _("A bell for Saltmere"),
        _(
            "The harbour bell of Saltmere has cracked, and without it no boat finds its way home in the fog. The "
            "smith of Applewick has cast a new clapper, and **four neighbours who had never seen the sea** offered "
            "to carry it.\n\n{It took them half an hour to name the mule. She is called Duchess.}\n\n…draft…\n\n"
            "{{The bell did not crack by itself. The ferryman knows who struck it.}}"
        ),
    )
    table.do(gm, "day.begin", kind="travel", weather="mist")
    table.do(gm, "day.finish")
    _fight(table, owners)
    table.write(
        players[3],
        _("Eyes in Whistling Wood"),
        "…draft…\n\n"
        + _("Nobody felt like singing afterwards, so Iria sang. Bruno says that Duchess slept through it all."),
    )
    table.do(gm, "day.begin", kind="travel", weather="rain")
    table.do(gm, "day.finish_step")
    for who in ids[2:]:
        if table.state.traveller(who).standing:
            table.do(owners[who], "day.roll", character=who)


def _fight(table: _Table, owners: dict[str, Membership]) -> None:
    props = _("campfire, fallen birch, cooking pot, brambles, tent rope")
    table.do(table.gm, "fight.begin", typed="2 × wolf", props=props)
    table.do(table.gm, "fight.all_initiatives")
    table.do(table.gm, "fight.reveal", who="A", knowledge="rough")
    while (state := table.state).fighting:
        current = actions.actor(state)
        reach = attacks.targets(state, current) or attacks.targets(state, current, unarmed=True)
        blow = {"target": reach[0].id, "unarmed": not attacks.targets(state, current)} if reach else {}
        table.do(owners.get(current.id, table.gm), "fight.act", action="attack" if reach else "defend", **blow)
