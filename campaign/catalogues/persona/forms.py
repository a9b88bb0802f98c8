"""A skill, an item, a weapon and an enemy as forms."""

from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.forms import EntryForm
from campaign.catalogues.illustrations import PictureCode
from campaign.catalogues.layout import Group
from campaign.core.forms import LongText, PublicLine, Whole, Wordings, closed_secrets, lazy_label, one_of, tick
from rules.persona import starters
from rules.persona.fighters import Enemy, Skill, Use, Weapon
from rules.persona.sheet import MAX_XP, Measure
from rules.persona.tables import (
    FATAL,
    MAX_FIGURE,
    MAX_LEVEL,
    VARYING,
    Affinity,
    Ailment,
    Arcana,
    Element,
    Stat,
)

WEAPON_ELEMENTS = tuple(element for element in Element if element not in FATAL)


class Multiplier(forms.DecimalField):
    """A number that may be typed with a decimal point or a decimal comma."""

    def __init__(self, **options: Any) -> None:
        super().__init__(label=_("Multiplier"), min_value=0, max_value=99, decimal_places=2, localize=True, **options)

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.strip(" x×").replace(",", ".") if isinstance(value, str) else value)


def _optional(text: Any, high: int, help_text: Any) -> Whole:
    return Whole(label=text, min_value=0, max_value=high, required=False, help_text=help_text)


def _text() -> LongText:
    return LongText(label=_("Description"), max_length=2_000, required=False, validators=[closed_secrets])


class ItemForm(EntryForm):
    GROUPS = (
        Group("", "name level | text"),
        Group(_("What it does"), "use element | multiplier cost | amount | all_targets"),
        Group(_("Ailments and instant kills"), "ailment probability", folded=True),
    )
    SUMMARY = "use element multiplier amount ailment all_targets"

    name = PublicLine(label=_("Name"), max_length=60)
    use = one_of(Use, label=_("Does"), initial=Use.HEAL)
    element = one_of(Element, label=_("Damage type"), required=False)
    multiplier = Multiplier(required=False)
    amount = _optional(
        _("Amount"),
        9_999,
        _(
            "Our default: healing gives its amount, and with a multiplier also magic × multiplier + d10. "
            "For reviving, it is a percentage of HP."
        ),
    )
    all_targets = tick(_("All targets"))
    ailment = one_of(Ailment, label=_("Ailment"), required=False)
    ailment.help_text = _("The one that it inflicts, or that an attack carries. A cure with none cures them all.")
    probability = _optional(
        _("Probability"),
        100,
        _("Of an instant kill, or of the ailment. Left blank, an ailment's follows our default in the house rules."),
    )
    text = _text()

    def cells_of(self, entry: Skill) -> dict[str, Any]:
        cells = super().cells_of(entry) | {"cost": entry.cost}
        return cells | {name: None for name in ("multiplier", "amount", "probability") if not cells[name]}

    def clean(self) -> None:
        if self.errors:
            return
        skill = self.entry()
        if (skill.use is Use.ATTACK) != (skill.element is not None):
            self.add_error("element", _("An attack has a damage type. Nothing else does."))
        elif skill.kills and not skill.probability:
            self.add_error("probability", _("Light and dark need the probability that they kill."))
        elif skill.use is Use.AFFLICT and skill.ailment is None:
            self.add_error("ailment", _("Pick the ailment that it inflicts."))
        elif skill.ailment and (skill.kills or skill.mends or skill.use is Use.REVIVE):
            self.add_error("ailment", _("This can neither carry an ailment nor cure one."))
        elif skill.mends and not (skill.amount or skill.multiplier):
            self.add_error("amount", _("Give it an amount, a multiplier, or both."))

    def build(self, values: dict[str, Any]) -> Skill:
        return Skill(**{name: value for name, value in values.items() if value is not None})


class SkillForm(ItemForm):
    SUMMARY = f"level {ItemForm.SUMMARY} cost"

    use = one_of(Use, label=_("Does"), initial=Use.ATTACK)
    level = Whole(label=_("From level"), min_value=1, max_value=MAX_LEVEL, initial=1)
    cost = Whole(label=_("Cost"), min_value=0, max_value=9_999, initial=4)
    cost.help_text = _("HP for a physical attack, and SP for anything else.")

    field_order = ["name", "level", "use", "element", "multiplier", "cost"]

    def build(self, values: dict[str, Any]) -> Skill:
        return super().build({name: value for name, value in values.items() if name != "cost"}).costing(values["cost"])


class WeaponForm(EntryForm):
    GROUPS: ClassVar[tuple[Group, ...]] = (Group("", "name | element multiplier accuracy | text"),)
    SUMMARY = "element accuracy multiplier"

    name = PublicLine(label=_("Name"), max_length=60)
    element = one_of(WEAPON_ELEMENTS, label=_("Damage type"), initial=Element.STRIKE)
    accuracy = Whole(label=_("Accuracy"), min_value=0, max_value=MAX_FIGURE, initial=80)
    accuracy.help_text = _("The higher it is, the more often it hits. The house rules have the formula.")
    multiplier = Multiplier(initial=1)
    text = _text()

    def build(self, values: dict[str, Any]) -> Weapon:
        return Weapon(**values)


class EnemyForm(WeaponForm):
    """An enemy. The fields that it inherits from `WeaponForm` describe its plain attack."""

    GROUPS = (
        Group("", "name | arcana level | text"),
        Group(_("In a fight"), f"{' '.join(Stat)} | skills"),
        Group(_("Affinities"), " ".join(VARYING)),
        Group(_("Its attack"), "element multiplier accuracy", folded=True),
        Group(lazy_label(Measure.XP), "xp", folded=True),
        Group(_("Picture"), "picture | picture_secret", folded=True),
    )
    SUMMARY = "level arcana skills"
    WEAPON = ("element", "accuracy", "multiplier")

    arcana = one_of(Arcana, label=_("Arcana"), initial=Arcana.FOOL)
    level = Whole(label=_("Level"), min_value=1, max_value=MAX_LEVEL, initial=1)
    skills = Wordings(_("Skills"), (skill.name for skill in starters.SKILLS), max_length=1_000)
    skills.help_text = _("Names from the catalogue of skills, with commas.")
    xp = _optional(lazy_label(Measure.XP), MAX_XP, _("Left blank, it follows our default in the house rules."))
    picture = PictureCode()
    picture_secret = tick(_("Only the GM sees the picture"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for stat in Stat:
            self.fields[stat.value] = Whole(label=lazy_label(stat), min_value=0, max_value=MAX_FIGURE, initial=3)
        for element in VARYING:
            unusual = (affinity for affinity in Affinity if affinity is not Affinity.NORMAL)
            self.fields[element.value] = one_of(unusual, label=lazy_label(element), required=False)
        self.order_fields(["name", "arcana", "level", *Stat, *VARYING, "skills", *self.WEAPON, "xp"])

    def cells_of(self, entry: Enemy) -> dict[str, Any]:
        figures = {key.value: value for key, value in (*entry.stats.items(), *entry.affinities.items())}
        return super().cells_of(entry) | figures | {name: getattr(entry.weapon, name) for name in self.WEAPON}

    def build(self, values: dict[str, Any]) -> Any:
        return Enemy(
            **{name: values[name] for name in ("name", "arcana", "level", "skills", "xp", "text")},
            **{name: values[name] for name in ("picture", "picture_secret")},
            stats={stat: values[stat] for stat in Stat},
            weapon=Weapon("", **{name: values[name] for name in self.WEAPON}),
            affinities={element: values[element] for element in VARYING if values[element]},
        )
