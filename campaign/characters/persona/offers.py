"""A fighter's weapon, skills and items as the pages offer them: on the sheet and on the board."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.catalogues.persona.catalogues import ITEMS, SKILLS
from campaign.characters.targets import Target, without_own_details
from campaign.core.commands import digest
from campaign.core.visibility import Viewer
from rules.frozen import replace
from rules.persona import actions, knowledge
from rules.persona.fighters import Fighter, Foe, Hero, Skill, Use, Weapon
from rules.persona.formula_words import plain
from rules.persona.state import Table
from rules.persona.tables import Affinity, Element, HouseRules, Stance
from rules.words import Phrase, Refused, Text, say, term

COSTS_TOO_MUCH = ("refused.no_sp", "refused.no_hp")


@dataclass(frozen=True)
class Offer:
    """A weapon, a skill or an item as a page offers it. `blocked` says why it cannot be used now."""

    command: str
    who: str
    what: str
    title: Text
    icon: str
    facts: Sequence[Text]
    text: Text
    targets: Sequence[Target] = ()
    blocked: Phrase | None = None
    keeps_form: bool = False  # on a sheet, though it is blocked

    @property
    def key(self) -> str:
        return f"offer-{digest([self.command, self.what])[:8]}"

    @property
    def form_id(self) -> str:
        """The figures on the board send the form of the plain attack."""
        return "attack" if self.command == "fight.attack" else ""


def moment(table: Table) -> str:
    """A token for the current turn. A form sends it back as `at`, so that one from an earlier turn is refused."""
    if not table.fighting:
        return "peace"
    battle = table.battle
    return f"{battle.id[:8]}:{battle.round}:{battle.queue[0]}:{int(battle.begun)}"


def weapon_facts(weapon: Weapon) -> list[Text]:
    times = say("talent.times", multiplier=plain(weapon.multiplier))
    return [term(weapon.element), times, say("talent.accuracy", accuracy=weapon.accuracy)]


def skill_facts(house: HouseRules, skill: Skill) -> list[Text]:
    """A skill's figures in words, without those that do nothing for its use, such as an amount on an attack."""
    multiplied = skill.mends or (skill.use is Use.ATTACK and not skill.kills)
    facts = (
        skill.hp_cost and say("pool.hp_cost", amount=skill.hp_cost),
        skill.sp_cost and say("pool.sp_cost", amount=skill.sp_cost),
        skill.use is not Use.AFFLICT and term(skill.element or skill.use),
        multiplied and skill.multiplier and say("talent.times", multiplier=plain(skill.multiplier)),
        skill.mends and skill.amount and f"+{skill.amount}",
        skill.use is Use.REVIVE and say("talent.share", percent=skill.revival_percent(house)),
        skill.ailment and term(skill.ailment),
        (skill.kills or (skill.harms and skill.ailment)) and say("talent.chance", chance=skill.chance(house)),
        skill.all_targets and say("talent.all"),
    )
    return [fact for fact in facts if fact and isinstance(fact, str | Phrase)]


def target(viewer: Viewer, table: Table, fighter: Fighter, element: Element | None = None) -> Target:
    """A fighter as a target, with what the party knows of its affinity to `element`. A GM also sees the real one."""
    state = [*([] if fighter.stance is Stance.UP else [term(fighter.stance)]), *map(term, fighter.ailments)]
    affinity = fighter.affinity(element) if element else Affinity.NORMAL
    unusual = [] if affinity is Affinity.NORMAL else [term(affinity)]
    if not isinstance(fighter, Foe):
        return Target(
            fighter.id, fighter.name, [*unusual, say("pool.left", now=fighter.hp, most=fighter.max_hp), *state]
        )
    seen = knowledge.glimpse(table, fighter)
    if element in seen.affinities:
        return Target(seen.id, seen.name, [*unusual, term(seen.wounds), *state])
    behind = term(affinity) if viewer.is_gm and unusual else ""
    return Target(seen.id, seen.name, [term(seen.wounds), *state], behind=behind)


def _warned(user: Fighter, aim: Target, touched: Sequence[Fighter], *, harms: bool) -> Target:
    """Add a warning if this would harm the user's own side or help the other, as it does in confusion (P36)."""
    names = tuple(one.name for one in touched if (isinstance(one, Foe) == isinstance(user, Foe)) == harms)
    return replace(aim, warning=say("aim.hits_friends" if harms else "aim.helps_enemies", who=names)) if names else aim


def fallen(viewer: Viewer, table: Table, user: Fighter) -> list[Target]:
    return [target(viewer, table, ally) for ally in actions.helpable(table, user)]


def weapon_offer(viewer: Viewer, table: Table, user: Fighter) -> Offer:
    weapon = user.weapon
    touched = actions.targets(table, user)
    aims = [_warned(user, target(viewer, table, one, weapon.element), [one], harms=True) for one in touched]
    blocked = None if aims else say("refused.nobody_for_it")
    title = weapon.name or say("action.attack")
    return Offer("fight.attack", user.id, "", title, weapon.element, weapon_facts(weapon), weapon.text, aims, blocked)


def _offer(viewer: Viewer, table: Table, user: Fighter, key: str, skill: Skill, count: int = 0) -> Offer:
    facts = [*([say("value.left", count=count)] if count else []), *skill_facts(table.house, skill)]
    command = "item.use" if count else "skill.use"
    offer = Offer(command, user.id, key, skill.name, skill.element or skill.use, facts, skill.text)
    try:
        actions.require_usable(table, user, skill, item=bool(count))
    except Refused as refusal:
        offer = replace(offer, blocked=refusal.reason)
        if refusal.reason.code not in COSTS_TOO_MUCH:
            return offer
    touched = actions.targets(table, user, skill)
    if skill.all_targets:
        everyone = Target("", say("talent.all"), [one.name for one in touched])
        return replace(offer, targets=[_warned(user, everyone, touched, harms=skill.harms)])
    aims = [_warned(user, target(viewer, table, one, skill.element), [one], harms=skill.harms) for one in touched]
    return replace(offer, targets=aims)


def skill_offers(viewer: Viewer, table: Table, user: Fighter) -> list[Offer]:
    """The user's skills, including any that the GM has removed from the catalogue since they were learnt."""
    skills = SKILLS.read_all(viewer.campaign) if user.skills else {}
    return [_offer(viewer, table, user, key, skills[key]) for key in user.skills]


def item_offers(viewer: Viewer, table: Table, user: Fighter) -> list[Offer]:
    if not isinstance(user, Hero) or not user.items:
        return []
    items = ITEMS.read_all(viewer.campaign)
    return [_offer(viewer, table, user, key, items[key], count) for key, count in user.items.items()]


def steady_offers(viewer: Viewer, table: Table, hero: Hero) -> dict[str, list[Offer]]:
    """The offers of a sheet, which an edit of HP or SP leaves much as they were.

    The sheet says once that its hero is unconscious, and its styles hide the forms that cannot be used.
    """
    if not hero.hp:
        hero = replace(hero, hp=1)
        table = table.with_fighter(hero)

    def steady(offer: Offer) -> Offer:
        return replace(offer, targets=without_own_details(offer.targets, hero.id), keeps_form=bool(offer.targets))

    return {
        "skills": [steady(offer) for offer in skill_offers(viewer, table, hero)],
        "items": [steady(offer) for offer in item_offers(viewer, table, hero)],
    }
