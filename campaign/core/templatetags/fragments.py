"""The parts of a page: fragments, which are drawn once for each set of values, and regions, which are sent once.

A browser lists the digests of the regions that it holds in the `X-Regions` header. In place of each of those the reply
has an empty `<template>`, and static/js/regions.js keeps what is there. A digest is made from the region's HTML, so it
tells its reader nothing that the page does not. Regions may nest: one that is sent leaves out those that are held.
"""

import hashlib
import io
import pickle
import re
import secrets
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from types import SimpleNamespace
from typing import Any

from django import template
from django.template import RequestContext
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.core import lists
from campaign.core.templatetags.andanzas import csrf_token
from rules.lists import Listed

register = template.Library()
# What differs on every page is left as a blank that nobody could type, and filled in afterwards.
TOKEN, KEY, HERE, LATER = (secrets.token_hex() for _ in range(4))
DEFERRED = re.compile(f"{LATER}:([^:]+):([0-9a-f]*):")
BLANKS = {"form_token": TOKEN, "csrf_token": TOKEN, "command_key": KEY}
ROLE, TABLE = ("is_gm", "plays", "may_throw_by_hand"), ("id", "game_name", "shows_odds")
SETTINGS = ("by_hand", "secrecy", "told_in", "LANGUAGE_CODE")  # every fragment gets these from its page
UNWRAPPABLE = re.compile(r"<(li|tbody)\b")  # HTML allows no <div> around these, so such a region is its own element


@dataclass(frozen=True)
class Drawn:
    """HTML with its blanks. `regions` has the digest, HTML and stand-in of each region in it, the outermost first."""

    html: str
    regions: tuple[tuple[str, str, str], ...]


def _drawn(html: str, inside: list[tuple[str, str, str]], region_id: str) -> Drawn:
    """With an id, it is marked as a region. The digest leaves out the blanks, which differ between workers."""
    if not (html := html.strip()) or not region_id:
        return Drawn(html, tuple(inside))
    shown = html.replace(TOKEN, "").replace(KEY, "").replace(HERE, "").replace(LATER, "")
    digest = hashlib.sha256(f"{region_id} {shown}".encode()).hexdigest()[:12]
    marks = f' data-region="{escape(region_id)}" data-digest="{digest}"'
    root = UNWRAPPABLE.match(html)
    html = root[0] + marks + html[root.end() :] if root else f"<div{marks}>{html}</div>"
    return Drawn(html, ((digest, html, f"<template{marks}></template>"), *inside))


@lru_cache(maxsize=3_000)
def _slot(key: Hashable) -> list[Drawn]:
    """Where this worker keeps the fragment with this key. It is empty until that has been drawn."""
    return []


class _KeyPickler(pickle.Pickler):
    """It leaves out the campaign's lists, which a sheet may carry: their stamp is in every key."""

    dispatch_table = {Listed: lambda listed: (dict, ())}


def key_of(values: Any) -> bytes:
    _KeyPickler(file := io.BytesIO()).dump(values)
    return hashlib.sha256(file.getvalue()).digest()


def _surroundings(context: RequestContext) -> tuple[Any, ...]:
    """All that a fragment may know of the viewer and of the campaign: the `ROLE`, and then the `TABLE`."""
    viewer, campaign = context["viewer"], context["campaign"]
    found: tuple[Any, ...] | None = vars(viewer).get("surroundings")
    if found is None:
        role = tuple(getattr(viewer, name) for name in ROLE)
        found = vars(viewer)["surroundings"] = role, (str(campaign.id), campaign.game_name, campaign.shows_odds)
    return found


def deferred(name: str, value: str) -> SafeString:
    """A blank in a fragment, where the partial `name` is drawn each time from the page's context and this `value`."""
    return SafeString(f"{LATER}:{name}:{value.encode().hex()}:")


def _filled(context: RequestContext, blank: re.Match[str]) -> str:
    with context.push(value=bytes.fromhex(blank[2]).decode()):
        return context.template.engine.get_template(blank[1]).render(context)  # type: ignore[union-attr]


class Placer:
    """Places fragments and regions at one point of a page. A tag that places many reads the context once, with this."""

    def __init__(self, context: RequestContext) -> None:
        self.context, self.surroundings = context, _surroundings(context)
        self.settings = tuple(map(context.get, SETTINGS))
        self.noted, self.held = context.get("inner_regions"), context.get("held_regions") or ()

    def cached(self, name: str, values: dict[str, Any], region_id: str = "", key: Hashable = None) -> SafeString:
        """It sees nothing but its values, so it cannot go stale. A cheaper `key` must change whenever they do."""
        slot = _slot((key or key_of(values), region_id, name, self.surroundings, self.settings, lists.active().stamp))
        if not slot:
            inside: list[tuple[str, str, str]] = []
            role, table = (dict(zip(*pair, strict=True)) for pair in zip((ROLE, TABLE), self.surroundings, strict=True))
            values = values | dict(zip(SETTINGS, self.settings, strict=True)) | BLANKS
            values |= {"viewer": SimpleNamespace(**role), "campaign": SimpleNamespace(**table), "here": HERE}
            slot[:] = [_drawn(render_to_string(name, values | {"inner_regions": inside}), inside, region_id)]
        return self.placed(slot[0])

    def placed(self, drawn: Drawn) -> SafeString:
        """Inside a region or a fragment it stays whole, with its blanks. In the page it loses the held regions."""
        context, html = self.context, drawn.html
        if self.noted is not None:
            self.noted += drawn.regions
            return SafeString(html)
        for digest, whole, stand_in in drawn.regions:
            if digest in self.held:
                if whole is drawn.html:
                    return SafeString(stand_in)
                html = html.replace(whole, stand_in)
        if LATER in html:
            html = DEFERRED.sub(lambda blank: _filled(context, blank), html)
        html = html.replace(TOKEN, context.get("form_token") or csrf_token(context))
        return SafeString(html.replace(KEY, context["command_key"]).replace(HERE, escape(context["here"])))


@register.simple_tag(takes_context=True)
def fragment(context: RequestContext, name: str, /, **values: Any) -> SafeString:
    """As `include … only`. Give it no more than it shows: every value is pickled, and any change draws it again."""
    return Placer(context).cached(name, values)


@register.simple_tag(takes_context=True)
def region(
    context: RequestContext, region_id: Any, name: str, given: dict[str, Any] | None = None, /, **values: Any
) -> SafeString:
    """A partial that is sent only to a browser that lacks it. Its id must be the only one of its kind on the page.

    With values, as keywords or in a dictionary, it is a fragment. With none it is drawn each time from the page's own
    context, as `include` does, which suits one that shows a Django form or works out odds.
    """
    if given is not None or values:
        return Placer(context).cached(name, (given or {}) | values, str(region_id))
    inside: list[tuple[str, str, str]] = []
    with context.push(BLANKS, inner_regions=inside):
        html = context.template.engine.get_template(name).render(context)  # type: ignore[union-attr]
    return Placer(context).placed(_drawn(html, inside, str(region_id)))
