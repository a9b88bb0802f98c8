"""The parts of a page: fragments, which are drawn once for each set of values, and regions (`core/regions.py`)."""

import hashlib
import io
import pickle
import re
from collections.abc import Hashable
from functools import lru_cache
from html import escape
from types import SimpleNamespace
from typing import Any

from django import template
from django.template import RequestContext
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.core import lists, regions
from campaign.core.regions import HERE, INNER, KEY, LATER, TOKEN, Drawn
from campaign.core.templatetags.andanzas import csrf_token
from rules.lists import Listed

register = template.Library()
DEFERRED = re.compile(f"{LATER}:([^:]+):([0-9a-f]*):")
BLANKS = {"form_token": TOKEN, "csrf_token": TOKEN, "command_key": KEY}
ROLE, TABLE = ("is_gm", "plays", "may_throw_by_hand"), ("id", "game_name", "shows_odds")
SETTINGS = ("by_hand", "secrecy", "told_in", "on_sheet", "LANGUAGE_CODE")  # every fragment gets these from its page
OWN_ELEMENT = re.compile(r"<(span|li)\b")  # a subregion that begins with one of these gets no <div> around it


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
        self.noted: Any = context.get("inner_regions")
        self.held = context.get("held_regions") or frozenset()

    def cached(self, name: str, values: dict[str, Any], region_id: str = "", key: Hashable = None) -> SafeString:
        """It sees nothing but its values, so it cannot go stale. A cheaper `key` must change whenever they do."""
        slot = _slot((key or key_of(values), region_id, name, self.surroundings, self.settings, lists.active().stamp))
        if not slot:
            inside: list[Drawn] = []
            role, table = (dict(zip(*pair, strict=True)) for pair in zip((ROLE, TABLE), self.surroundings, strict=True))
            values = values | dict(zip(SETTINGS, self.settings, strict=True)) | BLANKS
            values |= {"viewer": SimpleNamespace(**role), "campaign": SimpleNamespace(**table), "here": HERE}
            slot[:] = [regions.parsed(render_to_string(name, values | {"inner_regions": inside}), inside, region_id)]
        return self.placed(slot[0])

    def placed(self, drawn: Drawn) -> SafeString:
        """Inside a region or a fragment, its regions become blanks too. In the page, every blank is filled."""
        if self.noted is not None:
            parts = (drawn,) if drawn.region_id else drawn.parts
            return SafeString("".join([part if isinstance(part, str) else self._blank_for(part) for part in parts]))
        if drawn.is_held(self.held):
            return SafeString(f"{drawn.placeholder}</template>")
        if self.held:  # a page that is opened anew comes whole
            drawn = drawn.with_stubs(self.held, self.context["open_folds"])
        context, html = self.context, drawn.html(self.held)
        if LATER in html:
            html = DEFERRED.sub(lambda blank: _filled(context, blank), html)
        html = html.replace(TOKEN, context.get("form_token") or csrf_token(context))
        return SafeString(html.replace(KEY, context["command_key"]).replace(HERE, escape(context["here"])))

    def _blank_for(self, inner: Drawn) -> str:
        self.noted.append(inner)
        return f"{INNER}:{len(self.noted) - 1}:"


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
    inside: list[Drawn] = []
    with context.push(BLANKS, inner_regions=inside):
        html = context.template.engine.get_template(name).render(context)  # type: ignore[union-attr]
    return Placer(context).placed(regions.parsed(html, inside, str(region_id)))


@register.simple_block_tag(takes_context=True)
def subregion(context: RequestContext, content: str, /, *names: Any) -> SafeString:
    """Inside a region of a sheet, a part that is sent on its own. Its `names` must tell it from all others on the page.

    It is drawn whenever its region is. Anywhere else it is plain HTML, so other pages can repeat the same partial.
    One that begins with a `<span>` or an `<li>` must be that one element, and can then stand in a line or a list.
    """
    inside = context.get("inner_regions")
    if inside is None or not context.get("on_sheet"):
        return SafeString(content)
    return Placer(context).placed(regions.parsed(content, inside, "-".join(map(str, names)), OWN_ELEMENT))


@register.simple_block_tag(takes_context=True)
def folded(context: RequestContext, content: str, /, *names: Any) -> SafeString:
    """A subregion in a `<details>`. While that is closed, a reply does not bring its changes."""
    inside = context.get("inner_regions")
    if inside is None or not context.get("on_sheet"):
        return SafeString(content)
    return Placer(context).placed(regions.folded(content, inside, "-".join(map(str, names))))
