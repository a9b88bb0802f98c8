"""The parts of a page: fragments, which are drawn once for each set of values, and regions, which are sent once.

A browser lists the digests of the regions that it holds in the `X-Regions` header. In place of each of those the reply
has an empty `<template>`, and static/js/regions.js keeps what is there. A digest is made from the region's HTML, so it
tells its reader nothing that the page does not. Regions may nest: one that is sent leaves out those that are held.
"""

import hashlib
import pickle
import re
import secrets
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

register = template.Library()
# What differs on every page is left as a blank that nobody could type, and filled in afterwards.
TOKEN, KEY, HERE, LATER = (secrets.token_hex() for _ in range(4))
DEFERRED = re.compile(f"{LATER}:([^:]+):([0-9a-f]*):")
BLANKS = {"form_token": TOKEN, "csrf_token": TOKEN, "command_key": KEY}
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
def _slot(key: bytes) -> list[Drawn]:
    """Where this worker keeps the fragment with this key. It is empty until that has been drawn."""
    return []


def _surroundings(context: RequestContext) -> tuple[dict[str, Any], dict[str, Any]]:
    """All that a fragment may know of the viewer and of the campaign."""
    viewer, campaign = context["viewer"], context["campaign"]
    role = {"is_gm": viewer.is_gm, "plays": viewer.plays, "may_throw_by_hand": viewer.may_throw_by_hand}
    return role, {"id": str(campaign.id), "game_name": campaign.game_name, "shows_odds": campaign.shows_odds}


def _cached(context: RequestContext, name: str, values: dict[str, Any], region_id: str = "") -> Drawn:
    """It sees nothing that is not in its key, so it cannot go stale."""
    role, table = _surroundings(context)
    values |= {setting: context.get(setting) for setting in ("by_hand", "secrecy", "told_in", "LANGUAGE_CODE")}
    slot = _slot(hashlib.sha256(pickle.dumps((region_id, name, role, table, lists.active().stamp, values))).digest())
    if not slot:
        inside: list[tuple[str, str, str]] = []
        values |= {"viewer": SimpleNamespace(**role), "campaign": SimpleNamespace(**table), "here": HERE}
        slot[:] = [_drawn(render_to_string(name, values | BLANKS | {"inner_regions": inside}), inside, region_id)]
    return slot[0]


def deferred(name: str, value: str) -> SafeString:
    """A blank in a fragment, where the partial `name` is drawn each time from the page's context and this `value`."""
    return SafeString(f"{LATER}:{name}:{value.encode().hex()}:")


def _filled(context: RequestContext, blank: re.Match[str]) -> str:
    with context.push(value=bytes.fromhex(blank[2]).decode()):
        return context.template.engine.get_template(blank[1]).render(context)  # type: ignore[union-attr]


def _placed(context: RequestContext, drawn: Drawn) -> SafeString:
    """Inside a region or a fragment it stays whole, with its blanks. In the page it loses the held regions."""
    html = drawn.html
    if (noted := context.get("inner_regions")) is not None:
        noted += drawn.regions
        return SafeString(html)
    held = context.get("held_regions") or ()
    for digest, whole, stand_in in drawn.regions:
        if digest in held:
            if whole is drawn.html:
                return SafeString(stand_in)
            html = html.replace(whole, stand_in)
    if LATER in html:
        html = DEFERRED.sub(lambda blank: _filled(context, blank), html)
    html = html.replace(TOKEN, context.get("form_token") or csrf_token(context)).replace(KEY, context["command_key"])
    return SafeString(html.replace(HERE, escape(context["here"])))


@register.simple_tag(takes_context=True)
def fragment(context: RequestContext, name: str, /, **values: Any) -> SafeString:
    """As `include … only`. Give it no more than it shows: every value is pickled, and any change draws it again."""
    return _placed(context, _cached(context, name, values))


@register.simple_tag(takes_context=True)
def region(
    context: RequestContext, region_id: Any, name: str, given: dict[str, Any] | None = None, /, **values: Any
) -> SafeString:
    """A partial that is sent only to a browser that lacks it. Its id must be the only one of its kind on the page.

    With values, as keywords or in a dictionary, it is a fragment. With none it is drawn each time from the page's own
    context, as `include` does, which suits one that shows a Django form or works out odds.
    """
    if given is not None or values:
        return _placed(context, _cached(context, name, (given or {}) | values, str(region_id)))
    inside: list[tuple[str, str, str]] = []
    with context.push(BLANKS, inner_regions=inside):
        html = context.template.engine.get_template(name).render(context)  # type: ignore[union-attr]
    return _placed(context, _drawn(html, inside, str(region_id)))
