"""A turn in a fight, declared ahead: one of the moves that its game offers, a target, and another to fall back on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from campaign.characters.targets import Target
from campaign.core.visibility import Viewer
from campaign.play_by_post.orders.running import TURN, Act, Plan
from rules.words import Phrase, Text, say

ANY = "*"  # the first target that the move can then take without harming its own side
PASS = "pass"


@dataclass(frozen=True)
class Question:
    """Its answer is the value of one of its `options`, or a whole number if it has none."""

    name: str
    label: Text
    options: Sequence[tuple[str, Text]]
    default: str


@dataclass(frozen=True)
class Move:
    """Something that can be declared for a turn, and the `command` and `args` that run it.

    The command also gets the target, in the field named by `aim`; the `ticks` that were ticked; the answers to the
    `questions`; and `text`, if `asks` has a label for it. `then` names a command to end the turn, if the move does not.
    """

    key: str
    title: Text
    command: str
    args: Mapping[str, Any] = field(default_factory=dict)
    targets: Sequence[Target] = ()
    facts: Sequence[Text] = ()
    icon: str = "dices"
    aim: str = "target"
    asks: Any = ""
    ticks: Sequence[tuple[str, Any]] = ()
    questions: Sequence[Question] = ()
    then: str = ""
    blocked: Phrase | None = None


# Lists the moves of a character or an enemy, as they would be if its turn were now.
Moves = Callable[[Viewer, Any, str], Sequence[Move]]


def _anyone(move: Move, named: str) -> str | None:
    """The key of a target for "whoever is in reach", or None if there is none.

    A key may end in `:` and a detail, such as the skill that defends. A key with the detail of `named` is preferred.
    """
    keys, detail = [target.key for target in move.targets if not target.backfires], named.partition(":")[2]
    return next((key for key in keys if detail and key.endswith(f":{detail}")), keys[0] if keys else None)


def take_turn(moves: Moves, state: Any, who: str, plan: Plan) -> Act:
    """The act for a declared turn. The default plan passes or, if passing is not allowed, takes the first move."""
    offered = {move.key: move for move in moves(plan.viewer, state, who)}
    data = plan.data or {"move": PASS if PASS in offered else next(iter(offered), ""), "target": ANY}
    move = offered.get(data["move"])
    if move is None or move.blocked:
        return Act(who, TURN, refusal=move.blocked if move else say("order.impossible"))
    args = {**move.args, **dict.fromkeys(data.get("ticks", ()), True), "text": data.get("text", "")}
    answers = data.get("answers", {})
    args |= {one.name: answers[one.name] for one in move.questions if one.name in answers}
    if keys := [target.key for target in move.targets]:
        anyone = _anyone(move, data.get("target", ""))
        wanted = [anyone if key == ANY else key for key in (data.get("target"), data.get("fallback"))]
        if (target := next((key for key in wanted if key in keys), None)) is None:
            return Act(who, TURN, refusal=say("order.no_target"))
        args[move.aim] = target
    return Act(who, TURN, [(move.command, args), *([(move.then, {})] if move.then else [])])
