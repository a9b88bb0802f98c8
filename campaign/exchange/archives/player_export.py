"""A player's own copy of a campaign, to read. All of it comes through the modules that decide what they may see."""

import heapq
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import IO

from django.db.models import QuerySet
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaign.adventures import reading as adventures
from campaign.core.batching import batches
from campaign.core.log import events_for, log_entries
from campaign.core.models import Event
from campaign.core.visibility import Viewer
from campaign.exchange.archives import layout, printing
from campaign.exchange.archives.exporting import write_manifest
from campaign.exchange.archives.player_texts import PlayerTexts
from campaign.exchange.archives.snapshots import snapshot
from campaign.exchange.book import chapters, downloads, markdown
from campaign.exchange.book.contents import Book
from campaign.exchange.book.downloads import zip_info
from campaign.journal.inline_dice import spelled_out
from campaign.journal.threads import visibility
from campaign.journal.threads.models import Thread
from campaign.maps import party_pictures
from campaign.maps import visibility as maps
from campaign.maps.models import Map
from campaign.notifications import text

Dated = tuple[datetime, str]
LONGEST_NAME = 60


def write(viewer: Viewer, file: IO[bytes]) -> None:
    with snapshot(), zipfile.ZipFile(file, "w") as archive:
        write_manifest(archive, layout.PLAYER_COPY)
        book = Book(viewer.campaign)
        sheets, threads = slugify(_("Sheets")), slugify(_("Scenes"))
        edition = downloads.Folder(book, prefix="pictures/")
        _write(archive, _name(_("Diary"), "md"), markdown.convert(chapters.whole(edition), picture="![{alt}]({src})"))
        for number, sheet in enumerate(viewer.campaign.game.characters(viewer.state), 1):
            portrait = f"../{edition.portrait(sheet.id)}" if sheet.id in book.portraits else ""
            name = f"{sheets}/{_name(f'{number} {sheet.name}', 'html')}"
            _write(archive, name, [printing.as_file(viewer, sheet.id, portrait)])
        texts = PlayerTexts(viewer, edition.picture)
        if shown := "".join(texts.handouts()):
            _write(archive, _name(_("Handouts"), "md"), [f"# {_('Handouts')}\n\n", shown])
        if dated := "".join(texts.happenings()):
            _write(archive, _name(_("Happenings"), "md"), [f"# {_('Happenings')}\n\n", dated])
        told = [adventures.exported(viewer), viewer.campaign.game.exported_story(viewer)]
        if story := "".join(markdown.convert(told, picture="")).strip():
            _write(archive, _name(_("Story"), "md"), [story])
        for number, row in enumerate(maps.maps(viewer), 1):
            _write(archive, f"{slugify(_('Maps'))}/{_name(f'{number} {row.name}', 'svg')}", [_map(viewer, row)])
        for number, thread in enumerate(visibility.threads(viewer).order_by("pk"), 1):
            _write(archive, f"{threads}/{_name(f'{number} {thread.title}', 'md')}", _thread(texts, thread))
        for name, read in edition.files.items():  # after every text that can add a picture
            archive.writestr(zip_info(edition.prefix + name), read())
        _write(
            archive, _name(_("The whole log"), "txt"), (words for _when, words in _events(viewer, events_for(viewer)))
        )


def _name(title: str, extension: str) -> str:
    return f"{slugify(title, allow_unicode=True)[:LONGEST_NAME]}.{extension}"


def _write(archive: zipfile.ZipFile, name: str, pieces: Iterable[str]) -> None:
    with archive.open(zip_info(name), "w") as file:
        for piece in pieces:
            file.write(piece.encode())


def _map(viewer: Viewer, row: Map) -> str:
    return party_pictures.whole(viewer, row).decode()


def _byline(who: str, when: datetime, *remarks: object) -> str:
    return " · ".join(map(str, filter(None, (who, f"{when:%Y-%m-%d %H:%M} UTC", *remarks))))


def _events(viewer: Viewer, events: QuerySet[Event]) -> Iterator[Dated]:
    for batch in batches(events):
        for one in log_entries(viewer, batch):
            if one.lines:
                remarks = (one.how and one.how.label, one.undone and _("undone"), one.secret and _("In secret"))
                said = "".join(f"- {text.said(line)}\n" for line in one.lines)
                yield one.created, f"{_byline(one.actor, one.created, *remarks)}\n{said}\n"


def _posts(texts: PlayerTexts, thread: Thread) -> Iterator[Dated]:
    for batch in batches(visibility.posts(texts.viewer).filter(thread=thread).exclude(text="").defer("secrets")):
        for post in batch:
            name = _("%(name)s, in a whisper") % {"name": text.speaker(post)} if post.whisper else text.speaker(post)
            words = texts.prose(spelled_out(post), to_root="../")
            yield post.created, f"{_byline(f'**{name}**', post.created)}\n\n{words}\n\n"


def _thread(texts: PlayerTexts, thread: Thread) -> Iterator[str]:
    yield f"# {text.one_line(thread.title)}\n\n"
    events = _events(texts.viewer, events_for(texts.viewer).filter(thread=thread.uuid))
    for _when, words in heapq.merge(_posts(texts, thread), events):
        yield words
