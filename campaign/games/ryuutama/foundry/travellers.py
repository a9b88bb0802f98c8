"""Travellers from Foundry VTT's exports."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from campaign.characters.ryuutama.foundry import MAX_ACTOR, glossary
from campaign.core import codec, lists, store
from campaign.core.models import Campaign
from campaign.core.runner import Command, Invalid
from campaign.core.wording import label, word
from campaign.exchange.imports.plans import Choices, Fate, Line, Plan, Unreadable
from campaign.exchange.imports.questions import Answers
from campaign.games.ryuutama.foundry.catalogues import documents_in, passed_over
from campaign.table.commands import execute
from rules.ryuutama.creation import MAX_TRAVELLERS
from rules.ryuutama.foundry import travellers as traveller_rules
from rules.ryuutama.foundry.documents import Node, is_traveller
from rules.ryuutama.foundry.travellers import Arrival, Glossary
from rules.ryuutama.sheet import Figure, Trait
from rules.ryuutama.tables import Stat
from rules.words import Refused, name_key, say


def party_names(campaign: Campaign) -> list[str]:
    return [name_key(sheet.name) for sheet in store.characters(campaign)]


def plan(data: bytes, campaign: Campaign | None, answers: Answers | None = None) -> Plan:
    """A traveller whose name is in the party is left out: a sheet in play is never replaced."""
    if campaign:
        lists.activate(campaign)
    nodes = documents_in(data)
    actors, notes = list(filter(is_traveller, nodes)), passed_over(nodes, is_traveller)
    if not actors:
        raise Unreadable(_("It has no traveller of Ryuutama for Foundry VTT."), *notes)
    party = party_names(campaign) if campaign else []
    crowded = Unreadable(_("A campaign holds at most %(most)s travellers.") % {"most": MAX_TRAVELLERS})
    if len(actors) > MAX_TRAVELLERS:
        raise crowded
    known, names = glossary(campaign), set(party)
    lines, new, problems = list[Line](), dict[int, str](), []
    for actor in actors:
        try:
            source, arrival = _arrival(actor, known)
        except Refused as refusal:
            problems.append(f"{actor.name or '?'}: {word(refusal.reason)}")
            continue
        fate = Fate.PRESENT if name_key(arrival.traveller.name) in names else Fate.NEW
        new |= {len(lines): source} if fate is Fate.NEW else {}
        names.add(name_key(arrival.traveller.name))
        lines.append(_line(arrival, fate, known))
    if problems:
        raise Unreadable(*problems)
    if len(party) + len(new) > MAX_TRAVELLERS:
        raise crowded
    if len(new) < len(lines):
        notes.append(_("A sheet in play is never replaced. To bring in another of the same name, rename one first."))
    return Plan(lines, notes, partial(_store, new))


def _arrival(actor: Node, known: Glossary) -> tuple[str, Arrival]:
    source = json.dumps(actor.value, separators=(",", ":"))  # in ASCII, with whatever no database takes escaped
    if len(source) > MAX_ACTOR:
        raise Refused("foundry.too_long", most=MAX_ACTOR)
    return source, traveller_rules.read(actor, "", known)


def _line(arrival: Arrival, fate: Fate, known: Glossary) -> Line:
    sheet = arrival.traveller
    spells = [known.spells[spell].name for spell in sheet.incantations]
    facts: Sequence[tuple[Any, Any]] = [
        (Figure.LEVEL, sheet.level),
        *((trait, getattr(sheet, trait)) for trait in (Trait.CLASSES, Trait.ARCHETYPES)),
        *((stat, f"d{sheet.stats[stat]}") for stat in Stat),
        (Figure.HP, f"{word(sheet.hp)}/{sheet.max_hp}"),
        (Figure.MP, f"{sheet.mp}/{sheet.max_mp}"),
        *((figure, getattr(sheet, figure)) for figure in (Figure.HEALTH, Figure.XP, Figure.GOLD, Figure.FUMBLE_POINTS)),
        *sheet.conditions.items(),
        (Figure.HUNGRY_DAYS, sheet.hungry_days),
        (say("reason.boost"), sheet.boost),
        (_("Effects"), [lasting.effect.label for lasting in sheet.effects]),
        *(
            (trait, getattr(sheet, trait))
            for trait in (Trait.MASTERED, Trait.TRAINED, Trait.IMMUNITY, Trait.SPECIALTIES, Trait.SEASONS)
        ),
        (_("Spells"), spells),
        (_("Items"), [item.counted_label for item in sheet.items]),
    ]
    normal = {name: value for name, value in codec.dump(sheet).items() if name not in ("id", "last_item_id")}
    with translation.override("en"):
        normal |= {"incantations": list(map(word, spells))} if spells else {}
    shown = [(label(name), word(value), None) for name, value in facts if value]
    return Line(sheet.name, fate, normal, shown, list(map(label, arrival.left)))


def _store(sources: Mapping[int, str], choices: Choices) -> int:
    """A command each, so that each is logged and can be undone."""
    for number, source in sources.items():
        args = {"actor": source, "played_by": choices.players.get(number, "")}
        try:
            execute(Command("traveller.import", choices.member, args, choices.key))
        except Invalid as invalid:
            raise Unreadable(*(error for errors in invalid.form.errors.values() for error in errors)) from None
    return len(sources)
