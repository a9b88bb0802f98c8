"""Reading a diary's files into a `Draft` of entries and pages. It reads no database."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from campaign.exchange.imports import files
from campaign.exchange.imports.diaries import converting, hiding, labels, numbering, sorting, sources, splitting
from campaign.exchange.imports.diaries.labels import BARE, SESSION, Label
from campaign.exchange.imports.diaries.notes import ENTRY, MAX_TITLE, Draft, Note, page_name
from campaign.exchange.imports.diaries.sorting import Text
from campaign.exchange.imports.diaries.sources import Source
from campaign.exchange.imports.diaries.targets import Paths, Pictures
from campaign.exchange.imports.plans import Unreadable
from campaign.journal.models import TopicKind
from campaign.journal.topics import MAX_NAME
from rules.texts import excerpt, key
from rules.words import name_key

Report = Callable[[int, int], None]  # is told how much is done, and of how much
MAX_LINES, MAX_MARKS = 200_000, 50_000  # in a file
ALIASES, PICTURE = ("aliases", "alias"), ("image", "cover", "banner", "portrait", "imagen", "featuredimage")
MAX_ALIASES = 600  # letters, as in a page's editor


@dataclass
class Piece:
    """A note whose text is still as its file has it. The file's `first` piece gets its leftover front matter."""

    note: Note
    file: Text
    label: Label
    is_whole: bool
    first: bool = False


def read(source: Source, salt: str, taken: Mapping[float, str], report: Report = lambda done, total: None) -> Draft:
    """`salt` makes the codes of pictures the campaign's own. `taken` has its entries' titles, by their numbers."""
    paths = sorted(filter(source.is_text, source.files), key=_naturally)
    texts, unread = list[Text](), list[str]()
    for done, path in enumerate(paths):
        report(done, 2 * len(paths))
        try:
            texts.append(Text(path, _text_of(source, path), source))
        except files.NotText as error:
            if len(paths) == 1:
                raise
            unread.append(f"{path}: {error}")
    if not texts:
        raise Unreadable(*unread, _("No Markdown or text file was found."))
    pieces = list(_pieces(texts, source))
    if len(pieces) > sources.MAX_NOTES:
        raise sources.too_many_notes()
    for note_id, piece in enumerate(pieces):
        piece.note.id = note_id
    pictures, find = Pictures(source, salt), _finder(pieces)
    for done, piece in enumerate(pieces):
        report(len(pieces) + done, 2 * len(pieces))
        _convert(piece, converting.Converter(piece.file.path, pictures, find))
    _tell_namesakes_apart([piece.note for piece in pieces if not piece.note.is_entry])
    _number([piece for piece in pieces if piece.note.is_entry], taken)
    draft = Draft([piece.note for piece in pieces], pictures.used, unread)
    draft.sort()
    draft.remarks += _remarks(draft, source, pictures)
    draft.cut_long_notes()
    return draft


def _naturally(path: str) -> list[tuple[int, str]]:
    """So that Arc 2 comes before Arc 10."""
    return [(int(part), "") if n % 2 else (0, part) for n, part in enumerate(re.split("([0-9]{1,9})", path.lower()))]


def _text_of(source: Source, path: str) -> str:
    data = source.files[path].read(path)
    text = files.text_of(data) if len(source.files) == 1 else files.decoded(data)
    if text.count("\n") > MAX_LINES or sum(map(text.count, ("{{", "%%", "<!--"))) > MAX_MARKS:
        problem = _("It has more than %(lines)s lines or %(secrets)s secrets. Split it into smaller files.")
        raise Unreadable(f"{path}: " * bool(path) + problem % {"lines": MAX_LINES, "secrets": MAX_MARKS})
    return text


def _evenings(texts: Sequence[Text], source: Source) -> list[Text]:
    """The files that are one evening each. Where there are sessions, "Chapter 1" is a page."""
    best = min((one.label.series for one in texts if one.label.series is not None), default=BARE)
    named_by_number = any(one.file_label.series in (0, SESSION) for one in texts)

    def is_evening(text: Text) -> bool:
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


def _pieces(texts: Sequence[Text], source: Source) -> Iterator[Piece]:
    evenings = {id(text) for text in _evenings(texts, source)}
    own_files = Counter(text.label.number for text in texts if id(text) in evenings)
    del own_files[None]
    some_are_published = any(text.properties.flag("publish", "dgpublish") for text in texts)
    for text in texts:
        is_evening = id(text) in evenings
        headings = _splits(text, is_evening, own_files, alone=len(texts) == 1)
        pieces = list(_split(text, headings)) if headings else [_whole(text, is_evening or len(texts) == 1)]
        private = text.is_private(is_evening=is_evening or bool(headings), some_are_published=some_are_published)
        for piece in pieces:
            marked = piece.note.is_entry and sorting.is_preparation(piece.label)
            piece.note.hidden = bool(private or marked or hiding.PRIVATE_REMARK.search(piece.label.text))
        pieces[0].first = True
        yield from pieces


