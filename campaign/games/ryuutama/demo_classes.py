"""The sample campaign's own class, skills and condition, and an ally who has them all."""

from django.utils.translation import gettext as _

from campaign.catalogues.ryuutama.classes import CLASSES, CONDITIONS, SKILLS
from campaign.table.staging import Stage
from rules.frozen import replace
from rules.ryuutama.classes import ClassEntry, ConditionEntry, ConditionType, Emblem, Moment, SkillEntry
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.effects import Reach, Span, Spread
from rules.ryuutama.starters import classes as standard
from rules.ryuutama.starters.shorthand import afflict, shift
from rules.ryuutama.tables import Condition, Skill, Stat, TravellerClass


def _seasickness() -> ConditionEntry:
    return ConditionEntry(
        _("Seasick"),
        Condition.new(_("Seasick")),
        _("The ground will not keep still. {{Ginger from [[Applewick]] cures it at once.}}"),
        ConditionType.PHYSICAL,
        (shift(Stat.DEX, -1, Span.ALWAYS), shift(RollKind.CAMP, -1, Span.ALWAYS)),
    )


def _skills() -> list[SkillEntry]:
    stars = SkillEntry(
        _("Read the sky"),
        text=_("Sun, stars or the flight of gulls: something always points the way."),
        stats=(Stat.INT, Stat.SPI),
        against_topography=True,
        mp_cost=2,
        once_a_day=True,
        moments=(Moment.MARCH, Moment.DIRECTION),
        reach=Reach.TOUCH,
        spread=Spread.AREA,
        effects=(shift(RollKind.DIRECTION, 2, Span.DAWN),),
        on_fumble=(afflict(Condition.DAZED, 4),),
    )
    legs = SkillEntry(_("Sea legs"), passive=(shift(RollKind.MARCH, 1, Span.ALWAYS),))
    fishing = replace(standard.SKILLS[Skill.HUNT], name=_("Fishing"), stats=(Stat.DEX, Stat.SPI), on_fumble=())
    return [replace(skill, key=Skill.new(str(skill.name))) for skill in (stars, legs, fishing)]


def add(table: Stage) -> None:
    """The ally is set aside, for a GM who tries the demo to bring in."""
    seasick, skills, key = _seasickness(), _skills(), TravellerClass.new(_("Navigator"))
    text = _("Finds the way where there is no road. {{Their guild pays [[The ferryman]] to keep quiet.}}")
    CONDITIONS.add(table.campaign, [seasick])
    SKILLS.add(table.campaign, skills)
    CLASSES.add(table.campaign, [ClassEntry(_("Navigator"), key, text, tuple(s.id for s in skills), Emblem.NAVIGATOR)])
    picks = {"traveller_class": key, "archetype": "technical", "weapon": "light_blade", "pack": "wayfarer"}
    picks |= {"favourite": _("A jar of ginger, empty")}
    dice = {"str": 4, "dex": 6, "int": 8, "spi": 6}
    ally = table.do(table.gm, "traveller.enter", name="Sabela", level=1, ally=True, **picks, **dice)
    table.do(table.gm, "condition.add", character=ally, condition=seasick.key, severity=6)
    table.do(table.gm, "character.aside", character=ally, away=True)
