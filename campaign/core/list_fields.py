"""Choosing from a campaign's lists. The choices are the active campaign's, whenever the form is drawn or checked."""

from collections.abc import Callable
from typing import Any

from django import forms

from campaign.core import lists
from campaign.core.wording import label
from rules.lists import OpenEnum


class _KeepsRemoved(forms.widgets.ChoiceWidget):
    """An entry that was removed is shown only by a form that has it chosen, so that saving keeps it.

    So is one that does not suit this field, where the form sets `suits`.
    """

    enums: tuple[type[OpenEnum], ...] = ()
    suits: Callable[[Any], object] | None = None

    def optgroups(self, name: str, value: list[str], attrs: Any = None) -> Any:
        hidden = set(lists.known(*self.enums)).difference(filter(self.suits, lists.offered(*self.enums)), value)
        return [group for group in super().optgroups(name, value, attrs) if group[1][0]["value"] not in hidden]


class _Select(_KeepsRemoved, forms.Select):
    pass


class _Ticks(_KeepsRemoved, forms.CheckboxSelectMultiple):
    pass


class _FromLists(forms.ChoiceField):
    def __init__(self, *enums: type[OpenEnum], blank: Any = None, **options: Any) -> None:
        def choices() -> list[tuple[str, Any]]:
            return [*([("", blank)] if blank else []), *((key.value, label(key)) for key in lists.known(*enums))]

        def coerce(value: str) -> OpenEnum:
            return next(key for key in lists.known(*enums) if key == value)

        super().__init__(choices=choices, coerce=coerce, **options)  # type: ignore[call-arg]
        self.widget.enums = enums


class OneListed(_FromLists, forms.TypedChoiceField):
    widget = _Select


class SomeListed(_FromLists, forms.TypedMultipleChoiceField):
    widget = _Ticks
