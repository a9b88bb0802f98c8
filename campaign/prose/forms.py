"""The form of a document: it joins what was typed with what others saved meanwhile, and asks about each clash."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from campaign.core.commands import digest
from campaign.core.forms import hidden
from campaign.core.visibility import Viewer
from campaign.prose import diffs, secrets, versions
from campaign.prose.documents import TEXT, Document, as_sent
from campaign.prose.hiding import Withheld, as_secret
from campaign.prose.merging import Clash, merge

MINE, THEIRS, BOTH = "mine", "theirs", "both"
# Each is given a writer, their text and the saved one, and returns the text to store or raises `ValidationError`.
# The diary, which knows the links and the pictures, adds its own.
TEXT_CHECKS: list[Callable[[Viewer, str, str], str]] = []


@dataclass(frozen=True)
class Question:
    """A clash for the writer to settle. Its `name` comes from both sides, so an answer holds for no other clash."""

    name: str
    field: str
    label: str
    after: str
    runs: list[diffs.Run]
    can_keep_both: bool
    answer: str

    @property
    def mine(self) -> list[diffs.Run]:
        return [run for run in self.runs if run.change != diffs.REMOVED]

    @property
    def theirs(self) -> list[diffs.Run]:
        return [run for run in self.runs if run.change != diffs.ADDED]


def shown(field: forms.Field, value: str) -> str:
    """A typed value as its reader knows it: a choice by its label."""
    if isinstance(field, forms.BooleanField):
        return _("Yes") if value else _("No")
    choices = {str(key): label for key, label in getattr(field.widget, "choices", ())}
    return str(choices.get(value) or field.prepare_value(value))


def is_long(field: forms.Field) -> bool:
    return isinstance(field.widget, forms.Textarea)


def joined(
    fields: Mapping[str, forms.Field],
    base: Mapping[str, str] | None,
    mine: Mapping[str, str],
    theirs: Mapping[str, str],
    settle: Callable[[str, Clash, str], str],
) -> dict[str, str]:
    """Each of `mine`, joined with theirs. `settle` gets a clash's field, the clash and the text before it."""
    values = {}
    for name, own in mine.items():
        old, other = None if base is None else base.get(name, ""), theirs.get(name, "")
        if own == other or old in (own, other):
            values[name] = other if own == old else own
            continue
        text = ""
        for passage in merge(old, own, other) if is_long(fields[name]) else [Clash(own, other)]:
            text += passage if isinstance(passage, str) else settle(name, passage, text)
        values[name] = text.strip()
    return values


class DocumentForm(forms.Form):
    """Call `merge` before validating it. `was` is the fingerprint of the version that it began from."""

    CONTEXT = 80  # characters shown before a clash

    template_name = "prose/_form.html"

    was = hidden(required=False)

    questions: tuple[Question, ...] = ()
    merged = False
    withheld: Sequence[str] = ()  # a player's changes to sentences that a GM has hidden meanwhile
    _unmerged: Any = None

    def sent(self, *documents: Document) -> dict[str, str]:
        """The values that the form sent for these documents' fields, without those that it left out."""
        names = {name for document in documents for name in document.values}
        widgets = {name: field.widget for name, field in self.fields.items() if name in names}
        return {
            name: as_sent(widget.value_from_datadict(self.data, self.files, name))
            for name, widget in widgets.items()
            if not widget.value_omitted_from_data(self.data, self.files, name)
        }

    def merge(self, viewer: Viewer, present: Document) -> None:
        """Until each clash is settled, the form keeps its own text and its own `was`, and so does a draft of it."""
        was, now = self.data.get("was"), present.fingerprint(with_secrets=viewer.is_gm)
        if not self.is_bound or was in (None, "", now):
            return
        base = versions.base_of(viewer.campaign, present, str(was), with_secrets=viewer.is_gm)
        mine, theirs = self.sent(present, base or present), present.typed(with_secrets=viewer.is_gm)
        guard = Withheld(base, present) if base and TEXT in mine and not viewer.is_gm else None
        if guard:
            mine[TEXT] = guard.reverted(mine[TEXT])
        questions = []

        def settle(name: str, clash: Clash, before: str) -> str:
            questions.append(question := self._question(name, clash, before))
            return {THEIRS: clash.theirs, BOTH: clash.both}.get(question.answer, clash.mine)

        values = joined(self.fields, base.typed(with_secrets=viewer.is_gm) if base else None, mine, theirs, settle)
        if not all(question.answer for question in questions):
            self.questions = tuple(questions)
            return
        if guard:
            values[TEXT], self.withheld = guard.removed(values[TEXT]), guard.changes
        self.merged, self._unmerged = values != mine, self.data
        self.data = self.data.copy() if isinstance(self.data, QueryDict) else dict(self.data)
        for name, value in (values | {"was": now}).items():
            self.data[name] = value

    def split_secrets(self, viewer: Viewer, present: Document | None, text: str) -> tuple[str, list[secrets.Secret]]:
        """The text and its secrets. Those that a player cannot see stay with their paragraphs."""
        if viewer.is_gm:
            return secrets.take_out(text)
        kept = versions.secrets_after(viewer.campaign, present, text) if present else []
        if self.withheld:
            kept.append((len(text), as_secret(viewer.member.user.username, self.withheld)))
        return text, kept

    def whole_text(self, viewer: Viewer, present: Document | None, name: str = TEXT) -> str:
        """A valid form's text, for a place that stores its secrets inside it. It may add an error to the form."""
        text: str = self.cleaned_data[name]
        try:
            for check in TEXT_CHECKS:
                text = check(viewer, text, present.values[TEXT] if present else "")
        except forms.ValidationError as problem:
            self.add_error(name, problem)
        return secrets.put_back(*self.split_secrets(viewer, present, text))

    def tell_of_merge(self, request: HttpRequest) -> None:
        if self.withheld:
            messages.info(request, _("A GM hid a passage while you were changing it. Your change has gone to the GM."))
        elif self.merged:
            messages.info(request, _("Saved, together with the changes that were made while you were writing."))

    def _question(self, name: str, clash: Clash, before: str) -> Question:
        field, key = self.fields[name], "keep_" + digest([name, vars(clash)])
        can_keep_both = is_long(field) and bool(clash.mine and clash.theirs)
        answer: Any = self.data.get(key)
        mine, theirs = (side.strip() if is_long(field) else shown(field, side) for side in (clash.mine, clash.theirs))
        return Question(
            key,
            name,
            str(field.label),
            before.strip()[-self.CONTEXT :],
            diffs.compare(theirs, mine),
            can_keep_both,
            answer if answer in (MINE, THEIRS) or (answer == BOTH and can_keep_both) else "",
        )

    def full_clean(self) -> None:
        super().full_clean()
        if self.errors and self._unmerged is not None:
            self.data = self._unmerged  # the form is shown again as it was typed
        if self.questions:
            self.add_error(None, _("Someone changed the same part while you were writing. Choose what to keep."))
