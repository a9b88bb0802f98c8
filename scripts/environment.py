"""Makes the checkout's `.venv` and installs Andanzas in it, with the standard library alone."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def prepare(extras: str = "") -> None:
    """Installs again only when `pyproject.toml` has changed, the checkout has moved, or more extras are wanted."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Andanzas needs Python 3.11 or newer. / Andanzas necesita Python 3.11 o posterior.")
    stamp = VENV / f"installed-{extras}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and any(done.read_text() == wanted for done in VENV.glob(f"{stamp.name}*")):
        return
    print("Installing Andanzas in .venv / Instalando Andanzas en .venv", flush=True)
    if not PYTHON.exists() or subprocess.call([PYTHON, "-m", "pip", "--version"], stdout=subprocess.DEVNULL):
        try:
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        except subprocess.CalledProcessError:
            sys.exit("Python's venv module is incomplete. On Debian and Ubuntu: sudo apt install python3-venv")
    target = f".[{extras}]" if extras else "."
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", target], cwd=ROOT):
        sys.exit("The install failed: see above. / La instalación ha fallado: mira más arriba.")
    stamp.write_text(wanted)


def run(*arguments: str) -> None:
    """Hand over to the environment's Python, so that Ctrl+C and the exit status are its own."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(0)


if __name__ == "__main__":
    prepare(*sys.argv[1:])
