"""What the languages share: telling a kind of creature from someone's own name, and counting either."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Noun:
    """A `proper` one takes no article. One that was typed in the plural has no `singular`."""

    singular: str
    plural: str
    feminine: bool = False
    proper: bool = False


def lower_first(name: str) -> str:
    """A name in Title Case or in capitals keeps them."""
    return name[:1].lower() + name[1:] if name[1:] == name[1:].lower() else name


def cased_like(model: str, word: str) -> str:
    return word.upper() if model.isupper() and len(model) > 1 else model[:1] + word[1:]


class Language(ABC):
    ARTICLES: Sequence[str]
    PREPOSITIONS: Sequence[str]  # what follows one of these does not change in the plural
    NUMBERS: Sequence[str]  # from two
    FORMS: Mapping[str, str]  # the ways of referring to some of a kind, which `_fill` completes

    @abstractmethod
    def _common(self, words: list[str]) -> Noun:
        """The noun for a kind."""

    @abstractmethod
    def _is_creature(self, words: list[str]) -> bool:
        """Whether the main word is one that names a kind of creature."""

    @abstractmethod
    def _fill(self, noun: Noun) -> dict[str, str]:
        """The articles and endings that agree with it."""

    def tidy(self, sentence: str) -> str:
        return sentence

    def _head(self, words: list[str]) -> list[str]:
        """The words that come before any preposition."""
        return words[: next((at for at, one in enumerate(words) if at and one.lower() in self.PREPOSITIONS), None)]

    def noun(self, name: str, *, kind: bool = False) -> Noun:
        """Unless it is known to be a `kind`, a name with an article or with capitals may be someone's own."""
        words = name.split() or ["?"]
        has_article = len(words) > 1 and words[0].lower() in self.ARTICLES
        if not kind and (has_article or self._is_own_name(words)):
            own = " ".join([words[0].lower(), *words[1:]] if has_article else words)
            return Noun(own, own, proper=True)
        return self._common(lower_first(" ".join(words)).split()[has_article:])

    def _is_own_name(self, words: list[str]) -> bool:
        head = self._head(words)
        if words[0].islower():
            return False
        if any(one.lower() in self.ARTICLES for one in head[1:]):  # Odo the miller
            return True
        return not self._is_creature(head) and not (len(words) > 1 and words[-1].islower())

    def number(self, count: int) -> str:
        return self.NUMBERS[count - 2] if 2 <= count < len(self.NUMBERS) + 2 else str(count)

    def say(self, form: str, noun: Noun, count: int = 1) -> str:
        if noun.proper:
            return noun.singular
        if not noun.singular and form in ("a", "the"):
            form = "them"
        return self.FORMS[form].format(one=noun.singular, many=noun.plural, n=self.number(count), **self._fill(noun))

    def some(self, noun: Noun, count: int = 1) -> str:
        """As they are first met: "a wolf", or "three wolves"."""
        return self.say("a" if count == 1 else "several", noun, count)
