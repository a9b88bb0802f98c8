"""Foundry's documents as records for our catalogues' forms."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from django.utils.translation import gettext as _

from campaign.catalogues.ryuutama.catalogues import GOODS, HERBS, MONSTERS, SPELLS
from campaign.catalogues.ryuutama.classes import CLASSES, SKILLS
from campaign.catalogues.shelves import Shelf
from campaign.characters.ryuutama.foundry import glossary
from campaign.core import lists
from campaign.core.models import Campaign
from campaign.core.wording import label, word, wordings
from campaign.exchange.imports.tables import Record, require_few
from campaign.games.ryuutama.foundry import prose
from rules.frozen import replace
from rules.markup import stray_mark
from rules.ryuutama import goods
from rules.ryuutama.classes import ClassEntry, SkillEntry
from rules.ryuutama.foundry import builds, classes, documents, enchantments, items, monsters, spells, unread
from rules.ryuutama.foundry.documents import Node, Plain, description, labelled, listing, portrait
from rules.ryuutama.foundry.travellers import Glossary
from rules.ryuutama.tables import Skill, Terrain, TravellerClass
from rules.words import NameIndex, Refused, Text, name_key, say, term

Read = tuple[Any, list[Text]]  # an entry, and what was not carried over
OF_GEAR = ("size", "durability")
OF_SKILLS = ("class", "stat", "journey", "condition", "capacity")
OUR_RULES = say("foundry.our_rules")


@dataclass
class Pack:
    """All the documents of an import, which may refer to one another."""

    nodes: Sequence[Node]
    campaign: Campaign | None

    @cached_property
    def known(self) -> Glossary:
        return glossary(self.campaign)

    @cached_property
    def terrains(self) -> NameIndex[Terrain]:
        return NameIndex((name, one) for one in lists.offered(Terrain) for name in wordings(one))

    @cached_property
    def plain(self) -> Plain:
        return partial(prose.plain, names={node["_id"].text: node.name for node in self.nodes})


def _is_enchantment(node: Node) -> bool:
    return node["type"].text == "enchantment"


def is_quality(node: Node) -> bool:
    """Whether it is an enchantment that the shop already offers."""
    return _is_enchantment(node) and bool(enchantments.quality_named(node.name))


def _with_lines(text: Text, lines: Iterable[Text]) -> str:
    return "\n".join(filter(None, (word(text), *map(label, lines))))


def _spell(pack: Pack, node: Node) -> Read:
    spell, lines, left = spells.read(node, pack.plain)
    return replace(spell, text=_with_lines(spell.text, lines)), left


def _good(pack: Pack, node: Node) -> Read:
    """A catalogue's good has no qualities, but its figures include them. Clothing that suits nothing is plain gear."""
    item, left = enchantments.as_good(node) if _is_enchantment(node) else items.read(node, pack.known.wares)
    if item.category is goods.Category.CLOTHING and not item.suits:
        item = replace(item, kind=goods.ItemKind.OTHER, category=goods.Category.GEAR)
    lines = [
        *labelled(_("Suits"), pack.plain(node.system["gear/custom"].text)),
        *labelled(_("Grows in"), pack.plain(node.system["terrain/details"].text)),
    ]
    left += listing(say("foundry.qualities"), item.qualities)
    if (durability := node.system["durability"].value) not in (None, item.size) and isinstance(durability, int):
        left += labelled(_("Durability"), str(durability))
    left += [say("foundry.herb_text")] * (item.kind is goods.ItemKind.HERB and not item.effects)
    return replace(item, text=_with_lines(pack.plain(description(node)), lines)), [*left, *portrait(node)]


def _monster(pack: Pack, node: Node) -> Read:
    monster, left = monsters.read(node, pack.plain, pack.terrains)
    cast = labelled(_("Spells"), ", ".join(monsters.spell_names(node)))
    return replace(monster, ability=_with_lines(monster.ability, cast)), left


def _offered_skill(node: Node) -> Skill | None:
    """The standard skill that it is, unless the campaign has removed that."""
    return standard if (standard := classes.standard_skill(node)) in lists.offered(Skill) else None


def _skill(pack: Pack, node: Node) -> Read:
    standard = _offered_skill(node)
    skill, left = (SkillEntry(name=term(standard)), [OUR_RULES]) if standard else classes.own_skill(node)
    return replace(skill, text=pack.plain(description(node))), [*left, *portrait(node)]


