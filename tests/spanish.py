"""The Spanish catalogue."""

from pathlib import Path

from babel.messages.pofile import read_po

SPANISH = Path(__file__).parent.parent / "campaign/locale/es/LC_MESSAGES"


def catalogue():
    with (SPANISH / "django.po").open("rb") as file:
        return [message for message in read_po(file) if message.id]
