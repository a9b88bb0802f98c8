"""A traveller's skills, spells and usable items as the pages offer them: on the sheet, in the day and on the board."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.listing import Listing
from campaign.catalogues.ryuutama import catalogues
from campaign.characters.roster import Named, named
from campaign.characters.ryuutama.efforts import Efforts, efforts
from campaign.characters.ryuutama.jobs import things_to_make, things_to_mend
from campaign.characters.ryuutama.uses import turn_moment
from campaign.characters.targets import Target
from campaign.core.visibility import Viewer
from rules.frozen import replace
from rules.ryuutama import actions, aims, crafts, feats, fieldcraft, magic, remedies, skills, spells
from rules.ryuutama.aims import ELSEWHERE, Aim
from rules.ryuutama.checks import require_able
from rules.ryuutama.combatants import name_of, public_name
from rules.ryuutama.effects import Effect, EffectKind, RollKind
from rules.ryuutama.goods import Item
from rules.ryuutama.state import Table
from rules.ryuutama.tables import SKILL_STATS, Skill
from rules.ryuutama.throws import Throw, throw_of
from rules.ryuutama.traveller import Traveller
from rules.words import Phrase, Refused, Text, say, term

BLURBS: dict[Skill, Any] = {
    Skill.WELL_TRAVELLED: _("+1 on march, direction and camp."),
    Skill.LORE: _("Remember the tales about something that you meet. The GM sets the target."),
    Skill.MUSIC: _("Costs 1 HP. Everyone's next check gets +1, or +3 on a critical."),
    Skill.WELL_SPOKEN: _("+1 to negotiate."),
    Skill.ANIMAL_KEEPER: _("Three of your animals feed themselves."),
    Skill.TRADE: _("In the shop, haggle over four or more of one item."),
    Skill.TRACK: _("Follow tracks to the creature that left them, and deal it +1 damage."),
    Skill.BUTCHER: _("Take the material of a defeated monster. One try at each."),
    Skill.HUNT: _("A ration for each point above the target. You take no part in making camp."),
    Skill.HEAL: _("Restores as many HP as the roll."),
    Skill.FIRST_AID: _("Suspends a condition for an hour. Once a patient a day."),
    Skill.GATHER: _("Once a morning: one herb, or three on a critical."),
    Skill.ROBUST: _("+1 on health, and +3 capacity."),
    Skill.SIDE_JOB: _("One rolled skill of another class, at −1."),
    Skill.CRAFT: _("Make something of your trade for half its price, in a day for each point of size."),
    Skill.REPAIR: _("Mend something for a tenth of its price, in a day for each point of size."),
    Skill.ETIQUETTE: _("Make a good impression on a person of rank, in an opposed check."),
    Skill.LEARNING: _("Know about history, people and places. The GM sets the target."),
    Skill.WEAPON_TRAINING: _("Master the blade, the polearm or the bow, or hit better with it."),
}


@dataclass(frozen=True)
class Offer:
    """A skill, a spell or an item as a page offers it.

    `asks` names the fields that it needs besides a target. `blocked` says why it cannot be used now.
    With a `listing`, its targets are one page of a catalogue.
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

    @property
    def key(self) -> str:
        """It is unique among one traveller's offers."""
        return f"{self.command}-{self.what}"


def _completed(table: Table, offer: Offer, details: Callable[[], dict[str, Any]]) -> Offer:
    """The offer with its `details` added, or blocked for the same reason that its command would be refused."""
    try:
        if not actions.may_act(table, offer.who.id):
            raise Refused("refused.not_your_turn")
        return replace(offer, **details())
    except Refused as refusal:
        return replace(offer, blocked=refusal.reason)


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
    viewer: Viewer, table: Table, traveller: Traveller, only: Iterable[Skill] = SKILL_STATS
) -> list[Offer]:
    """The traveller's rolled skills, except Trade, which is rolled in the shop."""
    found = []
    for skill in skills.skills_of(traveller):
        if skill in only and skill is not Skill.TRADE:
            check = skills.skill_check(table, skill)
            offer = Offer("skill.use", named(traveller), skill.value, turn_moment(table), term(skill), BLURBS[skill])
            offer = replace(offer, throw=throw_of(traveller, check), efforts=efforts(table, traveller, RollKind.SKILL))
            found.append(_completed(table, offer, partial(_skill_details, viewer, table, traveller, skill)))
    return found


def _skill_details(viewer: Viewer, table: Table, traveller: Traveller, skill: Skill) -> dict[str, Any]:
    skills.require_skill(table, traveller, skill)
    match skill:
        case Skill.LORE | Skill.LEARNING:
            return {"asks": ["subject", "difficulty"]}
        case Skill.ETIQUETTE:
            return {"asks": ["versus"]}
        case Skill.MUSIC:
            song = feats.song_for_today(table, traveller)
            return {"facts": [song.label]}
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
            crafts.require_free(table, traveller, skill)
            return things_to_make(viewer, traveller, {})
        case Skill.REPAIR:
            crafts.require_free(table, traveller, skill)
            return _some(things_to_mend(table), "refused.no_work")
    fieldcraft.require_ready(table, traveller, skill)
    if skill is Skill.BUTCHER:
        return {"targets": [Target(c.id, public_name(table, c)) for c in fieldcraft.carcasses(table)]}
    if skill is Skill.GATHER:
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
        magic.require_castable(table, caster, spell)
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
        found.append(_completed(table, offer, partial(details, spell)))
    return found


def item_offers(table: Table, traveller: Traveller) -> list[Offer]:
    """The traveller's usable items. Of several stacks with the same name, only the oldest is offered."""

    def details(item: Item) -> dict[str, Any]:
        require_able(traveller)
        return {"targets": targets_of(table, remedies.item_aims(table, traveller.id, item))}

    items = sorted((item for item in traveller.items if item.usable), key=lambda item: item.age)
    found = []
    for item in {repr(item.label): item for item in items}.values():
        facts = [say("value.left", count=sum(other.quantity for other in items if other.label == item.label))]
        offer = Offer(
            "item.use", named(traveller), str(item.id), turn_moment(table), item.label, item.text, facts, item.effects
        )
        found.append(_completed(table, offer, partial(details, item)))
    return found


def turn_offers(viewer: Viewer, table: Table, traveller: Traveller) -> dict[str, list[Offer]]:
    """What can take a turn in a fight, by its menu."""
    return {
        "spell": spell_offers(viewer, table, traveller),
        "skill": skill_offers(viewer, table, traveller, skills.IN_A_FIGHT),
        "item": item_offers(table, traveller),
    }
