"""A game's effects as sentences: what can be said, how it is written, and how it is read back in either language."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from campaign.core.wording import word, wordings
from rules.effects import COUNTED, Span, When, Whom, sentence
from rules.frozen import replace
from rules.words import Phrase, Refused, Text, fold, require_range, say

E = TypeVar("E")
MAX_COUNT = 999
QUOTES = '"“”«»'
QUOTED = r'[“«"][^“”«»"\n]*[”»"]'
BEFORE_A_NAME = '[^"«]+(?= ["«])|[^ ]+'  # an amount: all that comes before a name in quotes, or else one word
SLOTS = {"subject": "\0subject\0", "amount": "\0amount\0"}
OTHER_NAMES: dict[StrEnum, tuple[str, ...]] = {
    Span.FIGHT: ("fight", "combate"),
    Span.ADVENTURE: ("adventure", "aventura"),
    When.EACH_ROUND: ("every round", "cada ronda", "cada turno"),
    When.EACH_DAWN: ("every dawn", "at dawn", "al amanecer"),
    When.BEING_HIT: ("when hit",),
}


@dataclass(frozen=True)
class What:
    """One thing that an effect can do, or an option that qualifies it. `title` and `group` are for its picker.

    `code` is its phrase, which may have the parameters `subject` and `amount`. The subject is one of the `subjects`, by
    key, or else any name if it is `named`. The key "" lets it be left out. `amount` is an example, if it takes one.
    `also` has other names for subjects, folded, with their keys. The `removed` subjects are read, but not offered.
    """

    key: str
    title: Any
    code: str
    subjects: Mapping[str, Text | StrEnum] = field(default_factory=dict)
    named: bool = False
    amount: str = ""
    group: Any = ""
    also: Mapping[str, str] = field(default_factory=dict)
    removed: Collection[str] = ()

    def phrase(self, subject: str, amount: str) -> Phrase:
        name = f"“{subject}”" if self.named and subject else self.subjects.get(subject, "") if subject else ""
        return say(self.code, subject=name, amount=amount if self.amount else "")

    @cached_property
    def names(self) -> dict[str, str]:
        keys = sorted(filter(None, self.subjects), key=lambda key: key not in self.removed)  # the last keeps a name
        found = {plain(name): key for key in keys for name in names_of(self.subjects[key])}
        return {**self.also, **found}

    def patterns(self, amount: str) -> list[str]:
        """Its phrase in each language as a regular expression, in which each word follows a space."""
        subject = f"(?: (?P<subject>{'.+' if self.named else any_of(self.names)}))" + "?" * ("" in self.subjects)
        slots = {
            SLOTS["subject"]: subject if self.named or self.subjects else "",
            SLOTS["amount"]: f" (?P<amount>{amount})" if self.amount else "",
        }
        phrases = sorted(names_of(say(self.code, **SLOTS)))
        return ["".join(slots.get(part, f" {re.escape(part)}") for part in plain(one).split()) for one in phrases]


@dataclass(frozen=True)
class Part:
    """A `What` by its key, with its blanks filled in. The amount is as typed."""

    key: str = ""
    subject: str = ""
    amount: str = ""


@dataclass(frozen=True)
class Clause:
    """One effect as its pickers hold it. The game has yet to say whether it makes sense."""

    what: Part = Part()
    when: When = When.USED
    whom: Whom = Whom.TARGET
    span: Span | None = None
    count: int = 0
    options: tuple[Part, ...] = ()


def names_of(text: Text | StrEnum) -> frozenset[str]:
    """In every language. What a campaign names can be renamed, so only a bare code's names are cached."""
    if isinstance(text, When | Whom | Span):
        return _fixed_names(text, type(text))
    return frozenset([text] if type(text) is str else wordings(text))


@cache
def _fixed_names(member: StrEnum, kind: type) -> frozenset[str]:
    counted = isinstance(member, Span) and member in COUNTED
    said = [say(COUNTED[Span(member)], count=count) for count in (1, 2)] if counted else [member]
    return frozenset([*(name.strip("12 ") for one in said for name in wordings(one)), *OTHER_NAMES.get(member, ())])


def words_of(typed: str) -> list[str]:
    """Without punctuation. A name in quotes is one word."""
    return re.findall(rf"{QUOTED}|[^\s(),:.×]+", typed)


def plain(typed: str) -> str:
    """For comparing: folded, with one space between words and none inside a word, so that words can be counted."""
    return " ".join(re.sub(r"\s", "_", re.sub("[−–]", "-", fold(one))) or "_" for one in words_of(typed))


def any_of(names: Iterable[str]) -> str:
    return "|".join(sorted(map(re.escape, names), key=len, reverse=True)) or "(?!)"


def sentences_of(typed: str) -> list[str]:
    return [part.strip() for part in re.findall(rf"(?:{QUOTED}|[^;\n])+", typed) if part.strip()]


