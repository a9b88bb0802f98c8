"""Called checks. The GM picks a check and its stat, and may answer its other questions. The rest are the roller's."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.characters.homebrew import rolls
from campaign.characters.homebrew.fields import definition_of
from campaign.core import store
from campaign.core.forms import PublicLine, Whole, lazy_label
from campaign.play_by_post.checks.commands import AnswerForm, CallForm
from campaign.play_by_post.checks.models import CallVisibility
from rules.homebrew import attempts
from rules.homebrew.attempts import ITEM, Question
from rules.homebrew.definition import AskKind, Check, Definition
from rules.homebrew.limits import MAX_ANSWER
from rules.homebrew.sheets import Sheet, skill_names
from rules.homebrew.state import Table
from rules.words import Phrase, Refused, Text, say


def _callable(definition: Definition) -> list[Check]:
    return [one for one in definition.checks_for(Sheet()) if one.dice and not attempts.needs_target(one)]


def _settable(definition: Definition, check: Check) -> Iterator[Question]:
    asked = attempts.questions(definition, check, None)
    return (one for one in asked if one.key != ITEM and one.kind is not AskKind.STAT)


def _choices(table: Table) -> Iterator[tuple[str, Text]]:
    """Each check, and then each with every stat or skill that someone in the party has."""
    everyones = skill_names(one.sheet for one in table.party)
    for check in _callable(table.definition):
        yield check.key, check.label
        stat = rolls.tapped(attempts.questions(table.definition, check, everyones))
        for value, name in stat.options if stat else ():
            yield f"{check.key}|{value}", say("check.rolled", who=check.label, check=name)


def first(table: Table) -> dict[str, str]:
    """The arguments that call for the game's first check, if it has one."""
    found = _callable(table.definition)
    return {"tap": found[0].key} if found else {}


class Call(CallForm):
    """Questions that several checks ask in the same words share one field."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["tap"] = forms.ChoiceField(label=_("Check"), choices=self._worded)
        self.fields["purpose"] = PublicLine(label=_("What for"), max_length=60, required=False)
        definition, self.field_of = definition_of(self.campaign), dict[str, str]()
        for check in _callable(definition):
            for question in _settable(definition, check):
                name = self.field_of.setdefault(_wording(question), rolls.field_name(check.key, question.key))
                self.fields[name] = _field(question)

    def _worded(self) -> list[tuple[str, Any]]:
        return [(value, lazy_label(name)) for value, name in _choices(store.load(self.campaign))]

    @staticmethod
    def depends_on(state: Table) -> Any:
        return list(_choices(state)), [one.asks for one in state.definition.checks]

    def asked(self, state: Table) -> tuple[Phrase, dict[str, Any]]:
        data = self.cleaned_data
        if (title := dict(_choices(state)).get(data["tap"])) is None:
            raise Refused("homebrew.gone", about="tap")
        check, answers, told = state.definition.check[data["tap"].partition("|")[0]], {}, []
        for question in _settable(state.definition, check):
            if (answer := data[self.field_of[_wording(question)]]) not in ("", None):
                answers[rolls.field_name(check.key, question.key)] = str(answer)
                told.append(dict(question.options).get(answer) or f"{question.label} {answer}")
        if told and data["heard"] != CallVisibility.BLIND:
            title = say("call.for", purpose=title, check=tuple(told))
        return self.titled(title, data["purpose"]), {"tap": data["tap"], **answers}


def _wording(question: Question) -> str:
    return str((question.label, question.options))


def _field(question: Question) -> forms.Field:
    options: dict[str, Any] = {"label": lazy_label(question.label), "required": False}
    if question.kind is AskKind.NUMBER:
        return Whole(min_value=-MAX_ANSWER, max_value=MAX_ANSWER, **options)
    return forms.ChoiceField(
        choices=[("", "—"), *((key, lazy_label(name)) for key, name in question.options)], **options
    )


class Answer(AnswerForm, rolls.AnswersForm):
    check = rolls.Roll
