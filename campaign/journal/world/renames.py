"""Keeping links on what they named.

A page or a character keeps its former names, and those still lead to it. When something else takes one of them, every
`[[Old name]]` that is stored, in versions too, first becomes `[[New name|Old name]]`, which reads the same.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from campaign.catalogues.models import CatalogueVersion
from campaign.catalogues.shelves import restamp
from campaign.characters.models import Character
from campaign.core.models import Campaign
from campaign.journal.links import key
from campaign.journal.models import Topic, TopicLine
from campaign.journal.syntax import LINK
from campaign.journal.threads.models import Post, Voice
from campaign.journal.world.rewriting import Edit, Editor, edited, rewritten, within_secrets
from rules.words import NameIndex, fold


@dataclass(frozen=True)
class Holder:
    """A page or a character, and one list of its names. `column` is blank for those that it has now."""

    row: Topic | Character
    name: str
    names: list[str]
    column: str = ""
    secret: bool = False


def _holders(campaign: Campaign) -> Iterator[Holder]:
    """The pages and characters that hold names, in the order in which a link tries them."""
    pages = list(campaign.topics.filter(removed=False).defer("text", "secrets"))
    characters = list(Character.objects.filter(piece__campaign=campaign, piece__in_play=True).select_related("piece"))
    for secret in (False, True):
        alike = [page for page in pages if page.secret == secret]
        yield from (Holder(page, page.name, [page.name, *page.aliases], secret=secret) for page in alike)
        yield from (Holder(page, page.name, page.former_names, "former_names", secret) for page in alike)
        if not secret:
            yield from (Holder(one, one.piece.data["name"], [one.piece.data["name"]]) for one in characters)
            yield from (Holder(one, one.piece.data["name"], one.former_names, "former_names") for one in characters)
    yield from (Holder(page, page.name, page.secret_names, "secret_names", secret=True) for page in pages)


def take(campaign: Campaign, names: Iterable[str], taker: Topic | Character | None, *, secretly: bool = False) -> None:
    """Call it with the names that a page or a character gains, to redirect the links to whatever had them before.

    A secret page takes no name from a public one.
    """
    if not (names := list(names)):
        return
    holders = [holder for holder in _holders(campaign) if holder.column or holder.row != taker]
    leads_to = NameIndex((name, holder) for holder in holders for name in holder.names)
    for name in names:
        holder = leads_to.exactly(name)
        if holder is None or not holder.column or holder.row == taker or (secretly and not holder.secret):
            continue
        if not re.search(r"[\[\]{}|\\]", holder.name):
            _relink(campaign, _redirecting(name, holder, leads_to), in_secret=holder.secret)
            if not holder.secret:
                spoken = Post.objects.filter(thread__campaign=campaign, voice=Voice.NPC, speaker=name)
                spoken.update(speaker=holder.name)
        holder.names[:] = [former for former in holder.names if key(former) != key(name)]
        holder.row.save(update_fields=[holder.column])


def character_named(campaign: Campaign, character: str, name: str, former: str, **_: Any) -> None:
    """`former` is blank for one that enters play."""
    row = Character.objects.filter(piece__campaign=campaign, piece__uuid=character).first()
    take(campaign, [name], row)
    if row and former and former not in row.former_names:
        row.former_names.append(former)
        row.save(update_fields=["former_names"])


def _redirecting(name: str, holder: Holder, leads_to: NameIndex[Holder]) -> Editor:
    def edits(text: str) -> list[Edit]:
        links = (link for link in LINK.finditer(text) if link[1]) if "[[" in text else ()
        return [
            (link.start(), link.end(), f"[[{holder.name}|{(link[2] or '').strip() or link[1].strip()}]]")
            for link in links
            if fold(key(link[1])) == fold(key(name)) and leads_to.find(link[1]) is holder
        ]

    return edits


def _relink(campaign: Campaign, editor: Editor, *, in_secret: bool) -> None:
    """A name that players never knew to be a page's is changed only where they do not read."""
    unread, lines = Q(secret=True, readers=None), TopicLine.objects.filter(topic__campaign=campaign)
    tables: tuple[tuple[QuerySet[Any], Q], ...] = (
        (campaign.entries.all(), Q(pk=None)),
        (campaign.topics.all(), unread),
        (lines, Q(secret=True) | Q(topic__secret=True, topic__readers=None)),
        (campaign.happenings.all(), Q(secret=True)),
        (Post.objects.filter(thread__campaign=campaign), Q(pk=None)),
        (campaign.versions.all(), Q(gm_only=True)),
    )
    for rows, gm_only in tables:
        hidden = set(rows.filter(gm_only).values_list("pk", flat=True)) if in_secret else set()
        linking = rows.filter(Q(text__contains="[[") | ~Q(secrets=[]))
        for pk, text, kept in list(linking.values_list("pk", "text", "secrets")):
            new = rewritten(text, kept, editor if not in_secret or pk in hidden else None, editor)
            if new != (text, kept):
                rows.filter(pk=pk).update(text=new[0], secrets=new[1])
    public = within_secrets(editor) if in_secret else editor
    characters = Character.objects.filter(piece__campaign=campaign)
    for rows, columns, are_public in (
        (characters, ["notes"], True),
        (characters, ["secret_notes"], False),
        (campaign.versions.all(), ["fields"], True),
        (campaign.random_tables.all(), ["text"], False),
        (CatalogueVersion.objects.filter(entry__campaign=campaign), ["data"], True),
        *campaign.game.adventures.text_columns(campaign),
    ):
        _rewrite_columns(rows, columns, public if are_public else editor)
    if _rewrite_columns(campaign.catalogue.all(), ["data"], public):
        restamp(campaign)
    if _rewrite_columns(campaign.pieces.all(), ["data"], public):
        _rewrite_columns(campaign.events.all(), ["changes"], public)  # or undo would find that they no longer fit


def _rewrite_columns(rows: QuerySet[Any], columns: list[str], editor: Editor) -> bool:
    """Every string in these columns, which may be JSON. It says whether any changed."""

    def rewrite(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: rewrite(part) for name, part in value.items()}
        if isinstance(value, list):
            return list(map(rewrite, value))
        return edited(value, editor(value)) if isinstance(value, str) and "[[" in value else value

    stored = rows.values_list("pk", *columns).iterator()
    changed = {pk: new for pk, *values in stored if (new := rewrite(values)) != values}
    stamp = next((field for field in rows.model._meta.fields if field.name == "stamp"), None)  # of a catalogue's entry
    for pk, values in changed.items():
        fresh = {"stamp": stamp.get_default()} if stamp else {}
        rows.filter(pk=pk).update(**dict(zip(columns, values, strict=True)), **fresh)
    return bool(changed)
