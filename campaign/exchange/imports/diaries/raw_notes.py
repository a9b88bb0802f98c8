"""Deciding which files are evenings, which are pages, and which hold many evenings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.exchange.imports.diaries import hiding, splitting, text_files
from campaign.exchange.imports.diaries.labels import BARE, DIARY, SESSION, Label
from campaign.exchange.imports.diaries.notes import ENTRY, Note
from campaign.exchange.imports.diaries.sources import Source
from campaign.exchange.imports.diaries.text_files import TextFile
from campaign.journal.models import TopicKind


@dataclass
class RawNote:
    """A note whose text is not yet converted to our markup.

    It `is_whole` if it is all of its file. Of the notes cut from one file, the `first` gets the unused front matter.
    """

    note: Note
    file: TextFile
    label: Label
    is_whole: bool
    first: bool = False
    last: bool = False


def _evenings(texts: Sequence[TextFile], source: Source) -> list[TextFile]:
    """The files that are one evening each. If some are called "Session 1", one called "Chapter 1" is a page."""
    best = min((one.label.series for one in texts if one.label.series is not None), default=BARE)
    named_by_number = any(one.file_label.series in (DIARY, SESSION) for one in texts)

    def is_evening(text: TextFile) -> bool:
        label, top = text.label, text.top_heading
        if named_by_number and top and top.level != 1 and label is top.label and text.kind != ENTRY:
            return False  # a page that begins with what happened in some session
        if label.series is not None and label.series <= SESSION:
            return text.kind in (None, ENTRY) or not label.before or label.text == text.file_label.text
        if text.kind is not None:
            return text.kind == ENTRY and not text.is_index
        return label.is_unnumbered_evening or label.only_a_date or (label.series == best and best < BARE)

    if found := list(filter(is_evening, texts)):
        return found
    if any(len(text.series) > 1 for text in texts):
        return []
    unsorted = [text for text in texts if text.kind is None]
    if source.loose or (source.is_flat and not source.is_site):
        return unsorted
    return [text for text in unsorted if text.label.series == BARE or text.played_on]


def raw_notes_of(texts: Sequence[TextFile], source: Source) -> Iterator[RawNote]:
    evenings = {id(text) for text in _evenings(texts, source)}
    own_files = Counter(text.label.number for text in texts if id(text) in evenings)
    del own_files[None]
    some_are_published = any(text.properties.flag("publish", "dgpublish") for text in texts)
    for text in texts:
        is_evening = id(text) in evenings
        headings = _evening_headings(text, is_evening, own_files, alone=len(texts) == 1)
        is_entry = is_evening or (len(texts) == 1 and text.kind in (None, ENTRY))
        raws = list(_split(text, headings)) if headings else [_whole(text, is_entry)]
        private = text.is_private(is_evening=is_evening or bool(headings), some_are_published=some_are_published)
        for raw in raws:
            marked = raw.note.is_entry and text_files.is_preparation(raw.label)
            raw.note.hidden = bool(private or marked or hiding.PRIVATE_REMARK.search(raw.label.text))
        raws[0].first = raws[-1].last = True
        yield from raws


def _evening_headings(
    text: TextFile, is_evening: bool, own_files: Counter[float | None], *, alone: bool
) -> list[splitting.Heading]:
    """The headings at which to split a file into evenings, if any. `own_files` counts the files of each evening.

    Sessions' headings do not always mean a diary: a person's page may have one for each session in which they
    appeared, and an index lists the sessions that have files of their own.
    """
    series, label = text.series, text.label
    numbers = {one.label.number for one in series}
    elsewhere = sum(own_files[number] > (is_evening and number == label.number) for number in numbers)
    top = text.top_heading.label if text.top_heading else None
    named = label.series is not None and any(one.series is not None for one in text.names if one != top)
    if named and series and (series[0].label.series or 0) > max(label.series or 0, SESSION) and label.series != DIARY:
        return []  # they are this session's chapters
    could_be = (is_evening or not own_files) and text.kind in (None, ENTRY)
    is_diary = (alone or could_be or text_files.kind_in(text.stem) == ENTRY) and 2 * elsewhere <= len(numbers)
    nameless = alone and not named and not text.title
    if is_diary and (len(numbers) > 1 or (series and nameless)):
        return splitting.with_unnumbered(text.headings, series)
    if nameless and not text.played_on:
        return splitting.unnumbered(text.headings)
    return []


def _split(text: TextFile, headings: Sequence[splitting.Heading]) -> Iterator[RawNote]:
    before, found = splitting.split_at(text.body, headings)
    name = text.names[0].text or _("Introduction")
    level = Counter(one.level for one in headings).most_common(1)[0][0]
    if before or text.title:
        yield RawNote(Note(0, text.path, TopicKind.NOTE, name, before), text, Label(name), False)
    bare_numbers = all(one.label.series == BARE for one in headings)
    carried = ""  # a heading with nothing under it, such as "Book two", opens the next entry
    for at, (heading, body) in enumerate(found):
        label = heading.label
        if label.series == BARE and not bare_numbers:
            label = Label(label.text, played_on=label.played_on)
        above = label.series is None and 0 < heading.level < level and not label.is_unnumbered_evening
        kind = text_files.kind_in(label.text) if label.series is None and len(label.text.split()) == 1 else None
        if above and at and not body and at + 1 < len(found):
            carried += f"{label.text}\n\n" if text.is_plain else f"# {label.text}\n\n"
        elif (above and not at) or kind not in (None, ENTRY):
            yield RawNote(Note(0, text.path, TopicKind.NOTE, label.text, carried + body), text, label, False)
            carried = ""
        else:
            note = Note(0, text.path, ENTRY, label.title or label.text, carried + body, played_on=label.played_on)
            yield RawNote(note, text, label, False)
            carried = ""


def _whole(text: TextFile, is_evening: bool) -> RawNote:
    names, body, label = text.names, text.body, text.label
    if is_evening:
        meaningful = [
            one for one in names if one is not text.file_label or one is label or not re.fullmatch("[a-z]+", text.stem)
        ]
        titles = (one.title if one.number == label.number else one.text * (not one.only_a_date) for one in meaningful)
        title = next(filter(None, titles), names[0].text) or _("Diary")
        note = Note(0, text.path, ENTRY, title, played_on=text.played_on)
    else:
        vault_name = text.stem if text.source.is_vault and not text.title else ""
        kind = TopicKind.NOTE if text.kind in (None, ENTRY) or text.is_index else text.kind
        note = Note(0, text.path, kind or TopicKind.NOTE, vault_name or names[0].text)
    top = text.top_heading
    numbers_it = top and is_evening and top.label.number == label.number
    if top and adds_no_words(top.label.title if numbers_it else top.label.text, note.title):
        body = splitting.split_at(body, [top])[1][0][1]
    note.text = splitting.trimmed(body)
    return RawNote(note, text, label, True)


def adds_no_words(words: str, known: str) -> bool:
    return set(re.findall(r"\w+", words.lower())) <= set(re.findall(r"\w+", known.lower()))
