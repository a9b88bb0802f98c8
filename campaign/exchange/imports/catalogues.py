"""Importing into a catalogue, through the same form as an entry's page."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.catalogues import uses
from campaign.catalogues.forms import EntryForm
from campaign.catalogues.shelves import Shelf, stored_state
from campaign.core import lists
from campaign.core.games import installed_games
from campaign.core.models import Campaign
from campaign.core.wording import wordings
from campaign.exchange.imports import cells, files, formats, headers, previews, tables
from campaign.exchange.imports.headers import Columns
from campaign.exchange.imports.plans import Choices, Fate, Kind, Plan, Unanswered, Unreadable
from campaign.exchange.imports.previews import Change
from campaign.exchange.imports.questions import MOST_ASKED, Answers, Asker
from campaign.exchange.imports.tables import Record
from rules.frozen import replace
from rules.words import NameIndex, name_key

SPREADSHEET = gettext_lazy("An XLSX or CSV file, with a row that names its columns in Spanish or English.")


@dataclass(frozen=True)
class Importer:
    """How files are read into one catalogue."""

    shelf: Shelf[Any]
    columns: Columns
    hints: Sequence[Any] = ()
    read_row: Callable[[Record], None] = lambda record: None  # puts `columns.rolls`, and the like, into their fields
    read_json: Callable[[str, Campaign | None], tuple[list[Record], list[str]]] | None = None
    join: files.Join | None = None  # makes one JSON of several files, or of a zip
    missing: Callable[[EntryForm], dict[str, str]] = lambda form: {}  # by field, what a valid form still lacks
    mentions_defaults: bool = True  # whether the preview says what new entries get for the columns that are absent

    def kind(self) -> Kind:
        return Kind(
            name=self.shelf.kind,
            title=self.shelf.title,
            hints=[SPREADSHEET, *self.hints],
            plan=partial(_plan, self),
            basis=stored_state,
            shown_at=("catalogue", self.shelf.kind),
            is_catalogue=True,
            read_entry=partial(_read_entry, self),
            join=self.join,
            headings=partial(headers.names_of, self.shelf, self.columns),
        )


def _plan(importer: Importer, data: bytes, campaign: Campaign | None, answers: Answers | None = None) -> Plan:
    if campaign:
        lists.activate(campaign)  # the command line has no viewer
    asker = Asker(answers or {})
    try:
        records, notes = _records(importer, data, asker, campaign)
        plan = plan_of(importer, [record for record in records if not record.waits], notes, campaign)
    except Unreadable as error:
        error.questions = asker.questions[:MOST_ASKED]
        raise
    if len(asker.questions) > MOST_ASKED:
        raise Unreadable(_("It has more than %(most)s words that are not known.") % {"most": MOST_ASKED}, *notes)
    if any(question.is_open for question in asker.questions):
        raise Unanswered(asker.questions)
    return replace(plan, questions=asker.questions)


def plan_of(importer: Importer, records: Sequence[Record], notes: list[str], campaign: Campaign | None) -> Plan:
    shelf = importer.shelf
    own = shelf.read(campaign) if campaign else {}
    changes = list(_changes(importer, records, own, campaign))
    problems = [problem for record in records for problem in record.problems]
    if problems and not (changes and records[0].may_be_skipped):
        raise Unreadable(*problems, *notes)
    notes += [_("Not imported: %(problem)s") % {"problem": problem} for problem in problems]
    new = [change.record for change in changes if change.fate is Fate.NEW]
    tables.require_few(len(own) + len(new), shelf.most)
    notes += previews.note_on_defaults(shelf, new[0]) if new and importer.mentions_defaults and new[0].columns else []
    notes += previews.note_on_accents(shelf, new, own)
    notes += campaign.game.doubts(campaign, [change.entry for change in changes]) if campaign else []
    replaced = [change.uuid for change in changes if change.uuid and change.fate is Fate.REPLACES]
    warnings = shelf.warnings(campaign, replaced, uses.of_change) if campaign else []
    return Plan(
        [previews.line_of(shelf, change) for change in changes],
        notes,
        partial(_store, shelf, changes),
        warnings=warnings,
    )


def _records(
    importer: Importer, data: bytes, asker: Asker, campaign: Campaign | None = None
) -> tuple[list[Record], list[str]]:
    if (text := formats.text_or_workbook(data)) is None:
        return _records_of(importer, cells.of_workbook(data), asker)
    if not files.is_json(text):
        return _records_of(importer, list(cells.of_text(text)), asker)
    if importer.read_json is None:
        raise Unreadable(_("This is JSON, and not a table. This catalogue takes XLSX or CSV."))
    return importer.read_json(text, campaign)


def _neighbours(shelf: Shelf[Any]) -> Iterable[tuple[Any, headers.Names]]:
    """The title and the headings of each catalogue of the same game."""
    games = (game for game in installed_games().values() if shelf in game.catalogues.values())
    return ((kind.title, kind.headings()) for game in games for kind in game.imports if kind.headings)


def _records_of(importer: Importer, sheets: Sequence[cells.Sheet], asker: Asker) -> tuple[list[Record], list[str]]:
    header = headers.find(importer.shelf, importer.columns, sheets)
    all_known = len(header.fields) == sum(map(bool, header.row.cells))
    doubts = [] if all_known else headers.other_kind(header, _neighbours(importer.shelf))
    records, notes = tables.records(importer.shelf, importer.columns, sheets, header, asker)
    for record in records:
        importer.read_row(record)
    return records, doubts + notes


def _pasted(importer: Importer, text: str) -> tuple[list[Record], list[str]]:
    """A row without headings has its columns in the order of the catalogue's CSV file.

    Its cells may hold other separators, so the reading that counts is the longest one in which nothing is wrong.
    """
    try:
        return _without_questions(partial(_records, importer, text.encode()))
    except Unreadable:
        rows = [sheet.rows[0] for sheet in cells.of_text(text) if len(sheet.rows) == 1 and not sheet.problem]
        if not rows or files.is_json(text):
            raise
    labels = [str(bound.label) for bound in importer.shelf.form(None, None)]
    readings: list[tuple[list[Record], list[str]]] = []
    for row in rows[:1] if "\t" in text else sorted(rows, key=lambda row: -len(row.cells)):
        sheets = [cells.Sheet("", [cells.Row(0, labels[: len(row.cells)]), row])]
        with suppress(Unreadable) if readings else nullcontext():
            readings.append(_without_questions(partial(_records_of, importer, sheets)))
    return next((reading for reading in readings if not any(one.problems for one in reading[0])), readings[0])


def _without_questions(read: Callable[[Asker], tuple[list[Record], list[str]]]) -> tuple[list[Record], list[str]]:
    """An entry's own page asks nothing, so there an unknown word is a problem."""
    records, notes = read(asker := Asker({}))
    records[0].problems += [question.complaint for question in asker.questions if question.is_open]
    return records, notes


