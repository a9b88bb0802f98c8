"""Reading a diary's files into a `Draft` of entries and pages. It reads no database."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from campaign.exchange.imports import files
from campaign.exchange.imports.diaries import converting, hiding, labels, numbering, sources, text_files
from campaign.exchange.imports.diaries.notes import MAX_TITLE, Draft, Note, page_name
from campaign.exchange.imports.diaries.raw_notes import RawNote, adds_no_words, raw_notes_of
from campaign.exchange.imports.diaries.sources import Source
from campaign.exchange.imports.diaries.targets import Paths, Pictures
from campaign.exchange.imports.diaries.text_files import TextFile
from campaign.exchange.imports.plans import Unreadable
from campaign.journal import markup
from campaign.journal.models import TopicKind
from campaign.journal.topics import MAX_NAME
from rules.texts import excerpt, key
from rules.words import fold, name_key

Report = Callable[[int, int], None]  # called with the steps done and their total
MAX_LINES, MAX_MARKS = 200_000, 50_000  # in a file
ALIASES, PICTURE = ("aliases", "alias"), ("image", "cover", "banner", "portrait", "imagen", "featuredimage")
FEED = re.compile(r"\s*(?:<[?!][^<>]*>\s*)*<(?:feed|rss)\b")  # what Blogger and WordPress export
MAX_ALIASES = 600  # letters, as in a page's editor


def read(source: Source, salt: str, taken: Mapping[float, str], report: Report = lambda done, total: None) -> Draft:
    """`salt` is hashed into pictures' codes. `taken` has the titles of the campaign's entries, by their numbers."""
    paths = sorted(filter(source.is_text, source.files), key=_naturally)
    texts, unread = list[TextFile](), list[str]()
    for done, path in enumerate(paths):
        report(done, 2 * len(paths))
        try:
            texts.append(TextFile(path, _text_of(source, path), source))
        except files.NotText as error:
            if len(paths) == 1:
                raise
            unread.append(f"{path}: {error}")
    if not texts:
        raise Unreadable(*unread, _("No Markdown or text file was found."))
    raws = list(raw_notes_of(texts, source))
    if len(raws) > sources.MAX_NOTES:
        raise sources.too_many_notes()
    for note_id, raw in enumerate(raws):
        raw.note.id = note_id
    pictures, find = Pictures(source, salt), _finder(raws)
    for done, raw in enumerate(raws):
        report(len(raws) + done, 2 * len(raws))
        _convert(raw, converting.Converter(raw.file.path, pictures, find))
    _tell_namesakes_apart([raw.note for raw in raws if not raw.note.is_entry])
    _number([raw for raw in raws if raw.note.is_entry], taken)
    draft = Draft([raw.note for raw in raws], pictures.used, unread)
    draft.notes += _unshown_pictures(source, pictures, len(raws))
    draft.sort()
    draft.remarks += _remarks(draft, source, pictures)
    draft.cut_long_notes()
    return draft


def _naturally(path: str) -> list[tuple[int, str]]:
    """A sort key by which Arc 2 comes before Arc 10."""
    return [(int(part), "") if n % 2 else (0, part) for n, part in enumerate(re.split("([0-9]{1,9})", path.lower()))]


def _text_of(source: Source, path: str) -> str:
    data = source.files[path].read(path)
    text = files.text_of(data) if len(source.files) == 1 else files.decoded(data)
    if FEED.match(text[:5_000]):
        raise files.NotText(_("A blog's XML export cannot be read. Save its pages as HTML, or paste their text."))
    if text.count("\n") > MAX_LINES or sum(map(text.count, ("{{", "%%", "<!--"))) > MAX_MARKS:
        problem = _("It has more than %(lines)s lines or %(secrets)s secrets. Split it into smaller files.")
        problem %= {"lines": MAX_LINES, "secrets": MAX_MARKS}
        raise Unreadable(f"{path}: {problem}" if path else problem)
    return text


def _finder(raws: Sequence[RawNote]) -> Callable[[str, str], int | None]:
    """A function that gives the id of the note that a link means: by its file, title, alias or address on a blog."""
    firsts = [raw for raw in raws if raw.first]
    paths = Paths((str(PurePosixPath(one.file.path or "-").with_suffix("")), one.note.id) for one in firsts)
    names: dict[str, int] = {}
    for raw in firsts:
        file = raw.file
        for name in (file.stem, file.file_label.text, *file.properties.values(*ALIASES), raw.note.title):
            names.setdefault(name_key(name), raw.note.id)
            names.setdefault(key(name) if file.source.is_site else "", raw.note.id)
    names.pop("", None)

    def find(target: str, origin: str) -> int | None:
        target = re.sub(r"\.(md|markdown|html?)$", "", target, flags=re.I)
        name = target.rstrip("/").rpartition("/")[2]
        found = paths.find(target, origin)
        return found if found is not None else names.get(name_key(name), names.get(key(name)))

    return find


def _use_properties(raw: RawNote, converter: converting.Converter) -> str:
    """Put the front matter's aliases and picture on the note, and return the lines that found no use."""
    note, properties = raw.note, raw.file.properties
    title = labels.read(properties.value(*text_files.TITLE))
    if adds_no_words(title.title if note.is_entry else title.text, note.title):
        properties.take(*text_files.TITLE)
    if raw.is_whole and note.is_entry:
        if labels.date_in(properties.typed(*text_files.DATE)):
            properties.take(*text_files.DATE)
        if properties.value(*text_files.NUMBER) == raw.label.text:
            properties.take(*text_files.NUMBER)
    if not note.is_entry:
        public, secret = hiding.public_and_secret(", ".join(properties.values(*ALIASES)))
        given = list(filter(None, (part.strip() for part in re.split("[,;]", public))))
        fit = [one for one in given if one == page_name(one) and "/" not in one]
        if len(", ".join(fit)) <= MAX_ALIASES:
            note.aliases = [one for one in dict.fromkeys(fit) if name_key(one) != name_key(note.title)]
            if fit == given and not secret:
                properties.take(*ALIASES)
    target = properties.typed(*PICTURE).strip(" \"'![]").partition("|")[0]
    if target and (code := converter.pictures.code(target, raw.file.path)):
        note.picture = code
        properties.take(*PICTURE)
    return properties.rest()


