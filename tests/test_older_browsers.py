"""What Chromium, where the browser tests run, accepts and the oldest browsers of docs/playing.md do not."""

import re

import pytest
from django.conf import settings

STATIC = settings.ASSETS_DIR / "static"
PREFIXED = "box-decoration-break|mask-image|print-color-adjust|user-select"


@pytest.mark.parametrize(
    ("files", "pattern"),
    [
        pytest.param("*.css", r"text-decoration: [a-z-]+ [^;}]", id="Safari 26.1 drops a line's style or colour"),
        pytest.param("*.css", r", ::target-text|::target-text,", id="an unknown selector voids its whole list"),
        pytest.param("*.css", rf"^(?!.*-webkit-({PREFIXED})).*({PREFIXED}):", id="these need a prefix too"),
        pytest.param("*.js", r"\(\?<[=!]", id="a lookbehind is a syntax error before Safari 16.4"),
        pytest.param("*.js", r"^(?!.*safely).*(local|session)Storage\.", id="storage may be off or full"),
    ],
)
def test_styles_and_scripts_avoid(files, pattern):
    assert [path.name for path in STATIC.rglob(files) if re.search(pattern, path.read_text("utf-8"), re.M)] == []
