"""Foundry's roll tables, as random tables."""

import re
from collections.abc import Mapping
from functools import partial
from uuid import uuid4

from django.utils.translation import gettext as _

from campaign.core.visibility import Viewer
from campaign.core.wording import label, word
from campaign.exchange.imports.plans import Choices, Fate, Line, Plan, Unreadable, contrasted
from campaign.games.ryuutama.foundry.records import Pack
from campaign.journal.random_tables.forms import MAX_TABLES, TableForm
from campaign.journal.random_tables.library import Library
from rules import random_table_reading
from rules.ryuutama.foundry.documents import Node, portrait
from rules.texts import excerpt, one_line
from rules.words import Refused, name_key, say

MAX_RESULT = 9_999


def is_table(node: Node) -> bool:
    return bool(node.name) and isinstance(node["results"].value, list)


def _name(node: Node) -> str:
    """Without the marks that a table's name cannot hold."""
    return one_line(re.sub(r"[\[\]{}|\\`]", " ", node.name)) or "?"


def _row(result: Node, pack: Pack, tables: Mapping[str, str]) -> str:
    """Before Foundry 13 a result had one `text`. One that names another of the file's `tables` rolls it."""
    numbers = dict.fromkeys(str(end.number(0, MAX_RESULT)) for end in result["range"])
    parts = (one_line(pack.plain(result[part].text)) for part in ("name", "text", "description"))
    text = ": ".join(dict.fromkeys(filter(None, parts))) or "—"
    linked = (result["documentUuid"] or result["documentId"]).text.rpartition(".")[2]
    if linked and linked in tables:
        text = word(say("table.reference", name=tables[linked]))
    return f"{'-'.join(numbers)}. {text}"


def _text(node: Node, pack: Pack, tables: Mapping[str, str]) -> str:
    """Raises `Refused` unless it has one row for each result of plain dice."""
    formula = node["formula"].text.replace(" ", "")
    if not re.fullmatch("([0-9]{0,2}d[0-9]{1,4})?", formula):
        raise Refused("foundry.table_dice", formula=excerpt(formula))
    text = "\n".join((formula, *(_row(result, pack, tables) for result in node["results"]))).strip()
    try:
        random_table_reading.read(text)
    except random_table_reading.Unreadable as error:
        raise Refused("table.unreadable", table=node.name, problem=error.problems[0]) from None
    return text


def _line(node: Node, text: str, yours: str | None) -> Line:
    fate = Fate.NEW if yours is None else Fate.PRESENT if yours == text else Fate.REPLACES
    left = [*map(label, portrait(node)), *[_("Description")] * bool(node["description"].text)]
    left += [_("Drawing each row only once")] * (node["replacement"].value is False)
    facts = [(_("Rows"), *contrasted(text, yours)) if yours else (_("Rows"), excerpt(text, 120), None)]
    return Line(_name(node), fate, {"name": _name(node), "text": text}, facts, left, True, _("Random tables"))


def plan(pack: Pack) -> Plan:
    """A table that cannot be read is named in a note, and stops no other."""
    nodes = list(filter(is_table, pack.nodes))
    library = Library(pack.campaign) if pack.campaign else None
    own = {name_key(word(table.name)): table.id for table in library.listed()} if library else {}
    tables, lines, notes = dict[str, str](), dict[str, Line](), []
    # A table that others roll is read and stored before them.
    for node in sorted(nodes, key=_rolls_others):
        name = name_key(_name(node))
        try:
            if name in lines or (name not in own and len(own | lines) >= MAX_TABLES):
                raise Refused("foundry.repeated") if name in lines else Refused("refused.too_many", most=MAX_TABLES)
            text = _text(node, pack, tables)
        except Refused as refusal:
            notes.append(_("Not imported: %(problem)s") % {"problem": f"{node.name}: {word(refusal.reason)}"})
        else:
            tables[node["_id"].text] = _name(node)
            lines[name] = _line(node, text, library.text(own[name]) if library and name in own else None)
    return Plan(list(lines.values()), notes, partial(_store, lines, own))


def _rolls_others(table: Node) -> bool:
    return any("RollTable" in (one["documentUuid"] or one["documentCollection"]).text for one in table["results"])


def _store(lines: Mapping[str, Line], own: Mapping[str, str], choices: Choices) -> int:
    """Through a table's own form, which keeps the version that it replaces."""
    wanted = (Fate.NEW, Fate.REPLACES) if choices.replace else (Fate.NEW,)
    changed = {name: line for name, line in lines.items() if line.fate in wanted}
    for name, line in changed.items():
        viewer, key = Viewer(choices.member), own.get(name) or str(uuid4())
        form = TableForm({**TableForm(None, viewer=viewer, key=key).initial, **line.normal}, viewer=viewer, key=key)
        if not form.is_valid():
            raise Unreadable(*(f"{line.name}: {error}" for errors in form.errors.values() for error in errors))
        form.save()
    return len(changed)
