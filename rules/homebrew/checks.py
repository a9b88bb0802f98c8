"""Making a check or taking an action, with its odds."""

from collections.abc import Mapping
from fractions import Fraction

from rules.dice import SUCCESSES, Dice, Outcome
from rules.expressions import NoOdds
from rules.expressions.rolling import roll_with_faces
from rules.frozen import replace
from rules.homebrew import effects, facts, formulas, outcomes
from rules.homebrew.attempts import ITEM, Attempt, names_before_outcome, needs_target
from rules.homebrew.definition import AskKind, Check, CheckOutcome
from rules.homebrew.effects import FollowUp
from rules.homebrew.outcomes import Plan
from rules.homebrew.state import Character, Table
from rules.notes import Audience, Note, Result, note
from rules.odds import Odds, foresee
from rules.words import Refused, say

MAX_FOLLOW_UPS = 12  # checks that one check can lead to, such as saves
Answers = Mapping[str, str]
Made = tuple[Result[Table], list[FollowUp]]


def find(table: Table, who: str, key: str) -> Check:
    for check in table.definition.checks_for(table.fighter(who).sheet):
        if check.key == key:
            return check
    raise Refused("homebrew.gone")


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
    table: Table, key: str, who: str, answers: Answers, dice: Dice, target: str = "", *, as_attack: bool = False
) -> Result[Table]:
    """Make the check, and then any that it calls for. With `as_attack`, a note says whether it landed."""
    check = find(table, who, key)
    if not target and needs_target(check):
        raise Refused("homebrew.needs_target", about="target", check=check.label)
    for one in map(table.fighter, filter(None, (who, target))):
        if isinstance(one, Character) and one.away:
            raise Refused("refused.aside", who=one.name)
    result, due = _make(Result(table), Attempt(table, check, who, answers, target), dice, as_attack=as_attack)
    for _ in range(MAX_FOLLOW_UPS):
        if not due:
            return result
        follow_up = due.pop(0)
        try:
            result, more = _follow(result, follow_up, answers if follow_up.who == who else {}, dice)
            due += more
        except Refused as refusal:
            if follow_up.who == who and not effects.any_dice(result.notes):
                raise
            label = table.definition.check[follow_up.check].label
            result = result.noting(*effects.skipped(table, follow_up.who, label, refusal))
    return result.noting(note("homebrew.too_many_checks", most=MAX_FOLLOW_UPS)) if due else result


def _follow(so_far: Result[Table], follow_up: FollowUp, earlier: Answers, dice: Dice) -> Made:
    """Its questions take their defaults, apart from the stat that called for it and the item that was in use."""
    table, check = so_far.state, so_far.state.definition.check[follow_up.check]
    if check not in table.definition.checks_for(table.sheet_of(follow_up.who)):
        return so_far, []
    stats = (ask for ask in check.asks if ask.kind is AskKind.STAT and follow_up.stat in ask.among)
    answers = {ask.key: follow_up.stat for ask in stats} | ({ITEM: earlier[ITEM]} if ITEM in earlier else {})
    return _make(so_far, Attempt(table, check, follow_up.who, answers, follow_up.target), dice)


def _make(so_far: Result[Table], attempt: Attempt, dice: Dice, *, as_attack: bool = False) -> Made:
    table, check = so_far.state, attempt.check
    effects.require_affordable(table, attempt)
    outcome, notes = (
        _throw(table, attempt, dice) if check.dice else (None, [_headline(table, attempt, "homebrew.acts")])
    )
    if as_attack:
        code = "turn.lands" if outcome is None or outcome.tone in SUCCESSES else "turn.misses"
        notes.append(note(code, who=table.name_of(attempt.who), target=table.name_of(attempt.target)))
    if text := outcome.text if outcome else "" if check.dice else check.text:
        notes.append(note("homebrew.words", text=text))
    return effects.apply(so_far.noting(*notes), attempt, (*check.effects, *(outcome.effects if outcome else ())), dice)


def _headline(table: Table, attempt: Attempt, code: str, *, bare: bool = False) -> Note:
    """Who does what, and to whom. With `bare`, and for a secret enemy's action, it leaves out the stat and the item."""
    title = attempt.check.label if bare or (attempt.secret and not attempt.check.dice) else attempt.title
    if attempt.target:
        return note(f"{code}_at", who=table.name_of(attempt.who), check=title, target=table.name_of(attempt.target))
    return note(code, who=table.name_of(attempt.who), check=title)


def _outcome(table: Table, attempt: Attempt) -> tuple[CheckOutcome | None, tuple[Note, ...]]:
    """The first that fits the throw. If a comparison cannot be worked out there is none, and a note says why."""
    fitting = (one for one in attempt.check.outcomes if all(outcomes.holds(test, attempt.number) for test in one.when))
    try:
        return next(fitting, None), ()
    except Refused as refusal:
        return None, effects.skipped(table, attempt.who, attempt.check.label, refusal)


def _throw(table: Table, attempt: Attempt, dice: Dice) -> tuple[CheckOutcome | None, list[Note]]:
    check, plan = attempt.check, attempt.plan()
    foresee(dice, lambda: _odds(attempt, plan))
    headline = _headline(table, attempt, "homebrew.rolls")
    ours, faces = roll_with_faces(plan.dice, dice, headline.text)
    opposing = say("homebrew.opposing", check=check.label)
    theirs, their_faces = roll_with_faces(plan.against, dice, opposing)
    ours, theirs, watched = formulas.with_reason(ours), formulas.with_reason(theirs), plan.watched
    attempt.thrown = facts.throw(ours.total, faces, watched), facts.throw(theirs.total, their_faces, watched), watched
    outcome, problems = _outcome(table, attempt)
    hidden_target = attempt.reveals(*formulas.names_in(check.against))
    if outcome:
        ours = replace(ours, outcome=outcome.tone, verdict=say("homebrew.label", label=outcome.label))
    by_dice = any(test.name == "roll.beaten" for one in check.outcomes for test in one.when)
    if check.against and not by_dice and (attempt.secret or not hidden_target):
        ours = replace(ours, target=theirs.total, under=check.low_is_good)
    notes = [Note(opposing, theirs, Audience.GMS if hidden_target else Audience.EVERYONE)] if theirs.dice else []
    tested = outcomes.names_compared(*(variant.when for variant in check.variants))
    if attempt.reveals(*formulas.names_in(attempt.formula), *tested):
        told = _headline(table, attempt, "homebrew.rolls", bare=True)
        public = note("homebrew.verdict", rolled=told.text, outcome=outcome.label) if outcome else told
        notes += [Note(headline.text, ours, Audience.GMS), public]
    else:
        notes.append(Note(headline.text, ours))
    return outcome, [*notes, *problems]
