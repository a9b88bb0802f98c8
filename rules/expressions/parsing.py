"""From typed text to a tree. Each rule of the grammar is a method of `_Parser`.

expression = [command] sum [target] [label]
sum        = product {("+" | "-") product}
product    = signed {("*" | "x" | "/") signed}
signed     = ["+" | "-"] term ["[" label "]"]
term       = [amount] "d" (amount | "%" | "F") {suffix} | amount | name | function "(" sum {"," sum} ")"
           | "{" sum {"," sum} "}" ("kh" | "kl")
amount     = number | "(" sum ")"
"""

import re
from fractions import Fraction

from rules.expressions import limits, suffixes
from rules.expressions.scanning import Scanner, folded, tidied
from rules.expressions.tree import FUDGE_SIDES, Applied, Chain, Expression, Names, Node, Number, Pool, leaves
from rules.frozen import replace
from rules.words import NameIndex, Refused

COMMAND = r"[/!](?:roll|r|tirar)(?: |(?=[0-9(]|d[0-9%]))"
FUNCTIONS = "min|max|floor|ceil|round|abs"
DIE = r"d(?=[0-9%(]|f(?![a-z])|f[kdrc])"
# Words after a space are a label, unless they could be more dice or a suffix that has come loose.
LABEL = r" ?#| !(?![0-9<>=]|$)| (?![a-z]{1,2}[0-9%<>=]|(?:k[hl]?|d[hlf]|x|vs)\b)(?=[^\W\d]|[¡¿\"“«])"
MAX_NAMES_SHOWN = 30
# Whether the text between double brackets is meant as dice, and not as a link. It may still have a mistake.
MEANT_AS_DICE = re.compile(
    rf"(?:{COMMAND})?(?:(?:.*[+*])?(?:[-0-9 (,./]|(?:{FUNCTIONS})\()*|\(.*\))(?:d(?:%|[0-9]+)|(?<=[0-9])df)"
    r"(?:[a-z!]{1,2}[0-9]*|(?:[<>]|[kdrcxf!])[khldrocsxf!<>=0-9]*)? ?(?:[-+*/),#].*|(?:x|vs|:|>=?) ?[0-9]+)?"
)


def is_meant_as_dice(typed: str) -> bool:
    return len(typed) <= limits.MAX_LENGTH and bool(MEANT_AS_DICE.fullmatch(folded(tidied(typed))))


def parse(typed: str, names: Names | None = None, *, about: str = "dice", empty_pools: bool = False) -> Expression:
    """Raises `Refused` for a mistake, or for anything past the limits. With `empty_pools`, `(0)d6` is worth 0."""
    try:
        limits.check(expression := read(typed, names, empty_pools=empty_pools))
    except Refused as refusal:
        refusal.about = about
        raise
    return expression


def read(typed: str, names: Names | None = None, *, empty_pools: bool = False) -> Expression:
    """For a game that has stricter limits on its dice, and its own words for them. Anything else uses `parse`."""
    if len(typed) > limits.MAX_LENGTH:
        raise Refused("expression.too_long", most=limits.MAX_LENGTH)
    return _Parser(typed, names or {}, empty_pools).expression()


