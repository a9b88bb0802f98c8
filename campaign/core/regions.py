"""A page's HTML as a tree of regions, from which a reply leaves out what the browser does not need.

A browser lists the digests of the regions that it holds in the `X-Regions` header. In place of each of those the reply
has an empty `<template>`, and static/js/regions.js keeps what is there. A digest is made from the region's HTML, so it
tells its reader nothing that the page does not.

Regions may nest. A digest covers only the ids of the regions inside, so each is sent or left out on its own: one that
is sent leaves out those that are held, and the `<template>` of one that is held carries those that are not.

A folded region lies in a `<details>`. If it changes while that is closed, the reply has a stub in its place. The
browser fetches it when the fold is opened, by listing the stub's digest in `X-Open-Folds`.
"""

import hashlib
import re
import secrets
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property, reduce
from html import escape
from operator import xor

from django.utils.html import format_html
from django.utils.translation import gettext as _

# What differs on every page is left as a blank that nobody could type, and filled in afterwards.
TOKEN, KEY, HERE, LATER, INNER = (secrets.token_hex() for _blank in range(5))
INNER_REGION = re.compile(f"{INNER}:([0-9]+):")
UNWRAPPABLE = re.compile(r"<(li|tbody)\b")  # HTML allows no <div> around these, so such a region is its own element


@dataclass(frozen=True)
class Drawn:
    """A fragment or a region. Its `parts` are HTML with its blanks, and the regions that lie directly in it."""

    parts: tuple["str | Drawn", ...]
    region_id: str = ""
    digest: str = ""
    marks: str = ""  # the attributes that make its element a region
    stub: "Drawn | None" = None  # only a folded region has one

    @cached_property
    def within(self) -> frozenset[str]:
        """The digests of the regions in it, at any depth."""
        return frozenset(digest for one in self.parts if isinstance(one, Drawn) for digest in (one.digest, *one.within))

    @cached_property
    def has_folds(self) -> bool:
        return self.stub is not None or any(one.has_folds for one in self.parts if isinstance(one, Drawn))

    @cached_property
    def placeholder(self) -> str:
        """The opening tag of its `<template>`. By the sum, the browser checks that it has the right regions inside."""
        checksum = f' data-checksum="{reduce(xor, (int(one[:7], 16) for one in self.within))}"' if self.within else ""
        return f"<template{self.marks}{checksum}>"

    def is_held(self, held: Set[str]) -> bool:
        return self.digest in held and self.within <= held

    def with_stubs(self, held: Set[str], open_folds: Set[str]) -> "Drawn":
        """With a stub in place of each folded region that has changed and is closed."""
        if not self.has_folds or self.is_held(held):
            return self
        if self.stub and self.stub.digest not in open_folds:
            return self.stub
        parts = (one.with_stubs(held, open_folds) if isinstance(one, Drawn) else one for one in self.parts)
        return Drawn(tuple(parts), self.region_id, self.digest, self.marks)

    def html(self, held: Set[str]) -> str:
        """Without the regions that are held."""
        if self.digest not in held:
            return "".join([part if isinstance(part, str) else part.html(held) for part in self.parts])
        changed = "".join([f"<template>{one.html(held)}</template>" for one in self.lacking(held)])
        return f"{self.placeholder}{changed}</template>"

    def lacking(self, held: Set[str]) -> Iterator["Drawn"]:
        """The outermost regions in it that are not held."""
        if not self.within <= held:
            for one in self.parts:
                if isinstance(one, Drawn):
                    yield from one.lacking(held) if one.digest in held else (one,)


def parsed(
    html: str, inside: list[Drawn], region_id: str, own_element: re.Pattern[str] = UNWRAPPABLE, attributes: str = ""
) -> Drawn:
    """With an id, it is marked as a region. The digest leaves out the blanks, which differ between workers."""
    html = html.strip()
    pieces = INNER_REGION.split(html) if inside else [html]
    texts, inner = pieces[::2], [inside[int(number)] for number in pieces[1::2]]
    if not html or not region_id:
        return Drawn(_in_turn(texts, inner))
    shown = "\0".join([region_id, *texts, *(one.region_id for one in inner)])
    shown = shown.replace(TOKEN, "").replace(KEY, "").replace(HERE, "").replace(LATER, "")
    digest = hashlib.sha256(shown.encode()).hexdigest()[:10]
    marks = f' data-region="{escape(region_id)}" data-digest="{digest}"'
    if root := own_element.match(html):
        texts[0] = root[0] + marks + attributes + texts[0][root.end() :]
    else:
        texts[0] = f"<div{marks}{attributes}>{texts[0]}"
        texts[-1] += "</div>"
    return Drawn(_in_turn(texts, inner), region_id, digest, marks)


def folded(html: str, inside: list[Drawn], region_id: str) -> Drawn:
    if not html.strip():
        return parsed(html, inside, region_id)
    stub = parsed(format_html('<p class="hint">{}</p>', _("Loading…")), [], region_id, attributes=" data-stub")
    whole = parsed(html, inside, region_id, attributes=f' data-fold="{stub.digest}"')
    return Drawn(whole.parts, region_id, whole.digest, whole.marks, stub)


def _in_turn(texts: list[str], regions: list[Drawn]) -> tuple[str | Drawn, ...]:
    return (*(part for pair in zip(texts, regions, strict=False) for part in pair), texts[-1])
