"""What the preview of a diary shows: a page of its notes, or one of them whole."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.core.addresses import address
from campaign.exchange.imports.diaries.notes import Note
from campaign.exchange.imports.diaries.planning import Plan
from campaign.exchange.imports.plans import Fate
from campaign.journal import markup
from campaign.journal.models import TopicKind
from campaign.prose import secrets
from rules.texts import excerpt
from rules.words import fold

NOTES_A_PAGE = 25
TABS: dict[str, tuple[Any, Callable[[Note], bool]]] = {
    "entries": (_("Entries"), lambda note: note.is_entry),
    "pages": (_("Pages"), lambda note: not note.is_entry),
    "hidden": (pgettext_lazy("import", "Hidden"), lambda note: note.hidden or note.left_out),
    "check": (_("To check"), lambda note: bool(note.remarks)),
}


def chosen(plan: Plan, query: QueryDict) -> tuple[str, list[Note]]:
    """The tab that is open, and its notes that are in the chosen folder and have the words searched for."""
    notes, words, folder = plan.draft.notes, fold(query.get("q", "").strip()), query.get("folder", "")
    filled = [tab for tab, (_title, holds) in TABS.items() if any(map(holds, notes))]
    tab = query["tab"] if query.get("tab") in filled else filled[0]
    found = [note for note in notes if TABS[str(tab)][1](note) and (not folder or note.source.startswith(f"{folder}/"))]
    return str(tab), [note for note in found if not words or words in fold(f"{note.heading} {note.source}")]


def _row(plan: Plan, note: Note) -> dict[str, Any]:
    item = plan.by_id.get(note.id)
    text = item.text if item else plan.finished(note.text, in_secret=True)
    public, hidden = secrets.take_out(text)
    return {
        "note": note,
        "item": item,
        "kind": "" if note.is_entry else TopicKind(note.kind).label,
        "text": text,
        "opening": excerpt(markup.plain(public[:1_500]), 130),
        "words": len(text.split()),
        "secrets": len(hidden),
    }


def listing(plan: Plan, query: QueryDict) -> dict[str, Any]:
    notes, (tab, found) = plan.draft.notes, chosen(plan, query)
    shown = Paginator(found, NOTES_A_PAGE).get_page(query.get("page"))
    counts = {name: sum(map(holds, notes)) for name, (_title, holds) in TABS.items()}
    parts = [note.folder.split("/") for note in notes if note.folder and TABS[tab][1](note)]
    return {
        "plan": plan,
        "entries": sum(note.in_diary for note in notes),
        "pages": sum(not item.note.in_diary and not item.is_secret for item in plan.items),
        "hidden": sum(item.is_secret for item in plan.items),
        "pictures": len(plan.draft.pictures),
        "replacing": plan.count(Fate.REPLACES),
        "clashing": any(item.note.in_diary and item.fate is Fate.REPLACES for item in plan.items),
        "tabs": [(name, TABS[name][0], count) for name, count in counts.items() if count],
        "open_tab": tab,
        "searchable": counts[tab] > NOTES_A_PAGE
        or len(found) < counts[tab]
        or (tab == "pages" and len({*map(tuple, parts)}) > 1),
        "folders": sorted({"/".join(path[:depth]) for path in parts for depth in (1, 2, 3)}, key=fold),
        "filters": {name: query.get(name, "") for name in ("q", "folder")},
        "shown": shown,
        "rows": [_row(plan, note) for note in shown],
        "after_own": int(max(plan.entries, default=0)) + 1,
    }


def _html(plan: Plan, campaign: UUID, text: str) -> SafeString:
    """A note as HTML. Nothing is stored yet, so its links lead nowhere, and its pictures come from the upload."""

    def image(code: str) -> str:
        new = code in plan.draft.pictures
        source = (
            f"{address('import_diary', campaign)}?picture={code}" if new else address("illustration", campaign, code)
        )
        return format_html('<img src="{}" alt="{}" loading="lazy">', source, _("Picture"))

    return markup.render(text, lambda name, words: f'<span class="link-to-come">{words}</span>', image)


def detail(plan: Plan, campaign: UUID, note: Note) -> dict[str, Any]:
    row = _row(plan, note)
    in_text = row["item"] and note.in_diary  # an entry's text already begins with its picture
    cover = f"{markup.picture(note.picture)}\n\n" if note.picture and not in_text else ""
    differs = row["item"] and row["item"].fate is Fate.REPLACES
    return {
        "row": row,
        "html": _html(plan, campaign, cover + row["text"]),
        "own_html": _html(plan, campaign, row["item"].own_text) if differs else None,
        "previous": plan.draft.previous(note),
        "paragraphs": list(note.paragraphs()),
    }
