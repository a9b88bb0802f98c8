"""A traveller's skills, spells and usable items as the pages offer them: on the sheet, in the day and on the board."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from campaign.catalogues.listing import Listing
from campaign.catalogues.ryuutama import catalogues
from campaign.characters.roster import Named, named
from campaign.characters.ryuutama.efforts import Efforts, efforts
from campaign.characters.ryuutama.jobs import things_to_make, things_to_mend
from campaign.characters.ryuutama.uses import turn_moment
from campaign.characters.targets import Target
from campaign.core.commands import digest
from campaign.core.visibility import Viewer
from rules.frozen import replace
from rules.ryuutama import actions, aims, crafts, feats, fieldcraft, magic, remedies, skill_effects, skills, spells
from rules.ryuutama.aims import ELSEWHERE, Aim
from rules.ryuutama.checks import require_able
from rules.ryuutama.classes import Moment, SkillEntry
from rules.ryuutama.combatants import name_of, public_name
from rules.ryuutama.effect_kinds import EffectKind, RollKind
from rules.ryuutama.effects import Effect
from rules.ryuutama.goods import Item
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Skill
from rules.ryuutama.throws import Throw, throw_of
from rules.ryuutama.traveller import Traveller
from rules.words import Phrase, Refused, Text, say, term

COSTS_TOO_MUCH = ("refused.no_mp", "refused.skill_cost")


@dataclass(frozen=True)
class Offer:
    """A skill, a spell or an item as a page offers it.

    `asks` names the fields that it needs besides a target. `blocked` says why it cannot be used now.
    With a `listing`, its targets are one page of a catalogue. Only a sheet uses `keeps_form`.
    """

    command: str
    who: Named
    what: str
    at: str
    title: Text
    text: Any = ""
    facts: Sequence[Text] = ()
    effects: Sequence[Effect] = ()
    throw: Throw | None = None
    efforts: Efforts | None = None
    targets: Sequence[Target] = ()
    asks: Sequence[str] = ()
    herbs: Sequence[Target] = ()
    blocked: Phrase | None = None
    group: Text = ""
    listing: Listing | None = None
    keeps_form: bool = False

    @property
    def key(self) -> str:
        """It is unique among one traveller's offers, and can be an element's id whatever a skill is called."""
        return f"offer-{digest([self.command, self.what])[:8]}"


def _completed(table: Table, offer: Offer, require: Callable[[], Any], details: Callable[[], dict[str, Any]]) -> Offer:
    """The offer with its `details` added, and blocked for the same reason that its command would be refused.

    One that only costs too much has its details too, for the form that a sheet keeps.
    """
    if not actions.may_act(table, offer.who.id):
        return replace(offer, blocked=say("refused.not_your_turn"))
    try:
        require()
    except Refused as refusal:
        offer = replace(offer, blocked=refusal.reason)
        if refusal.reason.code not in COSTS_TOO_MUCH:
            return offer
    try:
        return replace(offer, **details())
    except Refused as refusal:
        return replace(offer, blocked=offer.blocked or refusal.reason)


def usable(offers: Iterable[Offer]) -> list[Offer]:
    return [offer for offer in offers if not offer.blocked]


def _points(traveller: Traveller) -> Phrase:
    return say("value.points", now=traveller.hp, most=traveller.max_hp)


def targets_of(table: Table, options: Sequence[Aim], *, with_hp: bool = True) -> list[Target]:
    """A button for each aim. An area's lists whom it would affect, and warns of those on the wrong side."""
    sheets = {traveller.id: traveller for traveller in table.travellers}
    if not options:
        raise Refused("refused.not_in_reach")

    def details(aim: Aim) -> list[Text]:
        if aim.key in sheets:
            return [*[_points(sheets[aim.key])] * with_hp, *map(term, sheets[aim.key].conditions)]
        return [name_of(table, who) for who in aim.who if who != aim.key and who not in aim.unintended]

    def target(aim: Aim) -> Target:
        names = tuple(name_of(table, who) for who in aim.unintended)
        warning = say("aim.hits_friends" if aim.harms else "aim.helps_enemies", who=names) if names else ""
        misaimed = aim.harms and aim.only_unintended
        return Target(aim.key, aim.name, details(aim), backfires=aim.backfires, warning=warning, misaimed=misaimed)

    return list(map(target, options))


def skill_offers(
    viewer: Viewer, table: Table, traveller: Traveller, wanted: Callable[[SkillEntry], bool] = lambda skill: True
) -> list[Offer]:
    found = []
    for skill in (skill for skill in traveller.skills if skill.is_action and wanted(skill)):
        title, at = term(skill.id), turn_moment(table)
        offer = Offer("skill.use", named(traveller), skill.id.value, at, title, skill.text, skill.facts, skill.effects)
        if skill.stats:
            throw = throw_of(traveller, skills.skill_check(table, skill.id))
            offer = replace(offer, throw=throw, efforts=efforts(table, traveller, RollKind.SKILL))
        require = partial(skills.require_skill, table, traveller, skill.id)
        found.append(_completed(table, offer, require, partial(_skill_details, viewer, table, traveller, skill)))
    return found


