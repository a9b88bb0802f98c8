"""Which effects make sense, and on what. One that could never do anything is refused as it is entered."""

from enum import StrEnum

from rules.effects import Span, When, Whom
from rules.frozen import replace
from rules.ryuutama.effect_kinds import HELD, LASTING, MODIFYING, OF_POINTS, WORLDLY, EffectKind
from rules.ryuutama.effects import Effect, Only, Saved
from rules.ryuutama.health import MAX_SEVERITY
from rules.words import Refused, require_range


class Holder(StrEnum):
    """What has the effects. A spell, a herb or a blessing is put to `USE`; a `TRAIT` is a skill's or a condition's."""

    USE = "use"
    ITEM = "item"
    MONSTER = "monster"
    TRAIT = "trait"


TIMED = tuple(span for span in Span if span not in (*HELD, Span.ALWAYS))
SPANS = {holder: (*TIMED, *(HELD if holder is Holder.ITEM else [Span.ALWAYS])) for holder in Holder}
TYPED = (EffectKind.DAMAGE, EffectKind.PIERCING)
OWN_SPANS = {EffectKind.MAKE: (Span.HOURS, Span.DAYS), EffectKind.WEATHER: (Span.ROUNDS, Span.FIGHT)}
ONLY_WHEN = {
    Only.EXACT: (When.DEFEATED,),
    Only.HEALTH_CHECK: (When.FUMBLE,),
    Only.WOUNDING: (When.HIT, When.CRITICAL, When.BEING_HIT),
}
# These end at the first blow, so they cannot be passive.
SPENT = (EffectKind.SLEEP, EffectKind.ENDURE, EffectKind.PARRY, EffectKind.CONFUSE)


def checked(effect: Effect, holder: Holder, part: str) -> Effect:
    """The effect, with a duration that goes without saying filled in. A refusal quotes the `part` that was typed."""
    if effect.kind is EffectKind.AFFLICT:
        require_range(effect.value, 1, MAX_SEVERITY)
    if effect.span is None and effect.when is When.USED and effect.kind in LASTING and holder is Holder.TRAIT:
        effect = replace(effect, span=Span.ALWAYS)
    elif effect.span is None and effect.kind is EffectKind.DISTANCE:
        effect = replace(effect, span=Span.DAWN)
    elif effect.span is Span.ALWAYS and effect.when is not When.USED and effect.kind not in LASTING:
        effect = effect if holder is Holder.USE else replace(effect, span=None)
    if problem := _wrong_span(effect, holder) or _wrong_option(effect, holder):
        raise Refused(problem, part=part)
    return effect


def _wrong_span(effect: Effect, holder: Holder) -> str:
    kind, span = effect.kind, effect.span
    if span is Span.NEXT_ROLL and kind not in (EffectKind.ROLL, EffectKind.BEST):
        return "notation.lasts" if kind in LASTING or effect.when is not When.USED else "notation.instant"
    if effect.when is not When.USED:
        needs_time = holder is Holder.USE or kind in LASTING or effect.when is When.WEARING_OFF
        if needs_time and span in (None, *HELD):
            return "notation.lasts"
        return "" if holder is not Holder.TRAIT or effect.stands else "notation.trait"
    if kind not in LASTING:
        if span and span not in OWN_SPANS.get(kind, ()):
            return "notation.damage_once" if kind is EffectKind.DAMAGE else "notation.instant"
        return "notation.trait" if holder is Holder.TRAIT else ""
    if holder is Holder.TRAIT:
        return "" if span is Span.ALWAYS else "notation.trait"
    passive = holder is Holder.MONSTER and (not effect.harms or kind is EffectKind.WEAK)
    return "notation.lasts" if span is None and not passive else ""


def _wrong_option(effect: Effect, holder: Holder) -> str:
    kind, save = effect.kind, effect.save
    if effect.when is When.USED and (holder is Holder.TRAIT or (holder is not Holder.USE and effect.stands)):
        if kind in SPENT:
            return "notation.lasts"
        placed = effect.only_in and kind is not EffectKind.DISTANCE
        judged = effect.only or effect.only_with or effect.below_health
        if placed or save or judged or effect.whom not in (Whom.TARGET, Whom.USER):
            return "notation.passive"
    wrong = (
        (save or effect.only_with) and kind in WORLDLY,
        save and save.result is Saved.HALVES and kind not in OF_POINTS and kind is not EffectKind.AFFLICT,
        save and save.result is Saved.ENDS and effect.span in (None, *HELD),
        effect.only and effect.when not in ONLY_WHEN.get(effect.only, When),
        effect.stacks and (kind not in MODIFYING or effect.percent),
    )
    return "notation.option" if any(wrong) else ""
