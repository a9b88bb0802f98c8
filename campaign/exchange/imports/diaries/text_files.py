"""What one file is: an evening or a page, what it is called, and whether players may read it."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import PurePosixPath

from django.utils import timezone

from campaign.exchange.imports.diaries import blogs, converting, hiding, labels, splitting
from campaign.exchange.imports.diaries.hiding import plain_words
from campaign.exchange.imports.diaries.labels import BARE, SESSION, Label
from campaign.exchange.imports.diaries.notes import ENTRY
from campaign.exchange.imports.diaries.properties import Properties
from campaign.exchange.imports.diaries.sources import MARKDOWN, Source
from campaign.journal.models import TopicKind
from rules.frozen import replace

# A word in a folder's name, in a tag, or in a note's type.
KINDS = {
    ENTRY: "sessions?|sesion(es)?|partidas|journals?|diary|diaries|diarios?|recaps?|logs?|posts?|blog|drafts|episodes"
    "|cronicas|resumenes|bitacora",
    TopicKind.PERSON: "npcs?|pcs?|pnjs?|pjs?|people|persons?|characters?|personajes?|personas?|factions?|faccion(es)?"
    "|party|players?|jugadores|groups?|organi[sz]ations?|organizacion(es)?|gods?|dioses|deit(y|ies)|allies|villains?",
    TopicKind.PLACE: "places?|locations?|lugar(es)?|localizacion(es)?|ubicacion(es)?|regions?|region(es)?|cit(y|ies)"
    "|ciudad(es)?|towns?|pueblos?|settlements?|atlas|geography|geografia",
    TopicKind.HOOK: "quests?|hooks?|mision(es)?|missions?|ganchos?|rumou?rs?|rumores",
    TopicKind.NOTE: "items?|objetos?|lore|rules|reglas|spells?|hechizos?|monsters?|monstruos?|bestiary|handouts?",
}
KIND_WORDS = {kind: re.compile(rf"\b(?:{words})\b") for kind, words in KINDS.items()}
INDEXES = ("index", "_index", "readme")
LOOKS_LIKE_MARKDOWN = re.compile(r"^#{1,6} |\A\s*(---|\+\+\+)\n\w+ ?[:=]|\[\[|\*\*\w|\]\(", re.M)
TITLE, DATE = ("title", "titulo"), ("playedon", "played", "sessiondate", "realdate", "date", "fecha")
NUMBER = ("session", "sessionnumber", "sessionnum", "sessionno", "sesion", "number", "numero", "episode")
TAGS = ("type", "tipo", "notetype", "category", "categories", "tags", "tag")
PUBLISH = ("publish", "published", "dgpublish", "public", "publico", "publicar", "publicado", "visible")
HIDE = (
    *("draft", "borrador", "private", "privado", "privada", "secret", "secreto", "secreta", "hidden", "oculto"),
    *("oculta", "spoiler", "gm", "dm", "dj", "gmonly", "dmonly", "solodj", "solomaster"),
)
PRIVATE_TAG = re.compile(r"(?<!\S)#([\w/-]+)")


def kind_in(words: str) -> str | None:
    words = plain_words(words)
    return next((kind for kind in reversed(KIND_WORDS) if KIND_WORDS[kind].search(words)), None)


def is_preparation(label: Label) -> bool:
    """True of "Session 6 prep". "Preparation for the heist" is an evening that was played."""
    words = label.text if label.series is None else f"{label.before} {label.after}"
    return hiding.PREPARATION.search(plain_words(words)) is not None


def _is_the_gms(vault: str) -> bool:
    """Whether a vault's name says that it is the GM's. "Secrets of Saltmere" is only a campaign's name."""
    return hiding.is_private(vault) or re.search(r"\b(gm|dm|dj)\b", plain_words(vault)) is not None