class EffectLanguage(Generic[E]):
    """What one kind of thing can do, in one game. A subclass lists that, and converts its effects to and from clauses.

    `key` tells the game's `effect_language` which language this is, when the pickers are drawn again.
    """

    key: str = ""
    whats: Sequence[What] = ()
    options: Sequence[What] = ()
    whens: Sequence[When] = (When.USED,)
    whoms: Sequence[Whom] = (Whom.TARGET,)
    spans: Sequence[Span] = ()
    most = 8
    unreadable = "effect.unreadable"

    def build(self, clause: Clause, part: str) -> E | None:
        """The effect, or None if this is a misreading. It may raise `Refused`, quoting the `part` that was typed."""
        raise NotImplementedError

    def describe(self, effect: E) -> Clause:
        raise NotImplementedError

    def read_loosely(self, text: str) -> Iterable[Part]:
        """Other ways to say what an effect does, given its `plain` words. They are tried first."""
        return ()

    def what(self, key: str) -> What | None:
        return next((what for what in self.whats if what.key == key), None)

    def write(self, clause: Clause) -> str:
        whats, given = {one.key: one for one in self.whats}, {part.key: part for part in clause.options}
        what = whats[clause.what.key].phrase(clause.what.subject, clause.what.amount)
        options = [
            one.phrase(given[one.key].subject, given[one.key].amount) for one in self.options if one.key in given
        ]
        said = word(sentence(what, clause.when, clause.whom, clause.span, clause.count, options))
        return " ".join(said.split()).replace(" ,", ",")

    def text_of(self, effects: Iterable[E]) -> str:
        return "; ".join(self.write(self.describe(effect)) for effect in effects)

    def parse(self, typed: str) -> tuple[E, ...]:
        if len(parts := sentences_of(typed)) > self.most:
            raise Refused("refused.too_many", most=self.most)
        return tuple(map(self.parse_one, parts))

    def parse_one(self, typed: str) -> E:
        refusals = []
        for clause in self.readings(typed):
            if clause.when not in self.whens or clause.whom not in self.whoms or clause.span not in (None, *self.spans):
                refusals.append(Refused("effect.not_here", part=typed[:60]))
                continue
            try:
                if clause.span in COUNTED:
                    require_range(clause.count, 1, MAX_COUNT)
                if (effect := self.build(clause, typed[:60])) is not None:
                    return effect
            except Refused as refusal:
                refusals.append(refusal)
        raise refusals[0] if refusals else Refused(self.unreadable, part=typed[:60])

    def readings(self, typed: str) -> list[Clause]:
        """Each way to read a sentence.

        Its moment, targets, duration and options are stripped off first, and the words that are left say what it does.
        If they match nothing, the last piece that was stripped is put back, since it may have belonged to them.
        """
        stages = [(words_of(typed), Clause())]
        while shorter := self._strip(*stages[-1]):
            stages.append(shorter)
        for words, clause in reversed(stages[-2:]):
            text = plain(" ".join(words))
            matches = ((what, pattern.fullmatch(f" {text}")) for what, pattern in self._what_patterns)
            if parts := [*self.read_loosely(text), *(_part(what, found, words) for what, found in matches if found)]:
                return [replace(clause, what=part) for part in parts]
        return []

    def _strip(self, words: list[str], clause: Clause) -> tuple[list[str], Clause] | None:
        text = " " + plain(" ".join(words))
        whens, whoms, spans = _frames()

        def rest(found: re.Match[str]) -> list[str]:
            return words[: text.count(" ", 0, found.start())] + words[text.count(" ", 0, found.end()) :]

        if clause.when is When.USED and (found := re.search(rf"^ ({any_of(whens)})(?= )", text)):
            return rest(found), replace(clause, when=whens[found[1]])
        counted = any_of(name for name, span in spans.items() if span in COUNTED)
        lasting = rf"(?<=.)(?: for| durante| por)?(?: ([0-9]{{1,4}})(?= (?:{counted})$))? ({any_of(spans)})$"
        # "+1 al impactar" is a bonus to hit, so a moment comes last only after some word.
        if (
            clause.when is When.USED
            and (found := re.search(rf"(?<=.) ({any_of(whens)})$", text))
            and re.search("[a-z]{2}", text[: found.start()])
        ):
            return rest(found), replace(clause, when=whens[found[1]])
        if clause.span is None and (found := re.search(lasting, text)):
            span = spans[found[2]]
            return rest(found), replace(clause, span=span, count=int(found[1] or 1) if span in COUNTED else 0)
        if clause.whom is Whom.TARGET and (found := re.search(rf"(?<=.) ({any_of(whoms)})$", text)):
            return rest(found), replace(clause, whom=whoms[found[1]])
        for option, pattern in self._option_patterns:
            if option.key not in [part.key for part in clause.options] and (found := pattern.search(text)):
                return rest(found), replace(clause, options=(_part(option, found, words), *clause.options))
        return None

    @cached_property
    def _what_patterns(self) -> list[tuple[What, re.Pattern[str]]]:
        return [
            (what, re.compile(one))
            for what in self.whats
            for one in what.patterns(BEFORE_A_NAME if what.named else ".+?")
        ]

    @cached_property
    def _option_patterns(self) -> list[tuple[What, re.Pattern[str]]]:
        return [(what, re.compile(f"(?<=.){one}$")) for what in self.options for one in what.patterns("[^ ]+")]


@cache
def _frames() -> tuple[dict[str, When], dict[str, Whom], dict[str, Span]]:
    def named(members: Iterable[Any]) -> dict[str, Any]:
        return {plain(name): member for member in members for name in names_of(member)}

    return named(When), named(Whom), named(Span)


def _part(what: What, found: re.Match[str], words: list[str]) -> Part:
    def as_typed(slot: str) -> str:
        if not found.groupdict().get(slot):
            return ""
        first, last = (found.string.count(" ", 0, at) for at in found.span(slot))
        return " ".join(words[first - 1 : last])

    subject = as_typed("subject").strip(QUOTES + " ") if what.named else what.names.get(plain(as_typed("subject")), "")
    return Part(what.key, subject, as_typed("amount"))