def _read_entry(importer: Importer, text: str) -> tuple[dict[str, Any], list[str]]:
    if not text.strip():
        raise forms.ValidationError(_("Paste a row first."))
    try:
        records, notes = _pasted(importer, text.replace("\r\n", "\n"))
    except Unreadable as error:
        raise forms.ValidationError(error.problems) from error
    if len(records) != 1:
        raise forms.ValidationError(_("Paste one entry here. For several, use Import, under the catalogue's list."))
    if records[0].problems:
        raise forms.ValidationError(records[0].problems)
    return _given(records[0], importer.shelf.form(None, None).fields), notes


def _typed(form: EntryForm) -> dict[str, Any]:
    return {bound.name: bound.value() for bound in form}


def _blank_is_usual(field: forms.Field) -> bool:
    """A blank bonus is 0 and a blank list its first choice, but nobody can guess a monster's HP or its dice."""
    return field.initial == 0 or isinstance(field.initial, str)


def _given(record: Record, fields: Mapping[str, forms.Field]) -> dict[str, Any]:
    return {n: fields[n].initial if v == "" and _blank_is_usual(fields[n]) else v for n, v in record.given.items()}


def _changes(
    importer: Importer, records: Sequence[Record], own: Mapping[str, Any], campaign: Campaign | None
) -> Iterator[Change]:
    """An entry that is replaced keeps what the file has no column for. Problems are set on their records."""
    shelf = importer.shelf
    named, check = shelf.names(own), shelf.checker(campaign) if campaign else lambda entry: {}
    starters = NameIndex((name, one) for one in shelf.starters if campaign for name in wordings(shelf.name(one)))
    fields, seen = shelf.form(None, None).fields, dict[str, Record]()
    for record in (record for record in records if not record.problems):
        name = name_key(record.given["name"])
        uuid = named.exactly(name)
        old = own[uuid] if uuid else None
        # A starter's texts stay in both languages, even where it had been removed.
        worded = old or starters.exactly(name)
        form = shelf.form(_typed(shelf.form(None, old)) | _given(record, fields), worded)
        problems = {n: " ".join(map(str, errors)) for n, errors in form.errors.items()}
        problems = problems or importer.missing(form) or check(form.entry())
        if name and (twin := seen.setdefault(uuid or name, record)) is not record:
            problems["name"] = _("It has the same name as another (%(place)s). Keep one.") % {"place": twin.place}
        for field, cause in problems.items():
            record.fault(record.columns.get(field) or fields[field].label, cause)
        if not problems:
            yield Change(record, form.entry(), uuid, old)


def _store(shelf: Shelf[Any], changes: Sequence[Change], choices: Choices) -> int:
    campaign = choices.member.campaign
    new = [change.entry for change in changes if change.fate is Fate.NEW]
    replaced = {c.uuid: c.entry for c in changes if c.uuid and c.fate is Fate.REPLACES and choices.replace}
    shelf.add(campaign, new)
    shelf.write_many(campaign, replaced)
    if new or replaced:
        campaign.touch(gms_only=shelf.gms_only)
    return len(new) + len(replaced)
