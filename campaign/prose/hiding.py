"""Words that were public until a GM put them in a secret. No older copy of the text may show them again."""

from collections.abc import Iterable

from campaign.prose import diffs
from campaign.prose.documents import TEXT, Document

SHORT = 3  # a word in small letters that is no longer than this, such as "the" or "que", turns up in any secret


class Hidden:
    """What the secrets of `after` have gained since `before`. It errs on the side of hiding."""

    def __init__(self, before: Document, after: Document) -> None:
        old, new = (" ".join(secret for _offset, secret in document.secrets) for document in (before, after))
        self._gained = diffs.words(new) - diffs.words(old)
        self._public = diffs.words(after.values.get(TEXT, "")) if self._gained else diffs.Words()
        self._names = {token.casefold() for token in diffs.TOKEN.findall(new) if token[0].isupper() or token.isdigit()}

    def __bool__(self) -> bool:
        return bool(self._gained)

    def words_in(self, text: str) -> set[str]:
        """The words of an older text that have since left the public text and turned up in a secret."""
        lost = (diffs.words(text) - self._public) & self._gained
        return {word for word in lost if len(word) > SHORT or word in self._names or word not in self._public}


class Withheld:
    """Keeps a player's edit from bringing back the sentences that a GM hid, wholly or in part, while they wrote."""

    def __init__(self, base: Document, present: Document) -> None:
        old, hidden = base.values.get(TEXT, ""), Hidden(base, present)
        words, public = hidden.words_in(old) if hidden else set(), _sentences(present.values.get(TEXT, ""))
        self._known = _sentences(old)
        self._hidden = {one: own for one in self._known - public if words & (own := diffs.words(one)).keys()}
        self.changes: list[str] = []

    def reverted(self, edit: str) -> str:
        """The edit with those sentences as they were. What the player made of them is kept in `changes`."""
        if not self._hidden:
            return edit
        pieces = []
        for sentence in diffs.sentences(edit):
            typed = sentence.strip()
            likeness, original = max((diffs.likeness(diffs.words(typed), w), one) for one, w in self._hidden.items())
            if typed not in self._known and likeness > diffs.ALIKE:
                self.changes.append(typed)
                sentence = sentence.replace(typed, original)
            pieces.append(sentence)
        return "".join(pieces)

    def removed(self, merged: str) -> str:
        """A hidden sentence survives the merge if the player moved it into another paragraph."""
        if not self._hidden:
            return merged
        return "".join(one for one in diffs.sentences(merged) if one.strip() not in self._hidden).strip()


def _sentences(text: str) -> set[str]:
    return {sentence.strip() for sentence in diffs.sentences(text)}


def as_secret(author: str, changes: Iterable[str]) -> str:
    """A paragraph for the end of the text, which tells the GM what a player wrote."""
    words = f"{author}: {' '.join(changes)}".translate(str.maketrans("{}\\", "()/"))
    return f"\n\n{{{{{words}}}}}"
