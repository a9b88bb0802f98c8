"""The forms of an order and of the deadline."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic_core import to_jsonable_python

from campaign.core.forms import Ids, PublicLine, Whole, hidden
from campaign.core.visibility import Viewer
from campaign.core.wording import label
from campaign.play_by_post.orders.models import Repeat
from campaign.play_by_post.orders.moves import ANY, Move, Question
from campaign.play_by_post.orders.running import DAY, Scope
from rules.frozen import replace
from rules.words import Text, say

MAX_HOURS = 24 * 30
MAX_ANSWER = 9_999


class OrderForm(forms.Form):
    template: str

    repeat = forms.ChoiceField(choices=Repeat.choices, required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, viewer: Viewer, state: Any, who: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.viewer, self.state, self.who = viewer, state, who

    def plan(self) -> dict[str, Any]:
        raise NotImplementedError

    def summary(self) -> list[Text]:
        raise NotImplementedError

    def save(self, scope: Scope, key: str, *, once: bool) -> None:
        """Replaces any earlier order. Rolls already made that day stay done, but a new move is for a new turn."""
        order = self.viewer.campaign.orders.get_or_create(who=self.who, kind=scope.kind)[0]
        order.member, order.plan, order.summary = self.viewer.member, self.plan(), to_jsonable_python(self.summary())
        order.repeat = Repeat.ONCE if once else self.cleaned_data["repeat"] or Repeat.ONCE
        order.scope, order.key, order.paused, order.blocked = scope.id, key, False, None
        order.done = order.done if scope.kind == DAY else {}
        order.save()


class MoveForm(OrderForm):
    template = "orders/_moves.html"

    move = hidden()
    target = hidden(required=False)
    fallback = hidden(required=False)
    text = PublicLine(label=_("What"), max_length=500, required=False)
    ticks = Ids(required=False)

    def __init__(self, *args: Any, moves: Sequence[Move], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.moves = [self._as_last_answered(move) for move in moves]

    def _as_last_answered(self, move: Move) -> Move:
        last = self.initial.get("answers", {}) if move.key == self.initial.get("move") else {}
        return replace(
            move, questions=[replace(one, default=last.get(one.name, one.default)) for one in move.questions]
        )

    def _answer(self, question: Question) -> str:
        typed = self.data.get(question.name, question.default)
        if question.options:
            return str(forms.ChoiceField(choices=question.options, required=False).clean(typed))
        return str(Whole(min_value=-MAX_ANSWER, max_value=MAX_ANSWER, required=False).clean(typed) or 0)

    def clean(self) -> None:
        data = self.cleaned_data
        move = next((move for move in self.moves if move.key == data.get("move")), None)
        if move is None or move.blocked:
            raise forms.ValidationError(label(move.blocked if move else say("order.impossible")))
        self.chosen = move
        self.answers = {one.name: answer for one in move.questions if (answer := self._answer(one)) != one.default}
        self.names: dict[str, Text] = {target.key: target.name for target in move.targets} | {ANY: say("order.anyone")}
        if move.targets and data.get("target") not in self.names:
            raise forms.ValidationError(label(say("order.no_target")))
        if move.asks and data.get("text") == "":
            self.add_error("text", label(say("refused.say_what")))

    def plan(self) -> dict[str, Any]:
        data, move = self.cleaned_data, self.chosen
        ticks = [name for name, _label in move.ticks if name in data["ticks"]]
        aims = {name: data[name] for name in ("target", "fallback")}
        answers = {"answers": self.answers} if self.answers else {}
        return {"move": move.key, "text": data["text"] if move.asks else "", "ticks": ticks, **aims, **answers}

    def summary(self) -> list[Text]:
        plan, move = self.plan(), self.chosen
        aimed = bool(move.targets and plan["target"])
        fallback = aimed and plan["fallback"] in self.names and plan["target"] not in (ANY, plan["fallback"])
        return [
            say("order.aimed", move=move.title, target=self.names[plan["target"]]) if aimed else move.title,
            *([say("order.fallback", target=self.names[plan["fallback"]])] if fallback else []),
            *(say(f"order.{name}") for name in plan["ticks"]),
            *(
                say("order.answered", question=one.label, answer=dict(one.options).get(answer, answer))
                for one in move.questions
                if (answer := self.answers.get(one.name)) is not None
            ),
            *filter(None, [plan["text"]]),
        ]


class DeadlineForm(forms.Form):
    hours = Whole(label=_("Hours that a player has"), min_value=1, max_value=MAX_HOURS, required=False)
