"""Any piece of prose, as its versions and its merging see it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from campaign.core.commands import digest
from campaign.prose import secrets
from campaign.prose.models import Version
from rules.frozen import replace

TEXT = "text"  # the one field that can hold `{{secrets}}`
PLACED = re.compile(r"\]\(img:([0-9a-f]{10})\)")  # the end of a picture's mark, with its code


@dataclass(frozen=True)
class Document:
    """`values` are those of the form that edits it, as they would be typed, with no secret in the text.

    `subject` is its kind and its id, as in `entry:<uuid>`. `author_name` and `created` are those of its last edit.
    """

    subject: str
    values: Mapping[str, str]
    secrets: Sequence[Sequence[Any]] = ()
    gm_only: bool = False
    author_name: str = ""
    created: datetime | None = None

    def typed(self, *, with_secrets: bool) -> dict[str, str]:
        """The values that are not blank, written as a browser sends them back."""
        values = dict(self.values)
        if with_secrets and self.secrets:
            values[TEXT] = secrets.put_back(values.get(TEXT, ""), self.secrets)
        return {name: text for name, value in values.items() if (text := as_sent(value))}

    def fingerprint(self, *, with_secrets: bool) -> str:
        """What a form carries in `was`. A player's does not change when only the secrets do."""
        return digest(self.typed(with_secrets=with_secrets))

    def as_of(self, version: Version) -> "Document":
        return replace(
            self,
            values=version.fields | {TEXT: version.text},
            secrets=version.secrets,
            gm_only=version.gm_only,
            author_name=version.author_name,
            created=version.created,
        )


def as_sent(value: Any) -> str:
    """A value as a browser would send it: "on" for True, and "" for False or None."""
    if value is None or isinstance(value, bool):
        return "on" if value else ""
    return str(value).replace("\r\n", "\n").replace("\r", "\n").strip()


def document(subject: str, **values: Any) -> Document:
    """The `Document` of prose that has no secrets, and that everyone reads."""
    return Document(subject, {name: as_sent(value) for name, value in values.items()})


def stored_whole(subject: str, typed: str) -> Document:
    """The `Document` of a text that is stored with its secrets in it."""
    text, found = secrets.take_out(typed)
    return Document(subject, {TEXT: text}, [list(secret) for secret in found])