def _skill_details(viewer: Viewer, table: Table, traveller: Traveller, skill: SkillEntry) -> dict[str, Any]:
    asks = ["difficulty"] if skill.stats and skills.skill_check(table, skill.id).target is None else []
    match skill.works_as:
        case None:
            options = skill_effects.skill_aims(table, traveller.id, skill)
            alone = [aim.key for aim in options] == [traveller.id]
            return {"asks": asks, "targets": () if alone else targets_of(table, options)}
        case Skill.LORE:
            return {"asks": ["subject", *asks]}
        case Skill.ETIQUETTE:
            return {"asks": ["versus"]}
        case Skill.MUSIC:
            return {"facts": [feats.song_for_today(table, traveller).label, *skill.facts]}
        case Skill.HEAL:
            feats.require_medicine(table, traveller)
            hurt = (t for t in map(table.traveller, aims.touchable(table, traveller.id)) if t.hp < t.max_hp)
            herbs = feats.herbs_of(traveller) if table.house.heal_needs_herb else []
            patients = [Target(t.id, t.name, [_points(t)]) for t in hurt]
            return _some(patients, "refused.nobody_hurt") | {"herbs": [Target(str(h.id), h.label) for h in herbs]}
        case Skill.FIRST_AID:
            ailing = feats.ailments(table, traveller.id)
            cases = [
                Target(f"{t.id}:{c}", t.name, [say("effect.with", what=c, value=t.conditions[c])]) for t, c in ailing
            ]
            return _some(cases, "refused.no_ailment")
        case Skill.CRAFT:
            crafts.require_free(table, traveller, skill.id)
            return things_to_make(viewer, traveller, skill, {})
        case Skill.REPAIR:
            crafts.require_free(table, traveller, skill.id)
            return _some(things_to_mend(table, skill), "refused.no_work")
    fieldcraft.require_ready(table, traveller, skill.id)
    if skill.works_as is Skill.BUTCHER:
        return {"targets": [Target(c.id, public_name(table, c)) for c in fieldcraft.carcasses(table)]}
    if skill.works_as is Skill.GATHER:
        listed = catalogues.HERBS.read(viewer.campaign).items()
        wild = [(key, h) for key, h in listed if fieldcraft.growing(table, [h]) and (viewer.is_gm or not h.unlisted)]
        found = [
            Target(key, herb.label, [effect.label for effect in herb.effects], herb.unlisted) for key, herb in wild
        ]
        return _some(found, "refused.nothing_grows")
    return {}


def _some(targets: Sequence[Target], otherwise: str) -> dict[str, Any]:
    if not targets:
        raise Refused(otherwise)
    return {"targets": targets}


def spell_facts(spell: spells.Spell) -> list[Text]:
    ritual = [say("spell.a_ritual")] if spell.ritual else []
    return [say("value.mp", amount=spell.cost), *ritual, term(spell.reach), term(spell.spread)]


def spell_offers(viewer: Viewer, table: Table, caster: Traveller) -> list[Offer]:
    def details(spell: spells.Spell) -> dict[str, Any]:
        # Outside a fight HP are shown only where they matter, or any change to them would send every spell again.
        with_hp = table.fighting or any(effect.kind is EffectKind.HEAL for effect in spell.effects)
        targets = targets_of(table, magic.spell_aims(table, caster.id, spell), with_hp=with_hp)
        elsewhere = not table.fighting and any(target.key == ELSEWHERE for target in targets)
        return {"targets": targets, "asks": ["npc_health"] if elsewhere else []}

    found = []
    known = spells.known(caster, catalogues.SPELLS.read(viewer.campaign)) if spells.is_caster(caster) else {}
    for key, spell in known.items():
        facts, throw = spell_facts(spell), throw_of(caster, magic.spell_check(spell))
        offer = Offer(
            "spell.cast", named(caster), key, turn_moment(table), spell.name, spell.text, facts, spell.effects, throw
        )
        group = term(spell.season) if spell.season else say("spell.incantations", tier=spell.tier)
        offer = replace(offer, efforts=efforts(table, caster, RollKind.MAGIC), group=group)
        found.append(
            _completed(table, offer, partial(magic.require_castable, table, caster, spell), partial(details, spell))
        )
    return found


def item_offers(table: Table, traveller: Traveller) -> list[Offer]:
    """The traveller's usable items. Of several stacks with the same name, only the oldest is offered."""

    def details(item: Item) -> dict[str, Any]:
        return {"targets": targets_of(table, remedies.item_aims(table, traveller.id, item))}

    items = sorted((item for item in traveller.items if item.usable), key=lambda item: item.age)
    found = []
    for item in {repr(item.label): item for item in items}.values():
        facts = [say("value.left", count=sum(other.quantity for other in items if other.label == item.label))]
        offer = Offer(
            "item.use", named(traveller), str(item.id), turn_moment(table), item.label, item.text, facts, item.effects
        )
        found.append(_completed(table, offer, partial(require_able, traveller), partial(details, item)))
    return found


def turn_offers(viewer: Viewer, table: Table, traveller: Traveller) -> dict[str, list[Offer]]:
    """What can take a turn in a fight, by its menu."""
    return {
        "spell": spell_offers(viewer, table, traveller),
        "skill": skill_offers(viewer, table, traveller, lambda skill: Moment.FIGHT in skill.moments),
        "item": item_offers(table, traveller),
    }
