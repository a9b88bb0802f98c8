"""Storing a draft, all or none, without holding up any table.

Its rows are written a batch at a time into a campaign that nobody can reach, and one short transaction then moves them
to the real one. That holder is deleted whatever happens, and `deleting.sweep` deletes one that a crash leaves.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.files.base import ContentFile
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.core import illustrations
from campaign.core.locking import locked
from campaign.core.models import Campaign, Illustration, Membership
from campaign.exchange.archives import deleting
from campaign.exchange.archives.unpacking import MB
from campaign.exchange.imports import plans
from campaign.exchange.imports.diaries.notes import Draft
from campaign.exchange.imports.diaries.planning import Item, Plan
from campaign.exchange.imports.diaries.reading import Report
from campaign.exchange.imports.diaries.sources import Source
from campaign.exchange.imports.diaries.targets import picture_bytes
from campaign.exchange.imports.plans import Fate, Unreadable
from campaign.journal import audiences, entries, markup
from campaign.journal.models import Entry, Topic
from campaign.journal.world import renames
from campaign.prose import secrets, versions
from rules.words import name_key

MAX_REPLACED = 200  # each is compared with its versions while the lock is held
BATCH_ROWS, BATCH_SIZE = 100, MB
PICTURE_WORK = 50  # a picture takes about as long as this many notes


@dataclass(frozen=True)
class Stored:
    plan: Plan
    outcome: str


def changed_meanwhile() -> Unreadable:
    return Unreadable(_("The campaign has changed since the preview. Look again before you import."))


def store(draft: Draft, source: Source, member: Membership, *, replace: bool, report: Report) -> Stored:
    """The campaign's own entries and pages stay as they are, unless `replace`."""
    campaign = member.campaign
    plan = Plan(draft, campaign)
    if replace and plan.count(Fate.REPLACES) > MAX_REPLACED:
        problem = _("One import replaces at most %(most)s entries and pages. Import it in parts.")
        raise Unreadable(problem % {"most": MAX_REPLACED})
    wanted = [item for item in plan.items if item.fate is Fate.NEW or (replace and item.fate is Fate.REPLACES)]
    codes = {code for item in wanted for code in (item.note.picture, *markup.placed_codes(item.note.text))}
    present = set(campaign.illustrations.values_list("code", flat=True))
    paths = {code: path for code, path in draft.pictures.items() if code in codes - present}
    total, lost = PICTURE_WORK * len(paths) + len(wanted), list[str]()
    deleting.sweep()
    holder = Campaign.objects.create(game_name=campaign.game_name, deleted=timezone.now(), unconfirmed=True)
    try:
        _write(holder, _pictures(source, paths, member, lost, lambda done, _all: report(PICTURE_WORK * done, total)))
        plan.lost = lost
        new = [item for item in wanted if item.fate is Fate.NEW]
        _write(holder, _rows(new, member, lambda done, _all: report(PICTURE_WORK * len(paths) + done, total)))
        with locked(campaign.pk) as held:
            if held.deleted or not _still_holds(plan, held):
                raise changed_meanwhile()
            _move(holder, campaign, new)
            for item in wanted:
                if item.own:
                    _replace(member, item)
            if wanted:
                campaign.touch()
    finally:
        deleting.purge(holder)
    outcome = plans.summary(len(wanted), plan.count(Fate.REPLACES), replace)
    if lost:
        names = ", ".join(paths[code][:80] for code in lost[:10])
        outcome += " " + _("These pictures are damaged or too large, and were left out: %(names)s") % {"names": names}
    return Stored(plan, outcome)


def _still_holds(plan: Plan, campaign: Campaign) -> bool:
    """Whether each number and name in the plan still belongs to the same entry or page, or is still free."""
    numbers = dict(campaign.entries.filter(removed=False).values_list("number", "uuid"))
    pages = campaign.topics.filter(removed=False).order_by("-secret", "-pk").values_list("name", "uuid")
    names = {name_key(name): uuid for name, uuid in pages}
    return all(
        (numbers.get(item.note.number or 0) if item.note.in_diary else names.get(name_key(item.name)))
        == (item.own.uuid if item.own else None)
        for item in plan.items
    )


def _pictures(
    source: Source, paths: dict[str, str], member: Membership, lost: list[str], report: Report
) -> Iterator[tuple[Illustration, int]]:
    for done, (code, path) in enumerate(paths.items()):
        report(done, len(paths))
        try:
            columns = illustrations.columns_of(ContentFile(picture_bytes(source, path)))
        except forms.ValidationError:
            lost.append(code)
        else:
            yield Illustration(code=code, uploader=member, fresh=False, **columns), len(columns["data"])


def _rows(items: Sequence[Item], member: Membership, report: Report) -> Iterator[tuple[Entry | Topic, int]]:
    for done, item in enumerate(items):
        report(done, len(items))
        note, (text, hidden) = item.note, secrets.take_out(item.text)
        row: Entry | Topic
        if note.in_diary:
            row = Entry(uuid=item.uuid, number=note.number or 0, title=item.name, played_on=note.played_on)
            row.author_name = member.user.username
        else:
            row = Topic(
                kind=item.kind, name=item.name, aliases=note.aliases, secret=note.hidden, picture=_picture(item)
            )
        row.author, row.text, row.secrets = member, text, hidden
        yield row, len(item.text)


def _picture(item: Item) -> str:
    return "" if item.note.picture in item.plan.lost else item.note.picture


def _write(holder: Campaign, rows: Iterator[tuple[Any, int]]) -> None:
    batch, size = list[Any](), 0
    for row, length in rows:
        if batch and (type(row) is not type(batch[0]) or len(batch) == BATCH_ROWS or size > BATCH_SIZE):
            type(batch[0]).objects.bulk_create(batch)
            batch, size = [], 0
        row.campaign = holder
        batch.append(row)
        size += length
    if batch:
        type(batch[0]).objects.bulk_create(batch)


def _move(holder: Campaign, campaign: Campaign, new: Sequence[Item]) -> None:
    for secret in (False, True):
        pages = (item for item in new if not item.note.in_diary and item.note.hidden == secret)
        renames.take(
            campaign, [name for item in pages for name in (item.name, *item.note.aliases)], None, secretly=secret
        )
    holder.illustrations.exclude(code__in=campaign.illustrations.values("code")).update(campaign=campaign)
    holder.topics.update(campaign=campaign)
    holder.entries.update(campaign=campaign, created=None)  # they were not written today, and are no news


def _replace(member: Membership, item: Item) -> None:
    """Overwrite an entry's or a page's text, which is kept as an earlier version. A secret page stays secret."""
    own, note = item.own, item.note
    assert own is not None
    own.refresh_from_db()
    if isinstance(own, Entry):
        before = entries.document_of(own)
        own.title, own.played_on = item.name, own.played_on or note.played_on
        own.text, own.secrets = secrets.take_out(item.text)
        own.save()
        versions.record(member, before, entries.document_of(own))
        return
    before = audiences.document_of(own)
    gained = [alias for alias in note.aliases if alias not in own.aliases]
    own.aliases, own.picture = [*own.aliases, *gained], _picture(item) or own.picture
    own.text, own.secrets = secrets.take_out(item.text)
    own.save()
    if note.hidden:
        audiences.store(own, secret=True, readers=())
    versions.record(member, before, audiences.document_of(own))
    renames.take(member.campaign, gained, own, secretly=own.secret)
