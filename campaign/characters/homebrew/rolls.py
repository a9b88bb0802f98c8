"""Rolling the game's checks: what a form offers, and the command that it sends.

One form holds many checks. Its button sends a `tap`, which is a check's key and perhaps, after a bar, the answer to
its first question. Any other answer is in a field named `ask:<check>:<question>`.
"""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from campaign.characters.commands import CharacterForm
from campaign.core.commands import Play, SecretRollForm
from campaign.core.forms import hidden
from rules.expressions import Pool
from rules.homebrew import attempts, checks, readable
from rules.homebrew.attempts import ITEM, Question
from rules.homebrew.definition import AskKind, Check
from rules.homebrew.figures import Figures
from rules.homebrew.sheets import skill_names
from rules.homebrew.state import Table
from rules.notes import Result
from rules.words import Refused, say

ASK = "ask:"
WHOM = "@target"  # is asked like a question
MAX_ANSWERS = 500
MOST_UNFOLDED = 2


def field_name(check: str, question: str) -> str:
    return f"{ASK}{check}:{question}"


def tapped(questions: Sequence[Question]) -> Question | None:
    """The question whose answers are buttons: which stat, or else which item."""
    stats = (one for one in questions if one.kind is AskKind.STAT)
    return next(stats, None) or next((one for one in questions if one.key == ITEM and len(one.options) > 1), None)


def asked(check: Check, question: Question) -> dict[str, Any]:
    """What `forms/_question.html` draws."""
    options = [(str(value), label) for value, label in question.options]
    name = field_name(check.key, question.key)
    return {"name": name, "label": question.label, "options": options, "default": str(question.default)}


def _worth(figures: Figures, stat: str) -> str:
    key, is_skill, skill = stat.partition(":")
    value = (figures.skill(key, skill) if is_skill else figures.term(key)).value
    return f"d{value.sides}" if isinstance(value, Pool) else str(value).replace("-", "−") * isinstance(value, int)


def offer(table: Table, who: str, check: Check, *, taps: bool = True) -> dict[str, Any]:
    """One check's buttons and questions. A question with only one answer is not asked."""
    figures, opposed = table.figures(who), any(ask.kind is AskKind.TARGET_STAT for ask in check.asks)
    theirs = skill_names(one.sheet for one in table.fighters if one.id != who) if opposed else None
    questions = attempts.questions(table.definition, check, figures.sheet, theirs)
    first = tapped(questions) if taps else None
    return {
        "key": check.key,
        "label": check.label,
        "text": check.text,
        "rolled": bool(check.dice),
        "throw": readable.formula(table.definition, check.dice, check.asks),
        "taps": [
            (f"{check.key}|{value}", label, "" if first.key == ITEM else _worth(figures, value))
            for value, label in first.options
        ]
        if first
        else [],
        "questions": [asked(check, one) for one in questions if one is not first and len(one.options) != 1],
    }


def offered(table: Table, who: str, *, aimed: bool = True) -> dict[str, Any]:
    """What `_rolls.html` draws. A check that asks nothing is `plain`, and is one button among the others.

    In a fight, attacks are made only as turns. Others that are `aimed` are left out where a turn's forms offer them.
    """
    sheet, plain, asking = table.sheet_of(who), list[dict[str, Any]](), list[dict[str, Any]]()
    others = [(one.id, one.name) for one in table.fighters if one.id != who]
    for check in table.definition.checks_for(sheet):
        if (check.attack and table.fighting) or (not aimed and attempts.needs_target(check)):
            continue
        one = offer(table, who, check)
        if attempts.needs_target(check):
            targets = others if check.attack else [*others, (who, table.name_of(who))]
            whom = {"name": field_name(check.key, WHOM), "label": say("check.whom"), "options": targets, "default": ""}
            asking += [one | {"questions": [whom, *one["questions"]], "aimed": True}] if targets else []
        else:
            (asking if one["taps"] or one["questions"] else plain).append(one | {"aimed": False})
    unfolded = [one for one in asking if one["taps"] and not one["aimed"]][:MOST_UNFOLDED]
    folded = [one for one in asking if one not in unfolded]
    return {"who": who, "name": table.name_of(who), "plain": plain, "unfolded": unfolded, "folded": folded}


class AnswersForm(CharacterForm):
    """It has a field for each answer that it is sent."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in islice((name for name in self.data if name.startswith(ASK) and name.isprintable()), MAX_ANSWERS):
            self.fields[name] = hidden(required=False)


class TapForm(AnswersForm):
    players_throw_first_only = True

    tap = hidden()

    def clean(self) -> dict[str, Any]:
        """Only the answers to the check that was tapped are kept."""
        own = field_name(self.cleaned_data.get("tap", "").partition("|")[0], "")
        return {
            key: value for key, value in self.cleaned_data.items() if not key.startswith(ASK) or key.startswith(own)
        }

    def read(self, table: Table, who: str) -> tuple[str, dict[str, str]]:
        """The check's key, and the answers to its questions."""
        key, bar, answer = self.cleaned_data["tap"].partition("|")
        own = field_name(key, "")
        given = {name.removeprefix(own): one for name, one in self.cleaned_data.items() if name.startswith(own)}
        check = checks.find(table, who, key)
        stat = tapped(attempts.questions(table.definition, check, table.sheet_of(who))) if bar else None
        return key, given | ({stat.key: answer} if stat else {})


class Roll(TapForm, SecretRollForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        who = self.who(play)
        key, answers = self.read(play.state, who)
        if play.state.fighting and play.state.definition.check[key].attack and not play.viewer.is_gm:
            raise Refused("refused.not_your_turn")
        target = answers.pop(WHOM, "")
        return self.restrict_audience(play, checks.perform(play.state, key, who, answers, play.dice, target))
