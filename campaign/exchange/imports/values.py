"""A cell as people write it, turned into what its form's field takes. The form then judges it."""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import partial

from django import forms
from django.utils.translation import gettext as _

from campaign.catalogues.spreadsheet import NO_CHOICE, as_written
from campaign.core.forms import LongText
from campaign.core.wording import wordings
from rules.texts import excerpt, key, one_line
from rules.words import fold

Reader = Callable[[str], str]
LONGEST = 10_000
NOTHING = ("", "-", "--", "–", "—", "n/a", "#n/a")
YES = ("yes", "y", "si", "s", "true", "verdadero", "x", "1", "on", "✓", "✔", "✅", "☑")
NO = ("no", "n", "false", "falso", "0", "off", "☐")
UNITS = re.compile(r"^[$€£] ?| ?(?:[$€£%]|g|gp|po|mo|gold|oro|monedas|hp|mp|sp|pg|pm|pv|pe)\.?$")
NUMBER = re.compile(r"-?([0-9]{1,12}([.,][0-9]{0,20})?|[.,][0-9]{1,20})(e[-+]?[0-9]{1,2})?")
GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(?P<mark>[.,' ’])[0-9]{3}((?P=mark)[0-9]{3})*((?!(?P=mark))[.,][0-9]+)?")
THREE_DECIMALS = re.compile(r"-?[0-9]+[.,]000")


def reader(field: forms.Field, column: Iterable[str]) -> Reader:
    """It raises `ValidationError`. `column` is all the cells that it will read."""
    read: Reader = _line
    if isinstance(field, forms.BooleanField):
        read = _tick
    elif isinstance(field, forms.ChoiceField):
        read = _chooser({str(value): name for value, name in getattr(field, "choices", ())})
    elif isinstance(field, forms.DecimalField):
        read = _decimal
    elif isinstance(field, forms.IntegerField):
        figures = [_bare(cell[:LONGEST]) for cell in column if cell.lower() not in NOTHING]
        read = partial(_whole, all_end_in_zeros=all(map(THREE_DECIMALS.fullmatch, figures)))
    elif isinstance(field, LongText):
        return as_written
    elif field.required:
        return _line
    return lambda cell: "" if cell.lower() in NOTHING else read(cell[:LONGEST])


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


def _tick(cell: str) -> str:
    if (word := key(cell) or cell[0]) not in (*YES, *NO):
        raise forms.ValidationError(_("“%(value)s” is neither yes nor no.") % {"value": excerpt(cell)})
    return "on" * (word in YES)


def _chooser(choices: Mapping[str, object]) -> Reader:
    """By its name in any language, with or without its article. A die is `d8`, `1d8` or `8`."""
    names = {name: value for value, label in choices.items() for name in (value, *wordings(label))}
    known = {key(re.sub("^(The|El|La|Los) ", "", name)): value for name, value in names.items()}
    known |= {key(name): value for name, value in names.items()} | {f"1d{v}": v for v in choices if v.isdecimal()}
    known.pop("", None)

    def choose(cell: str) -> str:
        text = re.sub(r"[.,]0+$", "", cell)
        if key(text) not in known or re.search(r"[0-9][^0-9dD]+[0-9]|^[-−]", text):
            options = ", ".join(str(label) for label in choices.values() if label != NO_CHOICE)
            problem = _("“%(name)s” is none of these: %(options)s.")
            raise forms.ValidationError(problem % {"name": excerpt(cell), "options": options})
        return known[key(text)]

    return choose
