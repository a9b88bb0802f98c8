"""Saving, removing and restoring a random table."""

import re
from typing import Any

from django import forms
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import LongText, PublicLine
from campaign.core.visibility import Viewer
from campaign.core.wording import label, word, wordings
from campaign.journal.links import Links
from campaign.journal.naming import linkable, numbered
from campaign.journal.random_tables.library import Library, Listed, typed
from campaign.journal.random_tables.models import StoredTable
from campaign.prose import versions
from campaign.prose.forms import DocumentForm
from rules import random_tables
from rules.random_table_reading import Unreadable, at_line, read
from rules.random_tables import REFERENCE, RandomTable
from rules.words import Phrase, Refused, name_key, say

MAX_TABLES = 200
MAX_NAME = 80
PROBLEMS_SHOWN = 8
PLAIN_LINK = re.compile(r"\[\[([^\[\]{}|\n]{1,200})\]\]")


def _names_taken(library: Library, but: str) -> set[str]:
    return {name_key(name) for table in library.listed() if table.id != but for name in wordings(table.name)}


def _row(library: Library, key: str) -> StoredTable:
    use = library.tables[key].use if key in library.tables else ""
    return library.campaign.random_tables.get_or_create(uuid=key, defaults={"use": use})[0]


class TableForm(DocumentForm):
    name = PublicLine(label=_("Name"), max_length=MAX_NAME)
    text = LongText(label=_("Rows"), widget=forms.Textarea({"class": "table-text", "spellcheck": "false"}))
    use = forms.ChoiceField(label=_("Rolled by itself for"), required=False)

    def __init__(self, data: Any, *, viewer: Viewer, key: str) -> None:
        """`key` is the id of the table, or the one that a new table will have."""
        self.viewer, self.key, self.library = viewer, key, Library(viewer.campaign)
        self.present = self.library.document(key) if key in self.library.tables else None
        was = {"was": self.present.fingerprint(with_secrets=True), **self.present.values} if self.present else {}
        super().__init__(data, initial=was)
        self.fields["use"].choices = [("", "—"), *(uses := viewer.campaign.game.table_uses())]  # type: ignore[attr-defined]
        if not uses:
            del self.fields["use"]
        if self.present:
            self.merge(viewer, self.present)

    def clean_name(self) -> str:
        name = linkable(self.cleaned_data["name"])
        if name_key(name) in _names_taken(self.library, but=self.key):
            raise forms.ValidationError(gettext("Another table already has that name."))
        if self.present is None and len(self.library.listed()) >= MAX_TABLES:
            raise forms.ValidationError(label(say("refused.too_many", most=MAX_TABLES)))
        return name

    def clean_text(self) -> str:
        """A plain `[[link]]` to a table is written out as one, unless a page or a character has that name."""
        links = Links(self.viewer)

        def spelt_out(link: re.Match[str]) -> str:
            is_table = self.library.named(link[1]) and not links.find(link[1]) and not links.character(link[1])
            return word(say("table.reference", name=link[1].strip())) if is_table else link[0]

        return PLAIN_LINK.sub(spelt_out, self.cleaned_data["text"])

    def clean(self) -> None:
        if "text" not in self.cleaned_data:
            return
        try:
            table = read(self.cleaned_data["text"])
            problems = self._problems_beside_others(table) if not self.errors else []
        except Unreadable as unreadable:
            problems = list(unreadable.problems)
        lines = [label(problem) for problem in problems[:PROBLEMS_SHOWN]]
        if more := len(problems[PROBLEMS_SHOWN:]):
            lines.append(gettext("Further problems: %(count)s.") % {"count": more})
        if lines:
            self.add_error("text", "\n".join(lines))

    def _problems_beside_others(self, table: RandomTable) -> list[Phrase]:
        """Rows that name no table or do not suit the table's use, and any loop that saving it would make."""
        data, after = self.cleaned_data, Library(self.viewer.campaign)
        references = after.references() | {self.key: REFERENCE.findall(data["text"])}
        after.former_names[self.key] = self._former_names()
        after.tables[self.key] = Listed(self.key, data["name"])
        index = after.index()
        problems = [
            at_line(row, say("table.unknown", name=name.strip()))
            for row in table.rows
            for name in REFERENCE.findall(str(row.text))
            if not index.find(name)
        ]
        if data.get("use"):
            problems += self.viewer.campaign.game.unfit_rows(table)
        holds = {key: dict.fromkeys(filter(None, map(index.find, names))) for key, names in references.items()}
        try:
            random_tables.check_nesting(holds, {key: one.name for key, one in after.tables.items()}, self.key)
        except Refused as refusal:
            problems.append(refusal.reason)
        return problems

    def _former_names(self) -> list[str]:
        old = self.library.tables.get(self.key)
        names = [*self.library.former_names.get(self.key, ()), *sorted(wordings(old.name) if old else ())]
        return [name for name in dict.fromkeys(names) if name != self.cleaned_data["name"]]

    def save(self) -> None:
        """A starter's name or rows, left as they are in any language, go on reaching each reader in theirs."""
        data, row = self.cleaned_data, _row(self.library, self.key)
        row.name, row.text, row.use, row.removed = data["name"], data["text"], data.get("use", ""), False
        row.former_names = self._former_names()
        if starter := self.library.starters.get(self.key):
            for language, _name in settings.LANGUAGES:
                with translation.override(language):
                    row.name = "" if row.name == label(starter.name) else row.name
                    row.text = "" if row.text == typed(starter) else row.text
        row.save()
        versions.record(self.viewer.member, self.present, Library(self.viewer.campaign).document(self.key))
        if self.present and self.present.values["name"] != data["name"]:
            self._rename_in_rows(data["name"])
        self.viewer.campaign.touch(gms_only=True)

    def _rename_in_rows(self, name: str) -> None:
        """So that they stay with this table, even if another takes its old name."""

        def renamed(found: re.Match[str]) -> str:
            named = self.library.named(found[1])
            return word(say("table.reference", name=name)) if named and named.id == self.key else found[0]

        campaign = self.viewer.campaign
        for row in campaign.random_tables.filter(text__contains="[["):
            if (text := REFERENCE.sub(renamed, row.text)) != row.text:
                before, row.text = Library(campaign).document(str(row.uuid)), text
                row.save(update_fields=["text"])
                versions.record(self.viewer.member, before, Library(campaign).document(str(row.uuid)))


def set_removed(viewer: Viewer, library: Library, key: str, removed: bool) -> None:
    """A table that comes back to find its name taken gets a number after it."""
    before, name, taken = library.document(key), library.tables[key].name, _names_taken(library, but=key)
    row = _row(library, key)
    if row.removed and not removed and taken & set(map(name_key, wordings(name))):
        row.name = numbered(label(name), taken, MAX_NAME)
    row.removed = removed
    row.save(update_fields=["name", "removed"])
    versions.record(viewer.member, before, Library(viewer.campaign).document(key))
    viewer.campaign.touch(gms_only=True)
