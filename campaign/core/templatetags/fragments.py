"""A partial that depends only on the values given to it, and so is rendered once for each set of them."""

import hashlib
import pickle
import secrets
from html import escape
from types import SimpleNamespace
from typing import Any

from django import template
from django.core.cache import cache
from django.template import RequestContext
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.core.templatetags.andanzas import csrf_token

register = template.Library()
# What differs on every page is left as a blank that nobody could type, and filled in afterwards.
BLANKS = {name: secrets.token_hex() for name in ("form_token", "command_key", "here")}


@register.simple_tag(takes_context=True)
def fragment(context: RequestContext, name: str, /, **values: Any) -> SafeString:
    """As `include … only`. It sees nothing that is not in its key, so one reader's can never be served to another.

    Give it no more than it shows: every value is pickled, and a change in any renders it again.
    """
    viewer, campaign = context["viewer"], context["campaign"]
    role = {"is_gm": viewer.is_gm, "plays": viewer.plays, "may_throw_by_hand": viewer.may_throw_by_hand}
    table = {"id": str(campaign.id), "game_name": campaign.game_name, "shows_odds": campaign.shows_odds}
    values |= {setting: context.get(setting) for setting in ("by_hand", "secrecy", "told_in", "LANGUAGE_CODE")}
    key = hashlib.blake2b(pickle.dumps((name, role, table, values)), digest_size=20).hexdigest()
    if (html := cache.get(key)) is None:
        values |= {"viewer": SimpleNamespace(**role), "campaign": SimpleNamespace(**table)}
        cache.set(key, html := str(render_to_string(name, values | BLANKS | {"csrf_token": BLANKS["form_token"]})))
    html = html.replace(BLANKS["form_token"], context.get("form_token") or csrf_token(context))
    html = html.replace(BLANKS["command_key"], context["command_key"])
    return SafeString(html.replace(BLANKS["here"], escape(context["here"])))
