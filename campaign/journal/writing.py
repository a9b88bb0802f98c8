"""What the forms of entries, pages and posts share: a text, with its secrets and its pictures."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import LongText, hidden
from campaign.core.visibility import Viewer
from campaign.journal import illustrations, markup, secrets
from campaign.journal.models import Entry, Topic


class PublicLine(forms.CharField):
    def validate(self, value: str) -> None:
        super().validate(value)
        if "{{" in value:
            raise forms.ValidationError(gettext("Everyone reads this: it cannot hold a secret."))


class WritingForm(forms.Form):
    was = hidden(required=False)
    text = LongText(label=_("Text"), max_length=100_000)
    caption = forms.CharField(label=_("Caption"), max_length=500, required=False)

    def __init__(
        self, data: Any, viewer: Viewer, row: Entry | Topic | None, saved: dict[str, Any], initial: dict[str, Any]
    ) -> None:
        """A field that is not sent at all keeps its `saved` value."""
        if data is not None:
            data = data.copy()
            for name, value in saved.items():
                data.setdefault(name, value)
        super().__init__(data, initial=saved | initial)
        self.viewer, self.saved_text = viewer, row.text if row else ""

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if not self.viewer.is_gm and (secrets.MARK.search(text) or secrets.stray_mark(text)):
            raise forms.ValidationError(gettext("Double braces mark a GM's secret. For an aside, use single ones."))
        if secrets.stray_mark(text):
            raise forms.ValidationError(gettext("A secret is not closed, or not opened. Each needs both {{ and }}."))
        if len(secrets.MARK.findall(text)) > secrets.MAX_SECRETS:
            problem = gettext("A text can hold %(count)s secrets at most. Join some, or split the text.")
            raise forms.ValidationError(problem % {"count": secrets.MAX_SECRETS})
        for code in set(markup.placed_codes(text)) - set(markup.placed_codes(self.saved_text)):
            if not illustrations.may_place(self.viewer, code):
                problem = gettext("The picture img:%(code)s is not available. Delete its line, or upload it again.")
                raise forms.ValidationError(problem % {"code": code})
        return text

    def parted(self, old_text: str, old_secrets: Any) -> tuple[str, Any]:
        """The text and its secrets. Those that a player cannot see keep their places."""
        text = self.cleaned_data["text"]
        return secrets.take_out(text) if self.viewer.is_gm else (text, secrets.follow(old_text, text, old_secrets))

    def write_into(self, row: Entry | Topic) -> None:
        campaign, before = self.viewer.campaign, _codes_in(row)
        row.text, row.secrets = self.parted(row.text, row.secrets)
        campaign.illustrations.filter(code__in=_codes_in(row), fresh=True).update(fresh=False)
        illustrations.take_out(campaign, before - _codes_in(row))


def _codes_in(row: Entry | Topic) -> set[str]:
    return set(markup.placed_codes(secrets.put_back(row.text, row.secrets)))
