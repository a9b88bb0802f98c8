"""Starting Python for work that would hold up a worker's pages, or fill its memory."""

import subprocess
import sys
from pathlib import Path

WINDOWS_FLAGS = sum(getattr(subprocess, flag, 0) for flag in ("BELOW_NORMAL_PRIORITY_CLASS", "CREATE_NO_WINDOW"))


def python_command(code: str, *options: str) -> tuple[str, ...]:
    """It finds this very package, in a checkout or a wheel, and nothing in the working folder.

    Any arguments that are added to it begin at `sys.argv[2]`.
    """
    start = f"import sys; sys.path.insert(0, sys.argv[1]); {code}"
    return sys.executable, "-P", *options, "-c", start, str(Path(__file__).resolve().parents[2])
