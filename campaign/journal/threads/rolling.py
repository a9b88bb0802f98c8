"""Which dice a post holds: a new one those that were typed, and an edited one those that it was sent with."""

from collections.abc import Callable

from django import forms
from django.utils.translation import gettext as _

from campaign.core import codec
from campaign.core.dice import ServerDice
from campaign.core.wording import label
from campaign.journal import inline_dice
from campaign.journal.inline_dice import InlineRoll
from campaign.journal.threads.models import Post
from campaign.prose import secrets
from rules import expressions
from rules.frozen import replace
from rules.markup import SECRET
from rules.words import Refused, say

IsPage = Callable[[str], object]  # a page may be called "D12", and is then linked to
Parse = Callable[[str], expressions.Expression]  # with the names of whoever speaks


def _typed(source: str) -> list[InlineRoll]:
    """Splitting on the pattern gives public and secret passages in turn."""
    passages = enumerate(SECRET.split(source))
    return [
        InlineRoll(notation, secret=at % 2 == 1) for at, text in passages for notation in inline_dice.notations(text)
    ]


def of_new_post(source: str, is_page: IsPage, parse: Parse) -> list[InlineRoll]:
    """The dice typed in a new post, checked but not yet rolled."""
    rolls = [one for one in _typed(source) if not is_page(one.notation)]
    if len(rolls) > inline_dice.MAX_ROLLS:
        raise forms.ValidationError(_("A post can hold %(count)s rolls at most.") % {"count": inline_dice.MAX_ROLLS})
    for one in rolls:
        try:
            parse(one.notation)
        except Refused as refusal:
            raise forms.ValidationError(f"[[{one.notation}]]: {label(refusal.reason)}") from None
    return rolls


def after_edit(post: Post, source: str, is_page: IsPage, *, with_secrets: bool) -> list[InlineRoll]:
    """The post's rolls as they were, except that a GM may have moved one into a secret or out of it."""
    rolls = inline_dice.readable(post, with_secrets=with_secrets)
    rolled = [one.notation for one in rolls]
    links = set(inline_dice.notations(secrets.put_back(post.text, post.secrets))) - set(rolled)
    typed = [
        one for one in _typed(source) if one.notation in rolled or not (one.notation in links or is_page(one.notation))
    ]
    if typed and not rolled:
        raise forms.ValidationError(_("Dice are rolled only when a post is sent. To roll, write a new post."))
    if [one.notation for one in typed] != rolled:
        problem = _("An edit cannot add, remove or change dice. Keep these, in this order: %(dice)s")
        raise forms.ValidationError(problem % {"dice": " ".join(f"[[{notation}]]" for notation in rolled)})
    if not with_secrets:
        return inline_dice.readable(post, with_secrets=True)
    return [replace(one, secret=mark.secret) for one, mark in zip(rolls, typed, strict=True)]


def roll(post: Post, parse: Parse) -> None:
    """Roll the dice in a new post, just before it is first saved."""
    dice, rolls = ServerDice(), inline_dice.readable(post, with_secrets=True)
    thrown = (expressions.roll(parse(one.notation), dice, say("check.bare", who=post.name)) for one in rolls)
    post.rolls = [codec.dump(replace(one, roll=result)) for one, result in zip(rolls, thrown, strict=True)]
