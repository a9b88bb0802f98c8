"""The sum of a roll, in words."""

from campaign.core.wording import word
from rules.dice import Working
from rules.words import say


def written_out(working: Working) -> str:
    """Every die in its place, and then those that were dropped or rerolled."""
    if not working.left_out:
        return working.sum
    return word(say("expression.left_out", sum=working.sum, dice=", ".join(map(word, working.left_out))))
