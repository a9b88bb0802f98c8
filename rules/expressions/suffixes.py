"""What may follow dice, with no space: keeping, rerolling, exploding and counting successes."""

from rules.expressions import limits
from rules.expressions.scanning import Scanner
from rules.expressions.tree import Keep, Pool
from rules.frozen import replace

FAR = 10**7  # beyond any die
# In Roll20 `>7` includes the 7, and in Foundry it does not. Each suffix is read as the program that it comes from does.
FOUNDRY_SUFFIXES = ("cs", "cf", "x", "rr")
SUFFIX = r"k[hl]?|d[hl]|d(?=[0-9])|r[or]?|!!?|c[sf]|f|x(?! ?[0-9(])|(?=[<>=])"


def read(scanner: Scanner, pool: Pool, inclusive: list[int]) -> Pool:
    """Adds to `inclusive` the place after each `<` or `>` that includes its number."""
    while found := scanner.take(SUFFIX):
        limits.require_fair(pool)
        suffix, start = found[0], found.start()
        if suffix[:1] in ("k", "d"):
            changed = _keeping(scanner, pool, suffix, start)
        else:
            changed = _on_faces(pool, suffix, _faces(scanner, suffix, inclusive))
        if changed is None:
            raise scanner.mistake("expression.suffix", start)
        pool = changed
    return pool


def _keeping(scanner: Scanner, pool: Pool, suffix: str, start: int) -> Pool | None:
    number, drops = scanner.take("[0-9]{1,6}"), suffix[0] == "d"
    keep = Keep(int(number[0]) if number else 1, suffix in ("k", "kh", "dh"), drops)
    if not keep.ranks(pool.count):
        raise scanner.mistake("expression.none_kept", start)
    return None if pool.keep else replace(pool, keep=keep)


def _faces(scanner: Scanner, suffix: str, inclusive: list[int]) -> range | None:
    found = scanner.take("([<>]=?|=)(-?[0-9]{1,6})|([0-9]{1,6})")
    if not found:
        return None
    sign, number = found[1] or "=", int(found[2] or found[3])
    strict = sign in ("<", ">") and suffix in FOUNDRY_SUFFIXES
    if sign in ("<", ">") and not strict:
        inclusive.append(found.end(1))
    return range(-FAR if sign[0] == "<" else number + strict, FAR if sign[0] == ">" else number + 1 - strict)


def _on_faces(pool: Pool, suffix: str, faces: range | None) -> Pool | None:
    """None if the suffix cannot go on these dice."""
    results = pool.results
    if suffix.startswith("r"):
        chosen = frozenset(results[:1] if faces is None else filter(faces.__contains__, results))
        fits = chosen and (not pool.rerolls or pool.rerolls_once == (suffix == "ro"))
        return replace(pool, rerolls=pool.rerolls | chosen, rerolls_once=suffix == "ro") if fits else None
    if suffix in ("!", "!!", "x"):
        chosen = frozenset(results[-1:] if faces is None else filter(faces.__contains__, results))
        fits = chosen and not pool.explodes and not pool.fudge
        return replace(pool, explodes=chosen, compounds=suffix == "!!") if fits else None
    if faces is None:
        return None
    if suffix in ("f", "cf"):
        return None if pool.successes is None or pool.failures else replace(pool, failures=faces)
    return replace(pool, successes=faces) if pool.successes is None else None
