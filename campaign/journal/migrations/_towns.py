"""Towns and worlds used to be stored apart from pages. This joins each to the place page that has its name.

A migration calls it, as does the import of an archive in format 1. What it does must never change, so it imports
nothing of ours, and has its own copy of how names and secrets were written then.
"""

import re
import unicodedata
from typing import Any

SECRET = re.compile(r"(?<!\\)\{\{((?:\\.|[^{}\\]|\{[^{}]*\})*)\}\}", re.DOTALL)
MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&]")
STRAIGHT_QUOTES = str.maketrans("’‘ʼ´“”", "''''\"\"")


def join_towns(pages: Any) -> None:
    """`pages` are one campaign's. Those that are towns or worlds have only a name and lines."""
    pages.filter(kind__in=("town", "world"), removed=True).update(removed_by_gm=True)
    places = list(pages.filter(kind="place", removed=False, readers=None).order_by("secret", "pk"))
    for town in list(pages.filter(kind__in=("town", "world"), removed=False).order_by("pk")):
        if page := next((page for page in places if _name_key(town.name) in _names(page)), None):
            places.remove(page)
            if page.secret:
                _keep_as_a_secret(page)
                page.name = town.name
            page.kind, page.former_id = town.kind, town.uuid
            page.save()
            town.lines.update(topic=page)
            town.delete()


def _name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name.translate(STRAIGHT_QUOTES)).casefold().split())


def _with_secrets(page: Any) -> str:
    text: str = page.text
    for offset, secret in reversed(page.secrets):
        text = text[:offset] + secret + text[offset:]
    return text


def _names(page: Any) -> set[str]:
    return {_name_key(name) for name in (page.name, *(() if page.secret else page.aliases))}


def _keep_as_a_secret(page: Any) -> None:
    """Everyone knows the town, so all that its secret page held becomes one secret of a public page."""
    text = SECRET.sub(lambda secret: secret[1], _with_secrets(page))
    aliases = MARKUP.sub(r"\\\g<0>", " · ".join(page.aliases))
    parts = (aliases, text, f"![](img:{page.picture})" if page.picture else "")
    whole = "\n\n".join(filter(None, parts))
    if not SECRET.fullmatch(f"{{{{{whole} }}}}"):  # a lone brace would end the secret early
        whole = re.sub(r"\\.|[{}]", lambda mark: mark[0] if len(mark[0]) > 1 else f"\\{mark[0]}", whole, flags=re.S)
    page.text, page.secrets = "", [[0, f"{{{{{whole} }}}}"]] if whole else []
    page.secret_names = [*page.secret_names, *page.former_names, *page.aliases]
    page.aliases, page.former_names, page.picture, page.secret = [], [], "", False
    page.campaign.versions.filter(subject=f"page:{page.uuid}").update(gm_only=True)
