"""A cell as people write it, turned into what its form's field takes. The form then judges it."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import partial

from django import forms
from django.utils.translation import gettext as _

from campaign.catalogues.forms import Terms
from campaign.catalogues.spreadsheet import as_written
from campaign.core.forms import LongText
from campaign.exchange.imports import choices
from campaign.exchange.imports.questions import Asker
from rules.texts import excerpt, one_line
from rules.words import fold

Reader = Callable[[str], str]
LONGEST = 10_000
NOTHING = ("", "-", "--", "–", "—", "n/a", "#n/a")
UNITS = re.compile(r"^[$€£] ?| ?(?:[$€£%]|g|gp|po|mo|gold|oro|monedas|hp|mp|sp|pg|pm|pv|pe)\.?$")
NUMBER = re.compile(r"-?([0-9]{1,12}([.,][0-9]{0,20})?|[.,][0-9]{1,20})(e[-+]?[0-9]{1,2})?")
GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(?P<mark>[.,' ’])[0-9]{3}((?P=mark)[0-9]{3})*((?!(?P=mark))[.,][0-9]+)?")
THREE_DECIMALS = re.compile(r"-?[0-9]+[.,]000")


def reader(bound: forms.BoundField, column: Iterable[str], words: choices.Words, heading: str, asker: Asker) -> Reader:
    """It raises `ValidationError`. `column` is all the cells that it will read."""
    read: Reader = _line
    field = bound.field
    if isinstance(field, forms.BooleanField):
        read = choices.of_tick(bound.name, words, heading, asker)
    elif isinstance(field, forms.ChoiceField):
        read = choices.of_one(bound.name, field, words, heading, asker)
    elif isinstance(field, Terms):
        read = choices.of_several(field, words, heading, asker)
    elif isinstance(field, forms.DecimalField):
        read = _decimal
    elif isinstance(field, forms.IntegerField):
        figures = [_bare(cell[:LONGEST]) for cell in column if cell.lower() not in NOTHING]
        read = partial(_whole, all_end_in_zeros=all(map(THREE_DECIMALS.fullmatch, figures)))
    elif isinstance(field, LongText):
        return as_written
    elif not isinstance(field.widget, forms.widgets.Input):  # it may have several lines
        read = as_written
    elif field.required:
        return _line
    return lambda cell: "" if cell.lower() in NOTHING else read(cell[:LONGEST])


def mostly_known(bound: forms.BoundField, column: Iterable[str], words: choices.Words) -> bool:
    """Whether the field chooses among words, and most of the column's are among them."""
    cells, asker = set(column), Asker({})
    if not isinstance(bound.field, forms.ChoiceField | Terms) or any(cell[:1].isdecimal() for cell in cells):
        return False
    try:
        found = list(map(reader(bound, cells, words, "A", asker), cells))
    except forms.ValidationError:
        return False
    return sum(map(bool, found)) > len(asker.questions)


def _line(cell: str) -> str:
    return " ".join(part.strip() for part in re.split(r"[\t\n\xa0]+", as_written(cell[:LONGEST])))


def _bare(cell: str) -> str:
    """A number without its unit, or the marks that make a spreadsheet keep it as text."""
    text = re.sub(r"""^'|^="(.*)"$""", r"\1", one_line(fold(cell)))
    return UNITS.sub("", re.sub("[−–]", "-", text)).removeprefix("+")


def _number(text: str) -> Decimal | None:
    return Decimal(text.replace(",", ".")).normalize() if NUMBER.fullmatch(text) else None


def _whole(cell: str, *, all_end_in_zeros: bool) -> str:
    """`1.500` can only be thousands. So is `1.000`, unless its whole column may be showing three decimals."""
    text = _bare(cell)
    if grouped := GROUPED.fullmatch(text):
        if all_end_in_zeros:
            problem = _("“%(value)s” may be %(small)s or %(large)s. Write it with no point or comma.")
            raise forms.ValidationError(problem % {"value": text, "small": text[:-4], "large": text[:-4] + "000"})
        text = text.replace(grouped["mark"], "")
    if (number := _number(text)) is None or number != int(number):
        raise forms.ValidationError(_("“%(value)s” is not a whole number.") % {"value": excerpt(cell)})
    return str(int(number))


def _decimal(cell: str) -> str:
    if "%" in cell or (number := _number(_bare(cell).strip(" x×"))) is None:
        raise forms.ValidationError(_("“%(value)s” is not a number.") % {"value": excerpt(cell)})
    return f"{number:f}"
