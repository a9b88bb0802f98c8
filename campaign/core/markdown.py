import re


def escape(text: str) -> str:
    """Escape a text so that neither Markdown nor the diary's own markup changes it."""
    return re.sub(r"([\\`*_{}\[\]<>#|~&])", r"\\\1", text)