def _splits(text: Text, is_evening: bool, own_files: Counter[float | None], *, alone: bool) -> list[splitting.Heading]:
    """A person's page may have a heading for each session, and an index lists those that have files of their own."""
    series, label = text.series, text.label
    numbers = {one.label.number for one in series}
    elsewhere = sum(own_files[number] > (is_evening and number == label.number) for number in numbers)
    named = label.series is not None and any(one.series is not None for one in text.names if one != _top(text))
    if named and series and (series[0].label.series or 0) > max(label.series or 0, SESSION) and label.series != 0:
        return []  # they are this session's chapters
    is_diary = alone or is_evening or not own_files or sorting.kind_in(text.stem) == ENTRY
    is_diary = is_diary and (alone or text.kind in (None, ENTRY)) and 2 * elsewhere <= len(numbers)
    nameless = alone and not named and not text.properties.value(*sorting.TITLE)
    if is_diary and (len(numbers) > 1 or (series and nameless)):
        return splitting.with_unnumbered(text.headings, series)
    if nameless and not text.played_on:
        return splitting.unnumbered(text.headings)
    return []


def _top(text: Text) -> Label | None:
    return text.top_heading.label if text.top_heading else None


def _split(text: Text, headings: Sequence[splitting.Heading]) -> Iterator[Piece]:
    before, found = splitting.pieces(text.body, headings)
    name = text.names[0].text or _("Introduction")
    level = Counter(one.level for one in headings).most_common(1)[0][0]
    if before or text.properties.value(*sorting.TITLE):
        yield Piece(Note(0, text.path, TopicKind.NOTE, name, before), text, Label(name), False)
    bare_numbers = all(one.label.series == BARE for one in headings)
    carried = ""  # a heading with nothing under it, such as "Book two", opens the next entry
    for at, (heading, body) in enumerate(found):
        label = heading.label
        if label.series == BARE and not bare_numbers:
            label = Label(label.text, played_on=label.played_on)
        above = label.series is None and 0 < heading.level < level and not label.is_unnumbered_evening
        kind = sorting.kind_in(label.text) if label.series is None and len(label.text.split()) == 1 else None
        if above and at and not body and at + 1 < len(found):
            carried += f"{label.text}\n\n" if text.is_plain else f"# {label.text}\n\n"
        elif (above and not at) or kind not in (None, ENTRY):
            yield Piece(Note(0, text.path, TopicKind.NOTE, label.text, carried + body), text, label, False)
            carried = ""
        else:
            note = Note(0, text.path, ENTRY, label.title or label.text, carried + body, played_on=label.played_on)
            yield Piece(note, text, label, False)
            carried = ""


def _whole(text: Text, is_evening: bool) -> Piece:
    names, body, label = text.names, text.body, text.label
    if is_evening:
        titles = (one.title if one.number == label.number else one.text * (not one.only_a_date) for one in names)
        title = next(filter(None, titles), names[0].text) or _("Diary")
        note = Note(0, text.path, ENTRY, title, played_on=text.played_on)
    else:
        vault_name = text.stem if text.source.is_vault and not text.properties.value(*sorting.TITLE) else ""
        kind = TopicKind.NOTE if text.kind in (None, ENTRY) or text.is_index else text.kind
        note = Note(0, text.path, kind or TopicKind.NOTE, vault_name or names[0].text)
    top = text.top_heading
    numbers_it = top and is_evening and top.label.number == label.number
    if top and _says_no_more(top.label.title if numbers_it else top.label.text, note.title):
        body = splitting.pieces(body, [top])[1][0][1]
    note.text = splitting.trimmed(body)
    return Piece(note, text, label, True)


def _says_no_more(words: str, known: str) -> bool:
    return set(re.findall(r"\w+", words.lower())) <= set(re.findall(r"\w+", known.lower()))


def _finder(pieces: Sequence[Piece]) -> Callable[[str, str], int | None]:
    """A link names a file, or else a title, an alias, or a post's address."""
    firsts = [piece for piece in pieces if piece.first]
    paths = Paths((str(PurePosixPath(one.file.path or "-").with_suffix("")), one.note.id) for one in firsts)
    names: dict[str, int] = {}
    for piece in firsts:
        file = piece.file
        for name in (file.stem, file.file_label.text, *file.properties.values(*ALIASES), piece.note.title):
            names.setdefault(name_key(name), piece.note.id)
            names.setdefault(key(name) if file.source.is_site else "", piece.note.id)
    names.pop("", None)

    def find(target: str, origin: str) -> int | None:
        target = re.sub(r"\.(md|markdown|html?)$", "", target, flags=re.I)
        name = target.rstrip("/").rpartition("/")[2]
        found = paths.find(target, origin)
        return found if found is not None else names.get(name_key(name), names.get(key(name)))

    return find


