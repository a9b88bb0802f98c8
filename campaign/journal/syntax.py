"""The patterns that several parts of the markup share."""

import re

# Code and addresses come first in each pattern, so that the marks in them are left alone.
LITERAL = r"(?s:```.*?```)|`[^`\n]*`|\]\([^()\s]*\)|<https?:[^<>\s]*>"
LINK = re.compile(LITERAL + r"|(?<!\\)\[\[ *([^\[\]{}|\\\s][^\[\]{}|\\\n]{0,119})(?:\|([^\[\]{}\n]*))?\]\]")
