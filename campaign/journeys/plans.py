"""The one form in which a player settles their whole day."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama.catalogues import HERBS
from campaign.core import codec
from campaign.core.forms import lazy_label, one_of, some_of, tick
from campaign.play_by_post.orders.forms import OrderForm
from rules.ryuutama import health
from rules.ryuutama.classes import SkillEntry
from rules.ryuutama.day_state import Step
from rules.ryuutama.plans import ROLLED, DayPlan, can_be_planned
from rules.ryuutama.provisions import SUPPLIES
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Role, Skill, Stat
from rules.words import Phrase, Text, say, term

SKILL_WISHES = {
    Skill.FIRST_AID: _("Give first aid in the morning, if anyone has a condition"),
    Skill.GATHER: _("Gather herbs in the morning, if any grow here"),
    Skill.TRACK: _("Look for tracks"),
    Skill.HUNT: _("Hunt, and so take no part in making camp"),
    Skill.HEAL: _("Heal the worst hurt in the evening, if I have what it takes"),
}


def _wish(skill: SkillEntry) -> Any:
    if skill.id in SKILL_WISHES and skill.name == term(skill.id):
        return SKILL_WISHES[skill.id]
    return lazy_label(say("effect.lasting", what=skill.id, lasts=tuple(skill.facts)) if skill.facts else skill.id)


def _with_default(field: forms.ChoiceField, default: Any) -> forms.ChoiceField:
    field.choices = [("", default), *(choice for choice in list(field.choices) if choice[0])]  # type: ignore[arg-type]
    return field


class PlanForm(OrderForm):
    """It has only the fields that this traveller can use, and each has a default."""

    template = "journeys/_plan.html"

    forage = _with_default(one_of(SUPPLIES, required=False, label=_("Forage, which halves the distance")), _("No"))
    camps = tick(_("I volunteer to make camp"))
    boost = _with_default(one_of(Stat, required=False, label=_("If I feel splendid, raise")), _("What helps most"))
    music = _with_default(
        one_of(ROLLED, required=False, label=_("Play music, if I know a song for the day, before")), _("No music")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        table: Table = self.state
        me = table.traveller(self.who)
        own, others = [skill.works_as for skill in me.skills], [(t.id, t.name) for t in table.party if t != me]
        rolled = [s for s in ROLLED if s is not Step.DIRECTION or me in table.acting_as(Role.GUIDE) or not me.awake]
        keeper = me in table.acting_as(Role.QUARTERMASTER)
        herbs = [(key, lazy_label(h.label)) for key, h in HERBS.read(self.viewer.campaign).items() if not h.unlisted]
        wishes = [(skill.id.value, _wish(skill)) for skill in me.skills if can_be_planned(skill)]
        ills = [("", _("What harms least")), *((one.value, lazy_label(one)) for one in health.after_fumble(me))]
        held = _("Fumble points held: %(count)s.") % {"count": me.fumble_points}
        ticks = {"required": False, "widget": forms.CheckboxSelectMultiple}
        self.fields |= {
            "condition": forms.ChoiceField(label=_("If I wake in a bad way, I am"), choices=ills, required=False),
            "mind": some_of(rolled, label=_("Concentrate, halving my MP, on")),
            "fumble_point": some_of(rolled, label=_("Spend a fumble point on"), help_text=held),
            "helps": forms.ChoiceField(
                label=_("Help the rolls of"), choices=[("", _("Nobody")), *others], required=False
            ),
            "hungry": forms.MultipleChoiceField(
                label=_("If food or water runs short, the first to go without"),
                choices=[(me.id, me.name), *(others if keeper else ())],
                **ticks,  # type: ignore[arg-type]
            ),
            "skills": forms.MultipleChoiceField(label=_("Skills"), choices=wishes, **ticks),  # type: ignore[arg-type]
            "herb": forms.ChoiceField(
                label=_("The herb to look for"), choices=[("", _("Any")), *herbs], required=False
            ),
        }
        usable = {"skills": wishes, "herb": Skill.GATHER in own, "music": Skill.MUSIC in own, "helps": others}
        for name in (name for name, wanted in usable.items() if not wanted):
            del self.fields[name]

    def _day_plan(self) -> DayPlan:
        return codec.parse(
            DayPlan, {name: value for name, value in self.cleaned_data.items() if value and name != "repeat"}
        )

    def plan(self) -> dict[str, Any]:
        return dict(codec.dump(self._day_plan()))

    def summary(self) -> list[Text]:
        plan, names = self._day_plan(), {traveller.id: traveller.name for traveller in self.state.travellers}
        parts = (
            plan.boost and say("plan.boost", stat=plan.boost),
            plan.condition and say("plan.condition", condition=plan.condition),
            plan.mind and say("plan.mind", steps=plan.mind),
            plan.fumble_point and say("plan.fumble_point", steps=plan.fumble_point),
            plan.helps and say("check.help", who=names[plan.helps]),
            plan.music and say("plan.music", step=plan.music),
            *(say("call.plain", check=skill) for skill in plan.skills),
            plan.forage and say("plan.forage", supply=plan.forage),
            plan.hungry and say("plan.hungry", who=tuple(names[who] for who in plan.hungry)),
            plan.camps and say("plan.camps"),
        )
        return [part for part in parts if isinstance(part, Phrase)] or [say("plan.usual")]