def _rest_of_name(raw: RawNote) -> str:
    """The file's name, if it has words that the note lacks. On a blog it is only an address, and is left out."""
    file, note = raw.file, raw.note
    words = file.file_label.title if note.is_entry else file.file_label.text
    said = adds_no_words(fold(words), fold(f"{note.title} {note.aliases} {note.text}"))
    worth_keeping = raw.is_whole and not said and not file.source.is_site and (file.source.is_vault or " " in file.stem)
    return f"{file.stem} {file.secret_in_name}".strip() if worth_keeping else file.secret_in_name


def _convert(raw: RawNote, converter: converting.Converter) -> None:
    note = raw.note
    text, unclosed = hiding.hide_unclosed(note.text)
    if unclosed:
        note.remarks.append(_("A secret is not closed, so everything after its {{ is secret."))
    rest = _use_properties(raw, converter) if raw.first else ""
    if raw.last and not raw.file.is_plain and hiding.has_open_comment(raw.file.properties.body):
        note.remarks.append(_("A comment is not closed, so everything after it is secret."))
    note.title = re.sub(r"\{+", "{", note.title.replace("||", "")).strip() or _("Untitled")
    if len(note.title) > (MAX_TITLE if note.is_entry else MAX_NAME):
        text, note.title = f"{note.title}\n\n{text}", excerpt(note.title, MAX_NAME)
    for more in (_rest_of_name(raw), rest) if raw.first else ():
        text += f"\n\n{hiding.hide(more)}" if more else ""
    text = hiding.flattened(text)
    note.text = hiding.with_braces(converting.plain(text) if raw.file.is_plain else converter.markdown(text)).strip()
    note.remarks += dict.fromkeys(converter.remarks)


def _tell_namesakes_apart(pages: Sequence[Note]) -> None:
    """Add its folder to a name that two pages share. A public page is never renamed for a hidden namesake."""
    every = Counter(name_key(page_name(note.title)) for note in pages)
    public = Counter(name_key(page_name(note.title)) for note in pages if not note.hidden)
    for note in pages:
        folder = note.folder.rpartition("/")[2]
        note.title = page_name(note.title)
        if (
            (every if note.hidden else public)[name_key(note.title)] > 1
            and folder
            and len(note.title + folder) + 3 <= MAX_NAME
        ):
            note.title = page_name(f"{note.title} ({folder})")


def _number(raws: Sequence[RawNote], taken: Mapping[float, str]) -> None:
    """Number the public entries. One that does not get the number in its heading keeps that in its title."""
    evenings = {}
    for raw in raws:
        note, label = raw.note, raw.label
        note.number = label.number
        if not note.hidden:
            group = "/".join(raw.file.folders) if raw.is_whole else note.source
            evenings[numbering.Evening(label, note.title, note.played_on, group, not raw.is_whole)] = note
    for evening in numbering.number(list(evenings), taken):
        note, label = evenings[evening], evening.label
        note.number = evening.number
        if label.number is not None and (label.number != note.number or label.suffix):
            whole = label.text if note.title in label.text else f"{label.text}: {note.title}"
            if len(whole) <= MAX_TITLE and "{{" not in whole and label.text not in note.title:
                note.title = whole
            if not label.suffix:
                note.remarks.append(
                    _("Its number was %(number)s, which is out of place or repeated.") % {"number": label.number}
                )


def _unshown_pictures(source: Source, pictures: Pictures, note_id: int) -> list[Note]:
    """A page for the GMs with the pictures that no note shows, such as maps. A blog's are taken for decoration."""
    paths = [] if source.is_site else [path for path in pictures.all if path not in pictures.codes]
    codes = {path: pictures.code(path, "") for path in sorted(paths, key=_naturally)}
    text = "\n\n".join(markup.picture(code, re.sub("[{}]", "", path)) for path, code in codes.items() if code)
    return [Note(note_id, "", TopicKind.NOTE, _("Pictures that no note shows"), text, hidden=True)] if text else []


def _remarks(draft: Draft, source: Source, pictures: Pictures) -> Iterator[str]:
    numbers = sorted({int(note.number) for note in draft.notes if note.is_entry and note.number is not None})
    gaps = [
        f"{low + 1}–{high - 1}" if high - low > 2 else str(low + 1) for low, high in pairwise(numbers) if high - low > 1
    ]
    if gaps:
        yield _("No heading was found for these numbers: %(numbers)s.") % {"numbers": excerpt(", ".join(gaps), 300)}
    unused = [path for path in pictures.all if not pictures.codes.get(path)]
    others = sorted({path for path in source.files if not source.is_text(path)} - set(pictures.all))
    for problem, paths in (
        (_("These pictures are left out, as unused or unreadable (%(count)s): %(names)s"), unused),
        (_("These files are neither notes nor pictures, so they are left out (%(count)s): %(names)s"), others),
    ):
        if paths:
            yield problem % {"count": len(paths), "names": excerpt(", ".join(paths), 300)}
