"""The sum of a roll, in words."""

from django.utils.translation import gettext as _

from campaign.core.wording import word
from rules.dice import Roll, Working
from rules.expressions import split_floor
from rules.words import say


def readable(formula: str) -> str:
    """With its least result, if it has one, in words."""
    inner, least = split_floor(formula)
    return formula if least is None else word(say("expression.at_least", sum=inner, least=least))


def worked(working: Working) -> str:
    """Every die in its place. A least result is mentioned only if the total is no higher."""
    inner, least = split_floor(working.sum)
    return readable(working.sum) if least == working.total else inner


def written_out(working: Working) -> str:
    """Every die in its place, and then those that were dropped or rerolled."""
    if not working.left_out:
        return worked(working)
    return word(say("expression.left_out", sum=worked(working), dice=", ".join(map(word, working.left_out))))


def _sum(roll: Roll) -> str:
    if roll.working:
        return f"{readable(roll.working.notation)}: {written_out(roll.working)} = {word(roll.total)}"
    text = " + ".join(f"d{die.sides} ({die.face})" for die in roll.dice)
    text += "".join(f" {'−' if m.value < 0 else '+'} {abs(m.value)} {word(m.reason)}" for m in roll.modifiers)
    return f"{text} = {word(roll.total)}" if len(roll.dice) + len(roll.modifiers) > 1 else text


def result(roll: Roll, *, brief: bool = False) -> str:
    """A roll as plain text, for a mail, a chat or a forum. With `brief`, it leaves out the dice and modifiers."""
    text = word(roll.total) if brief else _sum(roll)
    if roll.target is not None:
        text += " " + _("vs %(target)s") % {"target": word(roll.target)}
    verdict = word(roll.verdict or roll.outcome) if roll.outcome else ""
    return ", ".join(filter(None, (text, verdict, _("thrown by hand") if roll.by_hand else "")))
