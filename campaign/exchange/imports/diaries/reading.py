"""Reading a diary's files into a `Draft` of entries and pages. It reads no database."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from campaign.exchange.imports import files
from campaign.exchange.imports.diaries import converting, hiding, labels, numbering, sorting, sources
from campaign.exchange.imports.diaries.notes import MAX_TITLE, Draft, Note, page_name
from campaign.exchange.imports.diaries.pieces import Piece, pieces_of, says_no_more
from campaign.exchange.imports.diaries.sorting import Text
from campaign.exchange.imports.diaries.sources import Source
from campaign.exchange.imports.diaries.targets import Paths, Pictures
from campaign.exchange.imports.plans import Unreadable
from campaign.journal import markup
from campaign.journal.models import TopicKind
from campaign.journal.topics import MAX_NAME
from rules.texts import excerpt, key
from rules.words import fold, name_key

Report = Callable[[int, int], None]  # is told how much is done, and of how much
MAX_LINES, MAX_MARKS = 200_000, 50_000  # in a file
ALIASES, PICTURE = ("aliases", "alias"), ("image", "cover", "banner", "portrait", "imagen", "featuredimage")
MAX_ALIASES = 600  # letters, as in a page's editor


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
    pieces = list(pieces_of(texts, source))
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
    draft.notes += _unshown_pictures(source, pictures, len(pieces))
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
    if says_no_more(title.title if note.is_entry else title.text, note.title):
        properties.take(*sorting.TITLE)
    if piece.is_whole and note.is_entry:
        if labels.date_in(properties.typed(*sorting.DATE)):
            properties.take(*sorting.DATE)
        if properties.value(*sorting.NUMBER) == piece.label.text:
            properties.take(*sorting.NUMBER)
    if not note.is_entry:
        public, secret = hiding.name_apart(", ".join(properties.values(*ALIASES)))
        given = list(filter(None, (part.strip() for part in re.split("[,;]", public))))
        fit = [one for one in given if one == page_name(one) and "/" not in one]
        if len(", ".join(fit)) <= MAX_ALIASES:
            note.aliases = [one for one in dict.fromkeys(fit) if name_key(one) != name_key(note.title)]
            properties.take(*ALIASES * (fit == given and not secret))
    target = properties.typed(*PICTURE).strip(" \"'![]").partition("|")[0]
    if target and (code := converter.pictures.code(target, piece.file.path)):
        note.picture = code
        properties.take(*PICTURE)
    return properties.rest()


def _rest_of_name(piece: Piece) -> str:
    """What its file's name says and the note does not. A blog's file is named for its address."""
    file, note = piece.file, piece.note
    words = file.file_label.title if note.is_entry else file.file_label.text
    said = says_no_more(fold(words), fold(f"{note.title} {note.aliases} {note.text}"))
    told = piece.is_whole and not said and not file.source.is_site and (file.source.is_vault or " " in file.stem)
    return f"{file.stem * told} {file.secret_in_name}".strip()


def _convert(piece: Piece, converter: converting.Converter) -> None:
    note = piece.note
    text, unclosed = hiding.unclosed(note.text)
    if unclosed:
        note.remarks.append(_("A secret is not closed, so everything after its {{ is secret."))
    rest = _use_properties(piece, converter) if piece.first else ""
    if piece.last and not piece.file.is_plain and hiding.has_open_comment(piece.file.properties.body):
        note.remarks.append(_("A comment is not closed, so everything after it is secret."))
    note.title = re.sub(r"\{+", "{", note.title.replace("||", "")).strip() or _("Untitled")
    if len(note.title) > (MAX_TITLE if note.is_entry else MAX_NAME):
        text, note.title = f"{note.title}\n\n{text}", excerpt(note.title, MAX_NAME)
    for more in (_rest_of_name(piece), rest) if piece.first else ():
        text += f"\n\n{hiding.hide(more)}" if more else ""
    text = hiding.flattened(text)
    note.text = hiding.sealed(converting.plain(text) if piece.file.is_plain else converter.markdown(text)).strip()
    note.remarks += dict.fromkeys(converter.remarks)


def _tell_namesakes_apart(pages: Sequence[Note]) -> None:
    """A public page's name does not give away that a hidden one has it too."""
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
            if len(whole) <= MAX_TITLE and "{{" not in whole and label.text not in note.title:
                note.title = whole
            if not label.suffix:
                note.remarks.append(
                    _("Its number was %(number)s, which is out of place or repeated.") % {"number": label.number}
                )


def _unshown_pictures(source: Source, pictures: Pictures, note_id: int) -> list[Note]:
    """A page for the GMs, since a map may be among them. A blog's are more likely its own decoration."""
    paths = [] if source.is_site else [path for path in pictures.all if path not in pictures.codes]
    codes = {path: pictures.code(path, "") for path in sorted(paths, key=_naturally)}
    text = "\n\n".join(markup.picture(code, re.sub("[{}]", "", path)) for path, code in codes.items() if code)
    return [Note(note_id, "", TopicKind.NOTE, _("Pictures that no note shows"), text, hidden=True)] * bool(text)


def _remarks(draft: Draft, source: Source, pictures: Pictures) -> Iterator[str]:
    numbers = sorted({int(note.number) for note in draft.notes if note.is_entry and note.number is not None})
    gaps = [f"{low + 1}" + f"–{high - 1}" * (high - low > 2) for low, high in pairwise(numbers) if high - low > 1]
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
