"""Choosing which fields of a form that could not be saved are shown back to the user, to be copied."""

from django.http import QueryDict

Fields = list[tuple[str, str]]
PROSE_FIELDS = ("title", "text", "caption", "days", "featured_for", "credit_title", "credit_author", "credit_url")
PROSE_LENGTH = 60  # a field of any other name is worth handing back from this length
HIDDEN_FIELDS = ("csrfmiddlewaretoken", "next", "was", "thrown", "packed")
NEVER_ECHOED = ("password", "address")  # a webhook's address is a secret too


def fields_of(sent: QueryDict) -> Fields:
    return [(name, value) for name, values in sent.lists() for value in values]


def without_secrets(fields: Fields) -> Fields:
    return [(n, value) for n, value in fields if n != "again" and not any(word in n for word in NEVER_ECHOED)]


def prose(fields: Fields) -> list[str]:
    """The values that someone would mind typing again: prose fields and other long texts, without secrets."""
    seen = ((name, value) for name, value in without_secrets(fields) if value and name not in HIDDEN_FIELDS)
    return [value for name, value in seen if name in PROSE_FIELDS or len(value) > PROSE_LENGTH]
