"""Playing a sample campaign through the real commands, with seeded dice."""

import random
from itertools import count
from typing import Any

from campaign.core import store
from campaign.core.dice import ServerDice
from campaign.core.models import Campaign, MemberRole, Membership
from campaign.core.runner import Command
from campaign.core.visibility import Viewer
from campaign.journal import drafts
from campaign.journal.entries import EntryForm, next_number
from campaign.table.commands import execute


class Stage:
    def __init__(self, campaign: Campaign, seed: int) -> None:
        self.campaign = campaign
        self.gm = campaign.memberships.get(role=MemberRole.GM)
        self.dice = ServerDice(random.Random(seed))
        self.keys = count()

    @property
    def state(self) -> Any:
        return store.load(self.campaign)

    def do(self, actor: Membership, name: str, /, **args: Any) -> str:
        return execute(Command(name, actor, args, f"demo-{next(self.keys)}"), self.dice).new_id

    def write(self, author: Membership, title: str, text: str, **more: Any) -> None:
        draft = drafts.draft(self.campaign)
        data = {"number": next_number(self.campaign), "title": title, "covers": draft.covers, **more}
        form = EntryForm(
            data | {"text": text.replace("…draft…", draft.text)}, viewer=Viewer(author), entry=None, initial={}
        )
        if not form.is_valid():
            raise ValueError(form.errors.as_text())
        form.save()
