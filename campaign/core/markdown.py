import re


def escape(text: str) -> str:
    """Text that Markdown, and the diary's own marks, will leave as it is."""
    return re.sub(r"([\\`*_{}\[\]<>#|~&])", r"\\\1", text)
