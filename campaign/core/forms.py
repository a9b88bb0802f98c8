"""Fields that many forms share."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Any
from uuid import UUID

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.renderers import TemplatesSetting
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.list_fields import OneListed, SomeListed
from campaign.core.wording import label, word, wordings
from rules.lists import OpenEnum
from rules.markup import stray_mark
from rules.words import Text, name_key

LARGEST = 2**31 - 1

lazy_label = lazy(label, str)


class Renderer(TemplatesSetting):
    form_template_name = "forms/_form.html"
    field_template_name = "forms/_field.html"


class _FixedChoice(forms.TypedChoiceField):
    """Every form shares its list of choices, which Django would copy for each. Replace the list, and never alter it."""

    __deepcopy__ = forms.Field.__deepcopy__


def whole_lists(members: Iterable[StrEnum]) -> tuple[type[OpenEnum], ...]:
    """If `members` are whole open enums, returns those enums, whose choices come from the campaign's own lists."""
    enums = tuple(dict.fromkeys(type(member) for member in members if isinstance(member, OpenEnum)))
    return enums if [member for enum in enums for member in enum] == list(members) else ()


def one_of(members: Iterable[StrEnum], *, required: bool = True, **options: Any) -> forms.TypedChoiceField:
    """A choice among enum members, named in the reader's language and cleaned to the member."""
    by_value = {member.value: member for member in members}
    if enums := whole_lists(by_value.values()):
        return OneListed(*enums, blank=None if required else "—", empty_value=None, required=required, **options)
    choices = [(value, lazy_label(member)) for value, member in by_value.items()]
    blank = [] if required else [("", "—")]
    return _FixedChoice(
        choices=[*blank, *choices], coerce=by_value.__getitem__, empty_value=None, required=required, **options
    )


def some_of(members: Iterable[StrEnum], **options: Any) -> forms.TypedMultipleChoiceField:
    by_value = {member.value: member for member in members}
    if enums := whole_lists(by_value.values()):
        return SomeListed(*enums, required=False, **options)
    return forms.TypedMultipleChoiceField(
        choices=[(value, lazy_label(member)) for value, member in by_value.items()],
        coerce=by_value.__getitem__,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        **options,
    )


def die_of(sizes: Iterable[int], **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(choices=[(sides, f"d{sides}") for sides in sizes], coerce=int, **options)


def hidden(*, required: bool = True) -> forms.CharField:
    return forms.CharField(max_length=100, required=required, widget=forms.HiddenInput)


def as_uuid(text: str) -> UUID | None:
    try:
        return UUID(text)
    except ValueError:
        return None


def is_uuid(value: Any) -> bool:
    """Whether this is a UUID in its canonical spelling, in lower case with hyphens, as ids are compared."""
    return isinstance(value, str) and (found := as_uuid(value)) is not None and str(found) == value


def tick(text: Any, **options: Any) -> forms.BooleanField:
    return forms.BooleanField(label=text, required=False, **options)


class Whole(forms.IntegerField):
    """An integer field that reads "1.000" as a thousand, where Django reads 1, and refuses any other decimal."""

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = value.strip().replace("−", "-")
            if re.fullmatch(r"-?[1-9][0-9]{0,2}([., ][0-9]{3})+", value):
                value = re.sub("[., ]", "", value)
            if "." in value:
                raise forms.ValidationError(self.error_messages["invalid"])
        return super().to_python(value)

    def clean(self, value: Any) -> int | None:
        """After the field's own bounds, check that the number fits an integer column in any database."""
        number: int | None = super().clean(value)
        if number is not None:
            MinValueValidator(-LARGEST)(number)
            MaxValueValidator(LARGEST)(number)
        return number


class NewValue(Whole):
    """A figure's new value. It refuses "+50", whose author means to add 50 and must not get 50."""

    def __init__(self) -> None:
        super().__init__(label=_("New value"))

    def to_python(self, value: Any) -> int | None:
        if str(value).strip().startswith("+"):
            raise forms.ValidationError(_("Type the new value itself, with no plus sign."))
        return super().to_python(value)


def closed_secrets(value: str) -> None:
    """A validator for a GM's text. A secret that is not closed would be published."""
    if stray_mark(value):
        raise forms.ValidationError(_("A secret is not closed, or not opened. Each needs both {{ and }}."))


def nothing_hidden(value: str) -> None:
    """A validator for a line that is shown as it was typed, where these marks would hide nothing."""
    if "{{" in value:
        raise forms.ValidationError(_("Everyone reads this: it cannot hold a secret."))
    if re.search(r"\|\|.+\|\|", value):
        raise forms.ValidationError(_("This is always in plain sight: it cannot hold a spoiler."))


class PublicLine(forms.CharField):
    """A title, a name or a question. It is shown to everyone as it was typed, so it refuses secrets and spoilers."""

    def validate(self, value: str) -> None:
        super().validate(value)
        nothing_hidden(value)


class LongText(forms.CharField):
    """A text area. CRLF becomes LF, so that length is counted as the browser counts it.

    It has no `maxlength` attribute, which would silently cut what is pasted.
    """

    widget = forms.Textarea

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}


class Ids(forms.MultipleChoiceField):
    """Several ids, of any value. The command checks them against the game's state."""

    widget = forms.MultipleHiddenInput

    def valid_value(self, value: Any) -> bool:
        return len(value) <= 100 and value.isprintable()


class Names(forms.CharField):
    """A few short names with commas between them, cleaned to a tuple."""

    default_validators = [nothing_hidden]

    def __init__(self, label: Any, *, each: int = 60, required: bool = False, **options: Any) -> None:
        super().__init__(label=label, required=required, **options)
        self.each = each

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        names = tuple(name for part in re.split("[,;]", super().clean(value)) if (name := part.strip()))
        self.validate(names)
        if any(len(name) > self.each for name in names):
            raise forms.ValidationError(_("Keep each name short, and put commas between them."))
        return names


class Wordings(Names):
    """Names, where any that matches one of these phrases in some language becomes that translatable phrase."""

    def __init__(self, label: Any, phrases: Iterable[Text], **options: Any) -> None:
        super().__init__(label, **options)
        self.phrases = tuple(phrases)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(word, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[Any, ...]:
        typed = {name_key(name): name for name in super().clean(value)}
        known = {name_key(name): phrase for phrase in self.phrases for name in wordings(phrase)} if typed else {}
        return tuple(known.get(key, name) for key, name in typed.items())