def _use_properties(piece: Piece, converter: converting.Converter) -> str:
    """Returns those that are left, which the site or Obsidian did not show as part of the text either."""
    note, properties = piece.note, piece.file.properties
    title = labels.read(properties.value(*sorting.TITLE))
    if _says_no_more(title.title if note.is_entry else title.text, note.title):
        properties.take(*sorting.TITLE)
    if piece.is_whole and note.is_entry:
        if labels.date_in(properties.typed(*sorting.DATE)):
            properties.take(*sorting.DATE)
        if properties.value(*sorting.NUMBER) == piece.label.text:
            properties.take(*sorting.NUMBER)
    if not note.is_entry:
        given = [part.strip() for one in properties.values(*ALIASES) for part in re.split("[,;]", one)]
        fit = [one for one in given if one and one == page_name(one) and "/" not in one]
        if len(", ".join(fit)) <= MAX_ALIASES:
            note.aliases = [one for one in dict.fromkeys(fit) if name_key(one) != name_key(note.title)]
            properties.take(*ALIASES * (fit == given))
    target = properties.typed(*PICTURE).strip(" \"'![]").partition("|")[0]
    if target and (code := converter.pictures.code(target, piece.file.path)):
        note.picture = code
        properties.take(*PICTURE)
    return properties.rest()


def _convert(piece: Piece, converter: converting.Converter) -> None:
    note = piece.note
    text, unclosed = hiding.unclosed(note.text)
    if unclosed:
        note.remarks.append(_("A secret is not closed, so everything after its {{ is secret."))
    rest = _use_properties(piece, converter) if piece.first else ""
    marked, _open = hiding.unclosed(
        hiding.flattened(hiding.comments(note.title))
    )  # from front matter, or a file's name
    title, *hidden = re.split(f"[{hiding.OPEN}{hiding.CLOSE}]", marked)
    note.title = title.replace("||", "").strip() or _("Untitled")
    if len(note.title) > (MAX_TITLE if note.is_entry else MAX_NAME):
        text, note.title = f"{note.title}\n\n{text}", excerpt(note.title, MAX_NAME)
    for more in (" ".join(hidden).strip(), rest):
        text += f"\n\n{hiding.hide(more)}" if more else ""
    text = hiding.flattened(text)
    note.text = hiding.sealed(converting.plain(text) if piece.file.is_plain else converter.markdown(text)).strip()
    note.remarks += dict.fromkeys(converter.remarks)


def _tell_namesakes_apart(pages: Sequence[Note]) -> None:
    counts = Counter(name_key(page_name(note.title)) for note in pages)
    for note in pages:
        folder = note.folder.rpartition("/")[2]
        note.title = page_name(note.title)
        if counts[name_key(note.title)] > 1 and folder and len(note.title + folder) + 3 <= MAX_NAME:
            note.title = page_name(f"{note.title} ({folder})")


def _number(pieces: Sequence[Piece], taken: Mapping[float, str]) -> None:
    """A hidden one takes nobody's number. One that does not get the number in its heading keeps it in its title."""
    evenings = {}
    for piece in pieces:
        note, label = piece.note, piece.label
        note.number = label.number
        if not note.hidden:
            group = "/".join(piece.file.folders) if piece.is_whole else note.source
            evenings[numbering.Evening(label, note.title, note.played_on, group, not piece.is_whole)] = note
    for evening in numbering.number(list(evenings), taken):
        note, label = evenings[evening], evening.label
        note.number = evening.number
        if label.number is not None and (label.number != note.number or label.suffix):
            whole = label.text if note.title in label.text else f"{label.text}: {note.title}"
            note.title = (
                whole if len(whole) <= MAX_TITLE and "{{" not in whole and label.text not in note.title else note.title
            )
            if not label.suffix:
                note.remarks.append(
                    _("Its number was %(number)s, which is out of place or repeated.") % {"number": label.number}
                )


def _remarks(draft: Draft, source: Source, pictures: Pictures) -> Iterator[str]:
    numbers = sorted({int(note.number) for note in draft.notes if note.is_entry and note.number is not None})
    gaps = [f"{low + 1}" + f"–{high - 1}" * (high - low > 2) for low, high in pairwise(numbers) if high - low > 1]
    if gaps:
        yield _("No heading was found for these numbers: %(numbers)s.") % {"numbers": excerpt(", ".join(gaps), 300)}
    unused = [path for path in pictures.all if path not in pictures.codes]
    others = sorted(set(source.files) - set(pictures.all) - set(filter(source.is_text, source.files)))
    for problem, paths in (
        (_("No note shows these pictures, so they are left out (%(count)s): %(names)s"), unused),
        (_("These files are neither notes nor pictures, so they are left out (%(count)s): %(names)s"), others),
    ):
        if paths:
            yield problem % {"count": len(paths), "names": excerpt(", ".join(paths), 300)}