def _class(pack: Pack, node: Node) -> Read:
    """A class can only have skills that the campaign already has."""
    text = pack.plain(description(node))
    same = builds.class_of(node, pack.known.classes)
    if same in list(TravellerClass) and same in lists.offered(TravellerClass):
        return ClassEntry(name=word(same), skills=(), text=text), [OUR_RULES, *portrait(node)]
    known = NameIndex((name, one) for one in lists.offered(Skill) for name in wordings(one))
    found = {one.name: _offered_skill(one) or known.find(one.name) for one in classes.skills_of(node, pack.nodes)}
    entry = ClassEntry(name=node.name, skills=tuple(dict.fromkeys(filter(None, found.values()))), text=text)
    return entry, [*listing(say("foundry.new_skills"), (name for name in found if not found[name])), *portrait(node)]


@dataclass(frozen=True)
class Source:
    """How one catalogue is filled. An entry that is replaced keeps `ours_alone`, and whatever Foundry has blank."""

    shelf: Shelf[Any]
    wants: Callable[[Node], bool]
    read: Callable[[Pack, Node], Read]
    ours_alone: tuple[str, ...] = ()
    even_blank: tuple[str, ...] = ()
    idle: tuple[str, ...] = ()  # fields that Foundry never uses in these documents, or that `OUR_RULES` covers

    def records(self, pack: Pack) -> list[Record]:
        nodes = list(filter(self.wants, pack.nodes))
        require_few(len(nodes))
        return _with_distinct_names([self._record(pack, node) for node in nodes], merge=self.shelf.keys is not None)

    def _record(self, pack: Pack, node: Node) -> Record:
        record = Record(node.name or "?", {}, may_be_skipped=True)
        try:
            entry, left = self.read(pack, node)
        except Refused as refusal:
            record.problems.append(f"{record.place}: {word(refusal.reason)}")
            return record
        left += [*labelled(say("foundry.source"), documents.source(node)), *unread.fields(node, self.idle)]
        remarks = list(map(label, left))
        for bound in self.shelf.form(None, entry):
            value, most = bound.value(), getattr(bound.field, "max_length", None)
            if most and isinstance(value, str) and len(value) > most:
                value = f"{value[: most - 3].rstrip('{}')}…"
                value += "}}" * bool(stray_mark(value))
                remarks.append(_("%(field)s: all past %(most)s characters") % {"field": bound.label, "most": most})
            blank = value is False or value in (None, "") or (bound.name == "material_price" and not entry.material)
            if bound.name not in self.ours_alone and (not blank or bound.name in self.even_blank):
                record.given[bound.name] = value
        if name_key(record.given.setdefault("name", "")) != name_key(node.name):
            remarks.append(_("Its name in Foundry VTT: %(name)s") % {"name": node.name})
        record.left = remarks
        return record


def _with_distinct_names(records: Sequence[Record], *, merge: bool) -> list[Record]:
    """Packs repeat names. Equal entries, and any that `merge`, count once. The others are numbered."""
    kept, by_name, firsts = list[Record](), dict[str, list[dict[str, Any]]](), dict[str, Record]()
    for record in records:
        name = record.given.get("name", "")
        twins = by_name.setdefault(name_key(name), [])
        first = firsts.setdefault(name_key(name), record)
        if name and twins and (merge or record.given in twins):
            first.left = list(dict.fromkeys((*first.left, label(say("foundry.repeated")))))
            continue
        twins.append(dict(record.given))
        if name and len(twins) > 1:
            record.given["name"] = f"{name[:52]} ({len(twins)})"
            record.left = [*record.left, _("Its name in Foundry VTT: %(name)s") % {"name": record.place}]
        kept.append(record)
    return kept


def _of_type(*types: str) -> Callable[[Node], bool]:
    return lambda node: node["type"].text in types


def _is_good(node: Node) -> bool:
    if _is_enchantment(node):
        return not is_quality(node)
    return node["type"].text in items.TYPES and node["type"].text != "herb"


SOURCES = {
    source.shelf.kind: source
    for source in (
        Source(SPELLS, _of_type("spell"), _spell, even_blank=("season", "ritual"), idle=OF_GEAR),
        Source(HERBS, _of_type("herb"), _good),
        Source(GOODS, _is_good, _good),
        Source(MONSTERS, documents.is_monster, _monster, ours_alone=("trigger", "ability_cost", "reach", "spread")),
        Source(SKILLS, _of_type(*classes.SKILL_TYPES), _skill, idle=(*OF_GEAR, *OF_SKILLS)),
        Source(CLASSES, _of_type("class"), _class, ours_alone=("emblem",), idle=OF_GEAR),
    )
}
