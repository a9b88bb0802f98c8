"""Monsters and travellers from Foundry VTT's exports."""

import html
import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import nh3
from django.utils import translation
from django.utils.translation import gettext as _

from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.characters.ryuutama.foundry import MAX_ACTOR, glossary
from campaign.core import codec, store
from campaign.core.models import Campaign
from campaign.core.runner import Command, Invalid
from campaign.core.wording import label, word
from campaign.exchange.imports import files
from campaign.exchange.imports.plans import Choices, Fate, Line, Plan, Unreadable
from campaign.exchange.imports.tables import Record, require_few
from campaign.table.commands import execute
from rules.ryuutama.creation import MAX_TRAVELLERS
from rules.ryuutama.foundry import documents
from rules.ryuutama.foundry import monsters as monster_rules
from rules.ryuutama.foundry import travellers as traveller_rules
from rules.ryuutama.foundry.documents import Node
from rules.ryuutama.foundry.travellers import Arrival, Glossary
from rules.ryuutama.sheet import Figure, Trait
from rules.ryuutama.tables import Stat
from rules.texts import excerpt, one_line, storable
from rules.words import Refused, name_key, say

# Foundry keeps a GM's secrets in sections, and players read a monster's description.
WORDS_ONLY = nh3.Cleaner(tags=set(), clean_content_tags={"script", "style", "section"})
BREAKS = re.compile(r"(?i)(?=<(?:br|/p|/li|/div|/h[1-6]|/tr)\b)")
LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
# A monster's fields that Foundry has nothing for. One that is replaced keeps them.
OURS_ALONE = ("ranged", "effects", "trigger", "ability_cost", "reach", "spread", "abilities")


def plain(markup: str) -> str:
    text = LINK.sub(r"\1", storable(html.unescape(WORDS_ONLY.clean(BREAKS.sub("\n", markup)))))
    return "\n".join(filter(None, map(one_line, text.split("\n"))))


def _actors(text: str, wanted: Callable[[Node], bool], none: str) -> tuple[list[Node], list[str]]:
    try:
        nodes = documents.parse(text)
    except Refused as refusal:
        raise Unreadable(label(refusal.reason)) from None
    actors = [node for node in nodes if wanted(node)]
    if not actors:
        raise Unreadable(none)
    others = excerpt(", ".join(node.name or "?" for node in nodes if not wanted(node)), 300)
    return actors, [_("These are of another kind, and are not read: %(names)s.") % {"names": others}] * bool(others)


def monsters(text: str) -> tuple[list[Record], list[str]]:
    actors, notes = _actors(text, documents.is_monster, _("It has no monster of Ryuutama for Foundry VTT."))
    require_few(len(actors))
    return list(map(_monster, actors)), notes


def _monster(actor: Node) -> Record:
    place = actor.name or "?"
    try:
        monster, left = monster_rules.read(actor, plain)
    except Refused as refusal:
        return Record(place, {}, problems=[f"{place}: {word(refusal.reason)}"])
    given, remarks = {}, list(map(label, left))
    for bound in MONSTERS.form(None, monster):
        value, most = bound.value(), getattr(bound.field, "max_length", None)
        if most and len(value) > most:
            value = f"{value[: most - 1]}…"
            remarks.append(_("%(field)s: all past %(most)s characters") % {"field": bound.label, "most": most})
        if bound.name not in OURS_ALONE and (value not in (None, "") or bound.field.required):
            given[bound.name] = value
    if not monster.material:
        del given["material_price"]
    return Record(place, given, left=remarks)


def party_names(campaign: Campaign) -> list[str]:
    return [name_key(sheet.name) for sheet in store.characters(campaign)]


def travellers(data: bytes, campaign: Campaign | None) -> Plan:
    """A traveller whose name is in the party is left out: a sheet in play is never replaced."""
    none = _("It has no traveller of Ryuutama for Foundry VTT.")
    actors, notes = _actors(files.text_of(data), documents.is_traveller, none)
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
    items = tuple(
        say("value.several", count=i.quantity, item=i.label) if i.quantity > 1 else i.label for i in sheet.items
    )
    spells = [known.spells[spell].name for spell in sheet.incantations]
    facts: Sequence[tuple[Any, Any]] = [
        (Figure.LEVEL, sheet.level),
        *((trait, getattr(sheet, trait)) for trait in (Trait.CLASSES, Trait.ARCHETYPES)),
        *((stat, f"d{sheet.stats[stat]}") for stat in Stat),
        (Figure.HP, f"{word(sheet.hp)}/{sheet.max_hp}"),
        (Figure.MP, f"{sheet.mp}/{sheet.max_mp}"),
        *((figure, getattr(sheet, figure)) for figure in (Figure.HEALTH, Figure.XP, Figure.GOLD, Figure.FUMBLE_POINTS)),
        *sheet.conditions.items(),
        *(
            (trait, getattr(sheet, trait))
            for trait in (Trait.MASTERED, Trait.IMMUNITY, Trait.SPECIALTIES, Trait.SEASONS)
        ),
        (_("Spells"), spells),
        (_("Items"), items),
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
