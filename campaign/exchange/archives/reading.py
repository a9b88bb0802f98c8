"""An archive's lines, each checked before it is handed on. It never touches the database."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from django.db import models
from django.utils.translation import gettext as _

from campaign.characters.models import Character
from campaign.core import pictures
from campaign.core.games import installed_games
from campaign.core.models import Illustration, MemberRole
from campaign.core.validation import playable
from campaign.exchange.archives import changes, columns, layout, unpacking, validation
from campaign.exchange.archives.layout import Part
from campaign.exchange.archives.portraits import OldPortraits
from campaign.exchange.archives.unpacking import MB, Package, Unreadable, Wrong, damaged
from campaign.exchange.archives.validation import Line, require
from campaign.journal.models import TopicKind

MAX_MEMBERS = 500
MAX_STATE = 8 * MB  # of the pieces in play, which every page reads


@dataclass(frozen=True)
class Row:
    """One line, ready to store. `values` are by field name, and name other rows by their `key`. `size` is in bytes."""

    key: str
    values: dict[str, Any]
    size: int


class Reader:
    """Raises `Unreadable`, at once or as it goes. Read each of its `parts` in order, to its end, and then `finish`."""

    def __init__(self, file: IO[bytes]) -> None:
        self._package = Package(file)
        self._portraits = OldPortraits(self._package)
        self._read_manifest()
        self._keys: dict[Any, set[str]] = {part.model: set() for part in layout.PARTS}
        self._pieces: dict[str, str] = {}  # the kind of each piece
        self._shelves: dict[str, str] = {}  # the kind of each catalogue entry
        self._in_play: list[Any] = []
        self._state_size = 0
        self._gms: list[str] = []
        self.game = ""
        (own,) = self.rows(layout.CAMPAIGN)
        self.campaign, self.game = own.values, own.values["game_name"]

    def _read_manifest(self) -> None:
        try:
            manifest = unpacking.parse(self._package.read(layout.MANIFEST, MB))
            _require_ours(manifest)
            self._version: int = manifest["version"]
            self.exported = columns.moment(manifest.get("exported"), "exported")
            self._exported_by, listed = manifest.get("exported_by"), manifest.get("lines")
            self.counts: dict[str, int] = listed if isinstance(listed, dict) else {}
            self.parts = layout.parts_of(self._version)
            files = {part.file for part in (layout.CAMPAIGN, *self.parts)}
            require(self.counts.keys() == files, "lines")
            require(all(type(count) is int and count >= 0 for count in self.counts.values()), "lines")
            require(self.counts[layout.CAMPAIGN.file] == 1 and self.counts[layout.MEMBERS.file] <= MAX_MEMBERS, "lines")
        except Wrong as problem:
            raise damaged(layout.MANIFEST, problem) from None
        if sum(self.counts.values()) > unpacking.MAX_LINES:
            raise Unreadable(_("That archive holds more than %(most)s lines.") % {"most": unpacking.MAX_LINES})

    @property
    def gm(self) -> str:
        """The id of the GM's seat that goes to whoever imports the archive."""
        return str(self._exported_by) if self._exported_by in self._gms else self._gms[0]

    def rows(self, part: Part) -> Iterator[Row]:
        added = {} if part is layout.TOWNS else layout.ADDED.get(part.model, {})
        lacking = {name: value for name, (since, value) in added.items() if since > self._version}
        fields, number = {name: part.field(name) for name in part.columns}, 0
        distinct = {names: set[int]() for names in _distinct(part)}
        for number, text in enumerate(self._package.lines(part.file), 1):
            if number > self.counts[part.file]:
                break
            try:
                line = unpacking.parse(text) | lacking
                if self._version == 1:
                    line = self._portraits.upgraded(part, line)
                row = self._row(part, fields, line, len(text))
                for names, seen in distinct.items():
                    _require_new(line, names, seen)
                self._note(part, line, row)
            except Wrong as problem:
                raise damaged(part.file, problem, number) from None
            yield row
        if number != self.counts[part.file]:
            raise damaged(part.file, _("It does not have as many lines as the manifest says."))

    def _row(self, part: Part, fields: dict[str, Any], line: Line, size: int) -> Row:
        if part is layout.CAMPAIGN:
            validation.require_listed_game(line)
            self.players_forecast = line.pop(layout.PLAYERS_FORECAST, None)
            require(isinstance(self.players_forecast, bool), layout.PLAYERS_FORECAST)
        if odd := line.keys() ^ fields.keys():
            raise Wrong(_("“%(name)s” is missing, or does not belong here.") % {"name": min(odd)[:40]})
        values = {field.name: self._value(field, line, name) for name, field in fields.items()}
        if part is layout.TOWNS:
            require(line["kind"] in (TopicKind.TOWN, TopicKind.WORLD), "kind")
            require(str(values["uuid"]) not in self._keys[part.model], "id")
        elif check := validation.CHECKS.get(part.model):
            check(self.game, line)
        if part is layout.EVENTS:
            values["changes"] = changes.read(line, self.game, self._pieces, self._version)
        size += sum(len(value) for value in values.values() if isinstance(value, bytes))
        return Row(str(values[part.key.partition("__")[0]]) if part.key else "", values, size)

    def _value(self, field: Any, line: Line, name: str) -> Any:
        value = line[name]
        if field.is_relation:
            keys = value if field.many_to_many else [] if value is None and field.null else [value]
            known = self._keys[field.related_model]
            if not isinstance(keys, list) or not all(isinstance(key, str) and key in known for key in keys):
                raise Wrong(_("“%(name)s” refers to something that is not in the archive.") % {"name": name})
            return value
        if isinstance(value, bytes):  # `OldPortraits` has read and checked it
            return value
        if isinstance(field, models.BinaryField):
            require(isinstance(value, str), name)
            data = self._package.read(value, pictures.MAX_BYTES)
            size = unpacking.picture_size(data)
            if field.model is Illustration and name == "picture":
                require(size == (line["width"], line["height"]), "width")
            return data
        return columns.cleaned(field, value, name)

    def _note(self, part: Part, line: Line, row: Row) -> None:
        """Keep what later lines are checked against."""
        if part.key:
            self._keys[part.model].add(row.key)
        if part is layout.MEMBERS and line["role"] == MemberRole.GM:
            self._gms.append(row.key)
        elif part is layout.PIECES:
            self._pieces[row.key] = line["kind"]
            if line["in_play"]:
                self._in_play.append(validation.piece_of(self.game, line))
                self._state_size += row.size
                require(self._state_size <= MAX_STATE, "data")
        elif part is layout.CATALOGUES:
            self._shelves[row.key] = line["kind"]
        elif part is layout.CATALOGUE_VERSIONS:
            validation.CHECKS[layout.CATALOGUES.model](self.game, line | {"kind": self._shelves[line["entry"]]})
        elif part.model is Character:
            require(self._pieces[row.key] == installed_games()[self.game].sheet_kind, "piece")

    def finish(self) -> None:
        sheets = {uuid for uuid, kind in self._pieces.items() if kind == installed_games()[self.game].sheet_kind}
        if not self._gms:
            raise damaged(layout.MEMBERS.file, _("The campaign has no GM."))
        if sheets != self._keys[Character] or not playable(
            installed_games()[self.game], self._in_play, self.campaign["house_rules"]
        ):
            raise damaged(layout.PIECES.file, _("The characters and the state of the game do not fit together."))