@dataclass
class TextFile:
    """A file of text. Its `body` has its secrets marked, and no front matter."""

    path: str
    typed: str
    source: Source

    def __post_init__(self) -> None:
        file = PurePosixPath(self.path)
        suffix = file.suffix.lower()
        self.is_plain = suffix not in MARKDOWN and (suffix == ".txt" or not LOOKS_LIKE_MARKDOWN.search(self.typed))
        self.properties = Properties(self.typed)
        self.folders = [self.source.root, *file.parent.parts]
        self.stem = file.stem if suffix[1:].isalpha() else file.name
        self.stem, self.secret_in_name = hiding.public_and_secret(self.stem)
        self.is_index = self.stem.lower() in INDEXES or self.stem == self.folders[-1]
        if self.stem.lower() in INDEXES and len(self.folders) > 1:  # it stands for its folder
            self.stem = self.folders.pop()
            self.is_index = kind_in(self.stem) is not None and labels.of_file(self.stem).series is None
        self.title = hiding.public_and_secret(self.properties.value(*TITLE))[0]
        body = self.properties.body
        if self.is_plain:
            body = hiding.hide_comments(body, plain=True)
        else:
            body = hiding.hide_comments(blogs.without_templates(converting.with_references_in_place(body)))
            body = converting.without_plugins(blogs.without_html(body))
            body = blogs.unwrapped(body) if self.source.is_site else body
        self.body = hiding.move_secrets_out_of_links(hiding.flattened(hiding.hide_private_sections(body)))
        self.headings = list(splitting.possible_headings(self.body))
        self.file_label = labels.of_file(self.stem)

    @cached_property
    def series(self) -> list[splitting.Heading]:
        return splitting.numbered(self.headings)

    @cached_property
    def top_heading(self) -> splitting.Heading | None:
        """The heading that the file opens with, if it is the title of the whole."""
        first = next(iter(self.headings), None)
        if first is None or "".join(self.body.split("\n", first.line)[: first.line]).strip():
            return None
        alone = first.level == 1 and sum(one.level == 1 for one in self.headings) == 1
        return first if alone or self.series == [first] else None

    @cached_property
    def names(self) -> list[Label]:
        """What it is called, with the name that most likely is its title first."""
        titled = [labels.read(splitting.without_markup(self.title))] if self.title else []
        headed = [self.top_heading.label] if self.top_heading else []
        as_written = " " in self.stem or self.source.is_vault
        return [*titled, self.file_label, *headed] if as_written else [*titled, *headed, self.file_label]

    @cached_property
    def label(self) -> Label:
        """The label that gives its number: from the front matter, or else from the clearest of its names."""
        given = labels.read(hiding.public_and_secret(self.properties.value(*NUMBER))[0])
        if given.series is not None and not given.after:
            return replace(given, series=SESSION)
        numbered = [one for one in self.names if one.series is not None]
        return (
            min(numbered, key=lambda one: (one.series == BARE, bool(one.before.strip("~ "))))
            if numbered
            else self.names[0]
        )

    @cached_property
    def played_on(self) -> date | None:
        given = labels.date_in(self.properties.typed(*DATE))
        return given or next((one.played_on for one in self.names if one.played_on), None)

    @cached_property
    def kind(self) -> str | None:
        """Whether it is an entry, a person and so on: by its type, or else its nearest folder, or else its tags."""
        typed = (kind_in(self.properties.typed(name)) for name in TAGS[:3])
        folders = (kind_in(name) for name in reversed(self.folders[1:]) if labels.of_file(name).series != SESSION)
        tagged = (kind_in(self.properties.typed(name)) for name in TAGS[3:])
        root = kind_in(self.folders[0]) if self.source.is_flat else None
        return next((kind for kind in (*typed, *folders, *tagged, root) if kind), None)

    def is_private(self, *, is_evening: bool, some_are_published: bool) -> bool:
        properties, names = self.properties, [one.text for one in self.names]
        published = [properties.flag(name) for name in PUBLISH]
        audience = properties.typed("visibility", "audience", "access", "status", "estado")
        tags = re.findall(r"[\w-]+", " ".join(map(properties.typed, TAGS)))
        return (
            any(properties.flag(name) for name in HIDE)
            or False in published
            or (some_are_published and True not in published)
            or self.source.root == "_drafts"
            or any(map(hiding.is_private_folder, [*self.folders[1:], audience]))
            or (properties.flag("draft") is not False and any(map(hiding.is_private_tag, tags)))
            or any(hiding.is_private(name) or re.search(r"\b(template|plantilla)\b", name, re.I) for name in names)
            or any(hiding.PRIVATE_REMARK.search(name) for name in names)
            or any(hiding.is_private_tag(tag.partition("/")[0]) for tag in PRIVATE_TAG.findall(self.body))
            or (not is_evening and _is_the_gms(self.source.root))
            or (is_evening and any(map(is_preparation, self.names)))
            or (self.source.is_site and is_evening and (self.played_on or date.min) > timezone.localdate())
            or (labels.date_in(properties.typed("publishdate")) or date.min) > timezone.localdate()
            or (self.source.is_site and self._is_outside_the_site())
        )

    def _is_outside_the_site(self) -> bool:
        """A generator publishes only the files that have front matter."""
        return self.properties.body == self.typed and "content" not in self.folders and "_posts" not in self.folders