class _Parser(Scanner):
    def __init__(self, typed: str, names: Names, empty_pools: bool) -> None:
        super().__init__(typed)
        self.names, self.empty_pools = names, empty_pools
        self.depth = 0
        self.labels: list[str] = []
        self.inclusive: list[int] = []

    def expression(self) -> Expression:
        self.take(COMMAND)
        start, root = self.at, self.sum()
        notation = "".join("=" * (at in self.inclusive) + self.typed[at] for at in range(start, self.at))
        aim = self.take(r" ?(>=?|:|vs\.?|contra) ?(-?[0-9]{1,6})(?![0-9])")
        if self.take(LABEL):
            self.labels = [self.typed[self.at :].strip()]
        elif self.at < len(self.text):
            raise self.mistake("expression.unexpected")
        return Expression(root, notation, int(aim[2]) + (aim[1] == ">") if aim else None, ", ".join(self.labels))

    def sum(self) -> Node:
        first, rest = self.product(), []
        while sign := self.take(" ?([-+])"):
            rest.append((sign[1], self.product()))
        return Chain(first, tuple(rest)) if rest else first

    def product(self) -> Node:
        first, rest = self.signed(), []
        while sign := self.take(" ?([*/]|x(?= ?[0-9(]))"):
            rest.append(("/" if sign[1] == "/" else "*", self.signed()))
        return Chain(first, tuple(rest)) if rest else first

    def signed(self) -> Node:
        sign = self.take(" ?([-+]?) ?")
        node = self.term()
        if label := self.take(r" ?\[([^\[\]]*)\]"):
            self.labels.append(self.typed[label.start(1) : label.end(1)].strip())
        return Applied("-", node) if sign and sign[1] == "-" else node

    def term(self) -> Node:
        start = self.at
        if function := self.take(rf"({FUNCTIONS}) ?\("):
            return self.call(function[1], self.listed(r"\)"), start)
        if self.take(r"\{"):
            parts = self.listed(r"\}")
            if not (kept := self.take("k([hl]?)1?(?![0-9])")):
                raise self.mistake("expression.unexpected")
            return self.call("min" if kept[1] == "l" else "max", parts, start)
        if not self.sees("[0-9]*d[0-9%]|[0-9]+(?! ?[a-z])") and (named := self.name()):
            return named
        amount = self.amount()
        if self.take(DIE):
            count = 1 if amount is None else self.whole(amount, start)
            if count < 1 and self.empty_pools:
                self.pool(limits.MAX_DICE)  # its sides and suffixes are read, and passed over
                return Number(0)
            return self.pool(count)
        if amount is not None:
            return amount
        if word := self.sees(r"@?\{?([^\W\d]\w*)"):
            name, known = self.typed[word.start(1) : word.end(1)][:40], tuple(self.names)[:MAX_NAMES_SHOWN]
            raise self.mistake("expression.name" if known else "expression.no_names", name=name, names=known)
        raise self.mistake("expression.missing")

    def amount(self) -> Node | None:
        start = self.at
        if number := self.take(r"([0-9]+)(\.[0-9]{1,6})?"):
            return Number(Fraction(number[0]) if number[2] else int(number[1]))
        if not self.take(r"\("):
            return None
        first, *others = self.listed(r"\)")
        if others:
            raise self.mistake("expression.one_value", start)
        return first

    def listed(self, closing: str) -> list[Node]:
        opened = self.at - 1
        self.depth += 1
        if self.depth > limits.MAX_DEPTH:
            raise Refused("expression.too_deep", most=limits.MAX_DEPTH)
        parts = [self.sum()]
        while self.take(" ?[,;]"):
            parts.append(self.sum())
        if not self.take(f" ?{closing}"):
            ended = self.at == len(self.text)
            raise self.mistake("expression.unclosed", opened) if ended else self.mistake("expression.unexpected")
        self.depth -= 1
        return parts

    def call(self, function: str, parts: list[Node], start: int) -> Node:
        first, *others = parts
        if function in ("min", "max"):
            return Chain(first, tuple((function, part) for part in others)) if others else first
        if others:
            raise self.mistake("expression.one_value", start)
        return Applied(function, first)

    def pool(self, count: int) -> Pool:
        start = self.at
        if self.take("f"):
            pool = Pool(count, FUDGE_SIDES, fudge=True)
        else:
            pool = Pool(count, 100 if self.take("%") else self.whole(self.amount(), start))
        if count > limits.MAX_DICE:
            raise limits.too_many_dice()
        return suffixes.read(self, pool, self.inclusive)

    def whole(self, node: Node | None, start: int) -> int:
        """A number of dice or of sides, which must be known before anything is thrown."""
        if node is not None and not any(isinstance(leaf, Pool) for leaf in leaves(node)):
            value = limits.bounds(node)[0]
            if value.denominator == 1:
                return int(value)
        raise self.mistake("expression.whole", start)

    def name(self) -> Number | Pool | None:
        """The longest name that stands here. It may be marked as in Foundry, `@name`, or as in Roll20, `@{name}`."""
        if not self.names:
            return None
        mark = self.sees(r"@\{?")
        start, closing = mark.end() if mark else self.at, r"\}" if mark and mark[0] == "@{" else r"(?!\w)"
        for name in sorted(filter(None, map(tidied, self.names)), key=len, reverse=True):
            end = start + len(name)
            if self.text[start:end] == folded(name) and (closed := re.compile(closing).match(self.text, end)):
                typed = self.typed[start:end]
                meant = NameIndex((tidied(one), value) for one, value in self.names.items()).find(typed)
                if meant is not None:
                    self.at = closed.end()
                    return replace(meant, name=typed) if isinstance(meant, Pool) else Number(meant, typed)
        return None
