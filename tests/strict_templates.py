"""Notes each variable that one of our templates asks for and does not get, where Django would quietly draw nothing.

A template may ask whether something is there, with `if`, `firstof` or `|default`. There it may go through a None, or
use a name, a key or a form's field that was left out, provided that some code does give that name: so a misspelt or
renamed one is still noted. An attribute that its object does not have is noted everywhere.
"""

import re
import sys
from collections.abc import Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

from django.forms import BaseForm
from django.template import Engine
from django.template.base import FilterExpression, Node, Variable, VariableDoesNotExist
from django.template.context import BaseContext
from django.template.defaultfilters import default
from django.template.defaulttags import FirstOfNode, IfNode

ROOT = Path(__file__).parents[1]
FRAMEWORK = Path(sys.modules["django"].__file__).parent
LOOK_UP = Variable._resolve_lookup


@cache
def _given_names():
    """Every string, keyword and assignment in the code, and every name that a template binds.

    Also the options that a partial names in its comment, since the one game that gives them may have been deleted.
    """
    names = {"forloop", "csrf_token"}
    for file in (ROOT / "campaign").rglob("*.py"):
        names.update(*re.findall(r'"(\w+)"|(\w+)(?:=| = )', file.read_text(encoding="utf-8")))
    for file in (ROOT / "templates").rglob("*.*"):
        source = file.read_text(encoding="utf-8")
        names.update(re.findall(r"`(\w+)`", " ".join(re.findall(r"{#.*?#}", source))))
        for tag in re.findall(r"{%.*?%}", source):
            for bound in re.findall(r"(\w+)=(?!=)| as (\w+)|^{% for (.+?) in ", tag):
                names.update(re.findall(r"\w+", " ".join(bound)))
    return names


def _callers():
    """The tag that is being drawn, and the expression in it, if any, that is being worked out."""
    frame, expression = sys._getframe(), None
    while frame and frame.f_code is not Node.render_annotated.__code__:
        if frame.f_code is FilterExpression.resolve.__code__:
            expression = expression or frame.f_locals["self"]
        frame = frame.f_back
    return frame and frame.f_locals["self"], expression


def _is_optional(variable, missing, owner):
    node, expression = _callers()
    if expression is None or expression.var is not variable:  # a filter's argument
        return False
    if not isinstance(node, IfNode | FirstOfNode) and default not in [function for function, _ in expression.filters]:
        return False
    if isinstance(owner, BaseContext | Mapping | BaseForm):
        return missing in _given_names()
    return owner is None or missing.isdigit()


def _note(faults, problem):
    node, _expression = _callers()
    if node and not (file := Path(node.origin.name)).is_relative_to(FRAMEWORK):
        faults.add(f"{file.as_posix().rpartition('/templates/')[2]}:{node.token.lineno}: {problem}")


class Invalid(str):
    """The engine's `string_if_invalid`. It is empty as usual, and `blocktranslate` formats it with the missing name."""

    def __contains__(self, part):
        return part == "%s"

    def __mod__(self, name):
        _note(self.faults, f"{name} is undefined")
        return ""


@contextmanager
def watching():
    """Gives the set of faults, as it grows. They are not raised, since the operators of `if` swallow exceptions."""
    invalid = Invalid()
    invalid.faults = faults = set()

    def look_up(variable, context):
        try:
            value = LOOK_UP(variable, context)
        except VariableDoesNotExist as failure:
            if not _is_optional(variable, *failure.params):
                _note(faults, f"{variable} is undefined")
            raise
        except Exception as failure:
            if isinstance(_callers()[0], IfNode):
                _note(faults, f"{variable} raises {failure!r}")
            raise
        if value is invalid:
            _note(faults, f"{variable} needs arguments, or names a row that does not exist")
            return ""
        return value

    with (
        patch.object(Variable, "_resolve_lookup", look_up),
        patch.object(Engine.get_default(), "string_if_invalid", invalid),
    ):
        yield faults
