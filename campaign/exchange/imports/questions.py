"""Words of a file that are not known, and what whoever imports it says that they mean."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.wording import wordings
from rules.texts import excerpt, key, one_line
from rules.words import fold

Answers = Mapping[str, str]  # a meaning for each `Question.name`, or for a word in whichever column
LEAVE_OUT = "-"
DESCRIBE = "describe"
MOST_ASKED = 200
LONGEST_WORD = 100


@dataclass
class Question:
    """About a `word` in the column `heading`, or with no heading about a column itself, which need not be answered.

    `options` has a label for each possible answer, and `rows` the numbers of the rows that have the word.
    """

    word: str
    heading: str
    options: Mapping[str, Any]
    problem: str = ""  # what is wrong with the word, if it is more than being unknown
    answer: str | None = None
    rows: list[int] = field(default_factory=list)

    @property
    def name(self) -> str:
        """With its column's letter, as `c:mid`."""
        return spelling(f"{self.heading.partition(' ')[0]}:{self.word}")

    @property
    def is_open(self) -> bool:
        return bool(self.heading) and self.answer is None

    @property
    def complaint(self) -> str:
        """For where it cannot be asked."""
        options = ", ".join(str(label) for value, label in self.options.items() if value != LEAVE_OUT)
        unknown = _("“%(name)s” is none of these: %(options)s.") % {"name": excerpt(self.word), "options": options}
        place = _("Row %(row)s") % {"row": self.rows[0]}
        where = _("%(place)s, column %(column)s") % {"place": place, "column": self.heading}
        return f"{where}: {self.problem or unknown}"


def spelling(word: str) -> str:
    return fold(one_line(word))


class Asker:
    """Gathers the questions of one file. A word is asked once for all the columns that offer the same options."""

    def __init__(self, answers: Answers) -> None:
        self._answers = {spelling(name): meaning for name, meaning in answers.items()}
        self._asked: dict[tuple[str, ...], Question] = {}
        self.row, self.waits = 0, False  # the row being read, and whether it has a word that is not answered

    @property
    def questions(self) -> list[Question]:
        return list(self._asked.values())

    def ask(
        self, word: str, heading: str, options: Mapping[str, Any], problem: str = "", likely: str = ""
    ) -> str | None:
        """One of `options`. While it is not answered, the `likely` one or None."""
        word = excerpt(word, LONGEST_WORD)
        if (question := self._asked.get(same := (spelling(word), *options))) is None:
            question = self._asked[same] = Question(word, heading, options, problem)
            meant = self._answers.get(question.name) or self._answers.get(spelling(word)) or likely
            question.answer = _option(meant, options) if meant else None
        question.rows += [self.row] * (self.row not in question.rows[-1:])
        self.waits |= question.is_open
        return question.answer


def _option(meant: str, options: Mapping[str, Any]) -> str | None:
    """A page sends an option's value. On the command line, people type its label in either language."""
    if meant in options:
        return meant
    return next((value for value, label in options.items() if key(meant) in map(key, wordings(label))), None)
