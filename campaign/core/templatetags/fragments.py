"""The parts of a page: fragments, which are drawn once for each set of values, and regions, which are sent once.

A browser lists the digests of the regions that it holds in the `X-Regions` header. In place of each of those the reply
has an empty `<template>`, and static/js/regions.js keeps what is there. A digest is made from the region's HTML, so it
tells its reader nothing that the page does not.
"""

import hashlib
import pickle
import re
import secrets
from functools import lru_cache
from html import escape
from types import SimpleNamespace
from typing import Any

from django import template
from django.template import RequestContext
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.core.templatetags.andanzas import csrf_token

register = template.Library()
# What differs on every page is left as a blank that nobody could type, and filled in afterwards.
TOKEN, KEY, HERE = (secrets.token_hex() for _ in range(3))
BLANKS = {"form_token": TOKEN, "csrf_token": TOKEN, "command_key": KEY}
UNWRAPPABLE = re.compile(r"<(li|tbody)\b")  # HTML allows no <div> around these, so such a region is its own element


def _digest(region_id: str, html: str) -> str:
    """It leaves out the blanks, which differ from one worker to another."""
    shown = html.replace(TOKEN, "").replace(KEY, "").replace(HERE, "")
    return hashlib.sha256(f"{region_id} {shown}".encode()).hexdigest()[:12]


@lru_cache(maxsize=3_000)
def _slot(key: bytes) -> list[str]:
    """Where this worker keeps the fragment with this key. It is empty until that has been drawn."""
    return []


def _cached(context: RequestContext, name: str, values: dict[str, Any], region_id: str = "") -> list[str]:
    """The HTML, with its blanks, and its digest. It sees nothing that is not in its key, so it cannot go stale."""
    viewer, campaign = context["viewer"], context["campaign"]
    role = {"is_gm": viewer.is_gm, "plays": viewer.plays, "may_throw_by_hand": viewer.may_throw_by_hand}
    table = {"id": str(campaign.id), "game_name": campaign.game_name, "shows_odds": campaign.shows_odds}
    values |= {setting: context.get(setting) for setting in ("by_hand", "secrecy", "told_in", "LANGUAGE_CODE")}
    slot = _slot(hashlib.sha256(pickle.dumps((region_id, name, role, table, values))).digest())
    if not slot:
        values |= {"viewer": SimpleNamespace(**role), "campaign": SimpleNamespace(**table), "here": HERE}
        html = render_to_string(name, values | BLANKS).strip()
        slot[:] = html, _digest(region_id, html)
    return slot


def _filled(context: RequestContext, html: str) -> SafeString:
    html = html.replace(TOKEN, context.get("form_token") or csrf_token(context)).replace(KEY, context["command_key"])
    return SafeString(html.replace(HERE, escape(context["here"])))


@register.simple_tag(takes_context=True)
def fragment(context: RequestContext, name: str, /, **values: Any) -> SafeString:
    """As `include … only`. Give it no more than it shows: every value is pickled, and any change draws it again."""
    return _filled(context, _cached(context, name, values)[0])


@register.simple_tag(takes_context=True)
def region(
    context: RequestContext, region_id: Any, name: str, given: dict[str, Any] | None = None, /, **values: Any
) -> SafeString:
    """A partial that is sent only to a browser that lacks it. Its id must be the only one of its kind on the page.

    With values, as keywords or in a dictionary, it is a fragment. With none it is drawn each time from the page's own
    context, as `include` does, which suits one that shows a Django form or works out odds.
    """
    if given is not None or values:
        html, digest = _cached(context, name, (given or {}) | values, str(region_id))
    else:
        with context.push(BLANKS, held_regions=()):  # any region inside it is drawn whole, to count in its digest
            html = context.template.engine.get_template(name).render(context).strip()  # type: ignore[union-attr]
        digest = _digest(region_id, html)
    marks = f' data-region="{escape(str(region_id))}" data-digest="{digest}"'
    if not html:
        return SafeString()
    if digest in (context.get("held_regions") or ()):
        return SafeString(f"<template{marks}></template>")
    if root := UNWRAPPABLE.match(html):
        return _filled(context, root[0] + marks + html[root.end() :])
    return _filled(context, f"<div{marks}>{html}</div>")
