"""Importing from Foundry into one catalogue, or into all of them at once."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from django.utils.translation import gettext as _

from campaign.catalogues.shelves import stored_state
from campaign.core import lists
from campaign.core.models import Campaign
from campaign.exchange.imports import formats
from campaign.exchange.imports.catalogues import Importer, plan_of
from campaign.exchange.imports.plans import Plan, Unreadable
from campaign.exchange.imports.questions import Answers
from campaign.exchange.imports.tables import Record
from campaign.games.ryuutama.foundry import packs, roll_tables
from campaign.games.ryuutama.foundry.records import SOURCES, Pack, is_quality
from rules.frozen import replace
from rules.ryuutama.foundry.documents import Node, is_traveller
from rules.texts import excerpt

COMMON = 10  # a loss that this many entries share is said once


def documents_in(data: bytes) -> list[Node]:
    if (text := formats.text_or_workbook(data)) is None or not text.lstrip().startswith(("{", "[")):
        raise Unreadable(_("This is no export from Foundry VTT. A table is imported under its own catalogue."))
    return packs.parse(text)


def _names(nodes: Iterable[Node]) -> str:
    return excerpt(", ".join(node.name or "?" for node in nodes), 300)


def passed_over(nodes: Sequence[Node], wants: Callable[[Node], bool]) -> list[str]:
    """Notes on the documents that are not wanted, with where else they can be imported."""
    others = [node for node in nodes if not wants(node) and not node["_key"].text.startswith("!folders")]
    titles = [str(source.shelf.title) for source in SOURCES.values() if any(map(source.wants, others))]
    titles += [_("Travellers")] * any(map(is_traveller, others))
    titles += ["Foundry VTT"] * any(map(roll_tables.is_table, others))
    qualities, rest = _names(filter(is_quality, others)), _names(node for node in others if not is_quality(node))
    return [
        *[_("These are of another kind, and are not read: %(names)s.") % {"names": rest}] * bool(rest),
        *[_("They can be imported under: %(kinds)s.") % {"kinds": ", ".join(titles)}] * bool(titles),
        *[
            _("These enchantments are here already, as the qualities that the shop offers: %(names)s.")
            % {"names": qualities}
        ]
        * bool(qualities),
    ]


def _common_losses(records: Sequence[Record]) -> list[str]:
    """Takes them from the records, so that what is particular to each stands out."""
    counts = Counter(remark for record in records for remark in record.left)
    for record in records:
        record.left = [remark for remark in record.left if counts[remark] < COMMON]
    note = _("Not carried over, in %(count)s entries: %(what)s")
    return [note % {"count": count, "what": remark} for remark, count in counts.items() if count >= COMMON]


def records_for(kind: str, text: str, campaign: Campaign | None) -> tuple[list[Record], list[str]]:
    source, nodes = SOURCES[kind], packs.parse(text)
    records, notes = source.records(Pack(nodes, campaign)), passed_over(nodes, source.wants)
    if not records:
        raise Unreadable(_("It has nothing of Ryuutama for Foundry VTT that goes here."), *notes)
    return records, notes + _common_losses(records)


def basis(campaign: Campaign) -> object:
    return stored_state(campaign), list(campaign.random_tables.values_list("name", "text", "removed"))


def everything(
    importers: Sequence[Importer], data: bytes, campaign: Campaign | None, answers: Answers | None = None
) -> Plan:
    """The plans of each catalogue and of the random tables, as one."""
    if campaign:
        lists.activate(campaign)
    pack, plans = Pack(documents_in(data), campaign), list[Plan]()
    wanted = (roll_tables.is_table, *(source.wants for source in SOURCES.values()))
    notes = passed_over(pack.nodes, lambda node: any(wants(node) for wants in wanted))
    records = {kind: source.records(pack) for kind, source in SOURCES.items()}
    notes += _common_losses([record for some in records.values() for record in some])
    for importer in (one for one in importers if records.get(one.shelf.kind)):
        try:
            plan = plan_of(importer, records[importer.shelf.kind], [], campaign)
        except Unreadable as error:
            notes += [f"{importer.shelf.title} · {problem}" for problem in error.problems]
        else:
            plans.append(replace(plan, lines=[replace(line, section=importer.shelf.title) for line in plan.lines]))
    plans.append(roll_tables.plan(pack))
    notes += [note for plan in plans for note in plan.notes]
    if not (lines := [line for plan in plans for line in plan.lines]):
        raise Unreadable(_("It has nothing of Ryuutama for Foundry VTT that goes here."), *notes)
    return Plan(
        lines,
        notes,
        lambda choices: sum(plan.store(choices) for plan in plans),
        warnings=[warning for plan in plans for warning in plan.warnings],
    )