def _require_ours(manifest: Line) -> None:
    if manifest.get("format") == layout.PLAYER_COPY:
        raise Unreadable(_("That is a player's copy, which is for reading. Only a GM's archive can be imported."))
    if manifest.get("format") != layout.FORMAT:
        raise Unreadable(_("That zip is not the archive of an Andanzas campaign."))
    version: Any = manifest.get("version")
    require(type(version) is int and 0 < version < 10_000, "version")
    if version > layout.VERSION:
        newer = _(
            "That archive is in format %(theirs)s, and this Andanzas reads up to %(ours)s. Update Andanzas first."
        )
        raise Unreadable(newer % {"theirs": version, "ours": layout.VERSION})


def _distinct(part: Part) -> set[tuple[str, ...]]:
    """The names whose values no two lines may share."""
    names = {field: name for name, field in part.columns.items()}
    sets = [one.fields for one in part.model._meta.constraints if isinstance(one, models.UniqueConstraint)]
    sets += [(field,) for field, name in names.items() if field == "uuid" == part.key or part.field(name).unique]
    return {tuple(names[field] for field in one if field in names) for one in sets} - {()}


def _require_new(line: Line, names: tuple[str, ...], seen: set[int]) -> None:
    """Refuse a line that repeats an earlier one's values. A deleted diary entry may share its number with another."""
    values = tuple(line[name] for name in names)
    if None in values or (names == ("number",) and line["removed"]):
        return
    if hash(values) in seen:
        raise Wrong(_("An earlier line has the same “%(name)s”.") % {"name": names[-1]})
    seen.add(hash(values))
