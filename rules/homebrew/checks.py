"""Making a check or taking an action, with its odds."""

from collections.abc import Mapping
from fractions import Fraction

from rules.dice import SUCCESSES, Dice, Outcome
from rules.expressions import NoOdds
from rules.expressions.rolling import roll_with_faces
from rules.frozen import replace
from rules.homebrew import effects, facts, formulas, outcomes
from rules.homebrew.attempts import ITEM, Attempt, Situation, names_before_outcome, needs_target
from rules.homebrew.definition import AskKind, Check, CheckOutcome, Holder
from rules.homebrew.outcomes import Plan
from rules.notes import Audience, Note, Result, note
from rules.odds import Odds, foresee
from rules.words import Refused, say

MAX_FOLLOWING = 12  # checks that one check can lead to, such as saves
Answers = Mapping[str, str]


def _check(situation: Situation, key: str) -> Check:
    if key not in situation.definition.check:
        raise Refused("homebrew.gone")
    return situation.definition.check[key]


def chances(
    situation: Situation, key: str, who: str, answers: Answers, target: str = ""
) -> list[tuple[CheckOutcome | None, Fraction]]:
    """Each outcome with its chance, and then None if some throws have no outcome. Raises `NoOdds`."""
    attempt = Attempt(situation, _check(situation, key), who, answers, target)
    *each, none = outcomes.shares(attempt.plan())
    return [*zip(attempt.check.outcomes, each, strict=True), *([(None, none)] if none else [])]


def _odds(attempt: Attempt, plan: Plan) -> Odds:
    try:
        each = list(zip(attempt.check.outcomes, outcomes.shares(plan), strict=False))
    except NoOdds as none:
        return Odds(remark=none.reason)

    def chance(*tones: Outcome) -> Fraction | None:
        found = [share for outcome, share in each if outcome.tone in tones]
        return sum(found, Fraction(0)) if found else None

    odds = Odds(chance(*SUCCESSES), chance(Outcome.CRITICAL, Outcome.EXCEPTIONAL), chance(Outcome.FUMBLE))
    best = [one.label for one, _share in each if one.tone in (Outcome.CRITICAL, Outcome.EXCEPTIONAL)]
    worst = [one.label for one, _share in each if one.tone is Outcome.FUMBLE]
    names = (say("homebrew.label", label=" / ".join(best)), say("homebrew.label", label=" / ".join(worst)))
    return replace(odds, names=names, secret=attempt.reveals(*names_before_outcome(attempt.check)))


def perform(
    situation: Situation, key: str, who: str, answers: Answers, dice: Dice, target: str = ""
) -> Result[Situation]:
    """Make the check, and then any that it calls for. The new situation has the first one's outcome."""
    check = _check(situation, key)
    if not target and needs_target(check):
        raise Refused("homebrew.needs_target", about="target", check=check.label)
    result, due = _once(situation, Attempt(situation, check, who, answers, target), dice)
    outcome = result.state.outcome
    for _ in range(MAX_FOLLOWING):
        if not due:
            break
        call = due.pop(0)
        following = situation.definition.check[call.check]
        if following.holder is (Holder.CHARACTERS if situation.actor(call.who).sheet.enemy else Holder.ENEMIES):
            continue
        given = {ask.key: call.stat for ask in following.asks if ask.kind is AskKind.STAT and call.stat in ask.among}
        given |= {ITEM: answers[ITEM]} if call.who == who and ITEM in answers else {}
        later, more = _once(result.state, Attempt(result.state, following, call.who, given, call.target), dice)
        result, due = result.becoming(later.state, *later.notes), [*due, *more]
    stopped = (note("homebrew.too_many_checks", most=MAX_FOLLOWING),) if due else ()
    return result.becoming(replace(result.state, outcome=outcome), *stopped)


def _once(situation: Situation, attempt: Attempt, dice: Dice) -> tuple[Result[Situation], list[effects.Call]]:
    check, outcome = attempt.check, None
    effects.require_affordable(situation, attempt)
    if check.dice:
        outcome, notes = _thrown(attempt, dice)
    else:
        notes = [_headline(attempt, "homebrew.acts")]
        notes += [note("homebrew.words", text=check.text)] if check.text else []
    start = Result(replace(situation, outcome=outcome), tuple(notes))
    return effects.apply(start, attempt, (*check.effects, *(outcome.effects if outcome else ())), dice)


def _headline(attempt: Attempt, code: str, *, bare: bool = False) -> Note:
    """Who does what, and to whom. What a secret sheet does it with is not told, unless the note is for GMs."""
    title = attempt.check.label if bare or (attempt.actor.secret and not attempt.check.dice) else attempt.title
    if attempt.target:
        return note(f"{code}_at", who=attempt.actor.name, check=title, target=attempt.target.name)
    return note(code, who=attempt.actor.name, check=title)


def _thrown(attempt: Attempt, dice: Dice) -> tuple[CheckOutcome | None, list[Note]]:
    check, plan = attempt.check, attempt.plan()
    foresee(dice, lambda: _odds(attempt, plan))
    headline = _headline(attempt, "homebrew.rolls")
    ours, faces = roll_with_faces(plan.dice, dice, headline.text)
    opposing = say("homebrew.opposing", check=check.label)
    theirs, their_faces = roll_with_faces(plan.against, dice, opposing)
    ours, theirs, watched = formulas.with_reason(ours), formulas.with_reason(theirs), plan.watched
    attempt.thrown = facts.throw(ours.total, faces, watched), facts.throw(theirs.total, their_faces, watched), watched
    fitting = (one for one in check.outcomes if all(outcomes.holds(test, attempt.number) for test in one.when))
    outcome = next(fitting, None)

    hidden_target = attempt.reveals(*formulas.names_in(check.against))
    if outcome:
        ours = replace(ours, outcome=outcome.tone, verdict=say("homebrew.label", label=outcome.label))
    by_dice = any(test.name == "roll.beaten" for one in check.outcomes for test in one.when)
    if check.against and not by_dice and (attempt.actor.secret or not hidden_target):
        ours = replace(ours, target=theirs.total, under=check.low_is_good)
    notes = [Note(opposing, theirs, Audience.GMS if hidden_target else Audience.EVERYONE)] if theirs.dice else []
    tested = outcomes.names_compared(*(variant.when for variant in check.variants))
    if attempt.reveals(*formulas.names_in(attempt.formula), *tested):
        told = _headline(attempt, "homebrew.rolls", bare=True)
        public = note("homebrew.verdict", rolled=told.text, outcome=outcome.label) if outcome else told
        notes += [Note(headline.text, ours, Audience.GMS), public]
    else:
        notes.append(Note(headline.text, ours))
    return outcome, notes + ([note("homebrew.words", text=outcome.text)] if outcome and outcome.text else [])
